#pragma once

#include <string>
#include <vector>

#include "lineup.hpp"
#include "workloads.hpp"

namespace bench {

// The times and the size are per record.
struct Result {
  std::string workload;
  std::string codec;
  // Of the best slice.
  double encode_ns = 0;
  double decode_ns = 0;
  double encode_median_ns = 0;
  double decode_median_ns = 0;
  double bytes = 0;
};

// Warms the contenders, then gives each a short slice of time in every round. Only one runs at a time, and
// taking turns spreads a noisy spell over all of them. A workload whose passes are long gets fewer rounds.
std::vector<Result> measure(const Workload& workload, const std::vector<Contender>& contenders, int rounds);

}  // namespace bench
