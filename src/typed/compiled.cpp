#include <kryopp/detail/typed/compiled.hpp>

#include <kryopp/detail/typed/runtime.hpp>

namespace kryopp::detail {

WritePlace write_stepwise(WriteState& state, WritePlace place, WriteMember write, Slot slot, const void* address) {
  Encoder<Stepwise> encoder{Encoder<AnySettings>(state, place)};
  encoder.settle();
  write(encoder, slot, address);
  encoder.settle();
  return encoder.place();
}

ReadPlace read_stepwise(ReadState& state, ReadPlace place, ReadMember read, Slot slot, const Registration* given,
                        void* address) {
  Decoder<Stepwise> decoder{Decoder<AnySettings>(state, place)};
  read(decoder, slot, given, address);
  return decoder.place();
}

PutClass put_other_class(WriteState& state, std::uint8_t* at, Slot slot, const ClassKey& key) {
  const Registration& type = state.bind(key);
  if (!type.is_unrolled || type.is_refused) return {at, nullptr};
  Encoder<AnySettings> encoder(state, {at, 0});
  if (slot == Slot::any) encoder.write_class(type);
  return {encoder.address(), &type};
}

TakenHead take_other_head(ReadState& state, ReadPlace place, Slot slot, std::span<const ClassKey> classes,
                          std::optional<BodyTraits> traits) {
  Decoder<AnySettings> decoder(state, place);
  const std::uint64_t start = decoder.position();
  const Registration* type = slot == Slot::any ? decoder.read_class() : &state.bind(classes.back());
  bool is_taken = type != nullptr && is_one_of(state, *type, classes) && type->is_unrolled && !type->is_refused;
  if (is_taken && traits) {
    is_taken = decoder.has_mark(slot, *traits) ? decoder.peek_byte() == new_object_mark
                                               : slot != Slot::known || !decoder.take_null(slot, *traits);
    if (is_taken) decoder.begin_body(slot, *traits, *type);
  }
  if (!is_taken) decoder.seek(start);
  return {decoder.place(), is_taken ? type : nullptr};
}

WritePlace put_shared_mark(WriteState& state, WritePlace place, Identity identity) {
  Encoder<SparkDefaults> encoder(state, place);
  encoder.begin_shared_body(Slot::any, object_traits, identity);
  return encoder.place();
}

}  // namespace kryopp::detail
