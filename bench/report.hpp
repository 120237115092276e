#pragma once

#include <string>
#include <vector>

#include "measure.hpp"

namespace bench {

void print_table_header();

// Prints the results of one workload, with each codec's speed as a multiple of Spark's.
void print_table_rows(const std::vector<Result>& results);

std::string as_json(const std::vector<Result>& results);
void save(const std::string& path, const std::string& text);

}  // namespace bench
