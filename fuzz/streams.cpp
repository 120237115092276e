// Records through the dynamic API. The first byte is the writer's `Job`, and the second one to convert to.

#include "dynamic/json_lines.hpp"
#include "javaser/protocol.hpp"
#include "model/page.hpp"
#include "round_trip.hpp"
#include "support.hpp"
#include "target.hpp"

namespace kryopp::fuzz {
namespace {

Format format_of(Bytes stream) {
  const bool is_java = text_of(stream).starts_with(text_of(Bytes(detail::stream_header).first(3)));
  return is_java ? Format::java : Format::kryo;
}

enum class JsonFrom : std::uint8_t { tree, walk, pages };

// The records are repeated, as the inner loop takes only classes that it has met and needs bytes ahead.
void check_other_ways(const Setup& setup, Bytes stream, std::size_t sound_size) {
  std::string repeats;
  for (int count = 0; count < 3 || repeats.size() < 300; ++count)
    repeats += text_of(stream.first(sound_size));
  const auto dump = [&](JsonFrom way) {
    StringSink json;
    ValueReader reader(setup, bytes_of(repeats));
    const detail::Paging paging{1, 1 + stream.size() % 16};
    detail::JsonLines lines(reader, json);
    if (way != JsonFrom::walk) detail::ReaderAccess::skim_with(reader, nullptr);
    if (way == JsonFrom::pages) detail::ReaderAccess::page_with(reader, &paging);
    for (Record record; reader.read(record);) lines.end_record(record.value(), record.value());
    lines.flush();
    return json.text;
  };
  const std::string expected = dump(JsonFrom::tree);
  require_same(expected, dump(JsonFrom::walk), "the JSON of the tree and of the walk");
  require_same(expected, dump(JsonFrom::pages), "the JSON of the tree and of its pages");
}

void check_java_pages(const Setup& setup, Bytes stream) {
  const auto first_json = [&](const detail::Paging* paging) {
    ValueReader reader(setup, stream);
    detail::ReaderAccess::page_with(reader, paging);
    Record record;
    reader.read(record);
    return to_json(record.value(), setup.limits());
  };
  const detail::Paging paging{1, 1 + stream.size() % 16, 0, true};
  require_same(first_json(nullptr), first_json(&paging), "the JSON of a Java object and of its pages");
}

template <Format format>
void run_stream(Bytes input) {
  const Job source{take_byte(input)}, target{take_byte(input)};
  if (format_of(input) != format) return;
  const Records read = read_all(source.tight(), input);
  if (read.records.empty()) throw Error(ErrorKind::damaged, "there is no whole record");
  require_same(read.json, read_all(source.tight(), input, 1 + target.bits % 32U).json,
               "the records from memory and from a source");
  check_round_trip(read, source.roomy(), format);
  check_conversion(read, target.roomy(), Format::kryo);
  if (format == Format::java) return check_java_pages(source.roomy(), input);
  check_conversion(read, source.roomy(), Format::java);
  if (target.bits % 2 == 0) check_other_ways(source.roomy(), input, read.ends.back());
}

// One for each record of the JVM's streams, and one for the stream under other settings.
template <Format format>
Seeds stream_seeds(const std::filesystem::path& data) {
  Seeds seeds;
  const auto add = [&](Job job, std::string_view stream) {
    if (format_of(bytes_of(stream)) != format) return;
    const auto target = static_cast<char>(job.bits ^ (seeds.size() % 4 * Job::unsafe));
    seeds.push_back(std::string{static_cast<char>(job.bits), target} += stream);
  };
  for (const std::filesystem::path& file : files_in(data / "streams")) {
    const std::string stream = read_file(file), name = file.filename();
    const bool is_java = format_of(bytes_of(stream)) == Format::java;
    if (!is_java && (name.find(".to-") != std::string::npos || name.find("-registered") != std::string::npos))
      continue;
    const std::optional<Job> job = job_that_reads(name, bytes_of(stream));
    if (!job) continue;
    const Records read = read_all(job->tight(), bytes_of(stream));
    if (is_java && !read.ends.empty()) add(*job, stream.substr(0, read.ends.back()));
    for (std::size_t i = 0, start = 0; i < read.records.size(); start = read.ends[i++]) {
      if (!is_java) add(*job, stream.substr(start, read.ends[i] - start));
      if (format == Format::java)
        succeeds([&] { add(*job, write_all({{read.records[i]}, {}, {}}, job->roomy(), format)); });
    }
    const Job other{static_cast<std::uint8_t>(job->bits % 4 | seeds.size() * 4)};
    if (format == Format::kryo) succeeds([&] { add(other, write_all(read, other.roomy(), format)); });
  }
  return seeds;
}

}  // namespace

const Target kryo_dynamic{"kryo-dynamic", run_stream<Format::kryo>, stream_seeds<Format::kryo>};
const Target java_stream{"java-stream", run_stream<Format::java>, stream_seeds<Format::java>};

}  // namespace kryopp::fuzz
