#pragma once

#include <cstddef>
#include <memory>
#include <string_view>
#include <vector>

#include "javaser/descriptor_store.hpp"
#include "javaser/rules.hpp"
#include "plan/items.hpp"
#include "views/node_maker.hpp"

namespace kryopp::detail {

inline constexpr const char* written_as_proxy = "it stands in for an object that only its code can rebuild";

/// The key of the last part of an object whose code wrote more than its fields: an array of what it wrote.
inline constexpr const char* added_data_key = "@data";

/// Whether the objects are of a subclass that adds to a library's collection, date or the like. Then
/// `Node::content` is that value, and the other parts are what the subclass adds.
inline bool extends_library_value(const Form& form) {
  return form.view == View::object && !form.content.empty();
}

/// Its fields in the order of the bytes. One that a subclass hides has its class's name before its own.
std::vector<Part> parts_of(const Descriptor& descriptor);

/// What the objects of one descriptor mean.
struct ClassMeaning {
  Form unfinished;  ///< It has no parts, so it is safe to look at an object that is still being read.
  Form by_fields;
  Kind box = Kind::null;
  bool has_ordinary_objects = false;  ///< It is serializable, and no enum, array, `String` or `Class`.
  bool has_only_fields = true;        ///< No class of its lineage has code that writes more.
  /// Of its fields, in the order of the bytes. As under Kryo, a box or a `Some` adds nothing to a path. Item
  /// 0 is for what `writeObject` adds.
  std::vector<Item> items;
  bool is_module = false;
  bool omits_fields = false;
  const FromJavaRule* rule = nullptr;
  const Descriptor* rule_level = nullptr;
  bool may_add_to_rule = false;  ///< A class below `rule_level` writes what the rule does not read.
};

/// The classes that a reader has met in Java serialization. Its records point into this.
class StreamClasses {
 public:
  explicit StreamClasses(std::shared_ptr<const Plan> plan) : plan_(std::move(plan)) {}

  const Plan& plan() const { return *plan_; }
  FormStore& forms() { return forms_; }
  /// Null unless the last class of this name had the same description.
  const Descriptor* find_again(const Descriptor& descriptor) const {
    return descriptors_.find_again(descriptor);
  }
  const Descriptor& intern(Descriptor descriptor);
  const ClassMeaning& meaning(const Descriptor& descriptor) const { return *meanings_[descriptor.index]; }

  /// Gives an object that has its tokens a form and content.
  void from_java(NodeMaker& maker, SerialObject& object, std::size_t object_count);

 private:
  ClassMeaning meaning_of_class(const Descriptor& descriptor) const;
  void take_fields_from_java(NodeMaker& maker, SerialObject& object, bool is_partial = false);
  void take_plain_fields(NodeMaker& maker, SerialObject& object) const;
  void keep_additions(NodeMaker& maker, SerialObject& object);

  std::shared_ptr<const Plan> plan_;
  DescriptorStore descriptors_{plan_->recipe().limits};
  FormStore forms_{plan_->recipe().limits};
  std::vector<std::unique_ptr<const ClassMeaning>> meanings_;
  std::vector<Value> items_;
};

}  // namespace kryopp::detail
