#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <tuple>
#include <utility>

#include <kryopp/detail/typed/codec.hpp>

// Bodies of Scala's Option and tuples, as chill writes them.
namespace kryopp::detail {

inline constexpr std::array option_classes{ClassKey("scala.None$", "chill.ObjectSerializer"),
                                           ClassKey("scala.Some", "chill.SomeSerializer")};

template <class T, class ContentTag>
struct OptionBody : BodyBase<OptionBody<T, ContentTag>> {
  using Content = InSlot<typename T::value_type, ContentTag, Slot::any>;
  static constexpr const ClassKey& none = option_classes[0];
  static constexpr const ClassKey& key = option_classes[1];
  static constexpr DeclaredType declared{"scala.Option"};
  static constexpr std::size_t max_unchecked_bytes = Content::max_unchecked_bytes;
  static constexpr bool is_one_class = false;
  static constexpr bool is_compiled = true;

  static constexpr std::span<const ClassKey> compiled_classes() { return option_classes; }
  KRYOPP_INLINE static const ClassKey& key_of(const T& option) { return option ? key : none; }
  static bool accepts(CodecState& state, const Registration& type, bool /*exactly*/) {
    return is_one_of(state, type, option_classes);
  }
  KRYOPP_INLINE static Identity singleton(CodecState& state, const T& option) {
    if (option) return {};
    return {&state.bind(none), 0};
  }
  KRYOPP_INLINE static void write(auto& encoder, const Registration& /*type*/, const T& option) {
    if constexpr (max_unchecked_bytes == unbounded) encoder.settle();
    if (option) Content::write(encoder, *option);
  }
  KRYOPP_INLINE static void read(auto& decoder, const Registration& type, T& option) {
    if (&type == &decoder.state().bind(key)) {
      Content::read(decoder, renew(option));
    } else {
      option.reset();
    }
  }
};

constexpr ComposedName with_number(std::string_view prefix, std::size_t number) {
  const ComposedName tens =
      number < 10 ? ComposedName{} + prefix : ComposedName{} + prefix + static_cast<char>('0' + number / 10);
  return tens + static_cast<char>('0' + number % 10);
}

/// A part of a specialised tuple that chill has no serializer for, and that so goes field by field: the
/// generic field, which is null, and then the primitive one.
template <class T>
struct SpecialisedField {
  KRYOPP_INLINE static void write(auto& encoder, T value) {
    encoder.write_null(Slot::any, object_traits);
    Bare<T>::write(encoder, value);
  }
  KRYOPP_INLINE static void read(auto& decoder, T& value) {
    if (!decoder.take_null(Slot::any, object_traits)) fail_malformed_tuple(decoder.position());
    Bare<T>::read(decoder, value);
  }
};

template <class T, class Tags, bool specialises,
          class Indices = std::make_index_sequence<std::tuple_size_v<T>>>
struct TupleBody;

template <class T, class... Tags, bool specialises, std::size_t... index>
struct TupleBody<T, std::tuple<Tags...>, specialises, std::index_sequence<index...>>
    : BodyBase<TupleBody<T, std::tuple<Tags...>, specialises>> {
  template <std::size_t i>
  using TypeAt = std::remove_cv_t<std::tuple_element_t<i, T>>;

  static constexpr std::size_t size = sizeof...(index);
  static constexpr std::array<Kind, size> kinds{
      (is_primitive<TypeAt<index>, Tags> ? kind_of<TypeAt<index>>() : Kind::null)...};
  static constexpr auto count_kinds(auto... wanted) {
    std::size_t count = 0;
    for (const Kind kind : kinds) count += ((kind == wanted) || ...) ? 1 : 0;
    return count;
  }
  // Scala specialises Tuple1 on three primitives, and Tuple2 on five. chill knows the three.
  static constexpr bool chill_knows = count_kinds(Kind::int32, Kind::int64, Kind::float64) == size;
  static constexpr bool can_specialise =
      size == 2 ? count_kinds(Kind::int32, Kind::int64, Kind::float64, Kind::char16, Kind::boolean) == 2
                : size == 1 && chill_knows;

  static constexpr ComposedName name = with_number("scala.Tuple", size);
  static constexpr ComposedName serializer = with_number("chill.Tuple", size) + "Serializer";
  static constexpr ClassKey key{name.view(), serializer.view()};
  static constexpr DeclaredType declared{name.view(), {.is_final = size > 2}};
  static constexpr bool is_one_class = !can_specialise;
  static constexpr bool is_compiled = true;
  static constexpr std::size_t max_unchecked_bytes =
      max_unchecked_bytes_of(InSlot<TypeAt<index>, Tags, Slot::any>::max_unchecked_bytes...);
  static constexpr std::array<ComposedName, size> part_names{with_number("_", index + 1)...};

  template <std::size_t i>
  static constexpr PartName name_at{key.name, part_names[i].view()};

  struct Specialised {
    static constexpr ComposedName name =
        ((TupleBody::name + "$mc") + ... + primitive_of(kinds[index]).letter) + "$sp";
    static constexpr ComposedName serializer =
        (with_number("chill.Tuple", size) + ... + primitive_of(kinds[index]).title) + "Serializer";
    static constexpr ClassKey key{name.view(), chill_knows ? serializer.view() : "FieldSerializer"};
    template <std::size_t i>
    static constexpr PartName name_at{key.name, part_names[i].view()};
    template <std::size_t i>
    using PartAt =
        std::conditional_t<chill_knows, Bare<TypeAt<i>, specialised_tuple_form>, SpecialisedField<TypeAt<i>>>;
  };

  static constexpr std::span<const ClassKey> compiled_classes() {
    if constexpr (can_specialise && specialises) return {&Specialised::key, 1};
    return {&key, 1};
  }
  static constexpr const ClassKey& key_of(const auto& /*tuple*/) { return compiled_classes().back(); }

  KRYOPP_INLINE static bool accepts(CodecState& state, const Registration& type, bool /*exactly*/) {
    if constexpr (can_specialise) {
      if (&type == &state.bind(Specialised::key)) return true;
    }
    return &type == &state.bind(key);
  }

  KRYOPP_INLINE static void write(auto& encoder, const Registration& /*type*/, const auto& tuple) {
    write_parts<specialises>(encoder, tuple);
  }

  /// Writes either class that `read` takes.
  KRYOPP_INLINE static void write_as(auto& encoder, const Registration& type, const auto& tuple) {
    &type == &encoder.state().bind(key) ? write_parts<false>(encoder, tuple)
                                        : write_parts<true>(encoder, tuple);
  }

  template <bool is_specialised>
  KRYOPP_INLINE static void write_parts(auto& encoder, const auto& tuple) {
    if constexpr (can_specialise && is_specialised) {
      (Specialised::template PartAt<index>::write(encoder, std::get<index>(tuple)), ...);
    } else {
      constexpr bool checks_room = max_unchecked_bytes == unbounded;
      ((write_part<InSlot<TypeAt<index>, Tags, Slot::any>, checks_room>(encoder, name_at<index>,
                                                                        std::get<index>(tuple)),
        encoder.flush()),
       ...);
    }
  }

  KRYOPP_INLINE static void read(auto& decoder, const Registration& type, auto& tuple) {
    if constexpr (can_specialise) {
      if (&type != &decoder.state().bind(key)) {
        (read_part<typename Specialised::template PartAt<index>>(
             decoder, Specialised::template name_at<index>, std::get<index>(tuple)),
         ...);
        return;
      }
    }
    (read_part<InSlot<TypeAt<index>, Tags, Slot::any>>(decoder, name_at<index>, std::get<index>(tuple)), ...);
  }
};

}  // namespace kryopp::detail
