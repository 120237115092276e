#include <kryopp/setup_file.hpp>

#include <kryopp/spark.hpp>

#include "plan/linker.hpp"
#include "plan/serializer_names.hpp"
#include "plan/serializer_options.hpp"
#include "setupfile/class_json.hpp"
#include "setupfile/reach.hpp"
#include "setupfile/serializer_json.hpp"
#include "setupfile/settings_json.hpp"
#include "spark/releases.hpp"
#include "wire/message.hpp"
#include "wire/text_file.hpp"

namespace kryopp {
namespace detail {
namespace {

constexpr std::int64_t file_version = 1;

void check_version(const JsonPlace& file) {
  const std::optional<JsonPlace> given = file.find("version");
  if (!given)
    file.fail("the key 'version' is missing",
              concat("A setup file begins {\"version\": ", file_version, ", ..."));
  const std::int64_t version = given->integer(1, INT32_MAX);
  if (version > file_version) {
    file.fail(concat("this setup file is of version ", version, ", and this kryopp reads up to version ",
                     file_version),
              "Use a newer kryopp.");
  }
}

void read_named_serializers(const JsonPlace& file, Recipe& recipe) {
  // The names come first, since the steps of one may use another.
  const std::vector<JsonPlace> places = file.members_in("serializers");
  for (const JsonPlace& place : places) {
    const std::string name = catalogue_name(place.key_as_class_name());
    if (name == steps_serializer || is_built_in_serializer(name, recipe))
      place.fail("kryopp has a serializer of this name", "Give yours its full class name.");
    recipe.named_serializers[name];
  }
  for (const JsonPlace& place : places) {
    SerializerChoice choice = read_serializer(place, recipe);
    if (recipe.named_serializers.contains(choice.name))
      place.fail("this only gives another name of the file's", "Say what the serializer writes.");
    if (choice.name == unknown_serializer && !choice.options) {
      SerializerOptions options;
      options.jvm_class = place.key();
      choice.options = std::make_shared<const SerializerOptions>(std::move(options));
    }
    recipe.named_serializers[catalogue_name(place.key())] = std::move(choice);
  }
}

void read_registration(const JsonPlace& place, Recipe& recipe) {
  if (place.is_string()) return recipe.calls.push_back({place.class_name()});
  if (const auto serializer = place.find("default")) {
    place.allow_only({"default", "for"});
    const std::optional<JsonPlace> supertype = place.find("for");
    return recipe.default_rules.push_back({supertype ? supertype->class_name() : "",
                                           read_serializer(*serializer, recipe), recipe.calls.size()});
  }
  place.allow_only({"class", "id", "serializer", "default"});
  RegisterCall call{place.require("class").class_name()};
  if (const auto id = place.find("id")) call.id = static_cast<std::int32_t>(id->integer(0, highest_id));
  if (const auto serializer = place.find("serializer")) {
    call.serializer = read_serializer(*serializer, recipe);
    call.replaces = true;
  }
  recipe.calls.push_back(std::move(call));
}

void read_classes(const JsonPlace& file, Recipe& recipe) {
  auto classes = std::make_shared<RecordedClasses>();
  for (const JsonPlace& place : file.members_in("classes")) {
    classes->by_name[place.key()] = read_class(place);
    recipe.recorded_classes.push_back(place.key());
  }
  if (!classes->by_name.empty()) recipe.classes = std::move(classes);
}

// A row says whether it `replaces` the serializer of a class that the job has registered.
std::vector<RegisterCall> read_table_rows(const JsonPlace& table, std::string_view key) {
  std::vector<RegisterCall> rows;
  for (const JsonPlace& place : table.elements_in(key)) {
    place.allow_only({"class", "serializer", "replaces"});
    const std::optional<JsonPlace> serializer = place.find("serializer");
    rows.push_back({.class_name = place.require("class").class_name(),
                    .serializer = {serializer ? std::string(serializer->text()) : ""},
                    .replaces = place.flag_in("replaces").value_or(false)});
  }
  return rows;
}

void read_base_registrations(const JsonPlace& file, Framework& framework) {
  const std::optional<JsonPlace> table = file.find("baseRegistrations");
  if (table && table->is_object() && !framework.spark_release.empty()) {
    table->allow_only({"before", "after"});
    framework.calls_before = read_table_rows(*table, "before");
    framework.calls_after = read_table_rows(*table, "after");
  } else if (!file.flag_in("baseRegistrations").value_or(true)) {
    framework.calls_before = framework.calls_after = {};
  }
}

Json table_rows_json(const std::vector<RegisterCall>& rows) {
  Json list = Json::array();
  for (const RegisterCall& row : rows) {
    Json& json = list.items.emplace_back(Json::object());
    json.set("class", Json::string(row.class_name))
        .set_unless_empty("serializer", Json::string(row.serializer.name));
    if (row.replaces) json.set("replaces", Json::flag(true));
  }
  return list;
}

Json base_registrations_json(const Framework& framework) {
  if (framework.calls_before.empty() && framework.calls_after.empty()) return Json::flag(false);
  Json table = Json::object();
  table.set("before", table_rows_json(framework.calls_before))
      .set("after", table_rows_json(framework.calls_after));
  return table;
}

// The steps that a hand-written serializer has turned out to have, so that the file serves without its code.
RegisterCall with_found_steps(const Plan& plan, RegisterCall call) {
  const Registration* type = plan.find_registered(call.class_name);
  const Layout* layout = type != nullptr ? layout_if_known(plan, *type) : nullptr;
  if (layout == nullptr || !has_flat_steps(*layout)) return call;
  // A later call may have replaced this one's serializer.
  if (call.replaces ? call.serializer.options != type->serializer.options : type->serializer.is_explicit)
    return call;
  SerializerOptions options;
  options.steps = layout->head;
  call.serializer = {std::string(steps_serializer), true, nullptr,
                     std::make_shared<const SerializerOptions>(std::move(options))};
  call.replaces = true;
  return call;
}

Json call_json(const RegisterCall& call) {
  if (!call.id && !call.replaces) return Json::string(call.class_name);
  Json json = Json::object();
  json.set("class", Json::string(call.class_name));
  if (call.id) json.set("id", Json::integer(*call.id));
  if (call.replaces) json.set("serializer", serializer_json(call.serializer));
  return json;
}

Json registrations_json(const Plan& plan) {
  const Recipe& recipe = plan.recipe();
  Json list = Json::array();
  auto rule = recipe.default_rules.begin();
  for (std::size_t call = 0; call <= recipe.calls.size(); ++call) {
    for (; rule != recipe.default_rules.end() && rule->earlier_calls == call; ++rule) {
      list.items.emplace_back(Json::object())
          .set("default", serializer_json(rule->serializer))
          .set_unless_empty("for", Json::string(rule->supertype));
    }
    if (call < recipe.calls.size())
      list.items.push_back(call_json(with_found_steps(plan, recipe.calls[call])));
  }
  return list;
}

}  // namespace
}  // namespace detail

using detail::Json;
using detail::JsonPlace;

SetupBuilder parse_setup(std::string_view json, std::string_view origin) {
  const Json tree = detail::parse_json(json, origin);
  const JsonPlace file(tree, origin);
  detail::check_version(file);
  JsonPlace::Keys keys = detail::setting_keys();
  keys.insert(keys.end(), {"version", "baseRegistrations", "serializers", "register", "classes"});
  file.allow_only(keys);

  SetupBuilder builder = detail::read_settings(file);
  detail::Recipe& recipe = detail::BuilderAccess::recipe(builder);
  detail::read_named_serializers(file, recipe);
  for (const JsonPlace& place : file.elements_in("register")) detail::read_registration(place, recipe);
  detail::read_classes(file, recipe);
  detail::read_base_registrations(file, recipe.framework);
  return builder;
}

SetupBuilder load_setup(const std::filesystem::path& file) {
  return parse_setup(detail::read_whole_file(file), file.string());
}

std::string format_setup(const Setup& setup) {
  const detail::Recipe& recipe = detail::Plan::of(setup).recipe();
  Json file = Json::object();
  file.set("version", Json::integer(detail::file_version));
  detail::add_settings(file, recipe);
  if (!recipe.framework.spark_release.empty() && !detail::has_table_of_release(recipe.framework))
    file.set("baseRegistrations", detail::base_registrations_json(recipe.framework));
  Json serializers = Json::object();
  for (const auto& [name, choice] : recipe.named_serializers)
    serializers.set(name, detail::serializer_json(choice));
  Json classes = Json::object();
  for (const auto& [name, info] : detail::classes_to_record(recipe))
    classes.set(name, detail::class_json(info));
  file.set_unless_empty("serializers", std::move(serializers))
      .set("register", detail::registrations_json(detail::Plan::of(setup)))
      .set_unless_empty("classes", std::move(classes));
  std::string text = detail::format_json(file);
  // A class file can hold what a setup file cannot, such as two fields of one name.
  try {
    parse_setup(text);
  } catch (const Error& error) {
    throw Error(ErrorKind::unsupported, "this setup cannot be saved: " + error.problem(),
                "Save it without a classpath, and give the jar when it is used.");
  }
  return text;
}

}  // namespace kryopp
