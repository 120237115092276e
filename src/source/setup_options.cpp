#include "source/setup_options.hpp"

#include <algorithm>
#include <array>

#include <kryopp/classpath.hpp>
#include <kryopp/configure.hpp>
#include <kryopp/setup_file.hpp>
#include <kryopp/spark.hpp>

#include "files/event_log.hpp"
#include "infer/candidates.hpp"
#include "plan/class_table.hpp"
#include "plan/plan.hpp"
#include "plan/refusals.hpp"
#include "plan/serializer_names.hpp"
#include "source/spark_home.hpp"
#include "source/vendor_builds.hpp"
#include "source/warnings.hpp"
#include "spark/presets.hpp"
#include "spark/properties.hpp"
#include "spark/releases.hpp"
#include "spark/spark_setup.hpp"
#include "wire/message.hpp"
#include "wire/text.hpp"
#include "wire/text_file.hpp"

namespace kryopp::detail {
namespace {

using Layers = std::vector<const SetupOptions*>;

[[noreturn]] void fail(std::string problem, std::string advice) {
  throw Error(ErrorKind::bad_setup, std::move(problem), std::move(advice));
}

Serializer serializer_named(std::string_view name) {
  const auto* found = std::ranges::find(serializer_names, lower_case(name), &SerializerName::short_name);
  if (found != serializer_names.end()) return found->serializer;
  fail(concat("there is no serializer '", name, "'"),
       "Use field, compatible, compatible-chunked, tagged, version or java. Any other needs a setup file "
       "(--setup).");
}

// CLASS[=ID][@SERIALIZER]
void add_registration(SetupBuilder& builder, std::string_view text) {
  std::string_view serializer = text;
  std::string_view digits = take_until(serializer, '@');
  const bool has_id = digits.find('=') != std::string_view::npos;
  const std::string_view name = trimmed(take_until(digits, '='));
  const std::optional<std::int32_t> id = parse_number<std::int32_t>(trimmed(digits));
  if (has_id && !id)
    fail(concat("'", trimmed(digits), "' in '", text, "' is not an id"),
         "Write CLASS[=ID][@SERIALIZER], as in com.x.Y=60.");
  if (text.find('@') == std::string_view::npos) {
    builder.add(name, id);
  } else {
    builder.add(name, serializer_named(trimmed(serializer)), id);
  }
}

const std::string& properties_in(const SetupOptions& options, const std::string& file) {
  if (!options.properties->contains(file)) options.properties->emplace(file, read_whole_file(file));
  return options.properties->at(file);
}

// `warn` is told of slips in the last layer, if it is given.
SparkSettings settings_of(const Layers& layers, const Warn& warn = {}) {
  SparkSettings settings;
  for (const SetupOptions* layer : layers) {
    const bool is_checked = warn && layer == layers.back();
    for (const auto& [key, value] : layer->logged_settings) settings.set(key, value, layer->event_log);
    for (const std::string& file : layer->properties_files) {
      settings.parse(properties_in(*layer, file), file);
      if (!is_checked) continue;
      for (const Property& setting : parse_properties(properties_in(*layer, file), file))
        warn_if_misspelt(warn, setting, file);
    }
    for (const std::string& text : layer->settings) {
      const Property setting = parse_conf_option(text);
      if (is_checked) warn_if_misspelt(warn, setting);
      settings.set(setting.key, setting.value);
    }
  }
  return settings;
}

void apply_spark_options(Recipe& recipe, const Layers& layers, bool is_target, const Warn& warn) {
  for (const SetupOptions* layer : layers) {
    if (layer->references || layer->unsafe || layer->fast_output) {
      fail("the references, unsafe and fast-output options are for a plain Kryo",
           concat("Under Spark, give ", is_target ? "--to-conf" : "--conf",
                  " spark.kryo.referenceTracking=... or spark.kryo.unsafe=..."));
    }
  }
  apply_spark_settings(recipe, settings_of(layers, warn));
}

SetupBuilder spark_named(const SetupOptions& options) {
  try {
    return spark(nearest_spark_table({*options.spark}));
  } catch (const Error& error) {
    if (options.event_log.empty()) throw;
    fail(concat(options.event_log, ": ", error.problem()), error.advice());
  }
}

// Of a `java.version` such as 1.8.0_292 or 17.0.9.
std::optional<int> jdk_with_table(std::string_view version) {
  if (version.starts_with("1.")) version.remove_prefix(2);
  const std::optional<int> major =
      parse_number<int>(version.substr(0, version.find_first_not_of("0123456789")));
  return major && std::ranges::count(jdks_with_tables, *major) > 0 ? major : std::nullopt;
}

SetupBuilder system_named(const SetupOptions& options) {
  if (options.spark) return spark_named(options);
  if (options.preset) return preset_named(*options.preset);
  if (!options.kryo) {
    SetupBuilder java_only = kryo4();
    Recipe& recipe = BuilderAccess::recipe(java_only);
    recipe.is_java_only = recipe.prefers_java = true;
    return java_only;
  }
  const std::string& version = *options.kryo;
  if (version != "4" && version != "5") {
    fail(concat("kryopp has no dialect for Kryo '", version, "'"), "The known versions are 4 and 5.");
  }
  return (version == "4" ? kryo4() : kryo5()).registration_required(false);
}

void apply_kryo_options(SetupBuilder& builder, const Layers& layers) {
  for (const SetupOptions* layer : layers) {
    if (changes_settings(*layer)) require_kryo_settings(BuilderAccess::recipe(builder));
    if (!layer->settings.empty() || !layer->properties_files.empty()) {
      fail("Spark settings do not apply to a plain Kryo",
           "Name a Spark release, or use the register, references and unsafe options.");
    }
    if (layer->references) builder.references(*layer->references);
    if (layer->unsafe) builder.unsafe(*layer->unsafe);
    if (layer->fast_output) BuilderAccess::recipe(builder).fast_output = *layer->fast_output;
  }
}

// Executors write most bytes, so theirs are the options that count.
SystemProperties properties_of(const Layers& layers, bool is_spark) {
  SystemProperties properties;
  const auto set = [&properties](std::string_view text) {
    const std::string key(take_until(text, '='));
    properties[key] = text;
  };
  const SparkSettings settings = is_spark ? settings_of(layers) : SparkSettings();
  for (const char* key : {"spark.executor.defaultJavaOptions", "spark.executor.extraJavaOptions"}) {
    for (std::string_view options = settings.get(key).value_or(""); !options.empty();) {
      const std::string_view option = take_until(options, ' ');
      if (option.starts_with("-D") && option.find_first_of("'\"\\") == std::string_view::npos)
        set(option.substr(2));
    }
  }
  for (const SetupOptions* layer : layers) std::ranges::for_each(layer->system_properties, set);
  return properties;
}

// The calls of a target come after those of its source, so they stand in for no registrator that the source
// runs.
bool keeps_registrator(const Layers& layers) {
  const auto registrator = [](const Layers& some) {
    return std::string(settings_of(some).get("spark.kryo.registrator").value_or(""));
  };
  return layers.size() > 1 && layers.front()->registrations.empty() &&
         registrator({layers.front()}) == registrator(layers);
}

SetupOptions with_system(SetupOptions options, const std::string& spark_home) {
  if (!names_a_system(options)) options.spark = spark_home_release(spark_home);
  return options;
}

}  // namespace

SparkSettings spark_settings(const SetupOptions& source, const SetupOptions& target) {
  return settings_of(names_a_system(target) ? Layers{&target} : Layers{&source, &target});
}

void take_event_log(SetupOptions& options, const std::string& path) {
  LoggedJob job = read_logged_job(path);
  // Naming the line vouches for a vendor's build, but another Scala is known to have other ids.
  if (!options.spark) {
    options.spark = build_name({job.release, job.scala, job.databricks_runtime});
  } else if (major_minor(*options.spark) == major_minor(job.release)) {
    options.spark = build_name({*options.spark, job.scala});
  }
  options.logged_jdk = jdk_with_table(job.java);
  options.logged_settings = std::move(job.settings);
  options.event_log = std::move(job.file);
}

SetupOptions setup_options(const KryoOptions& given) {
  const bool is_spark = given.spark || !given.event_log.empty();
  if (std::ranges::count(
          std::array{is_spark, given.kryo.has_value(), given.preset.has_value(), given.file.has_value()},
          true) > 1)
    fail("the options name several systems",
         "Give only one of a Spark, a plain Kryo, a preset and a setup file.");
  SetupOptions options;
  static_cast<KryoOptions&>(options) = given;
  if (!given.event_log.empty()) take_event_log(options, given.event_log);
  return options;
}

SetupContext setup_context(const SourceOptions& given) {
  SetupContext context{given.class_path, given.limits, given.spark_home};
  if (given.warn) context.warn = given.warn;
  return context;
}

Setups::Setups(SetupContext context)
    : context_(std::move(context)), classes_(classpath(context_.class_path)) {}

Setup Setups::source(const SetupOptions& options) const {
  const SetupOptions source = with_system(options, context_.spark_home);
  return build({&source}, false);
}

Setup Setups::target(const SetupOptions& source, const SetupOptions& target) const {
  const SetupOptions base = with_system(source, context_.spark_home);
  if (!names_a_system(target)) return build({&base, &target}, true);
  Setup setup = build({&target}, true);
  Recipe recipe = Plan::of(setup).recipe();
  if (!base.file || !context_.class_path.empty() || !recipe.recorded_classes.empty()) return setup;
  // With no classes of its own, the target has those that the source's file describes.
  recipe.classes = Plan::of(build({&base}, false)).recipe().classes;
  return builder_of(std::move(recipe)).build();
}

std::optional<Setup> Setups::source_as_described(const SetupOptions& options) const {
  if (!options.file || context_.class_path.empty()) return std::nullopt;
  SetupBuilder saved = load(*options.file);
  const std::shared_ptr<const ClassSource> described = BuilderAccess::recipe(saved).classes;
  if (!described) return std::nullopt;
  return builder_of(Plan::of(source(options)).recipe()).classes(described).build();
}

SetupBuilder Setups::load(const std::string& file) const {
  auto found = files_.find(file);
  if (found == files_.end()) found = files_.emplace(file, load_setup(file)).first;
  return found->second;
}

const Framework& Setups::vendor_build(const std::string& version, Recipe recipe) const {
  if (const auto known = vendors_.find(version); known != vendors_.end()) return known->second;
  // SPARK_HOME may hold another build of the same release.
  const std::string& home = context_.spark_home;
  if (spark_home_jars(home, recipe.framework.spark_release) &&
      spark_home_release(home) != build_name({version}))
    recipe.classes = classes_;
  return vendors_[version] = vendor_framework(version, recipe, context_.warn);
}

Setup Setups::build(const Layers& layers, bool is_target) const {
  const SetupOptions& base = *layers.front();
  SetupBuilder builder = base.file ? load(*base.file) : system_named(base);
  Recipe& recipe = BuilderAccess::recipe(builder);
  const std::string_view release = recipe.framework.spark_release;
  const auto add_registrations = [&] {
    for (const SetupOptions* layer : layers) {
      for (const std::string& registration : layer->registrations) add_registration(builder, registration);
    }
  };
  // Where these come first, the registrator's name is not needed.
  const bool stands_in = !release.empty() && !keeps_registrator(layers);
  if (stands_in) add_registrations();
  if (!release.empty()) apply_spark_options(recipe, layers, is_target, context_.warn);
  for (const SetupOptions* layer : layers) {
    if (const std::optional<int> jdk = layer->jdk ? layer->jdk : layer->logged_jdk) use_jdk(recipe, *jdk);
  }
  if (!recipe.classes || !context_.class_path.empty()) {
    const std::optional<std::string> jars =
        release.empty() ? std::nullopt : spark_home_jars(context_.spark_home, release);
    const bool is_usual = !jars && recipe.jdk == Recipe().jdk;
    builder.classes(is_usual ? classes_
                             : classpath(concat(context_.class_path, ':', jars.value_or("")), recipe.jdk));
  }
  if (base.spark && !find_spark_table({*base.spark})) recipe.framework = vendor_build(*base.spark, recipe);
  const SystemProperties properties = properties_of(layers, !release.empty());
  const std::optional<std::string>& method =
      layers.back()->configured_by ? layers.back()->configured_by : base.configured_by;
  std::ranges::for_each(
      method ? run_configuration(builder, *method, properties) : run_registrators(builder, properties),
      context_.warn);
  if (!stands_in) add_registrations();
  if (release.empty()) apply_kryo_options(builder, layers);
  for (const SetupOptions* layer : layers) {
    if (layer->optimized_generics) recipe.optimized_generics = layer->optimized_generics;
  }
  Setup setup = builder.limits(context_.limits).build();
  if (base.file) warn_of_slips(context_.warn, setup, *base.file);
  return setup;
}

}  // namespace kryopp::detail

kryopp::Setup kryopp::make_setup(const SourceOptions& options) {
  if (!names_a_system(options.writer))
    detail::fail("the options name no system",
                 "Give a release of Spark, a plain Kryo, a preset or a setup file.");
  return detail::Setups(detail::setup_context(options)).source(detail::setup_options(options.writer));
}
