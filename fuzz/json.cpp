// JSON for `encode`. The first byte is the job. Anything after it that is not JSON is taken as records, whose
// exact view must then give their bytes again.

#include <kryopp/exact_json.hpp>

#include "round_trip.hpp"
#include "support.hpp"
#include "target.hpp"

namespace kryopp::fuzz {
namespace {

std::string exact_view_of(const Records& read, const Setup& setup) {
  StringSink sink;
  ExactJsonWriter writer(setup, sink);
  for (const Record& record : read.records) writer.write(record);
  writer.finish();
  return std::move(sink.text);
}

Records records_of_json(const Setup& setup, Bytes json, std::size_t step) {
  constexpr std::size_t most_lines = 16;
  SteppedSource source(json, step);
  JsonReader reader(setup, source);
  Records read;
  for (Record record; read.records.size() < most_lines && reader.read(record);)
    read.records.push_back(record);
  return read;
}

void run_json(Bytes input) {
  const Job job{take_byte(input)};
  if (text_of(input).starts_with('{') || text_of(input).starts_with('[')) {
    const Records read = records_of_json(job.tight(), input, 1 + input.size() % 64);
    check_conversion(read, job.roomy(), Format::kryo);
    check_conversion(read, job.roomy(), Format::java);
    return;
  }
  const Records read = read_all(job.tight(), input);
  if (read.records.empty()) throw Error(ErrorKind::damaged, "there is no whole record");
  const Format format = text_of(input).starts_with("\xac\xed") ? Format::java : Format::kryo;
  const std::string bytes = write_all(read, job.tight(), format);
  must("the way through the exact view", [&] {
    const Records again = read_all(job.roomy(), bytes_of(bytes));
    const std::string json = exact_view_of(again, job.roomy());
    Records encoded;
    try {
      encoded = records_of_json(job.roomy(), bytes_of(json), json.size());
    } catch (const Error& error) {
      // No JVM writes an object of an abstract class. A reader shows it, and `encode` refuses it.
      if (error.problem().find(" is abstract") != std::string::npos) return;
      throw;
    }
    require_same(write_all(again, job.roomy(), format), write_all(encoded, job.roomy(), format),
                 "the bytes of the records and of their exact view");
  });
}

Seeds json_seeds(const std::filesystem::path& data) {
  constexpr std::size_t longest_stream = 1000;
  Seeds seeds;
  for (const std::filesystem::path& file : files_in(data / "streams")) {
    const std::string name = file.filename().string();
    const std::string stream = read_file(file);
    const bool is_wanted = stream.size() < longest_stream &&
                           (name.find(".to-") == std::string::npos || name.ends_with("java.bin"));
    const std::optional<Job> job = is_wanted ? job_that_reads(name, bytes_of(stream)) : std::nullopt;
    if (!job) continue;
    const Records read = read_all(job->tight(), bytes_of(stream));
    for (const std::string& content : {stream, read.json, exact_view_of(read, job->tight())})
      seeds.push_back(static_cast<char>(job->bits) + content);
  }
  return seeds;
}

}  // namespace

const Target json_input{"json", run_json, json_seeds};

}  // namespace kryopp::fuzz
