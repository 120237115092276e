#include <kryopp/detail/typed/library.hpp>

#include <algorithm>
#include <array>
#include <span>

#include <kryopp/detail/typed/select.hpp>

#include "plan/plan.hpp"
#include "runtime/integer_steps.hpp"
#include "runtime/native_rules.hpp"
#include "runtime/native_writer.hpp"
#include "typed/held_value.hpp"
#include "typed/java_streams.hpp"
#include "typed/stepwise_writer.hpp"
#include "wire/message.hpp"

namespace kryopp {
namespace detail {
namespace {

/// The parts of a row that holds only integers, in its order.
using Numbers = std::array<std::int64_t, 2>;

// A Timestamp's nanoseconds, where only its milliseconds are written.
bool is_implied(const Step& step) {
  return is_native(step, Native::implied_nanos) || is_native(step, Native::implied_zero);
}

void write_row(Encoder<AnySettings>& encoder, const Layout& layout, const Numbers& numbers) {
  encoder.settle();
  for (std::size_t i = 0; i < layout.head.size(); ++i) {
    if (!is_implied(layout.head[i])) write_integer(pieces_of(encoder), layout.head[i], numbers.at(i));
  }
}

Numbers read_row(Decoder<AnySettings>& decoder, const Layout& layout) {
  Numbers numbers{};
  for (std::size_t i = 0; i < layout.head.size(); ++i) {
    const Step& step = layout.head[i];
    numbers.at(i) = is_implied(step) ? floor_modulo(numbers[0], 1000) * nanos_per_milli
                                     : read_integer(decoder, step, step.form);
  }
  return numbers;
}

// The sign bit of the next byte makes a leading 00 or ff needless.
void write_twos_complement(const PieceEncoder& pieces, Bytes bytes) {
  static constexpr std::array<std::uint8_t, 1> zero{0};
  while (bytes.size() > 1 && bytes[0] == (bytes[1] < 0x80 ? 0x00 : 0xff)) bytes = bytes.subspan(1);
  if (bytes.empty()) bytes = zero;
  pieces.write_size(bytes.size(), array_length);
  pieces.write_bytes(bytes);
}

void read_twos_complement(Decoder<AnySettings>& decoder, BigInteger& value) {
  const Bytes bytes = decoder.read_bytes(decoder.read_size(array_length));
  if (bytes.empty()) decoder.fail(ErrorKind::damaged, "a BigInteger has no bytes", 1);
  typed_state(decoder).charge(bytes.size());
  value.bytes.assign(bytes.begin(), bytes.end());
}

using Longs = std::vector<std::int64_t>;
using LongsCodec = CodecOf<Longs, jvm::Array<>>;

constexpr std::array kryo_locale_parts{&Locale::language, &Locale::country, &Locale::variant};

}  // namespace

// As fields, the two halves are in name order, which has the least first.
void write_value(Encoder<AnySettings>& encoder, const Registration& type, const Uuid& value) {
  if (try_custom(encoder, type, value)) return;
  const Layout& layout = encoder.state().plan.layout(type);
  Numbers halves{value.most, value.least};
  if (layout.is_by_field) std::swap(halves[0], halves[1]);
  write_row(encoder, layout, halves);
}

void read_value(Decoder<AnySettings>& decoder, const Registration& type, Uuid& value) {
  if (try_custom(decoder, type, value)) return;
  const Layout& layout = decoder.state().plan.layout(type);
  Numbers halves = read_row(decoder, layout);
  if (layout.is_by_field) std::swap(halves[0], halves[1]);
  value = {halves[0], halves[1]};
}

void write_value(Encoder<AnySettings>& encoder, const Registration& type, const BigInteger& value) {
  if (!try_custom(encoder, type, value)) write_twos_complement(pieces_of(encoder), value.bytes);
}

void read_value(Decoder<AnySettings>& decoder, const Registration& type, BigInteger& value) {
  if (!try_custom(decoder, type, value)) read_twos_complement(decoder, value);
}

void write_value(Encoder<AnySettings>& encoder, const Registration& type, const BigDecimal& value) {
  if (try_custom(encoder, type, value)) return;
  write_twos_complement(pieces_of(encoder), value.unscaled.bytes);
  pieces_of(encoder).write_number(value.scale, IntegerForm::any_sign);
}

void read_value(Decoder<AnySettings>& decoder, const Registration& type, BigDecimal& value) {
  if (try_custom(decoder, type, value)) return;
  read_twos_complement(decoder, value.unscaled);
  value.scale = decoder.read_number<std::int32_t>();
}

void write_value(Encoder<AnySettings>& encoder, const Registration& type, const TimeSpan& value) {
  if (try_custom(encoder, type, value)) return;
  if (!is_valid_instant(0, value.nanos)) fail_invalid_instant(value, ErrorKind::bad_value);
  const Layout& layout = encoder.state().plan.layout(type);
  const bool is_duration = layout.form.text_format == TextFormat::duration;
  write_row(encoder, layout, {is_duration ? value.seconds : EpochMillis::get(value), value.nanos});
}

void read_value(Decoder<AnySettings>& decoder, const Registration& type, TimeSpan& value) {
  if (try_custom(decoder, type, value)) return;
  const Layout& layout = decoder.state().plan.layout(type);
  const Numbers numbers = read_row(decoder, layout);
  if (!is_valid_instant(0, numbers[1]))
    decoder.fail(ErrorKind::damaged, "the nanoseconds before this byte are out of range");
  value.seconds =
      layout.form.text_format == TextFormat::duration ? numbers[0] : floor_divide(numbers[0], 1000);
  value.nanos = static_cast<std::int32_t>(numbers[1]);
}

void write_value(Encoder<Stepwise>& encoder, const Registration& type, const Locale& value) {
  if (try_custom(encoder, type, value)) return;
  const Layout& layout = encoder.state().plan.layout(type);
  if (layout.shape == Shape::java_stream) {
    JavaOutput& output = JavaOutput::of(encoder.state());
    return output.write(encoder, layout.serializer_instance(), output.locale(encoder.state(), value));
  }
  if (!value.script.empty() || !value.extensions.empty()) {
    throw Error(ErrorKind::bad_value,
                "Kryo's serializer for a Locale has no place for its script and extensions",
                "Clear them, as the JVM drops them too.");
  }
  for (const auto part : kryo_locale_parts) encoder.write_string(value.*part);
}

void read_value(Decoder<Stepwise>& decoder, const Registration& type, Locale& value) {
  if (try_custom(decoder, type, value)) return;
  const Layout& layout = decoder.state().plan.layout(type);
  if (layout.shape != Shape::java_stream) {
    value = {};
    for (const auto part : kryo_locale_parts) decoder.read_string(value.*part);
    return;
  }
  std::optional<Locale> found = locale_of(read_java(decoder, layout.serializer_instance()));
  if (!found) decoder.fail(ErrorKind::damaged, "the Java stream before this byte does not hold a Locale");
  typed_state(decoder).charge(found->language.size() + found->country.size() + found->variant.size() +
                              found->script.size() + found->extensions.size());
  value = std::move(*found);
}

// The JDK keeps the usual ones in a cache.
Identity LocaleBody::singleton(CodecState& state, const Locale& locale) {
  if (!locale.variant.empty() || !locale.script.empty() || !locale.extensions.empty()) return {};
  return identity_of_short_texts(state.bind(key), locale.language, locale.country);
}

Identity identity_of_short_texts(const Registration& type, std::string_view first, std::string_view second) {
  if (first.size() + second.size() >= sizeof(std::uint64_t)) return {};
  std::uint64_t bits = 0;
  for (const std::string_view text : {first, second}) {
    for (const char c : text) bits = bits << 8 | static_cast<std::uint8_t>(c);
  }
  return {&type, bits << 8 | first.size() << 4 | second.size()};
}

// Kryo 4 has no serializer for it, and so writes its array.
void write_value(Encoder<Stepwise>& encoder, const Registration& type, const BitSet& value) {
  if (try_custom(encoder, type, value)) return;
  const Step& step = encoder.state().plan.layout(type).head.front();
  const Longs words(value.words.begin(), value.words.end());
  if (step.op == Op::object) return write_slot<LongsCodec>(encoder, step.slot, words);
  const Node node{&NativeForms::get().longs, words.data(), Node::no_serial,
                  static_cast<std::uint32_t>(words.size()), false};
  if (words.size() > longest_array) fail_too_long(words.size());
  write_native(step, ValueAccess::of_node(node), pieces_of(encoder), {});
}

void read_value(Decoder<Stepwise>& decoder, const Registration& type, BitSet& value) {
  if (try_custom(decoder, type, value)) return;
  const Step& step = decoder.state().plan.layout(type).head.front();
  if (step.op == Op::object) {
    Longs words;
    read_slot<LongsCodec>(decoder, step.slot, words);
    return value.words.assign(words.begin(), words.end());
  }
  const Opaque held = read_held(decoder, step);
  const Node& words = *OpaqueAccess::node(held);
  const auto* first = static_cast<const std::int64_t*>(words.data);
  value.words.assign(first, first + words.size);
}

// An AtomicBoolean's own field is an int.
template <class T>
void write_value(Encoder<Stepwise>& encoder, const Registration& type, const Atomic<T>& value) {
  if (!try_custom(encoder, type, value)) write_row(encoder, encoder.state().plan.layout(type), {value.value});
}

template <class T>
void read_value(Decoder<Stepwise>& decoder, const Registration& type, Atomic<T>& value) {
  if (!try_custom(decoder, type, value))
    value.value = static_cast<T>(read_row(decoder, decoder.state().plan.layout(type))[0]);
}

template void write_value(Encoder<Stepwise>&, const Registration&, const AtomicBoolean&);
template void read_value(Decoder<Stepwise>&, const Registration&, AtomicBoolean&);
template void write_value(Encoder<Stepwise>&, const Registration&, const AtomicInteger&);
template void read_value(Decoder<Stepwise>&, const Registration&, AtomicInteger&);
template void write_value(Encoder<Stepwise>&, const Registration&, const AtomicLong&);
template void read_value(Decoder<Stepwise>&, const Registration&, AtomicLong&);

// Without a serializer of its own, a URI has its text in its one field.
void write_address(Encoder<Stepwise>& encoder, const Registration& type, const std::string& text) {
  if (try_custom(encoder, type, text)) return;
  const Layout& layout = encoder.state().plan.layout(type);
  if (!layout.is_by_field) return encoder.write_string(text);
  write_slot<ValueCodec<StringBody>>(encoder, layout.head.front().slot, text);
}

void read_address(Decoder<Stepwise>& decoder, const Registration& type, std::string& text) {
  if (try_custom(decoder, type, text)) return;
  const Layout& layout = decoder.state().plan.layout(type);
  if (!layout.is_by_field) return decoder.read_string(text);
  const Slot slot = layout.head.front().slot;
  if (decoder.take_null(slot, string_traits)) {
    fail_at(decoder.position() - 1, ErrorKind::mismatch,
            "this URI was written before the JVM had made its text, so it is lost",
            "Have the writer call its toString() or register a serializer for it. To pass over it, hold it "
            "in a kryopp::Opaque.");
  }
  read_slot<ValueCodec<StringBody>>(decoder, slot, text);
}

bool has_length(const CodecState& state, const Registration& type) {
  return state.plan.layout(type).shape == Shape::char_sequence;
}

bool DateBody::accepts(CodecState& state, const Registration& type, bool exactly) {
  const auto is_class = [&](const ClassKey* other) {
    return type.name == other->name && &type == &state.bind(*other);
  };
  return &type == &state.bind(key) ||
         (!exactly && std::ranges::any_of(
                          std::array{&TimestampBody::key, &SqlDateBody::key, &SqlTimeBody::key}, is_class));
}

}  // namespace detail

bool BitSet::test(std::size_t index) const {
  return index / 64 < words.size() && (words[index / 64] >> index % 64 & 1) != 0;
}

void BitSet::set(std::size_t index, bool value) {
  if (test(index) == value) return;
  if (index / 64 >= words.size()) words.resize(index / 64 + 1);
  words[index / 64] ^= std::uint64_t{1} << index % 64;
}

bool BitSet::operator==(const BitSet& other) const {
  const auto [own, others] = std::ranges::mismatch(words, other.words);
  const auto is_zero = [](std::uint64_t word) { return word == 0; };
  return std::all_of(own, words.end(), is_zero) && std::all_of(others, other.words.end(), is_zero);
}

}  // namespace kryopp
