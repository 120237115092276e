// The job.json of an application's folder, through all of its reports.

#include "job/job_comparison.hpp"
#include "json/json.hpp"
#include "support.hpp"
#include "target.hpp"

namespace kryopp::fuzz {
namespace {

void run_job(Bytes input) {
  const std::filesystem::path folder = scratch_folder() / "application";
  std::filesystem::create_directories(folder);
  write_file(folder / "job.json", input);
  const detail::job::JobReport report = detail::job::report_on(folder, {});
  must("reporting", [&] {
    const std::string text = job_text(report, {80}) + job_comparison_text(report, report, {80});
    if (text.find('\x1b') != std::string::npos) fault("a report is fit for a terminal", text);
    detail::parse_json(job_json(report), "the report");
    detail::parse_json(job_comparison_json(report, report), "the comparison");
    job_page(report);
  });
}

Seeds job_seeds(const std::filesystem::path& data) {
  return {read_file(data / "job-v1/job.json"),
          R"({"format": "kryopp-job", "version": 1, "failed": true, "datasets": [
              {"name": "rdd-1", "content": "simple", "heap_bytes": 5, "like": "rdd-0"},
              {"name": "broadcast-2", "content": "objects", "bytes": 900000, "problem": "\u001b[0m"}]})"};
}

}  // namespace

const Target job_manifest{"job", run_job, job_seeds};

}  // namespace kryopp::fuzz
