#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <string_view>

#include "javaser/node_maker.hpp"
#include "javaser/rules.hpp"

namespace kryopp::detail {

inline constexpr const char* written_as_proxy = "it stands in for an object that only its code can rebuild";

/// What the objects of one descriptor mean.
struct ClassMeaning {
  Form unfinished;  ///< It has no parts, so it is safe to look at an object that is still being read.
  Form by_fields;
  Kind box = Kind::null;
  bool is_module = false;
  bool omits_fields = false;
  const LiftRule* rule = nullptr;
  const Descriptor* rule_level = nullptr;
};

/// The classes that a reader has met in Java serialization. Its records point into this.
class StreamClasses {
 public:
  explicit StreamClasses(std::shared_ptr<const Plan> plan) : plan_(std::move(plan)) {}

  const Plan& plan() const { return *plan_; }
  FormStore& forms() { return forms_; }
  const Descriptor& intern(Descriptor descriptor);
  const ClassMeaning& meaning(const Descriptor& descriptor) const { return meanings_[descriptor.index]; }

  /// Gives an object that has its tokens a form and content.
  void lift(NodeMaker& maker, SerialObject& object, std::size_t object_count);

 private:
  ClassMeaning meaning_of_class(const Descriptor& descriptor) const;
  void lift_by_fields(NodeMaker& maker, SerialObject& object, bool is_partial = false);

  std::shared_ptr<const Plan> plan_;
  DescriptorStore descriptors_{plan_->recipe().limits};
  FormStore forms_{plan_->recipe().limits};
  std::deque<ClassMeaning> meanings_;
  std::vector<Value> items_;
};

}  // namespace kryopp::detail
