#include <kryopp/detail/typed/compiled.hpp>

#include <kryopp/detail/typed/runtime.hpp>

namespace kryopp::detail {

WritePlace write_stepwise(WriteState& state, std::uint8_t* at, std::size_t objects, WriteMember write,
                          Slot slot, const void* address) {
  Encoder<Stepwise> encoder{Encoder<AnySettings>(state, at, objects)};
  encoder.settle();
  write(encoder, slot, address);
  encoder.settle();
  return encoder.place();
}

ReadPlace read_stepwise(ReadState& state, const std::uint8_t* at, SeenObject* next_object, ReadMember read,
                        Slot slot, void* address) {
  Decoder<Stepwise> decoder{Decoder<AnySettings>(state, at, next_object)};
  read(decoder, slot, nullptr, address);
  return decoder.place();
}

std::uint8_t* put_other_class(WriteState& state, std::uint8_t* at, Slot slot, const ClassKey& key,
                              const Registration*& type) {
  const Registration& bound = state.bind(key);
  type = bound.is_unrolled && !bound.is_refused ? &bound : nullptr;
  Encoder<AnySettings> encoder(state, at, 0);
  if (type != nullptr && slot == Slot::any) encoder.write_class(bound);
  return encoder.address();
}

ReadPlace take_other_head(ReadState& state, const std::uint8_t* at, SeenObject* next_object, Slot slot,
                          const CompiledHead& head, const Registration*& type) {
  Decoder<AnySettings> decoder(state, at, next_object);
  const std::uint64_t start = decoder.position();
  type = slot == Slot::any ? decoder.read_class() : &state.bind(head.classes.back());
  bool is_taken =
      type != nullptr && is_one_of(state, *type, head.classes) && type->is_unrolled && !type->is_refused;
  if (is_taken && head.takes_mark) {
    is_taken = decoder.has_mark(slot, head.traits)
                   ? decoder.peek_byte() == new_object_mark
                   : slot != Slot::known || !decoder.take_null(slot, head.traits);
    if (is_taken) decoder.begin_body(slot, head.traits, *type);
  }
  if (!is_taken) {
    decoder.seek(start);
    type = nullptr;
  }
  return decoder.place();
}

WritePlace put_shared_mark(WriteState& state, std::uint8_t* at, std::size_t objects, const void* type,
                           std::uint64_t instance) {
  Encoder<AnySettings> encoder(state, at, objects);
  encoder.begin_shared_body(Slot::any, object_traits, {type, instance});
  return encoder.place();
}

}  // namespace kryopp::detail
