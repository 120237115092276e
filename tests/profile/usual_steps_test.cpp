// The inner loops and the JSON that is written from the walk give what the general steps and the tree give.

#include <random>

#include <kryopp/dynamic.hpp>
#include <kryopp/files.hpp>

#include "profile/profile_json.hpp"
#include "profile/profiler.hpp"
#include "profile/size_watch.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/jvm_streams.hpp"

namespace kryopp::test {
namespace {

// With a byte at a time, there are never enough for the inner loop.
std::string json_by_general_steps(const Setup& setup, Bytes bytes) {
  TrickleSource source(bytes);
  ValueReader reader(setup, source);
  std::string text;
  try {
    for (Record record; reader.read(record);) text += to_json(record.value()) + '\n';
  } catch (const Error& error) {
    text += error.problem() + error.where().path;
  }
  return text;
}

std::string json_by_dump(const Setup& setup, const std::string& path) {
  MemorySink sink;
  FileReader reader(setup, {.paths = {path}, .is_as_given = true});
  try {
    dump(reader, sink);
  } catch (const Error& error) {
    return sink.received.text() + error.problem() + error.where().path;
  }
  return sink.received.text();
}

// A second observer must be told of every byte, so there is no inner loop then.
std::string json_of_profile(const Setup& setup, const std::string& path, bool has_second_observer) {
  const detail::RecordFiles files{{.paths = {path}}};
  detail::SizeWatch other({});
  detail::ObserverMaker also;
  if (has_second_observer) also = [&other]() -> detail::RecordObserver& { return other; };
  return profile_json(profile_inputs(files, inputs_of(files), setup, {}, also));
}

// The stream's records in random order. Most have a changed bit, if they still read with it.
Buffer shuffled_and_changed(const Setup& setup, const JvmStream& stream, std::mt19937& random) {
  const std::vector<Buffer> records = split_records(setup, stream.bytes);
  Buffer bytes;
  for (int count = 0; count < 16; ++count) {
    const Buffer& record = records[random() % records.size()];
    Buffer changed = record;
    changed[random() % changed.size()] ^= static_cast<std::uint8_t>(1 << random() % 8);
    bool reads = false;
    error_from([&] { reads = json_lines(setup, changed).size() == 1; });
    bytes = std::move(bytes) + (reads ? changed : record);
  }
  return bytes;
}

TEST(UsualSteps, AgreeWithTheGeneralOnesOnChangedRecordsOfTheJvm) {
  std::mt19937 random(1);
  const TemporaryFolder folder;
  for (const std::string& group : jvm_groups()) {
    for (const JvmStream& stream : jvm_streams({group})) {
      SCOPED_TRACE(stream.file);
      const kryopp::Setup setup = stream.builder.build();
      if (!setup.auto_reset() || stream.bytes.size() > 4000 || stream.bytes.front() == 0xac) continue;
      Buffer bytes = shuffled_and_changed(setup, stream, random);
      const std::string path = folder.write("records", bytes);
      ASSERT_EQ(json_by_dump(setup, path), json_by_general_steps(setup, bytes));
      ASSERT_EQ(json_of_profile(setup, path, false), json_of_profile(setup, path, true));
      for (int damage = 0; damage < 3; ++damage) {
        bytes[bytes.size() / 2 + random() % (bytes.size() / 2)] ^= 0xc1;
        ASSERT_EQ(json_by_dump(setup, folder.write("damaged", bytes)), json_by_general_steps(setup, bytes));
      }
    }
  }
}

}  // namespace
}  // namespace kryopp::test
