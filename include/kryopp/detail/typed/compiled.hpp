#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include <kryopp/detail/typed/stepwise.hpp>

// The framing of the typed codec's compiled half, whose mode is a `FixedSettings`. It takes a new object of a
// class that the code was compiled for. For anything else it writes or consumes nothing and says so, and the
// slot then goes to the stepwise half. So each unusual case costs one call here, and its code exists once.
namespace kryopp::detail {

/// Whether code that was compiled in this mode can serve a reader or writer.
template <class Mode>
bool is_compiled_for(const CodecState& state) {
  return Mode::applies(state.setup.format(), state.references, state.auto_reset) &&
         state.has_kryo5_containers == Mode::has_kryo5_containers && state.tracks_enums == Mode::tracks_enums;
}

WritePlace write_stepwise(WriteState& state, WritePlace place, WriteMember write, Slot slot, const void* address);
ReadPlace read_stepwise(ReadState& state, ReadPlace place, ReadMember read, Slot slot, const Registration* given,
                        void* address);

struct PutClass {
  std::uint8_t* at;
  const Registration* type;
};

struct TakenHead {
  ReadPlace place;
  const Registration* type;
};

/// For a class that has no `ShortHead`, or has not been bound yet.
PutClass put_other_class(WriteState& state, std::uint8_t* at, Slot slot, const ClassKey& key);
/// The inverse. With `traits` it takes the mark of a new object too.
TakenHead take_other_head(ReadState& state, ReadPlace place, Slot slot, std::span<const ClassKey> classes,
                          std::optional<BodyTraits> traits);
/// `begin_shared_body`, for an object that gets a number.
WritePlace put_shared_mark(WriteState& state, WritePlace place, Identity identity);

/// Writes the class if the slot has one, and returns it.
template <class Body, class Mode>
KRYOPP_INLINE const Registration* put_class(Encoder<Mode>& encoder, Slot slot, const ClassKey& key) {
  WriteState& state = encoder.state();
  if (Body::is_built_in && slot != Slot::any) return &Body::only_class(state);
  if (const ShortHead& head = state.short_head(key); head.key == &key) [[likely]] {
    const Registration& type = state.bound(key);
    if (slot == Slot::any) encoder.write_byte(static_cast<std::uint8_t>(head.bytes));
    return &type;
  }
  const PutClass put = put_other_class(state, encoder.address(), slot, key);
  encoder.move_to(put.at);
  return put.type;
}

/// The mark of an object that the JVM has only one of. Returns whether its body must follow.
template <class Mode>
KRYOPP_INLINE bool put_singleton_mark(Encoder<Mode>& encoder, Slot slot, BodyTraits traits, Identity identity) {
  if (!Mode::references || !traits.tracked) return encoder.begin_shared_body(slot, traits, identity);
  const WritePlace before = encoder.place();
  encoder.resume(put_shared_mark(encoder.state(), before, identity));
  return encoder.place().objects != before.objects;
}

/// Reads the class if the slot has one, and returns it. With `takes_mark` it reads a new object's mark too.
template <class Body, bool takes_mark = true, class Mode>
KRYOPP_INLINE const Registration* take_head(Decoder<Mode>& decoder, Slot slot) {
  constexpr BodyTraits traits = Body::traits(Mode{});
  constexpr std::span<const ClassKey> classes = Body::compiled_classes();
  constexpr const ClassKey& key = classes.back();
  ReadState& state = decoder.state();
  const bool is_implied = Body::is_built_in && slot != Slot::any;
  if (const ShortHead& head = state.short_head(key); is_implied || head.key == &key) [[likely]] {
    const Registration& type = is_implied ? Body::only_class(state) : state.bound(key);
    if (takes_mark ? decoder.take_short_head(slot, traits, type, head.bytes)
                   : slot != Slot::any || decoder.skip_first_bytes(head.bytes, 1)) [[likely]] {
      return &type;
    }
  }
  const TakenHead taken =
      take_other_head(state, decoder.place(), slot, classes, takes_mark ? std::optional(traits) : std::nullopt);
  decoder.resume(taken.place);
  return taken.type;
}

/// These write and read a null where an object of this body could be.
template <class Body, class Mode>
KRYOPP_INLINE bool try_write_null(Encoder<Mode>& encoder, Slot slot) {
  if (slot == Slot::any) {
    encoder.write_null(slot, object_traits);
    return true;
  }
  if constexpr (Body::is_compiled) {
    if (slot == Slot::sure || put_class<Body>(encoder, slot, Body::compiled_classes().back()) == nullptr) return false;
    encoder.write_null(slot, Body::traits(Mode{}));
  }
  return Body::is_compiled;
}

template <class Body, class Mode>
KRYOPP_INLINE bool try_read_null(Decoder<Mode>& decoder, Slot slot) {
  if (decoder.available() == 0) return false;
  if constexpr (Body::is_compiled) return decoder.take_null(slot, Body::traits(Mode{}));
  return slot == Slot::any && decoder.take_null(slot, object_traits);
}

}  // namespace kryopp::detail
