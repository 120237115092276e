// A shuffle's three files, through all that `dump` and `profile` do. The input is a `Job`, the lengths in
// 64-bit numbers of the index and of the checksums, those two, and the data. With no index it is a file of
// any other kind, which the second length chooses.

#include <array>

#include "files/input_sample.hpp"
#include "files/part_files.hpp"
#include "files/shuffle_files.hpp"
#include "files/split_reader.hpp"
#include "profile/hex_view.hpp"
#include "profile/profile_json.hpp"
#include "profile/profiler.hpp"
#include "profile/size_watch.hpp"

#include "round_trip.hpp"
#include "support.hpp"
#include "target.hpp"
#include "wire/message.hpp"

namespace kryopp::fuzz {
namespace {

constexpr std::size_t has_hadoop_crc = 240;

detail::RecordFiles write_input_files(Bytes input) {
  const std::size_t offsets = take_byte(input), checksums = take_byte(input);
  for (const std::filesystem::path& file : files_in(scratch_folder())) remove(file);
  const auto write_next = [&input](const std::string& name, std::size_t size) {
    const Bytes content = input.first(std::min(size, input.size()));
    input = input.subspan(content.size());
    write_file(scratch_folder() / name, content);
    return (scratch_folder() / name).string();
  };
  if (offsets == 0) {
    constexpr std::array names{"part-00000", "rdd_1_0", "broadcast_0", "shuffle_0_0_0.data"};
    constexpr std::array framings{Framing::none, Framing::hex, Framing::base64};
    if (checksums >= has_hadoop_crc)
      write_next(detail::hadoop_crc_of(names[checksums % 4]).string(), take_byte(input));
    return {{.paths = {write_next(names[checksums % 4], SIZE_MAX)}, .framing = framings[checksums / 4 % 3]}};
  }
  write_next("shuffle_0_0_0.index", 8 * offsets);
  if (checksums > 0)
    write_next(detail::concat("shuffle_0_0_0", detail::checksum_suffixes[checksums / 16 % 3]),
               checksums % 16 * 8);
  return {{.paths = {write_next("shuffle_0_0_0.data", SIZE_MAX)}}};
}

void run_shuffle(Bytes input) {
  const Job job{take_byte(input)};
  detail::RecordFiles files = write_input_files(input);
  files.unpacked_bytes = tight_limits.record_bytes;
  succeeds([&] { refuse_unnamed_shuffles(sample_inputs(files, 256), job.tight()); });
  std::vector<detail::InputSplit> splits;
  for (const detail::InputSplit& each : inputs_of(files))
    std::ranges::copy(splits_of(each, files), std::back_inserter(splits));
  std::uint64_t next_offset = 0;
  for (const detail::InputSplit& split : splits) {
    if (split.offset != next_offset) fault("partitions must follow one another");
    next_offset += split.stored_size.value_or(0);
  }
  std::uint64_t records = 0, bytes = 0;
  const auto read_units = [&] {
    detail::SplitReader reader(files, job.tight());
    for (const detail::InputSplit& split : splits) {
      reader.open(split);
      const detail::SplitSummary summary = reader.read_rest([](const detail::SplitRecord&) { return true; });
      records += summary.records;
      bytes += summary.bytes;
    }
  };
  input.size() % 16 == 0 ? void(succeeds(read_units)) : read_units();
  if (input.size() % 8 == 0) {
    StringSink view;
    succeeds([&] { write_hex_view(files, job.tight(), 1, view); });
  }
  const detail::Profile profile = profile_inputs(files, inputs_of(files), job.tight(), {});
  detail::SizeWatch other({});
  const auto also = [&other]() -> detail::RecordObserver& { return other; };
  require_same(profile_json(profile),
               profile_json(profile_inputs(files, inputs_of(files), job.tight(), {}, also)),
               "a profile by the usual steps and by the general ones");
  if (input.size() % 16 == 0) return;
  require_same(detail::concat(records, ' ', bytes), detail::concat(profile.records, ' ', profile.bytes),
               "the records and bytes of a profile and of a reader");
}

Seeds shuffle_seeds(const std::filesystem::path& data) {
  const auto seed = [](std::uint8_t job, int offsets, int checksums, const std::string& files) {
    return std::string{static_cast<char>(job), static_cast<char>(offsets), static_cast<char>(checksums)} +
           files;
  };
  constexpr std::uint8_t spark_defaults = Job::unsafe | Job::references;
  Seeds seeds{seed(spark_defaults, 0, 4, read_file(data / "streams/spark41-hex.txt")),
              seed(spark_defaults | 1 << Job::registrations_shift, 0, 8,
                   read_file(data / "streams/spark41-base64.txt")),
              seed(spark_defaults, 0, 2, read_file(data / "spark/broadcast_0")),
              seed(spark_defaults, 0, 0, read_file(data / "spark/objects/part-00000"))};
  const std::string crc = read_file(data / "spark/checkpoint/rdd-5/.part-00000.crc");
  seeds.push_back(
      seed(spark_defaults, 0, has_hadoop_crc,
           static_cast<char>(crc.size()) + crc + read_file(data / "spark/checkpoint/rdd-5/part-00000")));
  for (const char* codec : {"lz4", "snappy", "zstd", "lzf"}) {
    const std::string stem = data / "spark/spills-" += detail::concat(codec, "/shuffle_0_0_0");
    constexpr std::size_t count = 6;
    const std::string index = read_file(stem + ".index").substr(0, 8 * (count + 1));
    const std::string checksums = read_file(stem + ".checksum.ADLER32").substr(0, 8 * count);
    const std::string stored =
        read_file(stem + ".data").substr(0, detail::read_shuffle_index(stem + ".index")[count]);
    seeds.push_back(seed(spark_defaults, count + 1, count, detail::concat(index, checksums, stored)));
    seeds.push_back(seed(spark_defaults, count + 1, 0, index + stored));
  }
  for (const char* name :
       {"spark41-click.bin", "spark41-session.bin", "spark41-tuples.bin", "kryo5-java-maps.bin",
        "kryo5-compatible-chunked.bin", "kryo4-java-bridge.bin", "javaser-shared.bin"}) {
    const std::string stream = read_file(data / "streams" / name);
    if (const std::optional<Job> job = job_that_reads(name, bytes_of(stream))) {
      seeds.push_back(seed(job->bits, 0, 0, stream));
      seeds.push_back(seed(job->bits, 0, 3, stream + stream));
    }
  }
  return seeds;
}

}  // namespace

const Target shuffle{"shuffle", run_shuffle, shuffle_seeds};

}  // namespace kryopp::fuzz
