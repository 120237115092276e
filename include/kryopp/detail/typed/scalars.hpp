#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <string>

#include <kryopp/detail/typed/codec.hpp>
#include <kryopp/detail/typed/durations.hpp>

// Bodies with no parts: boxes, strings, enums and instants.
namespace kryopp::detail {

template <class T>
concept Described = requires { kryopp_describe(Tag<T>{}); };

template <Described T>
inline constexpr auto description_of = kryopp_describe(Tag<T>{});

template <class T>
struct BoxBody : BodyBase<BoxBody<T>> {
  static constexpr ClassKey key{primitive_of(kind_of<T>()).box, ""};
  static constexpr DeclaredType declared{key.name, {.is_final = true}};
  static constexpr std::size_t max_unchecked_bytes = Bare<T>::max_unchecked_bytes;
  static constexpr bool is_built_in = true;
  static constexpr bool is_compiled = true;

  static constexpr BodyTraits traits(const auto& /*settings*/) { return box_traits; }
  KRYOPP_INLINE static void write(auto& encoder, const Registration& /*type*/, T value) {
    Bare<T>::write(encoder, value);
  }
  KRYOPP_INLINE static void read(auto& decoder, const Registration& /*type*/, T& value) {
    Bare<T>::read(decoder, value);
  }
};

struct StringBody : BodyBase<StringBody> {
  static constexpr ClassKey key{"java.lang.String", ""};
  static constexpr DeclaredType declared{key.name, {.is_final = true}};
  static constexpr std::size_t max_unchecked_bytes = longest_inline_string;
  static constexpr bool is_built_in = true;
  static constexpr bool is_compiled = true;

  static constexpr BodyTraits traits(const auto& /*settings*/) { return string_traits; }
  KRYOPP_INLINE static const Registration& only_class(CodecState& state) { return state.string_class; }
  KRYOPP_INLINE static void write(auto& encoder, const Registration& /*type*/, const std::string& value) {
    encoder.write_owned_string(value);
  }
  KRYOPP_INLINE static void read(auto& decoder, const Registration& /*type*/, std::string& value) {
    decoder.read_string(value);
  }
};

template <class T>
struct EnumBody : BodyBase<EnumBody<T>> {
  static constexpr auto& constants = description_of<T>.constants;
  static constexpr bool has_bodies = std::ranges::any_of(
      constants, [](const Constant<T>& constant) { return !constant.body_class.empty(); });
  static constexpr ClassKey key{description_of<T>.name, "EnumSerializer"};
  static constexpr DeclaredType declared{key.name, {.is_final = !has_bodies}};
  static constexpr std::size_t max_unchecked_bytes = longest_varint<std::uint32_t>;
  static constexpr bool is_compiled = !has_bodies;

  KRYOPP_INLINE static std::size_t ordinal_of(T value) {
    const auto same_number = static_cast<std::size_t>(value);
    if (same_number < constants.size() && constants[same_number].value == value) return same_number;
    const auto* found = std::ranges::find(constants, value, &Constant<T>::value);
    if (found == constants.end()) fail_unlisted_constant(key.name, static_cast<std::int64_t>(value));
    return static_cast<std::size_t>(found - constants.begin());
  }

  static std::string_view body_class(T value) { return constants[ordinal_of(value)].body_class; }
  static constexpr BodyTraits traits(const auto& settings) { return enum_traits(settings.tracks_enums); }
  KRYOPP_INLINE static const Registration& class_of(CodecState& state, T value) {
    if constexpr (has_bodies) return class_of_constant(state, state.bind(key), body_class(value));
    return state.bind(key);
  }
  KRYOPP_INLINE static bool accepts(CodecState& state, const Registration& type, bool /*exactly*/) {
    return &type == &state.bind(key) ||
           (has_bodies && std::ranges::count(constants, type.name, &Constant<T>::body_class) > 0);
  }
  KRYOPP_INLINE static Identity singleton(CodecState& state, T value) {
    return {&state.bind(key), ordinal_of(value)};
  }
  KRYOPP_INLINE static void write(auto& encoder, const Registration& /*type*/, T value) {
    encoder.write_size(ordinal_of(value), enum_ordinal);
  }
  KRYOPP_INLINE static void read(auto& decoder, const Registration& type, T& value) {
    value = constants[decoder.read_ordinal(constants.size(), type)].value;
  }
};

/// For `Instant` and `std::chrono::sys_time`.
struct InstantBody : BodyBase<InstantBody> {
  static constexpr ClassKey key{"java.time.Instant", "InstantSerializer"};
  static constexpr DeclaredType declared{key.name, {.is_final = true}};
  static constexpr std::size_t max_unchecked_bytes =
      longest_varint<std::int64_t> + longest_varint<std::int32_t>;
  static constexpr bool is_compiled = true;

  template <class Mode>
  KRYOPP_INLINE static void write(Encoder<Mode>& encoder, [[maybe_unused]] const Registration& type,
                                  const Instant& value) {
    if (!is_valid_instant(value.seconds, value.nanos)) fail_invalid_instant(value, ErrorKind::bad_value);
    if constexpr (is_stepwise<Mode>) {
      if (try_custom(encoder, type, value)) return;
    }
    encoder.write_number(value.seconds, instant_form);
    encoder.write_number(value.nanos, instant_form);
  }

  template <class Mode>
  KRYOPP_INLINE static void read(Decoder<Mode>& decoder, [[maybe_unused]] const Registration& type,
                                 Instant& value) {
    if constexpr (is_stepwise<Mode>) {
      if (try_custom(decoder, type, value)) return;
    }
    value.seconds = decoder.template read_number<std::int64_t>(instant_form);
    value.nanos = decoder.template read_number<std::int32_t>(instant_form);
    if (!is_valid_instant(value.seconds, value.nanos)) fail_invalid_instant(value, ErrorKind::damaged);
  }

  template <class Unit>
  KRYOPP_INLINE static void write(auto& encoder, const Registration& type,
                                  std::chrono::sys_time<Unit> value) {
    write(encoder, type, split_duration(value.time_since_epoch()));
  }

  template <class Unit>
  KRYOPP_INLINE static void read(auto& decoder, const Registration& type,
                                 std::chrono::sys_time<Unit>& value) {
    Instant instant;
    read(decoder, type, instant);
    value = std::chrono::sys_time<Unit>(join_duration<Unit>(instant));
  }
};

}  // namespace kryopp::detail
