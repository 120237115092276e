#pragma once

#include <cstdint>
#include <string>

#include <kryopp/detail/plan/shapes.hpp>
#include <kryopp/value.hpp>

namespace kryopp::detail {

struct Registration;
enum class Native : std::uint8_t;

enum class Op : std::uint8_t {
  // Each of these reads or writes one part or element.
  number,      ///< A primitive of `kind`, in `form`.
  string,      ///< `writeString`, with no mark.
  object,      ///< An object in `slot`; `type` is its class unless the slot is *any*.
  unresolved,  ///< A field whose type is not on the classpath, so that only null can be read.
  class_name,  ///< `writeClass`.
  native,      ///< What `native` names.
  // These have no value of their own.
  flush,       ///< `Output.flush`, which ends a chunk early.
  size,        ///< How often the loop runs, in `form`, plus `count`.
  fixed_size,  ///< The loop runs `count` times, and nothing is written.
};

/// One call that a serializer makes. A row of them drives reading, writing and showing.
struct Step {
  Op op;
  Kind kind = Kind::null;
  IntegerForm form = IntegerForm::any_sign;
  Slot slot = Slot::any;
  std::uint8_t count = 0;
  Native native = {};
  const Registration* type = nullptr;  ///< Linked from `type_name`.
  std::string name = {};
  std::string type_name = {};

  bool has_value() const { return op < Op::flush; }
};

}  // namespace kryopp::detail
