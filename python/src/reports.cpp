#include "reports.hpp"

#include <utility>

#include "cursor.hpp"
#include "doctor/report.hpp"
#include "job/doctor_request.hpp"
#include "job/job_report.hpp"
#include "job/source_profile.hpp"
#include "options.hpp"
#include "profile/profile_json.hpp"

namespace kryopp::python {
namespace {

constexpr std::size_t text_width = 100;

struct Report {
  std::string json;
  std::string text;
  std::string page;
};

nb::tuple without_gil(const auto& make_report) {
  const Report report = [&] {
    const LibraryCall call;
    LibraryCall::release_gil();
    return make_report();
  }();
  return nb::make_tuple(message_text(report.json), message_text(report.text), message_text(report.page));
}

}  // namespace

nb::tuple profile(const nb::dict& options, const nb::list& inputs, const nb::dict& target, bool wants_what_if,
                  bool hides_keys, std::size_t threads, const nb::bytes& add_on) {
  namespace job = detail::job;
  detail::InputOptions input = input_options(options, inputs);
  const job::ProfileRequest request{setup_options(target), wants_what_if, {}, hides_keys};
  // Other threads do the reading, and only this one can look for signals.
  const detail::WorkOptions work{
      threads, [heed = input.files.before_reading](const detail::Progress& /*progress*/) { heed(); }};
  const std::vector<std::string>& paths = input.files.paths;
  if (paths.size() == 1 && job::is_job_folder(paths.front())) {
    if (job::is_target(request.target) || input.files.partition)
      throw nb::type_error("to= and partition= are for records, and not for a job's folder");
    const job::ReportOptions reading{input, work, hides_keys, string_of(add_on)};
    return without_gil([&] {
      const job::JobReport report = job::report_on(paths.front(), reading);
      return Report{job_json(report), job_text(report, {text_width}), job_page(report)};
    });
  }
  const detail::RecordSource source = open_inputs(std::move(input));
  return without_gil([&] {
    const detail::Profile found = job::profile_source(source, request, work);
    return Report{profile_json(found), profile_text(found, {text_width}), profile_page(found)};
  });
}

nb::tuple doctor(const nb::dict& options, const nb::list& inputs, const nb::bytes& add_on) {
  const detail::InputOptions input = input_options(options, inputs);
  detail::doctor::Request request = detail::job::doctor_request(input.setup, input.context);
  request.inputs = input.files.paths;
  request.reading = input.files;
  request.add_on = string_of(add_on);
  return without_gil([&] {
    const detail::doctor::Diagnosis diagnosis = diagnose(request);
    return Report{report_json(diagnosis), report_text(diagnosis, text_width), report_page(diagnosis)};
  });
}

}  // namespace kryopp::python
