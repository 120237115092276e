// Several threads give what one gives.

#include <atomic>
#include <thread>

#include <kryopp/files.hpp>

#include "files/ordered_output.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/jvm_streams.hpp"

namespace kryopp::test {
namespace {

class ManyFiles : public testing::Test {
 protected:
  ManyFiles() {
    const std::vector<Buffer> clicks =
        split_records(setup_, jvm_file("spark41-article-1000-clicks-registered.bin"));
    for (std::size_t part = 0; part < 12; ++part) {
      Buffer bytes;
      for (std::size_t i = part; i < clicks.size(); i += 1 + part * part % 7)
        bytes = std::move(bytes) + clicks[i];
      files_.paths.push_back(folder_.write("file" + std::to_string(part), bytes));
    }
  }

  // The output, and the error if there was one.
  std::string output_of(bool converts, std::size_t threads) {
    MemorySink sink;
    FileReader reader(setup_, files_);
    try {
      const std::uint64_t count =
          converts ? convert(reader, spark_job().unsafe(false).build(), sink, {.threads = threads})
                   : dump(reader, sink, {.threads = threads});
      return sink.received.text() + std::to_string(count);
    } catch (const Error& error) {
      return sink.received.text() + error.what();
    }
  }

  TemporaryFolder folder_;
  kryopp::Setup setup_ = spark_job().add("com.example.events.Click").build();
  InputFiles files_;
};

TEST_F(ManyFiles, GiveTheSameOutputInTheSameOrder) {
  for (const bool converts : {false, true}) {
    const std::string expected = output_of(converts, 1);
    EXPECT_GT(expected.size(), 100'000U);
    for (const std::size_t threads : {2U, 5U, 40U}) EXPECT_TRUE(output_of(converts, threads) == expected);
  }
}

TEST_F(ManyFiles, StopAtTheEarliestDamage) {
  for (const char* name : {"file7", "file8"}) folder_.write(name, read_file(folder_.path(name)).first(3001));
  for (const bool converts : {false, true}) {
    const std::string expected = output_of(converts, 1);
    EXPECT_NE(expected.find("file7: record"), std::string::npos);
    for (int round = 0; round < 5; ++round) EXPECT_TRUE(output_of(converts, 6) == expected);
  }
}

TEST_F(ManyFiles, KeepThePartitionsBeforeAWrongChecksum) {
  const Buffer pair = hex("09 0100000000000000 03 01 'ab'");
  files_.paths = {folder_.write("shuffle_0_0_0.data", pair + pair), files_.paths.back()};
  files_.is_as_given = true;
  folder_.write("shuffle_0_0_0.index", hex("0000000000000000 000000000000000d 000000000000001a"));
  folder_.write("shuffle_0_0_0.checksum.ADLER32", hex("0000000002410152 0000000000000000"));
  EXPECT_TRUE(output_of(false, 1).starts_with("[1,\"ab\"]\n"));
  EXPECT_EQ(output_of(false, 2), output_of(false, 1));
}

TEST_F(ManyFiles, StopWhenTheSinkFails) {
  MemorySink sink;
  sink.is_full = true;
  FileReader reader(setup_, files_);
  EXPECT_ERROR(io, "", dump(reader, sink, {.threads = 4}));
}

TEST(OrderedOutput, MakesALaterJobWaitWhenItHasKeptTooMuch) {
  struct Counter final : Sink {
    void write(Bytes bytes) override { first_bytes += static_cast<char>(bytes.front()); }
    std::string first_bytes;
  } sink;
  detail::OrderedOutput output(sink);
  const std::string piece(std::size_t{20} << 20, 'b');
  std::atomic<int> written = 0;
  std::thread later([&] {
    detail::OrderedOutput::Writer writer(output);
    writer.begin(1);
    for (; written < 4; ++written) writer.write(bytes_of(piece));
    writer.end(false);
  });
  while (written < 2) std::this_thread::yield();
  detail::OrderedOutput::Writer first(output);
  first.begin(0);
  first.write(bytes_of("a"));
  EXPECT_EQ(written, 2);
  first.end(false);
  later.join();
  EXPECT_EQ(sink.first_bytes, "abbbb");
}

}  // namespace
}  // namespace kryopp::test
