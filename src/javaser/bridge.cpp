#include "javaser/bridge.hpp"

#include <algorithm>

#include "model/class_names.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

bool begins_stream(std::vector<const void*>& begun, const void* serializer) {
  if (std::ranges::count(begun, serializer) > 0) return false;
  begun.push_back(serializer);
  return true;
}

}  // namespace

void BridgeReader::read_header(Decoder<AnySettings>& decoder, const void* stream,
                               JavaDecoder::Reporter& report) {
  JavaReadCursor cursor(decoder);
  streams_.try_emplace(stream, classes_, true).first->second.read_header(cursor, report);
  static_cast<ReadCursor<RuntimeFormat>&>(decoder).resume(cursor);
}

Value BridgeReader::read_token(Decoder<AnySettings>& decoder, Arena& arena, const void* stream,
                               JavaDecoder::Reporter& report) {
  JavaReadCursor cursor(decoder);
  const Value token = streams_.at(stream).read(cursor, arena, decoder.state().error_path, report);
  static_cast<ReadCursor<RuntimeFormat>&>(decoder).resume(cursor);
  if (is_block(token))
    decoder.fail(ErrorKind::damaged, "the Java stream before this byte has no object here");
  return token;
}

Node& BridgeReader::read(Decoder<AnySettings>& decoder, Arena& arena, const Registration& type,
                         const void* serializer, JavaDecoder::Reporter& report) {
  if (begins_stream(begun_, serializer)) read_header(decoder, serializer, report);
  const Value value = meaning_of(read_token(decoder, arena, serializer, report));
  auto* node = const_cast<Node*>(node_of(value));  // NOLINT(*-const-cast): this reader made it.
  if (node != nullptr && value.class_name() == type.name) return *node;

  // The class's writeReplace has put another object in its place, and Kryo still knows it by its own name.
  const SerialObject* proxy = serial_object(value);
  if (proxy == nullptr || proxy->code != Code::object || is_array(type.name) ||
      type.name.starts_with("java.lang.")) {
    decoder.fail(ErrorKind::damaged, concat("the Java stream before this byte does not hold a ", type.name));
  }
  const Form& own = *node->form;
  node->form = &classes_.forms().get(type.name, concat("as ", reinterpret_cast<std::uintptr_t>(&own)),
                                     [&](Form& form) {
                                       form = own;
                                       form.class_name = type.name;
                                       if (own.view == View::object) form.unfit_for_kryo = written_as_proxy;
                                     });
  return *node;
}

Bytes BridgeWriter::begin_stream(const void* stream) {
  begins_stream(begun_, stream);
  streams_.erase(stream);
  return stream_header;
}

Bytes BridgeWriter::write(Value value, const std::shared_ptr<const void>& forms, const void* serializer,
                          ErrorPath& error_path) {
  if (!output_) output_.emplace(java_format, BufferSizes{.initial = 4096, .max = SIZE_MAX / 4});
  output_->clear();
  JavaEncoder& stream = streams_.try_emplace(serializer, plan_, losses_).first->second;
  stream.keep_forms(forms);
  JavaWriteCursor cursor(*output_);
  if (begins_stream(begun_, serializer)) stream.write_header(cursor);
  stream.write(cursor, value, error_path);
  cursor.commit();
  return output_->bytes();
}

}  // namespace kryopp::detail
