#include <unistd.h>

#include <kryopp/error.hpp>

#include "cli/commands.hpp"
#include "cli/screen_width.hpp"
#include "cli/text_output.hpp"
#include "doctor/report.hpp"

namespace kryopp::cli {
namespace {

detail::doctor::Request request_of(const DoctorOptions& options) {
  const SetupOptions& setup = options.setup;
  const bool names_own_setup = setup.kryo || setup.preset || setup.file;
  const auto make_setup = [&options, names_own_setup](const std::string& release,
                                                      const std::vector<std::string>& settings) {
    SetupOptions source = options.setup;
    if (!names_own_setup) {
      source.spark = release;
      source.properties_files.clear();
      source.settings = settings;
    }
    return Setups(options.class_path, {}).source(source);
  };
  detail::doctor::Request request{.inputs = options.inputs,
                                  .properties_files = setup.properties_files,
                                  .settings = setup.settings,
                                  .release = setup.spark.value_or(""),
                                  .class_path = options.class_path,
                                  .unpacked_bytes = options.unpacked_bytes,
                                  .names_own_setup = names_own_setup,
                                  .make_setup = make_setup};
  request.partition_bytes = options.partition_bytes.value_or(request.partition_bytes);
  return request;
}

}  // namespace

bool doctor(const DoctorOptions& options) {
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
  const detail::doctor::Diagnosis diagnosis = diagnose(request);
  if (!options.page.empty()) write_text(options.page, report_page(diagnosis));
  if (options.page != "-")
    write_text("-", options.as_json ? report_json(diagnosis) : report_text(diagnosis, screen_width()));
  return diagnosis.count(detail::doctor::Severity::error) == 0;
}

}  // namespace kryopp::cli
