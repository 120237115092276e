// Spark's KryoSerializer, as far as its settings shape the bytes.

#include "spark/spark_setup.hpp"

#include <algorithm>

#include <kryopp/error.hpp>

#include "plan/dialect.hpp"
#include "plan/plan.hpp"
#include "spark/releases.hpp"
#include "spark/setting_values.hpp"
#include "wire/message.hpp"
#include "wire/sizes.hpp"

namespace kryopp {
namespace {

using detail::concat;
using detail::kibibyte;
using detail::mebibyte;

// Spark keeps each of these in whole units, rounding down.
std::size_t buffer_size(std::string_view release, const SparkSettings& settings, std::string_view key,
                        std::uint64_t unit, std::size_t fallback) {
  const std::optional<std::uint64_t> bytes = detail::size_setting(release, settings, key, unit);
  if (!bytes) return fallback;
  if (*bytes >= 2048 * mebibyte) {
    detail::refuse_setting(
        settings, key, "is not under 2048 MiB, as Spark requires",
        concat("Use 2047m or less. A bare number means ", unit == kibibyte ? "KiB." : "MiB."));
  }
  return *bytes / unit * unit;
}

}  // namespace

void detail::register_first(Recipe& recipe, const std::vector<std::string>& classes) {
  std::vector<RegisterCall> listed;
  listed.reserve(classes.size());
  for (const std::string& name : classes) listed.push_back({.class_name = name});
  recipe.calls.insert(recipe.calls.begin(), listed.begin(), listed.end());
  for (DefaultRule& rule : recipe.default_rules) rule.earlier_calls += listed.size();
}

void detail::apply_spark_settings(Recipe& recipe, const SparkSettings& settings) {
  recipe.unsafe = flag_setting(settings, "spark.kryo.unsafe").value_or(recipe.unsafe);
  recipe.references = flag_setting(settings, "spark.kryo.referenceTracking").value_or(recipe.references);
  recipe.registration_required =
      flag_setting(settings, "spark.kryo.registrationRequired").value_or(recipe.registration_required);
  const std::string_view release = recipe.framework.spark_release;
  recipe.buffer.initial =
      buffer_size(release, settings, "spark.kryoserializer.buffer", kibibyte, recipe.buffer.initial);
  recipe.buffer.max =
      buffer_size(release, settings, "spark.kryoserializer.buffer.max", mebibyte, recipe.buffer.max);
  if (const std::optional<std::string_view> serializer = text_setting(settings, "spark.serializer"))
    recipe.prefers_java = names_java_serializer(*serializer);
  if (const std::optional<int> period = integer_setting(settings, "spark.serializer.objectStreamReset"))
    recipe.object_stream_reset = static_cast<std::uint32_t>(std::max(*period, 0));
  if (recipe.calls.empty() && recipe.default_rules.empty()) {
    for (const std::string& name :
         parse_registrators(text_setting(settings, "spark.kryo.registrator").value_or("")))
      recipe.missing_registrator += concat(recipe.missing_registrator.empty() ? "" : ",", name);
  }
  register_first(recipe, classes_setting(settings, "spark.kryo.classesToRegister"));
}

SetupBuilder spark(std::string_view release, const SparkSettings& settings) {
  detail::Recipe recipe;
  recipe.dialect = &detail::kryo4_dialect;
  recipe.framework = detail::spark_framework(release);
  recipe.unsafe = detail::is_unsafe_by_default(release);
  recipe.object_stream_reset = 100;
  detail::apply_spark_settings(recipe, settings);
  return detail::builder_of(std::move(recipe));
}

}  // namespace kryopp
