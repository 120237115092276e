#pragma once

#include <any>
#include <bit>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace kryopp::detail {
struct Node;
}

namespace kryopp::detail::interp {

struct Class;
struct Field;
struct Object;

/// Which part of a record a value comes from; see `Parts`.
struct PartTag {
  std::uint32_t part = 0;  ///< From 1.
  bool is_derived = false;

  explicit operator bool() const { return part != 0; }
  PartTag derived() const { return {part, part != 0}; }
  /// Of no part, but of the Kryo's own setting for references.
  static PartTag of_setting() { return {0, true}; }
  bool is_setting() const { return part == 0 && is_derived; }
};

/// A local variable, an operand or a field. It has no type, so that unverified code can only get a wrong
/// number out of it, never an address. All zeros is null, 0 and 0.0.
struct Word {
  std::int64_t bits = 0;  ///< An integer, or those of a `double`, which also holds a `float`.
  Object* object = nullptr;
  PartTag tag = {};

  static Word of(Object* object) { return {0, object}; }
  static Word of_integer(std::int64_t number) { return {number, nullptr}; }
  static Word of_real(double number) { return {std::bit_cast<std::int64_t>(number), nullptr}; }

  std::int32_t int32() const { return static_cast<std::int32_t>(bits); }
  double real() const { return std::bit_cast<double>(bits); }
  bool is_opaque() const;
  /// Its own tag, or else that of its object or of the number in its box.
  PartTag any_tag() const;
  Word derived_from(PartTag from) const { return {bits, object, from ? from.derived() : tag}; }
};

using Words = std::vector<Word>;

enum class Nature : std::uint8_t {
  opaque,      ///< Any value that is not known. Its `text` says why, as a sentence with no end.
  instance,    ///< It has `fields`, and whatever a model keeps in `items`, `text` and `state`.
  array,       ///< `items`
  string,      ///< `text`
  box,         ///< Its one item.
  mirror,      ///< A `Class`; see `denoted`.
  lambda,      ///< `items` are what it has captured, and `state` is a `Lambda`.
  collection,  ///< Any library's list, set, map, option, iterator or stream; see `models/collections.hpp`.
};

enum class Access : std::uint8_t {
  immutable,
  view,  ///< A copy of `source` that stands for it, until that changes.
  writable,
};

struct Object {
  Nature nature = Nature::instance;
  Access access = Access::writable;
  Class* type = nullptr;
  bool is_exact = true;  ///< If not, its class is some subtype of `type`.
  /// A Scala `object` once it is initialised. The job may have set the fields that its constructor did not.
  bool is_global = false;
  /// Set once code that is not followed may hold it. All that can change in it is then this opaque value.
  Object* lost = nullptr;
  bool is_lost_again = false;  ///< Such code has been given it more than once.
  std::string text = {};
  Words items = {};
  std::map<const Field*, Word> fields = {};
  Class* denoted = nullptr;
  Object* source = nullptr;
  std::vector<Object*> views = {};
  std::any state = {};
  /// From 1 in the order of their making; or 0 for one that lasts only as long as the record that is read.
  std::uint32_t number = 0;
  PartTag tag = {};
  const Node* node = nullptr;  ///< What Kryo has read as this object.
  bool is_changed = false;     ///< Since then.
  bool is_open = false;        ///< Its own serializer is still reading it, and waits for a nested object.

  bool is_new() const { return number == 0; }
};

inline PartTag Word::any_tag() const {
  if (tag || object == nullptr) return tag;
  return object->nature == Nature::box ? object->items[0].tag : object->tag;
}

inline bool Word::is_opaque() const { return object != nullptr && object->nature == Nature::opaque; }

/// Thrown where code cannot be followed. The machine then gives up on the call that it is in.
struct Unknown {
  std::string what;         ///< What the code does, such as "iterates a hash set".
  Object* cause = nullptr;  ///< The opaque value that is in the way, if that is why.
};

}  // namespace kryopp::detail::interp
