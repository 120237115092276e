#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <typeinfo>

#include <kryopp/describe.hpp>
#include <kryopp/detail/model/primitives.hpp>
#include <kryopp/detail/runtime/decoder.hpp>
#include <kryopp/detail/runtime/encoder.hpp>
#include <kryopp/detail/typed/path_guard.hpp>
#include <kryopp/detail/typed/read_state.hpp>
#include <kryopp/preserved.hpp>

// The typed codec's general half. It takes any settings, and all that compiled code leaves to it: references,
// evolving classes, unusual classes and errors. It follows a layout where the class has one, as the dynamic
// codec does, and reaches each member through a function of its C++ type.
namespace kryopp::detail {

/// The mode of those functions. It never unrolls an object, and calls what compiled code inlines, so it adds
/// little code.
struct Stepwise : AnySettings {};

template <class Mode>
inline constexpr bool is_stepwise = std::is_same_v<Mode, Stepwise>;

/// Whether code in this mode can meet Kryo 5's containers.
template <class Mode>
inline constexpr bool may_be_kryo5 = Mode::has_kryo5_containers;
template <>
inline constexpr bool may_be_kryo5<Stepwise> = true;

class ChunkWriter;

/// Checks for room at each call, and tells the chunk writer what kind of bytes it made.
template <>
class Encoder<Stepwise> : public Encoder<AnySettings> {
 public:
  explicit Encoder(const Encoder<AnySettings>& general);

  void write_null(Slot slot, BodyTraits traits);
  void write_class(const Registration& type);
  void begin_body(Slot slot, BodyTraits traits);
  bool begin_shared_body(Slot slot, BodyTraits traits, Identity identity);
  /// One of those two, as the identity has a `type` or not.
  bool begin_any_body(Slot slot, BodyTraits traits, Identity identity);
  void write_size(std::size_t size, SizeForm form);
  void write_string(std::string_view text);
  void write_owned_string(const std::string& text) { write_string(text); }
  void write_string_or_null(std::optional<std::string_view> text);
  void write_char_sequence(std::string_view text);
  template <class T>
  void write_number(T value, IntegerForm form = IntegerForm::any_sign) {
    Encoder<AnySettings>::write_number(value, form);
    took_whole();
  }
  void flush();
  void enter_part(std::string_view name);
  void leave_part();

  /// For bytes that were written through the base class: one number, or the elements of a primitive array.
  void took_whole();
  void took_array(Kind primitive);

  /// While copies are compared, a pointer is written as its identity alone. Returns whether it was.
  bool try_write_identity(Identity identity);

  ChunkWriter& chunks() const { return *chunks_; }

 private:
  ChunkWriter* chunks_;
};

template <>
class Decoder<Stepwise> : public Decoder<AnySettings> {
 public:
  explicit Decoder(const Decoder<AnySettings>& general) : Decoder<AnySettings>(general) {}

  bool take_null(Slot slot, BodyTraits traits);
  const Registration* read_class();
  std::uint32_t begin_body(Slot slot, BodyTraits traits, const Registration& type);
  std::uint32_t begin_shared_body(Slot slot, BodyTraits traits, const Registration& type) {
    return begin_body(slot, traits, type);
  }
  std::size_t read_size(SizeForm form);
  void read_string(std::string& text);

  /// For a slot whose class a collection's head has given. Gives that class, or null for null.
  const Registration* read_given_class(Slot slot, const Registration& given);
};

/// These fill a slot. `given` is the class that a collection's head has given for it, or null.
using WriteMember = void (*)(Encoder<Stepwise>&, Slot, const void* address);
using ReadMember = void (*)(Decoder<Stepwise>&, Slot, const Registration* given, void* address);

/// These take what follows the class and the mark.
using WriteBody = void (*)(Encoder<Stepwise>&, const Registration&, const void* address);
using ReadBody = void (*)(Decoder<Stepwise>&, const Registration&, void* address);

/// A whole record.
void write_record(WriteState& state, WriteMember write, Slot slot, const void* address);
void read_record(TypedReadState& state, ReadMember read, Slot slot, void* address);
/// Called in a handler: see `WriteState::fail_record`.
[[noreturn]] KRYOPP_COLD void fail_to_write(WriteState& state, WriteMember write, Slot slot,
                                            const void* address, std::string_view class_name);

/// Reads an earlier object again, and returns where its body ends.
Bookmark replay(Decoder<AnySettings>& decoder, std::uint32_t number, ReadBody read, void* address);

/// A slot, which depends on the setup if its class is final in Scala 2.12 only.
struct Slots {
  Slot usual;
  Slot under_scala_2_12 = usual;

  KRYOPP_INLINE Slot under(const CodecState& state) const {
    return usual != under_scala_2_12 && state.has_scala_2_12 ? under_scala_2_12 : usual;
  }
};

struct DescribedField {
  PartName path;
  FieldMarks marks;
  Slots slots;
  bool is_primitive;
};

struct DescribedClass {
  const std::type_info* cpp_type;
  std::span<const DescribedField> fields;  ///< In name order.
};

struct MemberToWrite {
  const void* address;
  WriteMember write;
};

struct MemberToRead {
  void* address;
  ReadMember read;
  bool is_missing = true;
};

/// Follows the registration's custom layout or field serializer. There is a member for each field.
void write_described(Encoder<Stepwise>& encoder, const Registration& type, const DescribedClass& described,
                     const void* object, const MemberToWrite* members);

/// How the fields in the bytes differed from those of the description.
struct FieldDrift {
  bool has_missing = false;
  bool has_unknown = false;
};

FieldDrift read_described(Decoder<Stepwise>& decoder, const Registration& type,
                          const DescribedClass& described, void* object, MemberToRead* members);

/// An identity that the copies of one shared object have in common, as long as they are equal. Its `type` is
/// null if there is none.
Identity identity_of_copy(WriteState& state, Provenance provenance, const Registration& type, WriteBody write,
                          const void* value);

void allow_loss(WriteState& state);
/// For an object that has lost a field. Throws unless that has been allowed.
void check_loss(WriteState& state, const Registration& type);

}  // namespace kryopp::detail
