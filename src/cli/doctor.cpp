#include <unistd.h>

#include <kryopp/error.hpp>

#include "cli/add_on.hpp"
#include "cli/commands.hpp"
#include "cli/option_groups.hpp"
#include "cli/output_guard.hpp"
#include "doctor/report.hpp"
#include "job/doctor_request.hpp"

namespace kryopp::cli {
namespace {

constexpr const char* doctor_examples = R"(Examples:
  Why did the job fail?
    yarn logs -applicationId application_1_0042 | kryopp doctor -
  With the job's settings and jar, for a complete list of classes to register:
    kryopp doctor driver.log.gz spark-defaults.conf --classpath app.jar
  Did Kryo help? Two event logs of one job:
    kryopp doctor events/app-before events/app-after --html report.html

Exit status 1 means that a finding is an error.)";

struct DoctorOptions {
  std::vector<std::string> inputs;
  std::string class_path;
  SetupOptions setup;
  std::optional<std::uint64_t> partition_bytes;
  std::uint64_t unpacked_bytes = InputFiles().unpacked_bytes;
  std::string page;
  bool as_json = false;
};

detail::doctor::Request request_of(const DoctorOptions& options) {
  detail::doctor::Request request =
      detail::job::doctor_request(options.setup, program_context(options.class_path));
  request.inputs = options.inputs;
  request.reading.unpacked_bytes = options.unpacked_bytes;
  request.partition_bytes = options.partition_bytes.value_or(request.partition_bytes);
  request.add_on = own_add_on().value_or(request.add_on);
  return request;
}

bool doctor(const DoctorOptions& options, const CLI::App& command) {
  if (options.page == "-" && options.as_json)
    throw Error(ErrorKind::bad_setup, "two reports would go to standard output", "Give --html a file.");
  detail::doctor::Request request = request_of(options);
  if (request.inputs.empty() && !changes_settings(options.setup) && !options.setup.file) {
    if (isatty(STDIN_FILENO) != 0) {
      throw Error(ErrorKind::bad_setup, "there is nothing to examine",
                  "Give logs, settings files or event logs, or - to paste a stack trace.");
    }
    request.inputs = {"-"};
  }
  const detail::Readers readers =
      options.page.empty() ? detail::Readers() : protect_inputs(command, options.page);
  const detail::doctor::Diagnosis diagnosis = diagnose(request);
  if (!options.page.empty()) write_text(options.page, report_page(diagnosis), readers);
  if (options.page != "-")
    write_text("-", options.as_json ? report_json(diagnosis) : report_text(diagnosis, screen_width()));
  return diagnosis.count(detail::doctor::Severity::error) == 0;
}

CLI::App& declare_doctor(CLI::App& app, DoctorOptions& options) {
  CLI::App& command = *app.add_subcommand("doctor", "Find causes and fixes in logs, settings and event logs");
  command.add_option("FILE", options.inputs, "Files and folders in any mix, or - for standard input")
      ->type_name("");
  add_classpath_option(command, options.class_path, "Source");
  add_setup_options(command, options.setup, "--", "Source");
  // Here an event log is one more input, which is read to its end.
  command.remove_option(command.get_option("--event-log"));
  command.add_option("--event-log")
      ->each([&options](const std::string& path) { options.inputs.push_back(path); })
      ->take_all()
      ->group("");
  command
      .add_option("--partition-size", options.partition_bytes, "What one task should read (default: 128m)")
      ->type_name("SIZE")
      ->transform(CLI::Validator(expand_size, ""));
  add_unpacked_limit(command, options.unpacked_bytes);
  command.add_flag("--json", options.as_json, "Print JSON");
  add_page_option(command, options.page);
  return *command.footer(doctor_examples);
}

}  // namespace

Command add_doctor_command(CLI::App& app) { return make_command(app, declare_doctor, doctor); }

}  // namespace kryopp::cli
