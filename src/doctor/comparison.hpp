#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "doctor/run.hpp"

namespace kryopp::detail::doctor {

struct Measure {
  std::string_view name;
  std::uint64_t Costs::* cost;
  std::string (*text)(std::uint64_t);
};

extern const std::array<Measure, 4> compared_measures;

/// `8 MiB to 6 MiB (-25.0%)`
std::string change_of(const Measure& measure, const Costs& before, const Costs& after);

/// A stage of one run, and the same of another. Either may be null.
struct StagePair {
  const Stage* before;
  const Stage* after;
};

/// Pairs stages by name and order. Empty if the runs do not look like those of one job.
std::vector<StagePair> pair_stages(const Run& before, const Run& after);

/// Sums those up, or says that the runs do not compare.
Finding compare_runs(const Run& before, const Run& after, const std::vector<StagePair>& pairs);

}  // namespace kryopp::detail::doctor
