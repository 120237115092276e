#include <filesystem>

#include "analysis/comparison.hpp"
#include "analysis/profile_json.hpp"
#include "analysis/profile_wording.hpp"
#include "analysis/registrations.hpp"
#include "analysis/spool.hpp"
#include "analysis/what_if.hpp"
#include "cli/commands.hpp"
#include "cli/progress_line.hpp"
#include "cli/screen_width.hpp"
#include "cli/text_output.hpp"
#include "cli/warnings.hpp"

namespace kryopp::cli {
namespace {

using detail::Profile;

detail::Screen screen_for(const ProfileOptions& options) {
  detail::Screen screen{screen_width()};
  if (options.top) screen.rows = screen.example_rows = *options.top;
  return screen;
}

bool has_target(const ProfileOptions& options) {
  return names_a_system(options.target) || changes_settings(options.target);
}

Profile profile_of(const ProfileOptions& options, const detail::RecordFiles& files, bool wants_what_if) {
  const InputOptions& input = options.input;
  const Setups setups(input.class_path, input.limits);
  const detail::JobSettings source{setups.source(input.setup), spark_settings(input.setup),
                                   !files.root_class.empty()};
  std::optional<detail::JobSettings> target;
  if (has_target(options)) {
    target = {setups.target(input.setup, options.target), spark_settings(input.setup, options.target),
              source.has_root_class && !names_a_system(options.target)};
    warn_of_missing_classes(source.setup, target->setup);
  }

  std::vector<detail::Unit> units = units_of(files);
  detail::Spool spool;
  if (wants_what_if) spool.replace_pipes(units);
  const ProgressLine progress(options.threads);
  auto [profile, parts] = profile_units(files, std::move(units), source.setup, progress.work());
  if (wants_what_if) {
    profile.what_if = measure_what_if(files, parts, variants_of(source, target, profile),
                                      options.sample_bytes, progress.work());
  }
  return std::move(profile);
}

void compare(const ProfileOptions& options) {
  if (has_target(options)) {
    throw Error(ErrorKind::bad_setup, "a comparison has no what-if, so target options do not apply",
                "Leave them out, or --baseline.");
  }
  const auto side = [&options](const std::vector<std::string>& paths) {
    if (paths.size() == 1 && detail::is_saved_profile(paths.front()))
      return detail::load_profile(paths.front());
    detail::RecordFiles files = options.input.files;
    files.paths = paths;
    return profile_of(options, files, false);
  };
  const std::string& old = options.baseline.front();
  const bool is_piped = old == "-" || std::filesystem::is_fifo(old);
  const Profile before = is_piped ? detail::load_profile(old) : side(options.baseline);
  const Profile after = side(options.input.files.paths);
  const detail::Comparison comparison(before, after);
  if (!options.page.empty()) write_text(options.page, comparison_page(comparison));
  if (options.page == "-") return;
  write_text(
      "-", options.as_json ? comparison_json(comparison) : comparison_text(comparison, screen_for(options)));
}

void print_registrator(const Profile& profile, const std::string& language) {
  if (!profile.needs.problem.empty()) throw Error(ErrorKind::unsupported, registration_text(profile));
  write_text("-", registrator_source(profile,
                                     language == "scala" ? detail::Language::scala : detail::Language::java));
}

}  // namespace

void profile(const ProfileOptions& options) {
  if (options.page == "-" && (options.as_json || !options.registrator.empty()))
    throw Error(ErrorKind::bad_setup, "two reports would go to standard output", "Give --html a file.");
  if (!options.baseline.empty()) return compare(options);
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
      profile_of(options, options.input.files, options.what_if.value_or(shows_report || has_target(options)));
  if (!options.page.empty()) write_text(options.page, profile_page(found));
  if (options.page == "-") return;
  if (!options.registrator.empty()) return print_registrator(found, options.registrator);
  write_text("-", options.as_json ? profile_json(found) : profile_text(found, screen_for(options)));
}

}  // namespace kryopp::cli
