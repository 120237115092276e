#pragma once

#include <string>
#include <vector>

#include "measure.hpp"

namespace bench {

// An SVG picture of the workloads that are records with many fields.
std::string draw_chart(const std::vector<Result>& results);

}  // namespace bench
