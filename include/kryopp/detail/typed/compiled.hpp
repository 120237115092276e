#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <kryopp/detail/typed/stepwise.hpp>

// The framing of the typed codec's compiled half, whose mode is a `CompiledSettings`. It takes a new object
// of a class that the code was compiled for. For anything else it writes or consumes nothing and says so, and
// the slot then goes to the stepwise half. So each unusual case costs one call here, and its code exists
// once.
namespace kryopp::detail {

/// Whether code that was compiled in this mode can serve a reader or writer.
template <class Mode>
bool is_compiled_for(const CodecState& state) {
  return state.setup.format() == Mode::format && state.references == Mode::references && state.auto_reset &&
         state.has_kryo5_containers == Mode::has_kryo5_containers && state.tracks_enums == Mode::tracks_enums;
}

/// A slot that has been left to the stepwise half.
KRYOPP_COLD WritePlace write_stepwise(WriteState& state, std::uint8_t* at, std::size_t objects,
                                      WriteMember write, Slot slot, const void* address);
KRYOPP_COLD ReadPlace read_stepwise(ReadState& state, const std::uint8_t* at, SeenObject* next_object,
                                    ReadMember read, Slot slot, void* address);

/// What compiled code reads of one body.
struct CompiledHead {
  std::span<const ClassKey> classes;
  BodyTraits traits;
  bool takes_mark;
};

template <class Body, class Mode, bool takes_mark>
inline constexpr CompiledHead compiled_head{Body::compiled_classes(), Body::traits(Mode{}), takes_mark};

/// For a class that has no `ShortHead`, or has not been bound yet. These give the class in `type`, or null.
KRYOPP_COLD std::uint8_t* put_other_class(WriteState& state, std::uint8_t* at, Slot slot, const ClassKey& key,
                                          const Registration*& type);
KRYOPP_COLD ReadPlace take_other_head(ReadState& state, const std::uint8_t* at, SeenObject* next_object,
                                      Slot slot, const CompiledHead& head, const Registration*& type);
/// `begin_shared_body`, for an object that gets a number.
WritePlace put_shared_mark(WriteState& state, std::uint8_t* at, std::size_t objects, const void* type,
                           std::uint64_t instance);

/// Writes the class if the slot has one, and gives it in `type`.
template <class Body, class Mode>
KRYOPP_INLINE bool put_class(Encoder<Mode>& encoder, Slot slot, const ClassKey& key,
                             const Registration*& type) {
  WriteState& state = encoder.state();
  if (Body::is_built_in && slot != Slot::any) {
    type = &Body::only_class(state);
    return true;
  }
  if (const ShortHead& head = state.short_head(key); head.key == &key) [[likely]] {
    type = &state.bound(key);
    if (slot == Slot::any) encoder.write_byte(static_cast<std::uint8_t>(head.bytes));
    return true;
  }
  const Registration* found;
  encoder.move_to(put_other_class(state, encoder.address(), slot, key, found));
  type = found;
  return found != nullptr;
}

/// The mark of an object that the JVM has only one of. Returns whether its body must follow.
template <class Mode>
KRYOPP_INLINE bool put_singleton_mark(Encoder<Mode>& encoder, Slot slot, BodyTraits traits,
                                      Identity identity) {
  if (!Mode::references || !traits.tracked) return encoder.begin_shared_body(slot, traits, identity);
  const std::size_t before = encoder.place().objects;
  encoder.call(put_shared_mark, identity.type, identity.instance);
  return encoder.place().objects != before;
}

/// Reads the class if the slot has one, and gives it in `type`. With `takes_mark` it reads a new object's
/// mark too.
template <class Body, bool takes_mark = true, class Mode>
KRYOPP_INLINE bool take_head(Decoder<Mode>& decoder, Slot slot, const Registration*& type) {
  constexpr const CompiledHead& wanted = compiled_head<Body, Mode, takes_mark>;
  constexpr BodyTraits traits = wanted.traits;
  constexpr const ClassKey& key = wanted.classes.back();
  ReadState& state = decoder.state();
  const bool is_implied = Body::is_built_in && slot != Slot::any;
  if (const ShortHead& head = state.short_head(key); is_implied || head.key == &key) [[likely]] {
    type = is_implied ? &Body::only_class(state) : &state.bound(key);
    if (takes_mark ? decoder.take_short_head(slot, traits, *type, head.bytes)
                   : slot != Slot::any || decoder.skip_first_bytes(head.bytes, 1)) [[likely]] {
      return true;
    }
  }
  const Registration* found;
  decoder.call(take_other_head, slot, wanted, found);
  type = found;
  return found != nullptr;
}

/// These write and read a null where an object of this body could be.
template <class Body, class Mode>
KRYOPP_INLINE bool try_write_null(Encoder<Mode>& encoder, Slot slot) {
  if (slot == Slot::any) {
    encoder.write_null(slot, object_traits);
    return true;
  }
  if constexpr (Body::is_compiled) {
    constexpr const ClassKey& key = Body::compiled_classes().back();
    const Registration* type = nullptr;
    if (slot == Slot::sure || !put_class<Body>(encoder, slot, key, type)) return false;
    constexpr BodyTraits traits = Body::traits(Mode{});
    encoder.write_null(slot, traits);
  }
  return Body::is_compiled;
}

template <class Body, class Mode>
KRYOPP_INLINE bool try_read_null(Decoder<Mode>& decoder, Slot slot) {
  if (decoder.available() == 0) [[unlikely]]
    return false;
  if constexpr (Body::is_compiled) {
    constexpr BodyTraits traits = Body::traits(Mode{});
    return decoder.take_null(slot, traits);
  }
  return slot == Slot::any && decoder.take_null(slot, object_traits);
}

}  // namespace kryopp::detail
