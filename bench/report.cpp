#include "report.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <stdexcept>
#include <string_view>

namespace bench {
namespace {

constexpr std::string_view kRow = "{:<12}{:<17}{:>10}{:>10}{:>11}{:>10}{:>9}{:>17}{:>17}\n";

std::string figure(double value) { return fmt::format("{:.1f}", value); }

double to_hundredths(double value) { return std::round(value * 100) / 100; }

}  // namespace

void print_table_header() {
  fmt::print(
      "Nanoseconds per record, in the median slice and in the best. Against spark's median, above 1x is "
      "faster.\n\n");
  fmt::print(kRow, "workload", "codec", "encode", "best", "decode", "best", "bytes", "encode vs spark",
             "decode vs spark");
  std::fflush(stdout);
}

void print_table_rows(const std::vector<Result>& results) {
  const auto spark = std::ranges::find(results, "spark", &Result::codec);
  for (const Result& result : results) {
    const auto speedup = [&](double Result::* time) -> std::string {
      return spark == results.end() ? "-" : fmt::format("{:.2f}x", (*spark).*time / result.*time);
    };
    fmt::print(kRow, result.workload, result.codec, figure(result.encode_median_ns), figure(result.encode_ns),
               figure(result.decode_median_ns), figure(result.decode_ns), figure(result.bytes),
               speedup(&Result::encode_median_ns), speedup(&Result::decode_median_ns));
  }
  fmt::print("\n");
  std::fflush(stdout);
}

std::string as_json(const std::vector<Result>& results) {
  auto list = nlohmann::ordered_json::array();
  for (const Result& result : results) {
    list.push_back({{"workload", result.workload},
                    {"codec", result.codec},
                    {"encode_ns", to_hundredths(result.encode_ns)},
                    {"decode_ns", to_hundredths(result.decode_ns)},
                    {"encode_median_ns", to_hundredths(result.encode_median_ns)},
                    {"decode_median_ns", to_hundredths(result.decode_median_ns)},
                    {"bytes", to_hundredths(result.bytes)}});
  }
  return list.dump(2) + '\n';
}

void save(const std::string& path, const std::string& text) {
  std::ofstream file(path);
  file << text;
  file.close();
  if (!file) throw std::runtime_error("cannot write " + path);
}

}  // namespace bench
