#include "infer/candidates.hpp"

#include <ranges>

#include <kryopp/spark.hpp>

#include "plan/class_table.hpp"
#include "plan/plan.hpp"
#include "spark/releases.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

bool is_spark(const Recipe& recipe) { return !recipe.framework.spark_release.empty(); }
bool is_preset(const Recipe& recipe) { return !recipe.framework.preset.empty(); }
bool has_usual_unsafe(const Recipe& recipe) {
  return recipe.unsafe == (is_spark(recipe) && is_unsafe_by_default(recipe.framework.spark_release));
}
bool has_usual_references(const Recipe& recipe) {
  return recipe.references == recipe.dialect->references_by_default;
}

double cost_of_settings(const Recipe& recipe) {
  const double unusual_unsafe_cost = is_spark(recipe) ? 2 : 5, unusual_references_cost = 3;
  return (has_usual_unsafe(recipe) ? 0 : unusual_unsafe_cost) +
         (has_usual_references(recipe) ? 0 : unusual_references_cost);
}

// Unless `given` is null, an option that it has may stand in the way of a default.
std::string setting_options(const Recipe& recipe, const Recipe* given, bool is_other_system) {
  std::string options;
  const auto add = [&](bool Recipe::* setting, bool is_usual, const char* key, const char* option) {
    const bool differs = given != nullptr && recipe.*setting != given->*setting;
    if (!differs && (!is_other_system || is_usual)) return;
    options += concat(is_spark(recipe) ? key : option, recipe.*setting ? "true" : "false");
  };
  add(&Recipe::unsafe, has_usual_unsafe(recipe), " --conf spark.kryo.unsafe=", " --unsafe ");
  add(&Recipe::references, has_usual_references(recipe),
      " --conf spark.kryo.referenceTracking=", " --references ");
  if (recipe.optimized_generics && !is_preset(recipe) &&
      (given == nullptr || given->optimized_generics != recipe.optimized_generics))
    options += concat(" --optimized-generics ", *recipe.optimized_generics ? "true" : "false");
  if (recipe.fast_output != (given != nullptr && given->fast_output))
    options += concat(" --fast-output ", recipe.fast_output ? "true" : "false");
  if (given != nullptr && recipe.jdk != given->jdk) options += concat(" --jdk ", recipe.jdk);
  return options;
}

// Kryo 4's FastOutput has the widths of an unsafe one and the other order of bytes, so each reads as the
// other.
void add_other_outputs(std::vector<Candidate>& variants) {
  // It costs over a leader's lead more than an unsafe one, so it counts only where it reads better.
  constexpr double fast_output_cost = 14;
  for (Candidate other : std::vector(variants)) {
    Recipe& recipe = other.recipe;
    if (recipe.dialect != &kryo4_dialect || is_spark(recipe) || recipe.unsafe) continue;
    other.has_guessed_width = recipe.fast_output = !recipe.fast_output;
    other.prior_cost += recipe.fast_output ? fast_output_cost : 0;
    variants.push_back(std::move(other));
  }
}

}  // namespace

std::vector<Recipe> default_systems() {
  std::vector<SetupBuilder> builders;
  const std::vector<std::string_view> releases = current_spark_releases();
  for (const std::string_view release : releases | std::views::reverse) builders.push_back(spark(release));
  builders.insert(builders.end(), {kryo4(), kryo5().registration_required(false), redisson()});
  std::vector<Recipe> systems;
  systems.reserve(builders.size());
  for (SetupBuilder& builder : builders) systems.push_back(std::move(BuilderAccess::recipe(builder)));
  return systems;
}

std::vector<Candidate> variants_of(const Recipe& system, FixedSettings fixed) {
  std::vector<Candidate> variants;
  for (const bool flips_unsafe : {false, true}) {
    for (const bool flips_references : {false, true}) {
      if ((flips_unsafe && fixed.unsafe) || (flips_references && fixed.references)) continue;
      Candidate& variant = variants.emplace_back(Candidate{system});
      variant.recipe.unsafe = system.unsafe != flips_unsafe;
      variant.recipe.references = system.references != flips_references;
      variant.prior_cost = cost_of_settings(variant.recipe) + (is_preset(system) ? 1 : 0);
      variant.has_guessed_width = flips_unsafe && !has_usual_unsafe(variant.recipe);
      if (flips_unsafe || system.optimized_generics || is_spark(system) || is_preset(system)) continue;
      // It costs more than a leader's lead, so it is named only where it reads better.
      constexpr double unusual_generics_cost = 10;
      Candidate other = variant;
      other.recipe.optimized_generics = !system.dialect->reads_generics;
      other.prior_cost += unusual_generics_cost;
      variants.push_back(std::move(other));
    }
  }
  if (!fixed.fast_output) add_other_outputs(variants);
  return variants;
}

std::vector<Candidate> rivals_of(const Recipe& given, bool keeps_system) {
  constexpr double other_version_cost = 1, other_option_cost = 8;
  std::vector<Candidate> rivals = variants_of(given, {});
  rivals.erase(rivals.begin());
  if (keeps_system) return rivals;
  for (Recipe& system : default_systems()) {
    if (system_option(system) == system_option(given)) continue;
    const bool is_other_version = have_one_option(system, given);
    // The application's calls give other ids in another system.
    if (!is_other_version && (!given.calls.empty() || !given.default_rules.empty())) continue;
    Recipe other = given;
    other.dialect = system.dialect;
    other.framework = std::move(system.framework);
    other.fast_output = false;
    use_jdk(other, given.jdk);
    if (!is_other_version) other.unsafe = system.unsafe;
    if (!is_other_version) other.optimized_generics.reset();
    for (Candidate& variant : variants_of(other, {})) {
      variant.prior_cost += is_other_version ? other_version_cost : other_option_cost;
      variant.has_guessed_width |= !is_other_version && !given.unsafe;
      rivals.push_back(std::move(variant));
    }
  }
  return rivals;
}

std::vector<Candidate> on_other_jdks(const Recipe& given) {
  std::vector<Candidate> others;
  for (const int jdk : jdks_with_tables) {
    if (jdk != given.jdk) use_jdk(others.emplace_back(Candidate{given, cost_of_settings(given)}).recipe, jdk);
  }
  return others;
}

std::string system_option(const Recipe& recipe) {
  if (is_spark(recipe)) return concat("--spark ", recipe.framework.spark_release);
  if (is_preset(recipe)) return concat("--preset ", recipe.framework.preset);
  return recipe.dialect == &kryo4_dialect ? "--kryo 4" : "--kryo 5";
}

bool have_one_option(const Recipe& left, const Recipe& right) {
  return is_spark(left) == is_spark(right) && is_preset(left) == is_preset(right);
}

std::string options_for(const Recipe& recipe) {
  return system_option(recipe) + setting_options(recipe, nullptr, true);
}

std::string options_for(const Recipe& recipe, const Recipe& given) {
  if (!have_one_option(recipe, given)) return options_for(recipe);
  if (system_option(recipe) == system_option(given)) return setting_options(recipe, &given, false).substr(1);
  return system_option(recipe) + setting_options(recipe, &given, recipe.dialect != given.dialect);
}

}  // namespace kryopp::detail
