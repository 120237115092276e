#include <kryopp/reports.hpp>

#include <utility>

#include "doctor/report.hpp"
#include "job/doctor_request.hpp"
#include "job/job_report.hpp"
#include "job/source_profile.hpp"
#include "profile/profile_json.hpp"

namespace kryopp {

Report profile(const SourceOptions& source, InputFiles files, const ProfileOptions& options,
               const ReportOptions& report) {
  namespace job = detail::job;
  detail::InputOptions input = detail::input_options(source, std::move(files));
  const job::ProfileRequest request{
      detail::setup_options(options.target), options.wants_what_if, {}, options.hides_keys};
  detail::WorkOptions work{options.threads, {}};
  if (const auto& heed = input.files.before_reading)
    work.show_progress = [heed](const detail::Progress& /*progress*/) { heed(); };
  const std::vector<std::string>& paths = input.files.paths;
  if (paths.size() != 1 || !job::is_job_folder(paths.front())) {
    const detail::Profile found = job::profile_source(open_source_aloud(std::move(input)), request, work);
    return {profile_json(found), profile_text(found, {report.width}), profile_page(found)};
  }
  if (job::is_target(request.target) || input.files.partition) {
    throw Error(ErrorKind::bad_setup, "a target and a partition are for records, and not for a job's folder",
                "Give one of the samples within it, such as FOLDER/*/stage-0.");
  }
  job::ReportOptions reading{input, work, options.hides_keys};
  if (!report.add_on.empty()) reading.add_on = report.add_on;
  const job::JobReport found = job::report_on(paths.front(), reading);
  return {job_json(found), job_text(found, {report.width}), job_page(found)};
}

Report diagnose(const SourceOptions& source, InputFiles files, const ReportOptions& report) {
  // Here an event log is one more input, which is read to its end.
  SourceOptions rest = source;
  if (!rest.writer.event_log.empty()) files.paths.push_back(std::exchange(rest.writer.event_log, {}));
  const detail::InputOptions input = detail::input_options(rest, std::move(files));
  detail::doctor::Request request = detail::job::doctor_request(input.setup, input.context);
  request.inputs = input.files.paths;
  request.reading = input.files;
  if (!report.add_on.empty()) request.add_on = report.add_on;
  const detail::doctor::Diagnosis found = detail::doctor::diagnose(request);
  return {report_json(found), report_text(found, report.width), report_page(found)};
}

}  // namespace kryopp
