#include "setupfile/settings_json.hpp"

#include <algorithm>
#include <array>

#include <kryopp/spark.hpp>

#include "plan/class_table.hpp"
#include "plan/plan.hpp"
#include "spark/presets.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

struct Switch {
  std::string_view key;
  bool Recipe::* setting;
};

constexpr std::array switches{
    Switch{"references", &Recipe::references},
    Switch{"unsafe", &Recipe::unsafe},
    Switch{"autoReset", &Recipe::auto_reset},
    Switch{"registrationRequired", &Recipe::registration_required},
};

// In the order of `Instantiator`.
constexpr auto instantiators = std::to_array<std::string_view>({"constructor", "none", "unknown"});

auto at_place(const JsonPlace& place, const auto& read) {
  try {
    return read();
  } catch (const Error& error) {
    place.fail(error.problem(), error.advice());
  }
}

SetupBuilder read_spark(const JsonPlace& place) {
  if (!place.is_string()) place.fail("expected a release in quotes", "Write it as \"4.1\".");
  return at_place(place, [&place] { return spark(place.text()); });
}

SetupBuilder read_base(const JsonPlace& file) {
  const std::optional<JsonPlace> release = file.find("spark");
  const std::optional<JsonPlace> version = file.find("kryo");
  const std::optional<JsonPlace> preset = file.find("preset");
  if (int{release.has_value()} + int{version.has_value()} + int{preset.has_value()} != 1) {
    file.fail("a setup starts from exactly one of 'spark', 'kryo' and 'preset'",
              R"(Give "spark": "4.1", "kryo": 4, "kryo": 5 or "preset": "redisson".)");
  }
  if (release) return read_spark(*release);
  if (version) return (version->integer(4, 5) == 4 ? kryo4() : kryo5()).registration_required(false);
  return at_place(*preset, [name = preset->text()] { return preset_named(name); });
}

void read_size(const JsonPlace& file, std::string_view key, std::size_t& size) {
  if (const auto given = file.find(key)) size = static_cast<std::size_t>(given->integer(0, INT64_MAX));
}

void add_size(Json& file, std::string_view key, std::size_t size, std::size_t usual) {
  if (size != usual)
    file.set(key, Json::integer(static_cast<std::int64_t>(std::min<std::size_t>(size, INT64_MAX))));
}

}  // namespace

JsonPlace::Keys setting_keys() {
  JsonPlace::Keys keys{"spark", "kryo", "preset"};
  for (const Switch& each : switches) keys.push_back(each.key);
  keys.insert(keys.end(), {"bufferSize", "maxBufferSize", "context", "fastOutput", "optimizedGenerics",
                           "instantiator", "jdk"});
  return keys;
}

SetupBuilder read_settings(const JsonPlace& file) {
  SetupBuilder builder = read_base(file);
  Recipe& recipe = BuilderAccess::recipe(builder);
  for (const Switch& each : switches)
    recipe.*each.setting = file.flag_in(each.key).value_or(recipe.*each.setting);
  read_size(file, "bufferSize", recipe.buffer.initial);
  read_size(file, "maxBufferSize", recipe.buffer.max);
  for (const JsonPlace& key : file.elements_in("context")) recipe.context.push_back(key.text());
  recipe.fast_output = file.flag_in("fastOutput").value_or(false);
  if (const auto is_on = file.flag_in("optimizedGenerics")) recipe.optimized_generics = is_on;
  if (const auto jdk = file.find("jdk"))
    at_place(*jdk, [&, version = jdk->integer(1, INT32_MAX)] { use_jdk(recipe, version); });
  if (const auto place = file.find("instantiator")) {
    const auto* found = std::ranges::find(instantiators, place->text());
    if (found == instantiators.end())
      place->fail("there is no such instantiator", "Use constructor, none or unknown.");
    recipe.instantiator = static_cast<Instantiator>(found - instantiators.begin());
  }
  return builder;
}

void add_settings(Json& file, const Recipe& recipe) {
  const Framework& framework = recipe.framework;
  file.set_unless_empty("spark", Json::string(framework.spark_release))
      .set_unless_empty("preset", Json::string(framework.preset));
  if (framework.spark_release.empty() && framework.preset.empty())
    file.set("kryo", Json::integer(recipe.dialect == &kryo4_dialect ? 4 : 5));
  for (const Switch& each : switches) file.set(each.key, Json::flag(recipe.*each.setting));
  add_size(file, "bufferSize", recipe.buffer.initial, BufferSizes().initial);
  add_size(file, "maxBufferSize", recipe.buffer.max, BufferSizes().max);
  if (recipe.fast_output) file.set("fastOutput", Json::flag(true));
  if (recipe.optimized_generics) file.set("optimizedGenerics", Json::flag(*recipe.optimized_generics));
  if (recipe.instantiator != Instantiator::constructor)
    file.set("instantiator", Json::string(instantiators.at(static_cast<std::size_t>(recipe.instantiator))));
  if (recipe.jdk != Recipe().jdk) file.set("jdk", Json::integer(recipe.jdk));
  file.set_unless_empty("context", Json::strings(recipe.context));
}

}  // namespace kryopp::detail
