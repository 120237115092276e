#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <kryopp/detail/runtime/error_path.hpp>

#include "model/class_names.hpp"
#include "model/java_codes.hpp"
#include "model/node.hpp"

// Objects as the Object Serialization Stream Protocol has them.
namespace kryopp::detail {

struct SerialField {
  std::string name;
  Kind primitive = Kind::null;
  std::string signature = {};  ///< Of an object field, as in `Ljava/lang/String;`.

  bool operator==(const SerialField&) const = default;
  bool is_named(std::string_view wanted) const { return is_field_named(name, wanted); }
};

/// `ObjectStreamClass`.
struct Descriptor {
  std::string name;
  std::int64_t version = 0;
  std::uint8_t flags = 0;
  std::vector<SerialField> fields = {};
  const Descriptor* super = nullptr;
  // A DescriptorStore sets these.
  std::size_t index = 0;
  std::vector<const Descriptor*> levels = {};  ///< The classes that have data, superclass first.

  bool is_externalizable() const { return (flags & serial_flag::externalizable) != 0; }
  /// Whether code writes more after the fields.
  bool has_extras() const { return (flags & serial_flag::has_write_object) != 0 || is_externalizable(); }
};

/// A node that keeps its Java form beside its meaning. The tokens of an object are, for each level, its
/// fields or `omitted_fields`, and then any extras with `end_of_extras`. An array's are its elements, and
/// a constant's is its name.
struct SerialObject : Node {
  Code code = Code::object;
  bool is_deferred = false;  ///< It has no meaning yet; see `FromJavaRule::link`.
  const Descriptor* descriptor = nullptr;
  std::span<const Value> tokens = {};
  Value unboxed = {};  ///< Null unless it is a box.
};

inline constexpr Node end_of_extras{nullptr, nullptr, Node::no_serial, 0, false};
inline constexpr Node omitted_fields{nullptr, nullptr, Node::no_serial, 1, false};

inline const SerialObject* serial_object(Value token) {
  const Node* node = node_of(token);
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-static-cast-downcast): the origin says what it is.
  return node != nullptr && node->origin == Origin::java_object ? static_cast<const SerialObject*>(node)
                                                                : nullptr;
}

inline bool is_block(Value token) {
  return node_of(token) != nullptr && node_of(token)->origin == Origin::java_block;
}

/// A token as the rest of the library sees it.
inline Value meaning_of(Value token) {
  const SerialObject* object = serial_object(token);
  return object != nullptr && !object->unboxed.is_null() ? object->unboxed : token;
}

/// How far a reader or a writer has got in an object or an array.
struct TokenPlace {
  std::size_t level = 0;
  std::size_t field = 0;  ///< The next one.
  std::size_t items = 0;  ///< Elements, or this level's extras that are objects, so far.

  void next_level() { *this = {level + 1}; }
  void add_to(ErrorPath& error_path, const Descriptor& type) const {
    error_path.add_class(type.name);
    if (items > 0) {
      error_path.add_element(items - 1);
    } else if (field > 0) {
      error_path.add_field(type.levels[level]->fields[field - 1].name, type.name);
    }
  }
};

/// What one class of an object's lineage wrote.
struct Level {
  const Descriptor* owner;
  std::span<const Value> fields;  ///< Empty if its code left them out.
  std::span<const Value> extras;
};

/// Does nothing for an object that has not been read to its end.
template <class Use>
void for_each_level(const SerialObject& object, Use use) {
  std::span<const Value> rest = object.tokens;
  if (object.code != Code::object || rest.empty()) return;
  for (const Descriptor* owner : object.descriptor->levels) {
    const bool is_omitted = !owner->fields.empty() && node_of(rest.front()) == &omitted_fields;
    Level level{owner, rest.first(is_omitted ? 0 : owner->fields.size()), {}};
    rest = rest.subspan(is_omitted ? 1 : owner->fields.size());
    if (owner->has_extras()) {
      std::size_t count = 0;
      while (node_of(rest[count]) != &end_of_extras) ++count;
      level.extras = rest.first(count);
      rest = rest.subspan(count + 1);
    }
    use(level);
  }
}

}  // namespace kryopp::detail
