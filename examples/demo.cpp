// Reads orders that real Spark wrote, and writes the very same bytes from C++ structs.
// usage: kryopp-demo examples/sample

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <kryopp/kryopp.hpp>

#include "orders.hpp"

namespace {

using Orders = std::vector<shop::Order>;

// Kryo's bytes do not say how their writer was set up, so the job's settings are needed.
kryopp::Setup setup_for(const kryopp::SparkSettings& settings) {
  return kryopp::spark("4.1", settings).build();
}

Orders read_orders(const kryopp::Setup& setup, kryopp::Bytes bytes) {
  kryopp::Reader reader(setup, bytes);
  Orders orders;
  for (shop::Order order; reader.read(order);) orders.push_back(order);
  return orders;
}

// A writer is meant to be reused. The bytes last until it writes again.
kryopp::Bytes write_orders(kryopp::Writer& writer, const Orders& orders) {
  writer.clear();
  for (const shop::Order& order : orders) writer.write(order);
  return writer.bytes();
}

void show_totals(const Orders& orders) {
  std::size_t items = 0;
  std::int64_t cents = 0;
  for (const shop::Order& order : orders) {
    items += order.items.size();
    for (const shop::Item& item : order.items) cents += item.quantity * item.price_cents;
  }
  fmt::print("  read    {} orders with {} items, worth {}.{:02}\n", orders.size(), items, cents / 100,
             cents % 100);
}

void show_size(std::string_view label, const kryopp::SparkSettings& settings, const Orders& orders) {
  kryopp::Writer writer(setup_for(settings));
  const std::size_t size = write_orders(writer, orders).size();
  constexpr std::size_t bytes_per_mark = 10;
  const std::size_t per_order = size / orders.size();
  fmt::print("  {:<36}{:>7} bytes {:>4} each  {}\n", label, size, per_order,
             std::string(per_order / bytes_per_mark, '#'));
}

void show_sizes(kryopp::SparkSettings settings, const Orders& orders) {
  fmt::print("\nThe same orders under other settings\n");
  show_size("no classes registered", {}, orders);
  show_size("classes registered, as in the job", settings, orders);
  show_size("and spark.kryo.unsafe=false", settings.set("spark.kryo.unsafe", "false"), orders);
  show_size("and referenceTracking=false", settings.set("spark.kryo.referenceTracking", "false"), orders);
}

void show_speed(std::string_view label, std::size_t records, std::size_t bytes, const auto& one_pass) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = Clock::now();
  std::chrono::duration<double> elapsed{};
  std::size_t passes = 0;
  for (; elapsed < std::chrono::milliseconds(300); elapsed = Clock::now() - start, ++passes) one_pass();
  const double millions_of_passes_per_second = static_cast<double>(passes) / elapsed.count() / 1e6;
  fmt::print("  {:<6}{:>6.2f} million records a second {:>6.0f} MB/s\n", label,
             static_cast<double>(records) * millions_of_passes_per_second,
             static_cast<double>(bytes) * millions_of_passes_per_second);
}

void show_speeds(const kryopp::Setup& setup, kryopp::Bytes bytes, const Orders& orders) {
  fmt::print("\nSpeed on one core of this machine\n");
  kryopp::Reader reader(setup, bytes);
  shop::Order order;  // Reading into the same struct reuses its memory.
  show_speed("read", orders.size(), bytes.size(), [&] {
    reader.open(bytes);
    while (reader.read(order)) {
    }
  });
  kryopp::Writer writer(setup);
  show_speed("write", orders.size(), bytes.size(), [&] { write_orders(writer, orders); });
}

std::string contents_of(const std::filesystem::path& file) {
  std::string contents(std::filesystem::file_size(file), '\0');
  std::ifstream(file, std::ios::binary).read(contents.data(), std::ssize(contents));
  return contents;
}

bool run(const std::filesystem::path& sample) {
  kryopp::SparkSettings settings;
  const kryopp::Setup setup = setup_for(settings.load(sample / "spark.conf"));
  const std::string file = contents_of(sample / "orders.bin");
  const kryopp::Bytes from_spark = kryopp::bytes_of(file);
  fmt::print("orders.bin: {} bytes from Spark 4.1's KryoSerializer\n", from_spark.size());

  const Orders orders = read_orders(setup, from_spark);
  show_totals(orders);

  kryopp::Writer writer(setup);
  const kryopp::Bytes from_structs = write_orders(writer, orders);
  const bool identical = std::ranges::equal(from_structs, from_spark);
  fmt::print("  wrote   {} bytes from C++ structs: {} Spark's\n", from_structs.size(),
             identical ? "identical to" : "DIFFERENT from");
  if (!identical || orders.empty()) return false;

  show_sizes(settings, orders);
  show_speeds(setup, from_spark, orders);
  return true;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run(argc > 1 ? argv[1] : "examples/sample") ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "kryopp-demo: %s\n", error.what());
    return 1;
  }
}
