#pragma once

#include <cstddef>
#include <memory>

#include <kryopp/detail/runtime/collection_head.hpp>
#include <kryopp/detail/typed/codec.hpp>

// How the elements of one collection or map are framed: each with its class, or in Kryo 5 as the
// container's head and its field's type arguments say. `is_field` is whether Kryo can see those arguments.
namespace kryopp::detail {

/// An element, a key or a value.
template <class T, class JvmTag, bool is_field>
struct EachElement {
  using Codec = CodecOf<T, JvmTag>;
  static constexpr std::size_t width = 1;
  static constexpr bool is_fixed = Codec::declared.is_fixed;
  static constexpr bool allows_null = !Codec::declared.is_not_null;
  /// Whether the container's serializer has been told of its elements.
  static constexpr bool is_bound = is_fixed || !allows_null;
  static constexpr bool is_implied = is_field && Codec::declared.finality.is_final;
  static constexpr bool is_enum = requires { Codec::body::has_bodies; };
  static_assert(
      !is_fixed || Codec::body::is_one_class,
      "kryopp: this type can be one of several JVM classes, so jvm::Fixed cannot leave its class out");

  Slot slot = Slot::any;
  const Registration* type = nullptr;  ///< Unless the slot is *any*; null there if all are null.

  /// The class that the serializer's settings or generics give, or null.
  KRYOPP_INLINE static const Registration* implied_element(CodecState& state) {
    if constexpr (is_fixed || is_implied) {
      if (is_fixed || state.has_kryo5_containers) return &Codec::body::only_class(state);
    }
    return nullptr;
  }

  /// Where the head says nothing of the elements. `open_slot` is for a class that generics give.
  KRYOPP_INLINE static EachElement as_told(CodecState& state, Slot open_slot = Slot::any) {
    if (!is_fixed && (!is_implied || open_slot == Slot::any)) return {};
    return {!allows_null ? Slot::sure : is_fixed ? Slot::known : open_slot, implied_element(state)};
  }

  static ElementFraming told(CodecState& state) { return {implied_element(state), allows_null}; }

  static EachElement after(CodecState& state, const ContainerHead& head) {
    if (is_fixed && !state.has_kryo5_containers) return as_told(state);
    return {head.elements.slot(), head.elements.type};
  }

  static const Registration* constant_class(CodecState& state, const auto& container) {
    if (container.size() == 0) return &Codec::body::class_of(state, Codec::body::constants.front().value);
    return Codec::runtime_class(state, static_cast<const T&>(*container.begin())).type;
  }

  /// `is_told` is whether the container knows its field's type arguments.
  KRYOPP_NOINLINE static ElementCensus census_of(CodecState& state, const auto& container, bool takes_null,
                                                 bool is_told) {
    ElementCensus census(is_told || is_fixed ? implied_element(state) : nullptr, takes_null);
    for (const T& element : container) {
      const RuntimeClass found = Codec::runtime_class(state, element);
      if (!takes_null && found.type == nullptr) fail_null_object(Codec::declared.name);
      census.add(found.type, found.body_class);
    }
    return census;
  }

  KRYOPP_INLINE static EachElement write_kryo5_head(Encoder<AnySettings>& encoder, const auto& container,
                                                    bool has_comparator, bool is_told) {
    const ElementCensus census = census_of(encoder.state(), container, allows_null, is_told);
    write_bound_head(encoder, container.size(), &census, has_comparator);
    return {census.framing().slot(), census.framing().type};
  }

  template <class Mode>
  KRYOPP_INLINE void write(Encoder<Mode>& encoder, const T& value) const {
    constexpr bool may_lack_class = may_be_kryo5<Mode> || is_fixed;
    if constexpr (may_lack_class && Codec::is_nullable) {
      if (slot != Slot::any && type == nullptr) return;
      if (slot == Slot::known && Codec::runtime_class(encoder.state(), value).type == nullptr) {
        return encoder.write_null(slot, null_traits(encoder.state(), *type));
      }
    }
    write_slot<Codec>(encoder, may_lack_class ? slot : Slot::any, value);
  }

  template <class Mode, class Target>
  KRYOPP_INLINE void read(Decoder<Mode>& decoder, Target& value) const {
    if constexpr (may_be_kryo5<Mode> || is_fixed) {
      if (slot != Slot::any && type == nullptr) return take_null_value<Codec>(decoder, value);
      if constexpr (is_stepwise<Mode>) {
        read_member<Codec, Target>(decoder, slot, type, std::addressof(value));
      } else if (slot == Slot::any || has_own_class(decoder.state())) {
        read_slot<Codec>(decoder, slot, value);
      } else {
        Decoder<Stepwise> stepwise{Decoder<AnySettings>(decoder)};
        read_member<Codec, Target>(stepwise, slot, type, std::addressof(value));
        decoder.resume(stepwise);
      }
    } else {
      read_slot<Codec>(decoder, Slot::any, value);
    }
  }

  /// Whether the head has given the class that a slot without one would imply.
  KRYOPP_INLINE bool has_own_class([[maybe_unused]] CodecState& state) const {
    if constexpr (Codec::body::is_compiled && Codec::body::is_one_class)
      return type == &Codec::body::only_class(state) && !type->is_refused;
    return false;
  }
};

inline constexpr PartName key_name{{}, "key"};
inline constexpr PartName mapped_name{{}, "value"};

/// A key and a value of a Java map.
template <class Entry, class KeyTag, class MappedTag, bool is_field>
struct EachEntry {
  using Key = EachElement<typename Entry::first_type, KeyTag, is_field>;
  using Mapped = EachElement<typename Entry::second_type, MappedTag, is_field>;
  static constexpr std::size_t width = 2;
  static constexpr bool is_bound = Key::is_bound || Mapped::is_bound;
  static constexpr bool is_enum = Key::is_enum;

  Key key;
  Mapped mapped;

  static const Registration* implied_element(CodecState& /*state*/) { return nullptr; }
  static ElementFraming told(CodecState& /*state*/) { return {}; }

  KRYOPP_INLINE static EachEntry as_told(CodecState& state, Slot open_slot = Slot::any) {
    return {Key::as_told(state, open_slot), Mapped::as_told(state, open_slot)};
  }

  static EachEntry after(CodecState& state, const ContainerHead& head) {
    return as_told(state, head.implied_slot);
  }

  static const Registration* constant_class(CodecState& state, const auto& /*container*/) {
    return &Key::Codec::body::only_class(state);
  }

  static ElementCensus census_of(CodecState& /*state*/, const auto& /*container*/, bool /*takes_null*/,
                                 bool /*is_told*/) {
    return {};
  }

  static EachEntry write_kryo5_head(Encoder<AnySettings>& encoder, const auto& container, bool has_comparator,
                                    bool is_told) {
    write_bound_head(encoder, container.size(), nullptr, has_comparator);
    return as_told(encoder.state(), is_told ? Slot::known : Slot::any);
  }

  KRYOPP_INLINE void write(auto& encoder, const auto& entry) const {
    write_part<Key, false>(encoder, key_name, entry.first, key);
    write_part<Mapped, max_unchecked_bytes_of(Key::Codec::max_unchecked_bytes,
                                              Mapped::Codec::max_unchecked_bytes) == unbounded>(
        encoder, mapped_name, entry.second, mapped);
  }
  KRYOPP_INLINE void read(auto& decoder, auto& entry) const {
    read_part<Key>(decoder, key_name, entry.first, key);
    read_part<Mapped>(decoder, mapped_name, entry.second, mapped);
  }
};

}  // namespace kryopp::detail
