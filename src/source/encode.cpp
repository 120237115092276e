#include <kryopp/exact_json.hpp>
#include <kryopp/files.hpp>

#include "dynamic/json_text.hpp"
#include "files/file_source.hpp"
#include "files/text_source.hpp"
#include "model/class_names.hpp"
#include "model/node.hpp"
#include "source/target_writer.hpp"
#include "wire/message.hpp"
#include "wire/text_sink.hpp"

namespace kryopp {
namespace {

using namespace detail;

std::string base64_line(Bytes value) {
  TextSink sink;
  JsonText json(sink);
  json.base64(value);
  json.end_line();
  json.flush();
  std::erase(sink.text, '"');
  return std::move(sink.text);
}

std::string framed(Bytes value, Framing framing) {
  if (value.empty())
    throw Error(ErrorKind::mismatch, "this value takes no bytes, which its framing cannot say");
  if (framing == Framing::base64) return base64_line(value);
  std::string text;
  if (framing == Framing::length) {
    for (int shift = 24; shift >= 0; shift -= 8) text += static_cast<char>(value.size() >> shift);
    return text.append(value.begin(), value.end());
  }
  for (const std::uint8_t byte : value)
    text += {"0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15]};
  return text + '\n';
}

}  // namespace

std::uint64_t encode(const std::vector<std::string>& paths, const Setup& target, Sink& output,
                     const EncodeOptions& options) {
  TextSink held;
  TextSink value;
  Sink& whole = options.holds_output ? held : output;
  const bool is_framed = options.framing != Framing::none;
  const ConvertOptions writing{options.root_class, options.keeps_java || options.is_java, options.on_loss};
  TargetWriter writer(target, is_framed ? value : whole, writing);
  const auto write = [&](Record& record) {
    if (options.is_java && !ValueAccess::origin(record)) ValueAccess::origin(record) = record.value();
    if (!options.root_class.empty() &&
        boxed_name(record.value().class_name()) != boxed_name(options.root_class))
      throw Error(ErrorKind::mismatch, concat("this record is not a ", options.root_class),
                  "Leave --root out.");
    writer.write(record);
    if (!is_framed) return;
    writer.end_stream();
    whole.write(bytes_of(framed(bytes_of(std::exchange(value.text, {})), options.framing)));
  };
  std::uint64_t count = 0;
  bool has_empty_stream = false;
  for (const std::string& path : paths) {
    FileSource file(path);
    TextSource text(file);
    JsonReader reader(
        target, text,
        {name_of_file(path), options.root_class, options.is_java, options.warn, options.on_loss});
    for (Record record; reader.read(record); ++count) {
      try {
        write(record);
      } catch (const Error& error) {
        throw reader.locate(error);
      }
    }
    has_empty_stream |= reader.has_empty_stream();
  }
  if (count == 0 && (!has_empty_stream || is_framed))
    throw Error(ErrorKind::truncated, "no records came in, so nothing is written",
                "Check the input, or the commands before the pipe.");
  if (count == 0 && options.warn)
    options.warn("the stream that was dumped had no records, so this one has none either.");
  writer.flush();
  if (options.holds_output) output.write(bytes_of(held.text));
  output.flush();
  return count;
}

}  // namespace kryopp
