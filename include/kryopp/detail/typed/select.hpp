#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

#include <kryopp/detail/typed/containers.hpp>
#include <kryopp/detail/typed/library.hpp>
#include <kryopp/detail/typed/objects.hpp>
#include <kryopp/detail/typed/opaque.hpp>
#include <kryopp/detail/typed/pointers.hpp>
#include <kryopp/detail/typed/preserved.hpp>
#include <kryopp/detail/typed/scala.hpp>
#include <kryopp/detail/typed/sequences.hpp>
#include <kryopp/detail/typed/views.hpp>
#include <kryopp/detail/typed/wrappers.hpp>

// From a C++ type and its tag to a codec. The compile errors for misuse are here: the compiler's note
// "required from" names the type, the tag and the field.
namespace kryopp::detail {

template <class T>
using Use = std::type_identity<T>;

template <class...>
inline constexpr bool never = false;

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

template <class T>
inline constexpr bool is_time = std::is_same_v<T, Instant>;
template <class Unit>
inline constexpr bool is_time<std::chrono::sys_time<Unit>> = true;

template <class T>
inline constexpr bool is_local_time = false;
template <class Unit>
inline constexpr bool is_local_time<std::chrono::local_time<Unit>> = true;

template <class T>
inline constexpr bool is_tuple = is_a<T, std::pair> || is_a<T, std::tuple>;

/// Stands in after a failed assertion, so that it is the only error.
struct RefusedBody : StringBody {
  static constexpr bool is_compiled = false;

  static void write(auto&&... /*arguments*/) {}
  static void read(auto&&... /*arguments*/) {}
};

template <class, class Result>
using Each = Result;

template <class T, bool specialises, class... Tags>
constexpr auto select_tuple() {
  if constexpr (!is_tuple<T>) {
    static_assert(
        never<T>,
        "kryopp: scala::Tuple needs a std::pair or std::tuple, and scala::Map a container of pairs");
    return Use<RefusedBody>{};
  } else if constexpr (std::tuple_size_v<T> < 1 || std::tuple_size_v<T> > 22 ||
                       (sizeof...(Tags) != 0 && sizeof...(Tags) != std::tuple_size_v<T>)) {
    static_assert(never<T>,
                  "kryopp: a Scala tuple has 1 to 22 parts, and scala::Tuple<...> no tags or one for each");
    return Use<RefusedBody>{};
  } else if constexpr (sizeof...(Tags) == 0) {
    return []<template <class...> class Tuple, class... Parts>(Use<Tuple<Parts...>>) {
      return Use<TupleBody<T, std::tuple<Each<Parts, Auto>...>, specialises>>{};
    }(Use<T>{});
  } else {
    return Use<TupleBody<T, std::tuple<Tags...>, specialises>>{};
  }
}

template <class T>
constexpr auto select_body(Use<Auto> /*tag*/) {
  if constexpr (Described<T> && std::is_enum_v<T>) {
    return Use<std::conditional_t<description_of<T>.is_scala_enumeration, EnumerationBody<T>, EnumBody<T>>>{};
  } else if constexpr (Described<T>) {
    return Use<ObjectBody<T>>{};
  } else if constexpr (kind_of<T>() != Kind::null) {
    return Use<BoxBody<T>>{};
  } else if constexpr (std::is_same_v<T, std::string>) {
    return Use<StringBody>{};
  } else if constexpr (std::is_same_v<T, std::string_view>) {
    return Use<StringViewBody>{};
  } else if constexpr (is_a<T, ArrayView>) {
    return Use<ArrayViewBody<typename T::value_type>>{};
  } else if constexpr (is_time<T>) {
    return Use<InstantBody>{};
  } else if constexpr (is_a<T, std::chrono::duration>) {
    return Use<DurationBody>{};
  } else if constexpr (std::is_same_v<T, std::chrono::year_month_day>) {
    return Use<LocalDateBody>{};
  } else if constexpr (is_a<T, std::chrono::hh_mm_ss>) {
    return Use<LocalTimeBody>{};
  } else if constexpr (is_local_time<T>) {
    return Use<LocalDateTimeBody>{};
  } else if constexpr (requires { typename OwnBody<T>::type; }) {
    return Use<typename OwnBody<T>::type>{};
  } else if constexpr (is_a<T, Atomic>) {
    static_assert(
        never<T>,
        "kryopp: an Atomic of anything but bool, int32_t and int64_t needs the tag jvm::AtomicReference<>");
    return Use<RefusedBody>{};
  } else if constexpr (is_tuple<T>) {
    return select_tuple<T, true>();
  } else {
    constexpr bool is_text = std::is_convertible_v<T, std::string_view>;
    constexpr bool is_map = requires { typename T::mapped_type; };
    constexpr bool is_sequence = std::ranges::range<T> && !is_map && !is_text;
    constexpr bool is_raw_pointer = std::is_pointer_v<T> && !is_text;
    constexpr bool is_holder = is_a<T, std::variant> || is_a<T, std::optional> || std::is_same_v<T, Opaque>;
    static_assert(!is_text, "kryopp: a JVM String is a std::string or a std::string_view");
    static_assert(!is_map,
                  "kryopp: say which JVM map this is, with a tag: jvm::HashMap<>, jvm::LinkedHashMap<>, "
                  "jvm::TreeMap<>, "
                  "scala::Map<> or scala::MutableMap<>");
    static_assert(!is_sequence,
                  "kryopp: say which JVM container this is, with a tag: jvm::Array<>, jvm::ArrayList<>, "
                  "jvm::LinkedList<>, "
                  "jvm::HashSet<>, jvm::LinkedHashSet<>, jvm::TreeSet<>, scala::Seq<>, scala::List<>, "
                  "scala::Vector<>, scala::Set<> or "
                  "another of <kryopp/tags.hpp>");
    static_assert(!std::is_arithmetic_v<T>,
                  "kryopp: the JVM has no such number: use bool, int8_t, int16_t, int32_t, int64_t, "
                  "char16_t, float or double");
    static_assert(!is_raw_pointer,
                  "kryopp: a raw pointer does not say who owns it: use unique_ptr, shared_ptr, weak_ptr or "
                  "kryopp::ArenaPtr");
    static_assert(!is_holder,
                  "kryopp: a smart pointer cannot hold a variant or a nullable optional: put the pointer "
                  "inside. An Opaque needs none");
    static_assert(
        is_text || is_map || is_sequence || std::is_arithmetic_v<T> || is_raw_pointer || is_holder,
        "kryopp: this type has no description: define constexpr auto kryopp_describe(kryopp::Tag<T>) in its "
        "namespace, returning kryopp::object(...) or kryopp::enumeration(...)");
    return Use<RefusedBody>{};
  }
}

template <class T, class JvmTag>
constexpr auto select_body(Use<JvmTag> /*tag*/) {
  static_assert(
      never<T>,
      "kryopp: this tag does not fit this type. Array and collection tags need a container that "
      "can grow, map "
      "tags a container of pairs, scala::Option and jvm::Optional a std::optional, jvm::Boxed a number, "
      "jvm::OneOf a "
      "std::variant, scala::Either a std::variant of two, the text tags a std::string, the date tags a "
      "sys_time or an Instant, scala::BigDecimal a kryopp::BigDecimal, jvm::AtomicReference a "
      "kryopp::Atomic, jvm::Final and jvm::FieldOf a kryopp::Opaque, and jvm::Subclasses a smart pointer");
  return Use<RefusedBody>{};
}

template <class T>
  requires(kind_of<T>() != Kind::null)
constexpr auto select_body(Use<jvm::Boxed> /*tag*/) {
  return Use<BoxBody<T>>{};
}

template <Container T, class Element>
constexpr auto select_body(Use<jvm::Array<Element>> /*tag*/) {
  return Use<ArrayBody<T, Element>>{};
}

template <Container T, class Family, class Element, bool is_field>
constexpr auto select_body(Use<SequenceTag<Family, Element, is_field>> /*tag*/) {
  if constexpr (Family::is_scala && Family::has_comparator) {
    return Use<ScalaTreeBody<T, Family, Element>>{};
  } else if constexpr (Family::is_of_enum) {
    using Each = EachElement<typename T::value_type, Element, is_field>;
    static_assert(Each::is_enum && !Each::is_bound,
                  "kryopp: jvm::EnumSet needs a container of a described Java enum, with no tag");
    return Use<CollectionBody<T, JavaEnumSet<(Each::Codec::body::constants.size() > 64)>, Each>>{};
  } else {
    return Use<CollectionBody<T, Family, EachElement<typename T::value_type, Element, is_field>>>{};
  }
}

template <Container T, class Family, class Key, class Mapped, bool is_field>
  requires is_a<ElementOf<T>, std::pair>
constexpr auto select_body(Use<MapTag<Family, Key, Mapped, is_field>> /*tag*/) {
  return Use<CollectionBody<T, Family, EachEntry<ElementOf<T>, Key, Mapped, is_field>>>{};
}

template <class T, class Content>
  requires is_a<T, std::optional>
constexpr auto select_body(Use<scala::Option<Content>> /*tag*/) {
  return Use<OptionBody<T, Content>>{};
}

template <class T, class Content>
  requires is_a<T, std::optional>
constexpr auto select_body(Use<jvm::Optional<Content>> /*tag*/) {
  return Use<JavaOptionalBody<T, Content>>{};
}

template <class T, class Content, bool is_field>
  requires is_a<T, Atomic>
constexpr auto select_body(Use<AtomicReferenceTag<Content, is_field>> /*tag*/) {
  return Use<AtomicReferenceBody<T, Content, is_field>>{};
}

template <class T, class Left, class Right>
  requires(is_a<T, std::variant> && std::variant_size_v<T> == 2)
constexpr auto select_body(Use<scala::Either<Left, Right>> /*tag*/) {
  return Use<EitherBody<T, Left, Right>>{};
}

template <Container T, class Element>
constexpr auto select_body(Use<scala::Seq<Element>> /*tag*/) {
  return Use<SequenceBody<T, ScalaSeq, Element>>{};
}

template <Container T, class Element>
constexpr auto select_body(Use<scala::Vector<Element>> /*tag*/) {
  return Use<VectorBody<T, Element>>{};
}

template <Container T, class Element>
constexpr auto select_body(Use<scala::ArraySeq<Element>> /*tag*/) {
  return Use<ArraySeqBody<T, Element, false>>{};
}

template <Container T, class Element>
constexpr auto select_body(Use<scala::WrappedArray<Element>> /*tag*/) {
  return Use<ArraySeqBody<T, Element, true>>{};
}

template <std::same_as<std::string> T>
constexpr auto select_body(Use<jvm::StringBuilder> /*tag*/) {
  return Use<TextBody<"java.lang.StringBuilder", "StringBuilderSerializer">>{};
}

template <std::same_as<std::string> T>
constexpr auto select_body(Use<jvm::StringBuffer> /*tag*/) {
  return Use<TextBody<"java.lang.StringBuffer", "StringBufferSerializer">>{};
}

template <std::same_as<std::string> T>
constexpr auto select_body(Use<jvm::Currency> /*tag*/) {
  return Use<CurrencyBody>{};
}

template <std::same_as<std::string> T>
constexpr auto select_body(Use<jvm::ZoneId> /*tag*/) {
  return Use<ZoneIdBody>{};
}

template <std::same_as<std::string> T>
constexpr auto select_body(Use<jvm::Uri> /*tag*/) {
  return Use<UriBody>{};
}

template <std::same_as<std::string> T>
constexpr auto select_body(Use<jvm::Url> /*tag*/) {
  return Use<UrlBody>{};
}

template <std::same_as<BigDecimal> T>
constexpr auto select_body(Use<scala::BigDecimal> /*tag*/) {
  return Use<ScalaDecimalBody<T>>{};
}

template <class T>
  requires is_time<T>
constexpr auto select_body(Use<jvm::Date> /*tag*/) {
  return Use<DateBody>{};
}

template <class T>
  requires is_time<T>
constexpr auto select_body(Use<jvm::SqlDate> /*tag*/) {
  return Use<SqlDateBody>{};
}

template <class T>
  requires is_time<T>
constexpr auto select_body(Use<jvm::SqlTime> /*tag*/) {
  return Use<SqlTimeBody>{};
}

template <class T>
  requires is_time<T>
constexpr auto select_body(Use<jvm::Timestamp> /*tag*/) {
  return Use<TimestampBody>{};
}

template <class T, class... Parts>
constexpr auto select_body(Use<scala::Tuple<Parts...>> /*tag*/) {
  return select_tuple<T, true, Parts...>();
}

template <class T, class... Parts>
constexpr auto select_body(Use<scala::BoxedTuple<Parts...>> /*tag*/) {
  return select_tuple<T, false, Parts...>();
}

template <class T, class JvmTag>
constexpr auto select_whole_body() {
  if constexpr (is_preserved<T>) {
    return Use<PreservedBody<typename decltype(select_body<typename T::Content>(Use<JvmTag>{}))::type>>{};
  } else {
    return select_body<T>(Use<JvmTag>{});
  }
}

template <class T, class JvmTag>
using BodyOf = typename decltype(select_whole_body<T, JvmTag>())::type;

template <class JvmTag>
constexpr auto select_null(Use<JvmTag> /*tag*/) {
  return Use<NullCodec>{};
}

template <FixedString class_name>
constexpr auto select_null(Use<jvm::NullOf<class_name>> /*tag*/) {
  return Use<NullOfClassCodec<class_name>>{};
}

constexpr auto select_opaque(Use<Auto> /*tag*/) { return Use<OpaqueCodec>{}; }

template <FixedString class_name>
constexpr auto select_opaque(Use<jvm::Final<class_name>> /*tag*/) {
  return Use<FinalOpaqueCodec<class_name>>{};
}

template <FixedString owner, FixedString name>
constexpr auto select_opaque(Use<jvm::FieldOf<owner, name>> /*tag*/) {
  return Use<FieldOpaqueCodec<owner, name>>{};
}

template <Ownership ownership, class T, class JvmTag>
constexpr auto select_pointer(Use<JvmTag> /*tag*/) {
  static_assert(!std::is_abstract_v<T>,
                "kryopp: list the classes that this pointer can point to, with jvm::Subclasses<...>");
  return Use<PointerCodec<ownership, T, BodyOf<T, JvmTag>, Pointee<T, BodyOf<T, JvmTag>>>>{};
}

template <Ownership ownership, class T, class... Classes>
constexpr auto select_pointer(Use<jvm::Subclasses<Classes...>> /*tag*/) {
  static_assert(std::has_virtual_destructor_v<T> && (std::is_base_of_v<T, Classes> && ...),
                "kryopp: jvm::Subclasses lists classes derived from the pointer's own, which needs a virtual "
                "destructor");
  static_assert(!BodyOf<T, Auto>::declared.finality.is_final, "kryopp: a final_object has no subclasses");
  using Base = BodyOf<T, Auto>;
  if constexpr (std::is_abstract_v<T> || (std::is_same_v<T, Classes> || ...)) {
    return Use<PointerCodec<ownership, T, Base, Pointee<Classes, BodyOf<Classes, Auto>>...>>{};
  } else {
    return Use<
        PointerCodec<ownership, T, Base, Pointee<Classes, BodyOf<Classes, Auto>>..., Pointee<T, Base>>>{};
  }
}

template <class... Types, class... Tags>
constexpr auto select_variant(Use<std::variant<Types...>> /*type*/, Use<jvm::OneOf<Tags...>> /*tag*/) {
  static_assert(sizeof...(Tags) == sizeof...(Types),
                "kryopp: jvm::OneOf<...> needs a tag for each alternative");
  return Use<VariantCodec<std::variant<Types...>, std::tuple<Tags...>>>{};
}

template <class... Types>
constexpr auto select_variant(Use<std::variant<Types...>> type, Use<Auto> /*tag*/) {
  return select_variant(type, Use<jvm::OneOf<Each<Types, Auto>...>>{});
}

template <class T, FixedString class_name, class Inner>
constexpr auto select_declared(Use<jvm::Declared<class_name, Inner>> /*tag*/) {
  return Use<DeclaredCodec<class_name, CodecOf<T, Inner>>>{};
}

template <class T, class Inner>
constexpr auto select_declared(Use<FixedTag<Inner>> /*tag*/) {
  return Use<MarkedCodec<&DeclaredType::is_fixed, CodecOf<T, Inner>>>{};
}

template <class T, class Inner>
constexpr auto select_declared(Use<NotNullTag<Inner>> /*tag*/) {
  return Use<MarkedCodec<&DeclaredType::is_not_null, CodecOf<T, Inner>>>{};
}

template <class T, class Content>
constexpr auto select_declared(Use<OrNullTag<Content>> /*tag*/) {
  return Use<OptionalCodec<CodecOf<typename T::value_type, Content>>>{};
}

/// Whether the emptiness of this type is Java's null. An `Optional` holds no null, so of two the outer is.
template <class T, class JvmTag>
inline constexpr bool is_null_optional = false;
template <class T, class JvmTag>
inline constexpr bool is_null_optional<std::optional<T>, JvmTag> =
    !is_a<JvmTag, scala::Option> && (!is_a<JvmTag, jvm::Optional> || is_a<T, std::optional>);

template <class T, class JvmTag>
constexpr auto select_codec() {
  constexpr Use<JvmTag> tag{};
  if constexpr (requires { select_declared<T>(tag); }) {
    return select_declared<T>(tag);
  } else if constexpr (std::is_same_v<T, std::monostate>) {
    return select_null(tag);
  } else if constexpr (std::is_same_v<T, Opaque>) {
    return select_opaque(tag);
  } else if constexpr (is_null_optional<T, JvmTag>) {
    using Inner = CodecOf<typename T::value_type, JvmTag>;
    static_assert(!Inner::is_nullable,
                  "kryopp: the JVM has one null: drop the optional, or tag it scala::Option<>");
    return Use<OptionalCodec<Inner>>{};
  } else if constexpr (is_a<T, std::unique_ptr>) {
    return select_pointer<Ownership::unique, std::remove_cv_t<typename T::element_type>>(tag);
  } else if constexpr (is_a<T, std::shared_ptr>) {
    return select_pointer<Ownership::shared, std::remove_cv_t<typename T::element_type>>(tag);
  } else if constexpr (is_a<T, std::weak_ptr>) {
    return select_pointer<Ownership::weak, std::remove_cv_t<typename T::element_type>>(tag);
  } else if constexpr (is_a<T, ArenaPtr>) {
    return select_pointer<Ownership::arena, std::remove_cv_t<typename T::element_type>>(tag);
  } else if constexpr (is_a<T, std::variant> && (std::is_same_v<JvmTag, Auto> || is_a<JvmTag, jvm::OneOf>)) {
    return select_variant(Use<T>{}, tag);
  } else {
    return Use<ValueCodec<BodyOf<T, JvmTag>>>{};
  }
}

// The library has the stepwise code of the commonest members, so a flat struct adds none.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define KRYOPP_MEMBER_CODE(declare, T, ...)                                         \
  declare void write_member<__VA_ARGS__, T>(Encoder<Stepwise>&, Slot, const void*); \
  declare void read_member<__VA_ARGS__, T>(Decoder<Stepwise>&, Slot, const Registration*, void*)
#define KRYOPP_NUMBER_CODE(declare, T) KRYOPP_MEMBER_CODE(declare, T, ValueCodec<BoxBody<T>>)
#define KRYOPP_COMMON_MEMBER_CODE(declare)                          \
  KRYOPP_NUMBER_CODE(declare, bool);                                \
  KRYOPP_NUMBER_CODE(declare, std::int8_t);                         \
  KRYOPP_NUMBER_CODE(declare, std::int16_t);                        \
  KRYOPP_NUMBER_CODE(declare, std::int32_t);                        \
  KRYOPP_NUMBER_CODE(declare, std::int64_t);                        \
  KRYOPP_NUMBER_CODE(declare, char16_t);                            \
  KRYOPP_NUMBER_CODE(declare, float);                               \
  KRYOPP_NUMBER_CODE(declare, double);                              \
  KRYOPP_MEMBER_CODE(declare, std::string, ValueCodec<StringBody>); \
  KRYOPP_MEMBER_CODE(declare, std::optional<std::string>, OptionalCodec<ValueCodec<StringBody>>)
// NOLINTEND(bugprone-macro-parentheses)

KRYOPP_COMMON_MEMBER_CODE(extern template);

template <class T, class JvmTag>
struct Registrable {
  static constexpr std::string_view class_name() {
    using Codec = CodecOf<T, JvmTag>;
    static_assert(
        Codec::body::is_one_class,
        "kryopp: this type can be one of several JVM classes: register each by its own type or name");
    return Codec::body::declared.name;
  }
};

}  // namespace kryopp::detail
