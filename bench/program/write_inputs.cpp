// Writes the files that scripts/bench-program reads, as Spark would.
// usage: kryopp-write-inputs FOLDER
#include <filesystem>
#include <fstream>
#include <iostream>

#include <kryopp/compression.hpp>
#include <kryopp/output.hpp>

#include "descriptions.hpp"

namespace {

namespace fs = std::filesystem;
using bench::Order;

void write_stream(const fs::path& path, const kryopp::Setup& setup, auto write_records) {
  std::ofstream file(path, std::ios::binary);
  kryopp::StreamSink sink(file);
  kryopp::Writer writer(setup, sink);
  write_records(writer);
  writer.flush();
}

// Each map task has the same keys, and 200 records for each reducer.
void write_map_output(const fs::path& stem, const kryopp::Setup& setup, std::span<const Order> orders) {
  constexpr std::size_t per_partition = 200;
  std::ofstream file(stem.string() + ".data", std::ios::binary);
  kryopp::StreamSink sink(file);
  kryopp::Output index(kryopp::kryo4_safe, {.max = 1 << 20});
  index.write_long(0, kryopp::IntegerForm::fixed);
  for (std::size_t first = 0; first < orders.size(); first += per_partition) {
    kryopp::CompressingSink lz4(sink, {kryopp::BlockCodec::lz4});
    kryopp::Writer writer(setup, lz4);
    for (std::size_t i = first; i < first + per_partition; ++i) {
      writer.write(static_cast<std::int64_t>(i));
      writer.write(orders[i]);
    }
    writer.flush();
    lz4.finish();
    index.write_long(file.tellp(), kryopp::IntegerForm::fixed);
  }
  std::ofstream index_file(stem.string() + ".index", std::ios::binary);
  kryopp::StreamSink(index_file).write(index.bytes());
}

void write_inputs(const fs::path& folder) {
  const kryopp::Setup setup = kryopp::spark("4.1").build();
  const auto orders = std::get<std::vector<Order>>(bench::make_workload("orders").records);
  write_stream(folder / "orders", setup, [&](kryopp::Writer& writer) {
    for (const Order& order : orders) writer.write(order);
  });
  constexpr std::size_t per_task = 10'000;
  fs::create_directories(folder / "shuffle");
  for (std::size_t task = 0; task < orders.size() / per_task; ++task)
    write_map_output(folder / "shuffle" / ("shuffle_0_" + std::to_string(task) + "_0"), setup,
                     std::span(orders).subspan(task * per_task, per_task));
  write_stream(folder / "broadcast_0", setup, [&](kryopp::Writer& writer) {
    std::vector<Order> many;
    for (int copy = 0; copy < 4; ++copy) many.insert(many.end(), orders.begin(), orders.end());
    writer.write<kryopp::jvm::ArrayList<>>(many);
  });
  write_stream(folder / "clicks", kryopp::spark("4.1").add<bench::Click>().build(),
               [](kryopp::Writer& writer) {
                 for (std::int64_t i = 1; i <= 10'000'000; ++i) writer.write(bench::click_number(i));
               });
}

}  // namespace

int main(int argc, char** argv) {
  try {
    write_inputs(argc == 2 ? argv[1] : ".");
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "kryopp-write-inputs: " << error.what() << '\n';
    return 1;
  }
}
