#pragma once

#include <any>
#include <bit>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace kryopp::detail::interp {

struct Class;
struct Field;
struct Object;

/// A local variable, an operand or a field. It has no type, so that unverified code can only get a wrong
/// number out of it, never an address. All zeros is null, 0 and 0.0.
struct Word {
  std::int64_t bits = 0;  ///< An integer, or those of a `double`, which also holds a `float`.
  Object* object = nullptr;

  static Word of(Object* object) { return {0, object}; }
  static Word of_integer(std::int64_t number) { return {number, nullptr}; }
  static Word of_real(double number) { return {std::bit_cast<std::int64_t>(number), nullptr}; }

  std::int32_t int32() const { return static_cast<std::int32_t>(bits); }
  double real() const { return std::bit_cast<double>(bits); }
  bool is_opaque() const;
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
  std::string text = {};
  Words items = {};
  std::map<const Field*, Word> fields = {};
  Class* denoted = nullptr;
  Object* source = nullptr;
  std::vector<Object*> views = {};
  std::any state = {};
};

inline bool Word::is_opaque() const { return object != nullptr && object->nature == Nature::opaque; }

/// Thrown where code cannot be followed. The machine then gives up on the call that it is in.
struct Unknown {
  std::string what;         ///< What the code does, such as "iterates a hash set".
  Object* cause = nullptr;  ///< The opaque value that is in the way, if that is why.
};

}  // namespace kryopp::detail::interp
