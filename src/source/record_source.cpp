#include "source/record_source.hpp"

#include "files/input_sample.hpp"
#include "infer/redis_replies.hpp"
#include "infer/verdict.hpp"
#include "model/class_names.hpp"
#include "plan/refusals.hpp"
#include "setupfile/setup_diff.hpp"
#include "source/sample_folders.hpp"
#include "source/spark_home.hpp"
#include "source/warnings.hpp"
#include "spark/releases.hpp"
#include "spark/setting_values.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

constexpr const char* unsafe_key = "spark.kryo.unsafe";
constexpr const char* references_key = "spark.kryo.referenceTracking";

const Recipe& recipe_of(const Setup& setup) { return Plan::of(setup).recipe(); }

SetupOptions with_system_of(const Recipe& recipe, SetupOptions options) {
  if (!recipe.framework.spark_release.empty()) {
    options.spark = recipe.framework.spark_release;
  } else if (!recipe.framework.preset.empty()) {
    options.preset = recipe.framework.preset;
  } else {
    options.kryo = recipe.dialect == &kryo4_dialect ? "4" : "5";
  }
  return options;
}

SetupOptions with_settings_of(const Recipe& recipe, SetupOptions options) {
  options = with_system_of(recipe, std::move(options));
  if (options.spark) {
    if (!recipe.unsafe) options.settings.push_back(concat(unsafe_key, "=false"));
    if (!recipe.references) options.settings.push_back(concat(references_key, "=false"));
  } else {
    options.unsafe = recipe.unsafe;
    options.references = recipe.references;
    if (recipe.fast_output) options.fast_output = true;
    options.optimized_generics = recipe.optimized_generics;
  }
  return options;
}

// Those that the other options go with: Spark's settings rule out a plain Kryo, and the other way round.
std::vector<Recipe> possible_systems(const Setups& setups, const SetupOptions& options) {
  std::vector<Recipe> systems;
  std::optional<Error> first_objection;
  for (const Recipe& system : default_systems()) {
    try {
      systems.push_back(recipe_of(setups.source(with_system_of(system, options))));
    } catch (const Error& error) {
      if (!first_objection) first_objection = error;
    }
  }
  if (systems.empty()) throw Error(*first_objection);
  return systems;
}

bool fits(const Setup& setup, const Sample& sample) {
  try {
    return !check_given_setup(recipe_of(setup), false, sample).failure;
  } catch (const Error&) {
    return false;
  }
}

std::string notice_of(const Detection& found) {
  std::string releases;
  for (const Recipe& equal : found.equals) {
    const std::string_view release = equal.framework.spark_release;
    if (!release.empty() && have_one_option(equal, found.recipe) && equal.unsafe == found.recipe.unsafe &&
        equal.references == found.recipe.references) {
      releases += concat(releases.empty() ? "" : ", ", release);
    }
  }
  const bool assumes_no_classes = found.trial.evidence.has_ids_that_shift && found.recipe.calls.empty();
  return concat("the bytes fit ", options_for(found.recipe),
                assumes_no_classes ? " for a job that registers no classes" : "",
                ", so they are read with that.",
                releases.empty() ? "" : concat(" They read the same under Spark ", releases, '.'));
}

Setup detect(const Setups& setups, SetupOptions& options, const InputSample& sample, Findings& findings) {
  const SparkSettings settings = spark_settings(options);
  const FixedSettings fixed{options.unsafe || settings.get(unsafe_key),
                            options.references || settings.get(references_key),
                            options.fast_output.has_value()};
  const std::vector<Recipe> systems = possible_systems(setups, options);
  std::optional<Detection> found;
  try {
    found = detect_among(systems, fixed, sample.kryo);
  } catch (const Error&) {
    if (sample.other_kind) throw Error(*sample.other_kind);
    throw;
  }
  findings.classes.assign(found->trial.evidence.classes.begin(), found->trial.evidence.classes.end());
  for (const Recipe& equal : found->equals) findings.equal_options.push_back(options_for(equal));
  findings.notice = notice_of(*found);
  options = with_settings_of(found->recipe, std::move(options));
  return builder_of(sample.kryo.is_whole ? found->recipe : without_doubtful_ids(*found)).build();
}

// Bytes of the old form of a class often read as the new form too, with wrong values.
void refuse_changed_classes(const Setup& described, const Setup& replaced, const std::string& file,
                            const Sample& sample) {
  const Trial trial = try_setup(recipe_of(described), sample);
  if (trial.failure) return;
  for (const Change& change : compare_setups(described, replaced)) {
    // A class that the classpath lacks is an error of its own.
    if (change.impact != Impact::breaks || !trial.evidence.classes.contains(change.class_name) ||
        !Plan::of(replaced).classes().finality(change.class_name))
      continue;
    throw Error(ErrorKind::mismatch,
                concat("the bytes fit the classes that ", file, " describes, and on the classpath ",
                       change.class_name, " has changed: ", change.text),
                "Leave out --classpath. If the classes of the classpath wrote these bytes, give --as-given.");
  }
}

Setup settle(const Setups& setups, SetupOptions& options, const std::string& spark_home,
             const InputSample& sample, Findings& findings) {
  if (sample.kryo.excerpts.empty()) return setups.source(options);
  const bool is_named = names_a_system(options);
  if (!is_named && (options.unsafe || options.references || !spark_home_release(spark_home)))
    return detect(setups, options, sample, findings);
  Setup setup = setups.source(options);
  // SPARK_HOME may be set for other work. If nothing else fits either, its failure is the one to report.
  if (!is_named && !fits(setup, sample.kryo)) {
    try {
      return detect(setups, options, sample, findings);
    } catch (const Error& error) {
      if (error.kind() == ErrorKind::io) throw;
    }
  }
  if (const std::optional<Setup> described = setups.source_as_described(options))
    refuse_changed_classes(*described, setup, *options.file, sample.kryo);
  const Trial trial = check_given_setup(recipe_of(setup), options.file.has_value(), sample.kryo);
  findings.failure = trial.failure;
  findings.classes.assign(trial.evidence.classes.begin(), trial.evidence.classes.end());
  return setup;
}

void note_redis(RecordFiles& files, const std::optional<Setup>& setup) {
  if (setup && is_redis_preset(*setup)) files.redis_setup = setup;
  const bool is_raw = files.framing == Framing::none && files.skipped_bytes == 0 && files.root_class.empty();
  if (!files.is_hash || (files.redis_setup && is_raw)) return;
  throw Error(ErrorKind::bad_setup, "--kind hash is for what redis-cli --raw HGETALL prints",
              "Give --preset redisson with it, and leave out --framing, --skip-bytes and --root.");
}

// Java serialization describes itself, so any release of Spark may have written it.
std::optional<RecordSource> open_java_without_table(InputOptions& options) {
  const SetupOptions& given = options.setup;
  const bool lacks_table = given.spark
                               ? lacks_spark_table({*given.spark})
                               : !names_a_system(given) && spark_home_lacks_table(options.context.spark_home);
  if (!lacks_table) return std::nullopt;
  const InputSample sample = sample_inputs(options.files, check_sample_bytes);
  if (!sample.has_java || !sample.kryo.excerpts.empty()) return std::nullopt;
  options.context.spark_home.clear();
  Setups setups(options.context);
  Setup setup = setups.source({});
  refuse_unnamed_shuffles(sample, setup);
  Findings findings;
  findings.has_java = true;
  return RecordSource{std::move(options), std::move(setups), std::move(setup), std::move(findings)};
}

}  // namespace

InputOptions input_options(const SourceOptions& source, InputFiles files) {
  if (!files.root_class.empty()) checked_class_name(files.root_class);
  if (!files.warn) files.warn = source.warn;
  return {{std::move(files)}, setup_context(source), setup_options(source.writer)};
}

RecordSource open_source(InputOptions options) {
  take_sample_folders(options);
  if (std::optional<RecordSource> source = open_java_without_table(options)) return std::move(*source);
  Setups setups(options.context);
  // Wrong usage is reported before any input is waited for.
  const bool is_named = names_a_system(options.setup);
  std::optional<Setup> setup;
  if (is_named || options.files.is_as_given) setup = setups.source(options.setup);
  options.files.has_slow_merge =
      flag_setting(spark_settings(options.setup), "spark.shuffle.unsafe.fastMergeEnabled") == false;
  note_redis(options.files, setup);
  Findings findings;
  if (!options.files.is_as_given || recipe_of(*setup).is_java_only) {
    const InputSample sample =
        sample_inputs(options.files, is_named ? check_sample_bytes : detection_sample_bytes);
    findings.has_kryo = !sample.kryo.excerpts.empty();
    findings.has_java = sample.has_java;
    setup = settle(setups, options.setup, options.context.spark_home, sample, findings);
    refuse_unnamed_shuffles(sample, *setup);
  }
  if (!options.setup.file) warn_of_slips(options.context.warn, *setup, {});
  return {std::move(options), std::move(setups), std::move(*setup), std::move(findings)};
}

RecordSource open_source_aloud(InputOptions options) {
  RecordSource source = open_source(std::move(options));
  if (!source.findings.notice.empty()) source.options.context.warn(source.findings.notice);
  return source;
}

void check_source(RecordFiles& files, const Setup& setup) {
  note_redis(files, setup);
  if (files.is_as_given) return;
  const InputSample sample = sample_inputs(files, check_sample_bytes);
  if (!sample.kryo.excerpts.empty()) check_given_setup(recipe_of(setup), false, sample.kryo);
  refuse_unnamed_shuffles(sample, setup);
}

}  // namespace kryopp::detail
