#pragma once

#include <string>
#include <vector>

#include "measure.hpp"

namespace bench {

void print_table_header();

// Prints the results of one workload, with each codec's speed as a multiple of Spark's.
void print_table_rows(const std::vector<Result>& results);

void write_json(const std::string& path, const std::vector<Result>& results);

}  // namespace bench
