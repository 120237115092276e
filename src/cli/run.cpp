#include <sys/stat.h>

#include <filesystem>
#include <fstream>
#include <iostream>

#include "cli/add_on.hpp"
#include "cli/commands.hpp"
#include "cli/job_process.hpp"
#include "cli/surroundings.hpp"
#include "job/job_report.hpp"
#include "wire/message.hpp"

namespace kryopp::cli {
namespace {

constexpr const char* run_examples = R"(Examples:
  Run a job as it is, and get its report:
    kryopp run -o report -- spark-submit --class com.example.Main app.jar
  Open the report again, and compare it with a later run:
    kryopp profile report
    kryopp profile report-2 --baseline report

The job's output and exit status are passed on. The report goes to standard error,
and to report.html and report.json in the folder.)";

struct RunOptions {
  std::string folder = "kryopp-report";
  std::string add_on;
  bool hides_keys = false;
};

// It will hold the job's data, so only its owner may enter.
void prepare_folder(const std::filesystem::path& folder) {
  std::error_code error;
  if (std::filesystem::exists(folder, error) &&
      !(std::filesystem::is_directory(folder) &&
        (std::filesystem::is_empty(folder) || detail::job::is_run_folder(folder)))) {
    throw Error(ErrorKind::bad_setup, folder.string() + " is there already, and is not the folder of a run",
                "Give -o a new folder.");
  }
  const bool is_new = std::filesystem::create_directories(folder, error);
  if (!error && (is_new || !detail::job::is_run_folder(folder)))
    std::filesystem::permissions(folder, std::filesystem::perms::owner_all, error);
  if (error) {
    throw Error(ErrorKind::bad_setup, detail::concat("cannot make ", folder.string(), ": ", error.message()),
                "Give -o another folder.");
  }
}

void write_private(const std::filesystem::path& file, std::string_view text) {
  write_text(file, text, {.is_everyone = false, .group = {}});
}

void report_on_job(const RunOptions& options, const JobExit& exit, const std::vector<std::string>& earlier) {
  namespace job = detail::job;
  const std::filesystem::path folder = options.folder;
  job::RunRecord record{exit.status, job::applications_in(folder)};
  std::erase_if(record.applications, [&](auto& name) { return std::ranges::count(earlier, name) > 0; });
  if (exit.status != 0) write_private(folder / job::output_name, exit.output);
  write_private(folder / job::run_record_name, job::run_record_json(record));

  job::ReportOptions reading{.hides_keys = options.hides_keys, .add_on = find_add_on(options.add_on)};
  reading.work.threads = thread_count(0);
  const job::JobReport report = job::report_on(folder, reading);
  write_private(folder / "report.json", job_json(report));
  write_private(folder / "report.html", job_page(report));
  std::cerr << '\n'
            << job_text(report, {screen_width()}) << "\nThe whole report is in "
            << printable((folder / "report.html").string()) << ".\n";
}

[[noreturn]] void run_command(const RunOptions& options, const std::vector<std::string>& command) {
  const std::filesystem::path jar = find_add_on(options.add_on);
  const std::filesystem::path folder = options.folder;
  prepare_folder(folder);
  const std::vector<std::string> earlier = detail::job::applications_in(folder);
  const std::filesystem::path record = folder / detail::job::run_record_name;
  // It also shows that the folder can be written, before the job starts.
  if (!std::filesystem::exists(record)) write_private(record, detail::job::run_record_json({}));
  // Until the job ends, no report of an earlier run may pass for this one's.
  const auto forget_earlier_run = [&] {
    std::error_code ignored;
    for (const char* name : {"report.json", "report.html", detail::job::output_name})
      std::filesystem::remove(folder / name, ignored);
    // In place, since `write_private` would take over the signals that are for the job.
    std::ofstream(record) << detail::job::run_record_json({});
  };
  const JobExit exit = [&] {
    const AddOnAgent agent(jar, folder);
    return run_job(command, forget_earlier_run);
  }();
  if (!exit.start_error.empty()) {
    std::cerr << printable(detail::concat("kryopp: cannot run ", command.front(), ": ", exit.start_error))
              << (command.front().find('/') == std::string::npos ? ". Give its full path.\n"
                                                                 : ". Check its path.\n");
    exit_like(exit);
  }
  try {
    report_on_job(options, exit, earlier);
  } catch (const std::exception& error) {
    warn(detail::concat("the job has ended, but there is no report: ", error.what()));
  }
  exit_like(exit);
}

CLI::App& declare_run(CLI::App& app, RunOptions& options) {
  CLI::App& command = *app.add_subcommand("run", "Run the Spark job that follows --, and report what to do");
  command.add_option("-o,--output", options.folder, "For samples and the report (default: kryopp-report)")
      ->type_name("DIR");
  command.add_flag("--hide-keys", options.hides_keys,
                   "Number the keys in the report in place of showing them");
  command.add_option("--add-on", options.add_on, "kryopp-spark.jar, if it is not with this program")
      ->type_name("JAR");
  return *command.allow_extras()->footer(run_examples);
}

}  // namespace

Command add_run_command(CLI::App& app, const std::vector<std::string>& job) {
  return make_command(app, declare_run, [&job](const RunOptions& options, const CLI::App& command) {
    if (job.empty() || command.remaining_size() > 0) {
      const std::vector<std::string> extras = command.remaining();
      throw Error(ErrorKind::bad_setup,
                  extras.empty() ? "there is no job to run" : "kryopp run has no argument " + extras.front(),
                  "Put the job's command after --, as in: kryopp run -o report -- spark-submit app.jar");
    }
    run_command(options, job);
  });
}

}  // namespace kryopp::cli
