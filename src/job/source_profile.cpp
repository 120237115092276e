#include "job/source_profile.hpp"

#include "profile/spool.hpp"
#include "profile/what_if.hpp"
#include "wire/text.hpp"

namespace kryopp::detail::job {
namespace {

// A setup file and --register give a registrator's calls, and not its name.
std::optional<std::string> registrators_of(const SetupOptions& options, const SparkSettings& settings) {
  if (const std::optional<std::string_view> named = settings.get("spark.kryo.registrator"))
    return std::string(trimmed(*named));
  if (options.file || !options.registrations.empty()) return std::nullopt;
  return "";
}

}  // namespace

Profile profile_source(const RecordSource& opened, const ProfileRequest& request, const WorkOptions& work) {
  const InputOptions& input = opened.options;
  const RecordFiles& files = input.files;
  const JobSettings source{opened.setup, spark_settings(input.setup), !files.root_class.empty()};
  std::optional<JobSettings> target;
  if (is_target(request.target)) {
    target = {opened.setups.target(input.setup, request.target), spark_settings(input.setup, request.target),
              source.has_root_class && !names_a_system(request.target)};
    warn_of_missing_classes(input.context.warn, source.setup, target->setup);
  }

  std::vector<InputSplit> inputs = inputs_of(files);
  Spool spool;
  if (request.wants_what_if) spool.replace_pipes(inputs);
  WindowSample sample(request.sample_bytes.value_or(most_what_if_bytes));
  Profile profile = profile_inputs(files, std::move(inputs), source.setup, work, {},
                                   request.wants_what_if ? &sample : nullptr);
  profile.job.registrators = registrators_of(input.setup, source.spark);
  if (request.hides_keys) hide_keys(profile);
  if (request.wants_what_if) {
    profile.what_if =
        measure_what_if(files, sample, variants_of(source, target, profile), !request.sample_bytes, work);
  }
  return profile;
}

}  // namespace kryopp::detail::job
