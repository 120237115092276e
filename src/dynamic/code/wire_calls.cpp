#include "dynamic/code/wire_calls.hpp"

#include <algorithm>
#include <array>

#include "wire/unicode.hpp"

namespace kryopp::detail {
namespace {

using Wire = WireCall::Method;

bool is_usually_marked(std::string_view text, WireFormat format) {
  return text.size() > 1 && text.size() <= format.longest_ascii_string && ascii_prefix(text) == text.size();
}

// Arrays have their elements in this form, and so the kernels take those.
template <class T>
bool goes_as_array(IntegerForm form) {
  return !WideInteger<T> || form == IntegerForm::any_sign;
}

Value read_numbers(const WireCall& call, Decoder<AnySettings>& decoder, NodeMaker& maker) {
  return with_primitive_type(call.kind, [&]<class T>(T /*zero*/) {
    decoder.require(call.count);
    Node& node = maker.node(maker.forms().of_array(std::string{'[', primitive_of(call.kind).letter}),
                            std::span<const T>());
    T* numbers = maker.allocate<T>(call.count);
    goes_as_array<T>(call.form)
        ? decoder.read_numbers(numbers, call.count)
        : void(std::generate_n(numbers, call.count, [&] { return decoder.read_number<T>(call.form); }));
    node.data = numbers;
    node.size = call.count;
    return ValueAccess::of_node(node);
  });
}

Value read_string(WireCall& call, Decoder<AnySettings>& decoder, NodeMaker& maker) {
  if (decoder.skip_if(null_string)) return {};
  const bool is_marked = !has_length(decoder.peek_byte());
  TextRoom room{};
  const std::string_view text = decoder.read_text(room);
  if (is_marked != is_usually_marked(text, decoder.format()))
    call.method = is_marked ? Wire::marked_ascii : Wire::char_sequence;
  return maker.string(text);
}

template <class T>
T read_big_endian(Decoder<AnySettings>& decoder) {
  return from_full_width<T>(decoder.read_bytes(sizeof(T)).data(), kryo4_safe);
}

Value read_utf(Decoder<AnySettings>& decoder, NodeMaker& maker) {
  const Bytes units = decoder.read_bytes(read_big_endian<char16_t>(decoder));
  std::string text;
  if (!append_units(text, text_of(units.data(), units.size())))
    decoder.fail(ErrorKind::damaged, "a string is not modified UTF-8", units.size());
  return maker.string(text);
}

// A flagged size is such a number plus 1.
Value read_flagged_int(WireCall& call, Decoder<AnySettings>& decoder) {
  call.flag = (decoder.peek_byte() & size_flag) != 0;
  const bool is_zero = decoder.skip_if(call.flag ? size_flag : std::uint8_t{0});
  return number_value(from_varint<std::int32_t>(
      is_zero ? 0 : static_cast<std::uint32_t>(decoder.read_flagged_size().size + 1), call.form));
}

Value read_value(WireCall& call, Decoder<AnySettings>& decoder, NodeMaker& maker) {
  switch (call.method) {
    case Wire::number:
      return with_primitive_type(
          call.kind, [&]<class T>(T /*zero*/) { return number_value(decoder.read_number<T>(call.form)); });
    case Wire::big_endian:
      return with_primitive_type(
          call.kind, [&]<class T>(T /*zero*/) { return number_value(read_big_endian<T>(decoder)); });
    case Wire::flagged_int: return read_flagged_int(call, decoder);
    case Wire::numbers: return read_numbers(call, decoder, maker);
    case Wire::string: return read_string(call, decoder, maker);
    case Wire::utf: return read_utf(decoder, maker);
    case Wire::next_flag: return number_value((decoder.peek_byte() & size_flag) != 0);
    case Wire::has_more: return number_value(call.flag = decoder.has_more());
    default: return {};
  }
}

template <class T>
void write_big_endian(const PieceEncoder& out, T number) {
  const auto bytes = std::bit_cast<std::array<std::uint8_t, sizeof(T)>>(
      in_byte_order(std::bit_cast<BitsOf<T>>(number), false));
  out.write_bytes(bytes);
}

void write_numbers(const WireCall& call, const Node& node, Encoder<AnySettings>& encoder,
                   ChunkWriter& chunks) {
  with_primitive_type(call.kind, [&]<class T>(T /*zero*/) {
    const std::span numbers(static_cast<const T*>(node.data), node.size);
    if (goes_as_array<T>(call.form)) {
      encoder.write_numbers(numbers.data(), numbers.size());
      return chunks.take_array(encoder, call.kind);
    }
    for (const T number : numbers) PieceEncoder(encoder, chunks).write_number(number, call.form);
  });
}

}  // namespace

Value read_call(WireCall& call, Decoder<AnySettings>& decoder, ByteReporter<ByteObserver>& report,
                NodeMaker& maker) {
  if (call.method == Wire::class_name) {
    const Registration* type = decoder.read_class();
    type == nullptr ? report.took_null(decoder) : report.took_class(*type, decoder);
    return type == nullptr ? Value() : maker.class_object(type->name);
  }
  const Value value = read_value(call, decoder, maker);
  if (!call.has_value()) return value;
  const Node* node = node_of(value);
  if (value.is_null()) {
    report.took_null(decoder);
  } else if (node == nullptr) {
    report.took(ByteKind::data, decoder, {value});
  } else {
    report.took(ByteKind::data, decoder,
                {{}, node->form->view == View::text ? node->text() : std::string_view()});
  }
  return value;
}

void write_call(const MadeCall& made, Encoder<AnySettings>& encoder, ChunkWriter& chunks) {
  const auto& [call, value] = made;
  const PieceEncoder out(encoder, chunks);
  const Node* node = node_of(value);
  switch (call.method) {
    case Wire::number:
      return with_primitive_type(call.kind, [&]<class T>(T /*zero*/) {
        out.write_number(ValueAccess::number<T>(made.value), made.call.form);
      });
    case Wire::big_endian:
      return with_primitive_type(
          call.kind, [&]<class T>(T /*zero*/) { write_big_endian(out, ValueAccess::number<T>(made.value)); });
    case Wire::flagged_int: {
      const auto bits = ValueAccess::number<std::uint32_t>(value);
      std::array<std::uint8_t, 1 + longest_varint<std::uint32_t>> bytes{};
      const std::size_t size = std::size_t{is_zigzag(call.form) ? zigzag(bits) : bits} - 1;
      encoder.write_bytes({bytes.data(), put_flagged_size(bytes.data(), {call.flag, size})});
      return out.took(ChunkWriter::Piece::whole);
    }
    case Wire::numbers: return write_numbers(call, *node, encoder, chunks);
    case Wire::string:
      encoder.write_string_or_null(node != nullptr ? std::optional(node->text()) : std::nullopt);
      return out.took(ChunkWriter::Piece::string);
    case Wire::marked_ascii: {
      std::string marked(node->text());
      marked.back() = static_cast<char>(static_cast<std::uint8_t>(marked.back()) | size_flag);
      encoder.write_bytes(bytes_of(marked));
      return out.took(ChunkWriter::Piece::string);
    }
    case Wire::char_sequence:
      encoder.write_char_sequence(node->text());
      return out.took(ChunkWriter::Piece::string);
    case Wire::utf: {
      const std::string units = modified_utf8(node->text());
      write_big_endian(out, static_cast<char16_t>(units.size()));
      return out.write_bytes(bytes_of(units));
    }
    case Wire::class_name:
      return node != nullptr ? out.write_class(out.state().plan.registration(node->text()))
                             : out.write_number(std::int8_t{null_class}, call.form);
    default: return;
  }
}

}  // namespace kryopp::detail
