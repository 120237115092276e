#include <filesystem>

#include "advice/registration_text.hpp"
#include "cli/add_on.hpp"
#include "cli/commands.hpp"
#include "cli/option_groups.hpp"
#include "cli/output_guard.hpp"
#include "cli/progress_line.hpp"
#include "job/job_comparison.hpp"
#include "job/source_profile.hpp"
#include "profile/comparison.hpp"
#include "profile/kryo_wording.hpp"
#include "profile/profile_json.hpp"
#include "profile/reports.hpp"
#include "wire/text.hpp"

namespace kryopp::cli {
namespace {

constexpr const char* profile_examples = R"(Examples:
  Where do a shuffle's bytes go, and what would other settings save?
    kryopp profile shuffle_0_0_0.data --spark 4.1 --classpath app.jar
  All blocks of an executor, as a page, with one more what-if:
    kryopp profile blockmgr-1f0c --event-log app-1 --classpath app.jar --html profile.html \
        --to-conf spark.io.compression.codec=zstd
  The folder that kryopp run has left, or two of them as before and after:
    kryopp profile report
    kryopp profile report-2 --baseline report
  Save a profile, and compare a later run with it:
    kryopp profile old/rdd_3_0 --spark 4.1 --classpath app-1.jar --json > old.json
    kryopp profile new/rdd_3_0 --spark 4.1 --classpath app-2.jar --baseline old.json)";

struct ProfileOptions {
  InputOptions input;
  SetupOptions target;
  std::vector<std::string> baseline;
  bool as_json = false;
  bool hides_keys = false;
  std::string page;
  std::string registrator;  ///< Its language.
  std::optional<std::size_t> top;
  std::optional<bool> what_if;
  std::optional<std::uint64_t> sample_bytes;
  std::size_t threads = 0;
};

using detail::Profile;

detail::Screen screen_for(const ProfileOptions& options) {
  detail::Screen screen{screen_width()};
  if (options.top) screen.rows = screen.example_rows = *options.top;
  return screen;
}

bool has_target(const ProfileOptions& options) { return detail::job::is_target(options.target); }

Profile profile_of(const ProfileOptions& options, const InputOptions& given, bool wants_what_if) {
  const RecordSource source = open_input(given);
  const ProgressLine progress(options.threads);
  return detail::job::profile_source(
      source, {options.target, wants_what_if, options.sample_bytes, options.hides_keys}, progress.work());
}

void compare(const ProfileOptions& options, const detail::Readers& readers) {
  if (has_target(options)) {
    throw Error(ErrorKind::bad_setup, "a comparison has no what-if, so target options do not apply",
                "Leave them out, or --baseline.");
  }
  const auto side = [&options](const std::vector<std::string>& paths) {
    if (paths.size() == 1 && detail::is_saved_profile(paths.front()))
      return detail::load_profile(paths.front());
    InputOptions input = options.input;
    input.files.paths = paths;
    return profile_of(options, input, false);
  };
  const std::string& old = options.baseline.front();
  const bool is_piped = old == "-" || std::filesystem::is_fifo(old);
  const Profile before = is_piped ? detail::load_profile(old) : side(options.baseline);
  const Profile after = side(options.input.files.paths);
  const detail::Comparison comparison(before, after);
  if (!options.page.empty()) write_text(options.page, comparison_page(comparison), readers);
  if (options.page == "-") return;
  write_text(
      "-", options.as_json ? comparison_json(comparison) : comparison_text(comparison, screen_for(options)));
}

// Its advice rests on the trials that the job's own JVM has made.
void report_on_jobs(const ProfileOptions& options, std::vector<std::string> folders) {
  namespace job = detail::job;
  if (!std::ranges::all_of(folders, job::is_job_folder) || folders.size() > 2) {
    throw Error(ErrorKind::bad_setup, "a job's folder goes only with one other job's folder",
                "Give one for its report, or two to compare them as before and after.");
  }
  if (has_target(options) || !options.registrator.empty() || options.sample_bytes ||
      options.input.files.partition) {
    throw Error(ErrorKind::bad_setup, "these options are for records, and not for a job's folder",
                "Give one of the samples within it, such as FOLDER/*/stage-0.");
  }
  const ProgressLine progress(options.threads);
  job::ReportOptions reading{options.input, progress.work(), options.hides_keys};
  reading.add_on = own_add_on().value_or(reading.add_on);
  const job::JobReport first = job::report_on(folders.front(), reading);
  const std::optional<job::JobReport> second =
      folders.size() > 1 ? std::optional(job::report_on(folders.back(), reading)) : std::nullopt;
  if (!options.page.empty()) {
    write_text(options.page, second ? job_comparison_page(first, *second) : job_page(first),
               {.is_everyone = false, .group = {}});
  }
  if (options.page == "-") return;
  if (options.as_json) return write_text("-", second ? job_comparison_json(first, *second) : job_json(first));
  const detail::Screen screen = screen_for(options);
  write_text("-", second ? job_comparison_text(first, *second, screen) : job_text(first, screen));
}

void print_registrator(const Profile& profile, const std::string& language) {
  if (!profile.needs.can_be_met()) {
    throw Error(ErrorKind::unsupported, registration_text(profile),
                profile.needs.problem.empty() ? "The report without --registrator says why." : "");
  }
  write_text("-", registrator_source(profile.registrations,
                                     language == "scala" ? detail::Language::scala : detail::Language::java,
                                     profile.job.is_spark));
}

void profile(const ProfileOptions& options, const CLI::App& command) {
  if (options.page == "-" && (options.as_json || !options.registrator.empty()))
    throw Error(ErrorKind::bad_setup, "two reports would go to standard output", "Give --html a file.");
  const detail::Readers readers =
      options.page.empty() ? detail::Readers() : protect_inputs(command, options.page);
  std::vector<std::string> paths = options.baseline;
  paths.insert(paths.end(), options.input.files.paths.begin(), options.input.files.paths.end());
  if (std::ranges::any_of(paths, detail::job::is_job_folder))
    return report_on_jobs(options, std::move(paths));
  if (!options.baseline.empty()) return compare(options, readers);
  for (const std::string& path : options.input.files.paths) {
    if (detail::is_saved_profile(path))
      throw Error(ErrorKind::bad_setup, path + " is not records",
                  "A saved profile can only be compared: give --baseline.");
  }
  const bool shows_report = !options.page.empty() || (!options.as_json && options.registrator.empty());
  if (has_target(options) && options.what_if == false)
    throw Error(ErrorKind::bad_setup, "target options are for the what-if",
                "Leave them out, or --no-what-if.");
  const Profile found =
      profile_of(options, options.input, options.what_if.value_or(shows_report || has_target(options)));
  if (!options.page.empty()) write_text(options.page, profile_page(found), readers);
  if (options.page == "-") return;
  if (!options.registrator.empty()) return print_registrator(found, options.registrator);
  write_text("-", options.as_json ? profile_json(found) : profile_text(found, screen_for(options)));
}

CLI::App& declare_profile(CLI::App& app, ProfileOptions& options) {
  CLI::App& command =
      *app.add_subcommand("profile", "Show where the bytes go, and what other settings would save");
  add_input_options(command, options.input);
  CLI::Option* json =
      command.add_flag("--json", options.as_json, "Print JSON, which is also a saved profile");
  add_page_option(command, options.page);
  CLI::Option* registrator =
      command.add_option("--registrator", options.registrator, "Print only the registration list, as source")
          ->type_name("scala|java")
          ->transform(CLI::IsMember({"scala", "java"}, CLI::ignore_case).description(""))
          ->excludes(json);
  command.add_flag("--hide-keys", options.hides_keys,
                   "Number the keys in place of showing them, for sharing");
  command.add_option("--top", options.top, "Rows in each table of the text")
      ->type_name("N")
      ->transform(CLI::Validator(check_count, ""));
  CLI::Option* what_if = command.add_flag_function(
      "--what-if,!--no-what-if", [&options](std::int64_t votes) { options.what_if = votes > 0; },
      "The default is on, except in JSON");
  const auto expand_sample = [](std::string& text) {
    if (detail::lower_case(text) == "all") text = std::to_string(INT64_MAX);
    return expand_size(text);
  };
  command
      .add_option("--sample", options.sample_bytes,
                  "How much input a what-if reads (default: enough, up to 64m)")
      ->type_name("SIZE|all")
      ->transform(CLI::Validator(expand_sample, ""));
  command.add_option("--baseline", options.baseline, "Compare with this input or saved profile")
      ->type_name("OLD")
      ->allow_extra_args(false)
      ->excludes(registrator, what_if);
  add_threads_option(command, options.threads);
  add_setup_options(command, options.target, "--to-", "Target, for one more what-if");
  return *command.footer(profile_examples);
}

}  // namespace

Command add_profile_command(CLI::App& app) { return make_command(app, declare_profile, profile); }

}  // namespace kryopp::cli
