#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <kryopp/detail/plan/registration.hpp>
#include <kryopp/value.hpp>

#include "plan/items.hpp"

namespace kryopp::detail {

enum class Serialization : std::uint8_t { kryo, java };

/// What a byte is spent on.
enum class ByteKind : std::uint8_t {
  data,
  class_name,      ///< Also the names of fields, and all of Java's class descriptions.
  class_id,        ///< Also Java's type codes, and its references to earlier descriptions.
  reference_mark,  ///< Null, "new", or the number of an earlier object.
  length,
  framing,  ///< Headers, resets, end marks, tags and versions.
};

enum class Referent : std::uint8_t {
  constant,  ///< A string or a singleton, which loses nothing by being written twice.
  object,
  in_java,  ///< Java serialization always tracks references.
};

/// What some bytes say, as far as a number or a text can tell.
struct ByteMeaning {
  Value number = {};
  std::string_view text = {};  ///< Its `data()` is null if there is none.
};

/// Is told by a decoder what each byte of a stream is for, once and in order.
class ByteObserver {
 public:
  virtual ~ByteObserver() = default;

  /// Around a top-level object.
  virtual void begin_root(Serialization /*serialization*/) {}
  virtual void end_root() {}
  /// The top-level object cannot be read any further.
  virtual void stop() {}

  /// Around an object, from its class on. `type` stands for the class while the reader lives. The name is
  /// empty for a mere group of items.
  virtual void begin_value(const void* type, std::string_view class_name) = 0;
  virtual void end_value() = 0;
  /// An item of the innermost object lasts until the next, `end_item`, or the object's end.
  virtual void begin_item(const Item& item) = 0;
  /// May come when no item is open.
  virtual void end_item() = 0;

  /// The bytes are still in the reader's buffer. There may be none.
  virtual void took(ByteKind kind, std::uint64_t offset, std::uint64_t size, const ByteMeaning& meaning) = 0;

  /// The innermost object is an earlier one, whose reference number or handle this is.
  virtual void referred(std::uint32_t /*number*/, Referent /*referent*/) {}

  // Only Kryo has these.
  /// The innermost object takes this reference number.
  virtual void numbered(std::uint32_t /*number*/) {}
  /// With registration required, the JVM would fail here.
  virtual void needs_registration(const Registration& /*type*/) {}
};

/// For a decoder that is compiled to tell no one.
class NoObserver : public ByteObserver {};

}  // namespace kryopp::detail
