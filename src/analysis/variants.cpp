#include "analysis/variants.hpp"

#include <algorithm>
#include <utility>

#include "analysis/registrations.hpp"
#include "plan/plan.hpp"
#include "spark/setting_values.hpp"
#include "spark/spark_setup.hpp"

namespace kryopp::detail {
namespace {

Recipe without_plain_calls(Recipe recipe) {
  for (DefaultRule& rule : recipe.default_rules) {
    const auto earlier = std::span(recipe.calls).first(rule.earlier_calls);
    rule.earlier_calls -= static_cast<std::size_t>(std::ranges::count_if(earlier, is_plain_call));
  }
  std::erase_if(recipe.calls, is_plain_call);
  recipe.registration_required = false;
  return recipe;
}

Recipe with_list(Recipe recipe, const std::vector<std::string>& classes) {
  register_first(recipe, classes);
  return recipe;
}

std::string_view compression_switch(UnitKind kind) {
  switch (kind) {
    case UnitKind::shuffle: return "spark.shuffle.compress";
    case UnitKind::cached_block: return "spark.rdd.compress";
    case UnitKind::broadcast: return "spark.broadcast.compress";
    case UnitKind::checkpoint: return "spark.checkpoint.compress";
    default: return {};
  }
}

// A map-side combine would prevent it, but the files do not show one.
bool takes_serialized_writer(const JobSettings& job, const Unit& unit) {
  const int threshold = integer_setting(job.spark, "spark.shuffle.sort.bypassMergeThreshold").value_or(200);
  return unit.partition && std::cmp_greater(unit.partition_count, threshold) && job.setup.auto_reset();
}

}  // namespace

std::vector<Variant> variants_of(const JobSettings& source, const std::optional<JobSettings>& target,
                                 const Profile& profile) {
  std::vector<Variant> variants{{"current", "as it is", std::nullopt, source},
                                {"java", "Java serialization", Serialization::java, source}};
  const auto add_kryo = [&](const char* id, const char* label, const SetupBuilder& builder) {
    variants.push_back(
        {id, label, Serialization::kryo, {builder.build(), source.spark, source.has_root_class}});
  };
  const Recipe& recipe = Plan::of(source.setup).recipe();
  const SetupBuilder registered(with_list(recipe, profile.registrations));
  add_kryo("kryo_unregistered", "Kryo, unregistered", SetupBuilder(without_plain_calls(recipe)));
  add_kryo("kryo_registered", "Kryo, registered", registered);
  add_kryo("kryo_safe", "Kryo, registered, unsafe=false", SetupBuilder(registered).unsafe(false));
  add_kryo("kryo_no_references", "Kryo, registered, references off",
           SetupBuilder(registered).references(false));
  if (target) {
    const bool is_java = Plan::of(target->setup).recipe().prefers_java;
    variants.push_back({"target", is_java ? "the target options (Java)" : "the target options (Kryo)",
                        is_java ? Serialization::java : Serialization::kryo, *target});
  }
  return variants;
}

Compression compression_under(const Variant& variant, const JobSettings& source, const ProfiledUnit& part) {
  const SparkSettings& settings = variant.job.spark;
  const auto differs = [&](std::string_view key) {
    return settings.get(key) && settings.get(key) != source.spark.get(key);
  };
  const std::string_view release = Plan::of(variant.job.setup).recipe().framework.spark_release;
  const std::string_view key = compression_switch(part.summary.kind);
  const BlockCodec codec = part.summary.codec;
  if (differs(key) ? !*flag_setting(settings, key) : codec == BlockCodec::none) return {BlockCodec::none};
  Compression compression = codec == BlockCodec::none || differs("spark.io.compression.codec")
                                ? spark_compression(release, settings)
                                : spark_compression(release, settings, codec);
  if (!release.empty() && !variant.is_java_for(part) && !takes_serialized_writer(variant.job, part.unit))
    compression.flush_interval = kryo_flush_interval;
  return compression;
}

}  // namespace kryopp::detail
