#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include <kryopp/detail/plan/shapes.hpp>
#include <kryopp/value.hpp>

namespace kryopp::detail {

struct GenericType;
struct Layout;
struct Registration;
struct SerializerChoice;
enum class Native : std::uint8_t;

/// Code that runs steps switches over these with no default, so that a new one does not compile until all of
/// that code handles it.
enum class Op : std::uint8_t {
  // Each of these reads or writes one part or element.
  number,       ///< A primitive of `kind`, in `form`.
  string,       ///< `writeString`, with no mark.
  object,       ///< An object in `slot`; `type` is its class unless the slot is *any*.
  unresolved,   ///< A field whose type is not on the classpath, so that only null can be read.
  class_name,   ///< `writeClass`.
  native,       ///< What `native` names.
  boxed,        ///< A primitive of `kind`, with its box's class before it.
  nested,       ///< The steps of `nested`, as one value with no class or mark: a loop, or a turn of one.
  element,      ///< Of a Kryo 5 collection, framed as `element_class` found.
  key,          ///< Of a Kryo 5 map: in `slot` if `type` is given or its type argument is final, else *any*.
  mapped,       ///< Likewise.
  skip_chunks,  ///< A chunked field that the class has lost. If it `has_class`, it is read where it can be.
  // These control steps have no value of their own.
  flush,            ///< `Output.flush`, which ends a chunk early.
  size,             ///< How often the loop runs, in `size_form()`.
  fixed_size,       ///< The loop runs `repeats` times, and nothing is written.
  collection_size,  ///< Kryo 5's size with a flag. The elements may be null if `slot` is *known*.
  element_class,    ///< What Kryo 5 then says of the elements.
  field_names,      ///< Of `Layout::fields`, the first time in a record.
  constant,         ///< `constant` + `bias`, as a varint: a tag, a version or a count of fields.
  open_chunks,
  close_chunks,
};

/// What a step comes to under its setup, so that the dynamic codec needs one jump to run it.
enum class Handler : std::uint8_t {
  general,  ///< As its `Op` says.
  // Numbers at their full width.
  boolean,
  int8,
  int16,
  int32,
  int64,
  char16,
  float32,
  float64,
  varint32,
  varint64,
  // Objects that have their class's own serializer.
  numbered_string,  ///< A `String` in a *known* slot, with references on.
  bare_string,      ///< With references off.
  object,           ///< An `Op::object` that no type variable narrows.
  element,
  key_or_mapped,
  size,
  flush,
};

/// One call that a serializer makes. A row of them drives reading, writing and showing.
struct Step {
  Op op;
  Kind kind = Kind::null;
  IntegerForm form = IntegerForm::any_sign;
  Slot slot = Slot::any;
  std::uint8_t bias = 0;           ///< Added to a size or a constant, to keep 0 for null.
  std::uint8_t type_argument = 0;  ///< The one of its container that gives the value's class.
  bool has_class = false;
  /// The type is a variable, and the slot is *any* unless that is bound to a final class.
  bool may_narrow = false;
  std::int32_t constant = 0;
  std::uint32_t repeats = 0;
  std::uint32_t member = 0;  ///< Its index in the description of a C++ struct.
  Native native = {};
  // `compile_steps` sets these four.
  Handler handler = Handler::general;
  std::uint8_t width = 0;              ///< Of a number whose bytes can be passed over unread.
  std::uint8_t run = 0;                ///< How many such numbers begin with this one, up to 8.
  std::uint32_t item = 0;              ///< Its `Item::index`.
  const Registration* type = nullptr;  ///< Linked from `type_name`.
  std::string name = {};
  std::string type_name = {};
  std::shared_ptr<const GenericType> generic = nullptr;
  /// Writes the object in place of the serializer that its class has.
  std::shared_ptr<const SerializerChoice> serializer = nullptr;
  std::shared_ptr<const Layout> nested = nullptr;

  bool has_value() const { return op < Op::flush; }
  SizeForm size_form() const { return {form, bias}; }
};

}  // namespace kryopp::detail
