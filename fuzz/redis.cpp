// What redis-cli prints of Redisson's values. The first byte says whether it is a hash, or has lengths.

#include "files/split_reader.hpp"
#include "profile/profiler.hpp"

#include "round_trip.hpp"
#include "support.hpp"
#include "target.hpp"
#include "wire/message.hpp"

namespace kryopp::fuzz {
namespace {

void run_redis(Bytes input) {
  static const Setup setup = redisson().limits(tight_limits).build();
  const int form = take_byte(input) % 3;
  const std::filesystem::path path = scratch_folder() / "replies";
  write_file(path, input);
  detail::RecordFiles files{
      {.paths = {path.string()}, .framing = form == 2 ? Framing::length : Framing::none}};
  files.unpacked_bytes = tight_limits.record_bytes;
  files.is_hash = form == 1;
  files.redis_setup = setup;
  const std::vector<detail::InputSplit> splits = inputs_of(files);
  detail::SplitReader reader(files, setup);
  reader.open(splits.front());
  const detail::SplitSummary read = reader.read_rest([](const detail::SplitRecord&) { return true; });
  const detail::Profile profile = profile_inputs(files, splits, setup, {});
  require_same(detail::concat(read.records, ' ', read.bytes),
               detail::concat(profile.records, ' ', profile.bytes),
               "the records and bytes of a profile and of a reader");
}

Seeds redis_seeds(const std::filesystem::path& /*data*/) {
  using namespace std::string_literals;
  const std::string key = "\x03ke\xf9\n";
  Seeds seeds{"\2\0\0\0\7\0\0\0\2\x20\2\x0e"s};
  // Bare, a counter, under LZ4, Snappy and Zstandard, and in an RMapCache.
  for (const std::string& value :
       {"\2\x0e\n"s, "-12.5\n"s, "\0\0\0\2\x20\2\x0e\n"s, "\2\4\2\x0e\n"s,
        "\0\0\0\2\x28\xb5\x2f\xfd\x20\2\x11\0\0\2\x0e\n"s, "\0\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\2\x0e\n"s}) {
    seeds.push_back(detail::concat('\0', value, value));
    seeds.push_back(detail::concat('\1', key, value));
  }
  return seeds;
}

}  // namespace

const Target redis{"redis", run_redis, redis_seeds};

}  // namespace kryopp::fuzz
