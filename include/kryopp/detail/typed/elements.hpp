#pragma once

#include <cstddef>

#include <kryopp/detail/plan/collection_head.hpp>
#include <kryopp/detail/typed/codec.hpp>

// How the elements of one collection or map are framed: each with its class, or in Kryo 5 as the
// container's head and its field's type arguments say. `is_field` is whether Kryo can see those arguments.
namespace kryopp::detail {

/// An element, a key or a value.
template <class T, class JvmTag, bool is_field>
struct EachElement {
  using Codec = CodecOf<T, JvmTag>;
  static constexpr std::size_t width = 1;
  static constexpr bool is_implied = is_field && Codec::declared.finality.is_final;

  Slot slot = Slot::any;
  const Registration* type = nullptr;  ///< Unless the slot is *any*; null there if all are null.

  /// The class that generics give, or null.
  static const Registration* implied_element(CodecState& state) {
    if constexpr (is_implied) {
      if (state.has_kryo5_containers) return &Codec::body::only_class(state);
    }
    return nullptr;
  }

  static EachElement after(CodecState& /*state*/, const ContainerHead& head) {
    return {head.elements.slot(), head.elements.type};
  }

  KRYOPP_NOINLINE static EachElement write_kryo5_head(Encoder<AnySettings>& encoder, const auto& container,
                                                      bool has_comparator) {
    ElementCensus census(implied_element(encoder.state()), true);
    for (const T& element : container) {
      const RuntimeClass found = Codec::runtime_class(encoder.state(), element);
      census.add(found.type, found.body_class);
    }
    census.write_size(encoder);
    if (has_comparator) encoder.write_null(Slot::any, object_traits);
    if (census.has_element_class()) census.write_element_class(encoder, [] {});
    return {census.framing().slot(), census.framing().type};
  }

  template <class Mode>
  KRYOPP_INLINE void write(Encoder<Mode>& encoder, const T& value) const {
    if constexpr (Mode::is_general) {
      if (slot != Slot::any && type == nullptr) return;
      if (slot == Slot::known && Codec::runtime_class(encoder.state(), value).type == nullptr) {
        return encoder.write_null(slot, null_traits(encoder.state()));
      }
    }
    Codec::write(encoder, Mode::is_general ? slot : Slot::any, value);
  }

  template <class Mode, class Target>
  KRYOPP_INLINE void read(Decoder<Mode>& decoder, Target& value) const {
    const Slot actual = Mode::is_general ? slot : Slot::any;
    const Registration* found = type;
    if (actual == Slot::any) {
      found = decoder.read_class();
    } else if (type != nullptr) {
      decoder.state().require_usable(*type);
      if (decoder.take_null(actual, null_traits(decoder.state()))) found = nullptr;
    }
    read_as<Codec>(decoder, actual, found, value);
  }

 private:
  // Of the classes that typed code has, only String says null other than with a 0.
  KRYOPP_INLINE BodyTraits null_traits(const CodecState& state) const {
    return type == &state.string_class ? string_traits : object_traits;
  }
};

/// A key and a value of a Java map.
template <class Entry, class KeyTag, class MappedTag, bool is_field>
struct EachEntry {
  using Key = EachElement<typename Entry::first_type, KeyTag, is_field>;
  using Mapped = EachElement<typename Entry::second_type, MappedTag, is_field>;
  static constexpr std::size_t width = 2;

  Key key;
  Mapped mapped;

  static const Registration* implied_element(CodecState& /*state*/) { return nullptr; }

  static EachEntry after(CodecState& state, const ContainerHead& head) {
    return {{Key::is_implied ? head.implied_slot : Slot::any, Key::implied_element(state)},
            {Mapped::is_implied ? head.implied_slot : Slot::any, Mapped::implied_element(state)}};
  }

  static EachEntry write_kryo5_head(Encoder<AnySettings>& encoder, const auto& container,
                                    bool has_comparator) {
    encoder.write_size(container.size(), kryo5_map_size);
    if (has_comparator) encoder.write_null(Slot::any, object_traits);
    return after(encoder.state(), {.implied_slot = Slot::known});
  }

  KRYOPP_INLINE void write(auto& encoder, const auto& entry) const {
    write_part<Key, false>(encoder, {}, "key", entry.first, key);
    write_part<Mapped, burst_of(Key::Codec::burst, Mapped::Codec::burst) == unbounded>(encoder, {}, "value",
                                                                                       entry.second, mapped);
  }
  KRYOPP_INLINE void read(auto& decoder, auto& entry) const {
    read_part<Key>(decoder, {}, "key", entry.first, key);
    read_part<Mapped>(decoder, {}, "value", entry.second, mapped);
  }
};

}  // namespace kryopp::detail
