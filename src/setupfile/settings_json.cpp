#include "setupfile/settings_json.hpp"

#include <array>

#include <kryopp/spark.hpp>

#include "plan/plan.hpp"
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

SetupBuilder read_spark(const JsonPlace& place) {
  if (!place.is_string()) place.fail("expected a release in quotes", "Write it as \"4.1\".");
  try {
    return spark(place.text());
  } catch (const Error& error) {
    place.fail(error.problem(), error.advice());
  }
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
  if (preset->text() != "redisson")
    preset->fail(concat("there is no preset '", excerpt(preset->text()), "'"), "Use redisson.");
  return redisson();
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
  keys.insert(keys.end(), {"bufferSize", "maxBufferSize", "context"});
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
  file.set_unless_empty("context", Json::strings(recipe.context));
}

}  // namespace kryopp::detail
