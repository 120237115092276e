// What threads may share. `make test-threads` runs these under ThreadSanitizer.

#include <array>
#include <atomic>
#include <functional>
#include <latch>
#include <thread>

#include <kryopp/dynamic.hpp>
#include <kryopp/reader.hpp>
#include <kryopp/writer.hpp>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/jvm_streams.hpp"
#include "support/models.hpp"

namespace kryopp::test {
namespace {

std::string typed_clicks(const Setup& setup) {
  Writer writer(setup);
  writer.write(click(1));
  Click copy;
  Reader(setup, writer.bytes()).read(copy);
  return copy.page + Buffer(writer.bytes()).text();
}

std::string dynamic_clicks(const Setup& setup) {
  const Buffer kryo = convert(setup, jvm_file("spark41-click.to-java.bin"), setup);
  return json_lines(setup, kryo).back() + convert_to_java(setup, kryo, setup).text();
}

std::string library_classes(const Setup& setup) {
  std::string json;
  for (const char* name : {"spark41-java-time.bin", "spark41-enums.bin", "javaser-shared.bin"})
    json += json_lines(setup, convert(spark_job().build(), jvm_file(name), setup)).back();
  return json;
}

std::string missing_class(const Setup& setup) {
  return error_from([&] { json_lines(setup, hex("01 00 'a.Missing' 01")); }).value().what();
}

// A setup links layouts, loads classes and notes names on first use, so the threads start on a new one.
TEST(Threads, ShareASetupFromItsFirstUse) {
  constexpr std::array jobs{typed_clicks, dynamic_clicks, library_classes, missing_class};
  for (const Serializer serializer : {Serializer::field, Serializer::compatible}) {
    const auto new_setup = [serializer] { return spark_job().add<Click>(serializer).build(); };
    const auto shared = new_setup();
    std::array<std::string, 2 * jobs.size()> results;
    {
      std::latch start(results.size());
      std::vector<std::jthread> threads;
      threads.reserve(results.size());
      for (std::size_t i = 0; i < results.size(); ++i) {
        threads.emplace_back([&, i] {
          start.arrive_and_wait();
          results[i] = jobs[i / 2](shared);
        });
      }
    }
    for (std::size_t i = 0; i < results.size(); ++i) EXPECT_EQ(results[i], jobs[i / 2](new_setup()));
  }
}

TEST(Threads, MayUseAndDropACopyOfARecordThatItsReaderThenReuses) {
  const Buffer bytes = jvm_file("spark41-click.bin");
  ValueReader reader(spark_job().build(), bytes);
  Record record;
  ASSERT_TRUE(reader.read(record));
  std::string json;
  // Relaxed, so that only the record itself orders the two threads.
  std::atomic<bool> is_dropped = false;
  std::thread user([&, copy = record]() mutable {
    json = to_json(copy.value());
    copy = {};
    is_dropped.store(true, std::memory_order_relaxed);
  });
  while (!is_dropped.load(std::memory_order_relaxed)) std::this_thread::yield();
  EXPECT_TRUE(reader.read(record));
  user.join();
  EXPECT_EQ(json, json_lines(spark_job().build(), bytes).front());
}

}  // namespace
}  // namespace kryopp::test
