#include <CLI/CLI.hpp>

#include <cstdio>
#include <exception>
#include <string>
#include <vector>

#include "chart.hpp"
#include "lineup.hpp"
#include "measure.hpp"
#include "report.hpp"
#include "workloads.hpp"

namespace bench {
namespace {

struct Options {
  std::vector<std::string> workloads = workload_names();
  std::vector<std::string> codecs = codec_names();
  std::string jvm_run = "scripts/jvm-run";
  std::string json_path;
  std::string chart_path;
  int rounds = 20;
};

void declare_options(CLI::App& app, Options& options) {
  app.add_option("-w,--workloads", options.workloads, "Comma-separated; all by default")
      ->delimiter(',')
      ->check(CLI::IsMember(workload_names()));
  app.add_option("-c,--codecs", options.codecs, "Comma-separated; all by default")
      ->delimiter(',')
      ->check(CLI::IsMember(codec_names()));
  app.add_option("--jvm-run", options.jvm_run, "The script that starts a JVM, after scripts/jvm-build 4.1")
      ->capture_default_str();
  app.add_option("--json", options.json_path, "Also write the results to this file");
  app.add_option("--chart", options.chart_path, "Also draw them in this SVG file");
  app.add_option("--rounds", options.rounds, "Timed slices for each codec and direction")
      ->check(CLI::Range(1, 100'000))
      ->capture_default_str();
}

std::vector<Result> run_workload(const std::string& name, const Options& options) {
  const Workload workload = make_workload(name);
  const std::vector<Contender> contenders = start_contenders(workload, options.codecs, options.jvm_run);
  verify_same_bytes(contenders);
  return measure(workload, contenders, options.rounds);
}

void run(const Options& options) {
  print_table_header();
  std::vector<Result> all_results;
  for (const std::string& name : options.workloads) {
    const std::vector<Result> results = blaming(name, [&] { return run_workload(name, options); });
    print_table_rows(results);
    all_results.insert(all_results.end(), results.begin(), results.end());
  }
  if (!options.json_path.empty()) save(options.json_path, as_json(all_results));
  if (!options.chart_path.empty()) save(options.chart_path, draw_chart(all_results));
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  try {
    CLI::App app("Times kryopp, Spark's serializers and their peers on the same records.");
    bench::Options options;
    bench::declare_options(app, options);
    CLI11_PARSE(app, argc, argv);
    bench::run(options);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "kryopp-bench: %s\n", error.what());
    return 1;
  }
}
