#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <typeinfo>

#include <kryopp/detail/runtime/collection_head.hpp>
#include <kryopp/detail/typed/class_form.hpp>
#include <kryopp/detail/typed/stepwise.hpp>
#include <kryopp/instant.hpp>

// The rare and the failing cases of the typed codec, compiled once.
namespace kryopp::detail {

bool is_one_of(CodecState& state, const Registration& type, std::span<const ClassKey> classes);
/// Whether this class is a collection (`width` 1) or a Java map (`width` 2) that typed code can read.
bool is_container(const CodecState& state, const Registration& type, std::size_t width);

/// Of the classes that typed code has, only these and `String` say null other than with a 0.
constexpr bool is_text_class(std::string_view name) {
  return name == "java.lang.StringBuilder" || name == "java.lang.StringBuffer" ||
         name == "java.util.Currency";
}

/// For a null in a slot of this class.
KRYOPP_INLINE BodyTraits null_traits(const CodecState& state, const Registration& type) {
  return &type == &state.string_class || is_text_class(type.name) ? string_traits : object_traits;
}

struct ContainerHead : LoopHead {
  ContainerHead() { elements.is_mixed = true; }

  Slot implied_slot = Slot::any;  ///< Of a map's keys or values, where generics make their class final.
  bool flushes = false;           ///< After each element. Only a writer is told.
};

/// Reads all that comes before the elements of a container that has a loop of them. `implied` is their class,
/// if generics give it. A comparator goes into `form`. Without one it is passed over, unless the tag claims
/// the natural order.
ContainerHead read_container_head(Decoder<AnySettings>& decoder, const Registration& type,
                                  const Registration* implied, ClassForm* form, bool is_natural);

/// The same under a serializer that has been told of its elements, and so is not the class's default.
ContainerHead read_bound_head(Decoder<AnySettings>& decoder, ElementFraming told, bool is_map,
                              bool has_comparator);

/// The inverse, for Kryo 5. A map has no census.
void write_bound_head(Encoder<AnySettings>& encoder, std::size_t size, const ElementCensus* census,
                      bool has_comparator);

/// A C++ container, for the code that follows the layout of any container class.
struct ContainerSink {
  void* container;
  void (*read)(Decoder<Stepwise>&, const ContainerHead&, void* container);
  std::size_t width;
  const Registration* implied;
  bool is_natural;
};

struct ContainerSource {
  const void* container;
  std::size_t size;
  void (*write)(Encoder<Stepwise>&, const ContainerHead&, const void* container);
  ElementCensus (*census)(CodecState&, const void* container, bool takes_null, bool is_told);
  /// Of the first element or key, or else of its enum's first constant. Null unless they are of an enum.
  const Registration* (*constant_class)(CodecState&, const void* container);
};

/// The body of a container of any class that `is_container` takes.
void read_container(Decoder<Stepwise>& decoder, const Registration& type, const ContainerSink& sink,
                    ClassForm* form);
void write_container(Encoder<Stepwise>& encoder, const Registration& type, const ClassForm& form,
                     const ContainerSource& source);

/// Kryo 5 tells a container the type arguments of its field, unless a view lies between the two.
bool shows_arguments(WriteState& state);
bool shows_arguments(const ReadState& state);

const Registration& class_of_constant(const CodecState& state, const Registration& enum_class,
                                      std::string_view body_class);

void write_custom(Encoder<AnySettings>& encoder, const Registration& type, const std::type_info& cpp_type,
                  const void* value);
void read_custom(Decoder<AnySettings>& decoder, const Registration& type, const std::type_info& cpp_type,
                 void* value);

/// `found` is null for null.
[[noreturn]] KRYOPP_COLD void fail_other_class(std::uint64_t offset, const Registration* found,
                                               std::string_view expected);
[[noreturn]] KRYOPP_COLD void fail_not_null(std::uint64_t offset);
[[noreturn]] KRYOPP_COLD void fail_repeated_key(std::uint64_t offset);
[[noreturn]] KRYOPP_COLD void fail_malformed_tuple(std::uint64_t offset);
[[noreturn]] KRYOPP_COLD void fail_unlisted_constant(std::string_view enum_class, std::int64_t value);
[[noreturn]] KRYOPP_COLD void fail_unlisted_id(std::uint64_t offset, std::string_view enumeration,
                                               std::int32_t id);
[[noreturn]] KRYOPP_COLD void fail_unlisted_subclass(std::string_view base_class,
                                                     const std::type_info& actual);
[[noreturn]] KRYOPP_COLD void fail_unowned(const Registration& type);
[[noreturn]] KRYOPP_COLD void fail_null_object(std::string_view class_name);
[[noreturn]] KRYOPP_COLD void fail_invalid_instant(Instant instant, ErrorKind kind);

}  // namespace kryopp::detail
