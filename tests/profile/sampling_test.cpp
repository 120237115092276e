// The what-if of a large input, from a sample.

#include <kryopp/output.hpp>

#include "profile/what_if.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/jvm_streams.hpp"

namespace kryopp::test {
namespace {

// Arrays of longs that grow along the file, and so do their varints.
Buffer drifting_arrays(std::size_t count) {
  Output output(kryo4_unsafe, {.max = 1 << 30});
  for (std::size_t i = 0; i < count; ++i) {
    output.write_bytes(hex("01 00 '[J' 01 65"));
    for (int element = 0; element < 100; ++element)
      output.write_long(std::int64_t{1} << 60 * i / count, IntegerForm::fixed);
  }
  return Buffer(output.bytes());
}

detail::WhatIf what_if_of(const std::string& path, std::uint64_t most_bytes, bool may_stop,
                          std::size_t threads) {
  const detail::RecordFiles files{{.paths = {path}}};
  const detail::JobSettings job{kryo4_job().unsafe(true).build(), {}};
  const detail::JobSettings safe{kryo4_job().build(), {}};
  const detail::WorkOptions options{threads, {}};
  detail::WindowSample sample(most_bytes);
  profile_inputs(files, inputs_of(files), job.setup, options, {}, &sample);
  return measure_what_if(files, sample, {{"current", "", {}, job}, {"safe", "", {}, safe}}, may_stop,
                         options);
}

double change_of(const detail::WhatIf& what_if) {
  return static_cast<double>(what_if.rows[1].bytes) / static_cast<double>(what_if.rows[0].bytes);
}

TEST(WhatIfSample, CoversAllOfOneFileAndDoesNotDependOnThreads) {
  const TemporaryFolder folder;
  const Buffer bytes = drifting_arrays(30'000);
  const std::string path = folder.write("arrays", bytes);
  const detail::WhatIf exact = what_if_of(path, INT64_MAX, false, 1);
  EXPECT_FALSE(exact.is_sampled);
  EXPECT_EQ(exact.rows[0].bytes, bytes.size());

  const detail::WhatIf small = what_if_of(path, 4 << 20, false, 1);
  EXPECT_TRUE(small.is_sampled);
  EXPECT_LT(small.sampled_bytes, 5U << 20);
  EXPECT_NEAR(static_cast<double>(small.rows[0].bytes), static_cast<double>(bytes.size()), 1);
  EXPECT_NEAR(change_of(small), change_of(exact), 0.05);
  EXPECT_EQ(what_if_of(path, 4 << 20, false, 3).rows[1].bytes, small.rows[1].bytes);

  // Windows that differ so much call for more than the first sample.
  const detail::WhatIf enough = what_if_of(path, detail::most_what_if_bytes, true, 2);
  EXPECT_GT(enough.sampled_bytes, 8U << 20);
  EXPECT_NEAR(change_of(enough), change_of(exact), 0.01);
}

TEST(WhatIfSample, StopsEarlyWhereAllWindowsAgree) {
  const TemporaryFolder folder;
  const std::string path = folder.write("arrays", bytes_of(repeated(drifting_arrays(10).text(), 2000)));
  const detail::WhatIf what_if = what_if_of(path, detail::most_what_if_bytes, true, 2);
  EXPECT_LT(what_if.sampled_bytes, 7U << 20);
  EXPECT_NEAR(change_of(what_if), change_of(what_if_of(path, INT64_MAX, false, 2)), 0.01);
}

TEST(WhatIfSample, TakesTheFewLargeRecordsAmongManySmallOnes) {
  const TemporaryFolder folder;
  const std::string small = repeated(hex("03 01 'one of very many strings'").text(), 200'000);
  const std::string zeros = hex("01 00 '[J' 01 e1d403").text() + std::string(std::size_t{8} * 60'000, '\0');
  const std::string path = folder.write("mixed", bytes_of(small + zeros + small + zeros + small + small));
  const detail::WhatIf what_if = what_if_of(path, detail::most_what_if_bytes, true, 2);
  EXPECT_TRUE(what_if.is_sampled);
  EXPECT_NEAR(change_of(what_if), change_of(what_if_of(path, INT64_MAX, false, 2)), 0.005);
}

TEST(WhatIfSample, KeepsABoundedNumberOfWindowsInAnyOrder) {
  const auto kept = [](bool is_reversed) {
    constexpr std::size_t splits = 20'000;
    detail::WindowSample sample(1 << 20);
    for (std::size_t i = 0; i < splits; ++i) {
      const std::size_t index = is_reversed ? splits - 1 - i : i;
      sample.add({index, {}}, {{.records = 1, .bytes = index == 7 ? 500'000 : 100 + index % 50}});
    }
    sample.finish();
    std::vector<std::size_t> indexes;
    for (const detail::Window& window : sample.windows()) indexes.push_back(window.split->index);
    return indexes;
  };
  EXPECT_LT(kept(false).size(), 520U);
  EXPECT_EQ(std::ranges::count(kept(false), 7), 1);
  EXPECT_EQ(kept(false), kept(true));
}

}  // namespace
}  // namespace kryopp::test
