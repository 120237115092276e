// Streams of records: Spark's sizes, relocation, and the life of a Reader and a Writer.

#include <algorithm>
#include <numeric>
#include <random>
#include <thread>

#include "support/files.hpp"
#include "support/models.hpp"
#include "support/typed_checks.hpp"

namespace kryopp::test {
namespace {

Buffer thousand_clicks(const Setup& setup) {
  Writer writer(setup);
  for (int i = 1; i <= 1000; ++i) put(writer, click(i));
  return Buffer(writer.bytes());
}

void expect_thousand_clicks(const Setup& setup, std::size_t size, std::string_view file) {
  const Buffer spark_bytes = jvm_file(file);
  const Buffer written = thousand_clicks(setup);
  EXPECT_EQ(written.size(), size);
  EXPECT_EQ(written, spark_bytes);
  Reader reader(setup, spark_bytes);
  int count = 0;
  for (Click read; get(reader, read);) ASSERT_EQ(read, click(++count));
  EXPECT_EQ(count, 1000);
}

TEST(ThousandClicks, AreSparksBytes) {
  for (const char* release : {"3.5", "4.1"}) {
    SetupBuilder job = spark(release);
    expect_thousand_clicks(job.build(), 53'893, "spark41-article-1000-clicks-unregistered.bin");
    expect_thousand_clicks(job.add<Click>().build(), 28'893, "spark41-article-1000-clicks-registered.bin");
    expect_thousand_clicks(job.unsafe(false).build(), 18'702,
                           "spark41-article-1000-clicks-registered.to-safe.bin");
  }
}

TEST(RecordStream, ReorderedRecordsAreAValidStream) {
  for (const auto& setup : four_setups()) {
    Writer writer(setup);
    std::vector<Buffer> records;
    for (int i = 0; i < 20; ++i) {
      const std::size_t start = writer.total();
      put(writer, Session{i, Session::Clicks{click(i), click(i + 1)}});
      records.emplace_back(writer.bytes().subspan(start));
    }
    std::vector<int> order(records.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::shuffle(order, std::mt19937(1));
    Buffer shuffled;
    for (const int i : order) shuffled = shuffled + records.at(static_cast<std::size_t>(i));
    Reader reader(setup, shuffled);
    Session session;
    for (const int i : order) {
      ASSERT_TRUE(get(reader, session));
      EXPECT_EQ(session.clicks, (Session::Clicks{click(i), click(i + 1)}));
    }
    EXPECT_FALSE(get(reader, session));
  }
}

TEST(RecordStream, WriteObjectLeavesTheClassOut) {
  for (const bool references : {false, true}) {
    const auto setup = kryo4().references(references).build();
    const Buffer expected =
        jvm_file(references ? "kryo4-root-refs-flipped.to-flipped.bin" : "kryo4-root-refs-flipped.bin");
    Writer writer(setup);
    Reader reader(setup, expected);
    for (const Point point : {Point{1, 2}, Point{-300, 70000}}) {
      writer.write_object(point);
      Point read;
      EXPECT_TRUE(reader.read_object(read));
      EXPECT_EQ(read, point);
    }
    EXPECT_EQ(Buffer(writer.bytes()), expected);
    EXPECT_ERROR(bad_value, "cannot write null", writer.write_object(std::optional<Point>()));
  }
}

TEST(RecordStream, AReaderTakesNoMoreThanItsRecord) {
  TrickleSource source(jvm_file("spark41-click.bin"));
  Reader reader(spark("4.1").build(), source);
  for (Click read; get(reader, read);) EXPECT_EQ(source.handed_over, reader.total());
  EXPECT_EQ(reader.total(), 260U);
}

TEST(RecordStream, ReadersAndWritersAreReused) {
  const auto setup = spark("4.1").build();
  Writer writer(setup);
  Reader reader(setup, Bytes());
  Click read;
  EXPECT_FALSE(get(reader, read));
  for (int i = 1; i <= 3; ++i) {
    writer.clear();
    put(writer, click(i));
    reader.open(writer.bytes());
    ASSERT_TRUE(get(reader, read));
    EXPECT_EQ(read, click(i));
    EXPECT_EQ(reader.total(), writer.total());
  }
}

TEST(RecordStream, ASinkGetsTheRestWhenTheWriterEnds) {
  MemorySink sink;
  {
    Writer writer(spark("4.1").buffer({.initial = 100, .max = 100}).build(), sink);
    for (int i = 1; i <= 5; ++i) put(writer, click(i));
    EXPECT_FALSE(sink.received.empty());
  }
  EXPECT_EQ(sink.received, jvm_file("spark41-click.bin"));
}

TEST(RecordStream, ThreadsShareOneSetup) {
  const auto setup = spark_job().build();
  std::vector<Buffer> results(4);
  std::vector<std::thread> threads;
  threads.reserve(results.size());
  for (Buffer& result : results) {
    threads.emplace_back([&setup, &result] { result = convert(setup, thousand_clicks(setup), setup); });
  }
  for (std::thread& thread : threads) thread.join();
  for (const Buffer& result : results)
    EXPECT_EQ(result, jvm_file("spark41-article-1000-clicks-unregistered.bin"));
}

Session random_session(std::mt19937_64& random) {
  const auto number = [&random] { return static_cast<std::int64_t>(random()) >> (random() % 64); };
  constexpr std::array<std::string_view, 4> alphabet{"a", "é", "中", "😀"};
  Session session{number(), Session::Clicks(random() % 30)};
  for (std::optional<Click>& each : *session.clicks) {
    if (random() % 8 == 0) continue;
    each = Click{number(), static_cast<std::int32_t>(number()), number(), std::string(random() % 70, 'x')};
    if (random() % 2 == 0) each->page += repeated(alphabet.at(random() % 4), random() % 200);
  }
  return session;
}

TEST(RecordStream, TypedAndDynamicCodecsAgreeOnRandomRecords) {
  const std::vector<kryopp::Setup> setups = four_setups(spark_job().add<Click>().buffer({.initial = 1}));
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    std::mt19937_64 random(seed);
    const Session session = random_session(random);
    const auto& from = setups[random() % 4];
    for (const auto& to : setups) {
      const Buffer converted = convert(from, encode(from, session), to);
      ASSERT_EQ(converted, encode(to, session)) << "seed " << seed;
      ASSERT_TRUE(decode<Session>(to, converted).clicks == session.clicks) << "seed " << seed;
    }
  }
}

}  // namespace
}  // namespace kryopp::test
