#include "setupfile/setup_report.hpp"

#include <algorithm>
#include <array>

#include "model/class_names.hpp"
#include "plan/default_serializers.hpp"
#include "plan/linker.hpp"
#include "setupfile/serializer_json.hpp"
#include "setupfile/settings_json.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

// Nothing if it depends on a class that is missing.
std::optional<SerializerChoice> known_serializer(const Plan& plan, const Registration& type) {
  try {
    return chosen_serializer(plan, type);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::unknown_class) throw;
    return std::nullopt;
  }
}

std::string bare(const Json& value) {
  return value.type == Json::Type::string ? value.text : json_line(value);
}

// A table has no room for steps and options.
std::string summary_of(const Json& serializer) {
  if (serializer.type == Json::Type::null) return "its default, if on the classpath";
  if (serializer.type == Json::Type::string) return serializer.text;
  const Json& first = serializer.items.front();
  if (first.key == "steps") return "given steps";
  return first.text == "unknown" ? concat(serializer.items.back().text, " (unknown)")
                                 : concat(first.text, ", with options");
}

std::string padded(std::string text, std::size_t width) {
  text.resize(std::max(text.size(), width), ' ');
  return text;
}

std::string_view word_for(Impact impact) {
  constexpr std::array<std::string_view, 3> words{"breaks", "check", "harmless"};
  return words.at(static_cast<std::size_t>(impact));
}

}  // namespace

std::string serializer_text(const Plan& plan, const Registration& type) {
  SerializerChoice choice = known_serializer(plan, type).value_or(SerializerChoice{});
  if (choice.name.empty() && !choice.custom) choice = presumed_serializer(plan, type, "FieldSerializer");
  const auto& named = plan.recipe().named_serializers;
  const auto found = named.find(choice.name);
  return bare(serializer_json(found == named.end() ? choice : found->second));
}

std::string table_report(const Setup& setup, bool as_json) {
  constexpr std::size_t id_width = 5;
  constexpr std::size_t name_width = 70;
  const Plan& plan = Plan::of(setup);
  Json report = Json::object();
  add_settings(report, plan.recipe());
  std::string text;
  for (const Json& setting : report.items) text += concat(setting.key, ": ", printable(bare(setting)), '\n');
  text += concat('\n', padded("id", id_width), ' ', padded("class", name_width), " serializer\n");
  Json rows = Json::array();
  for (const auto& [id, type] : plan.by_id()) {
    const std::optional<SerializerChoice> choice = known_serializer(plan, *type);
    const Json serializer = choice ? serializer_json(*choice) : Json();
    rows.items.emplace_back(Json::object())
        .set("id", Json::integer(id))
        .set("class", Json::string(type->name))
        .set("serializer", serializer);
    text += concat(padded(concat(id), id_width), ' ', padded(printable(type->name), name_width), ' ',
                   printable(summary_of(serializer)), '\n');
  }
  return as_json ? format_json(report.set("ids", std::move(rows))) : text;
}

bool stays_readable(const std::vector<Change>& changes) {
  return std::ranges::count(changes, Impact::breaks, &Change::impact) == 0;
}

std::string changes_report(const std::vector<Change>& changes, bool as_json) {
  constexpr std::size_t word_width = 10;
  std::string text;
  Json list = Json::array();
  for (const Change& change : changes) {
    list.items.emplace_back(Json::object())
        .set("impact", Json::string(word_for(change.impact)))
        .set_unless_empty("class", Json::string(change.class_name))
        .set("message", Json::string(change.text));
    text += concat(padded(std::string(word_for(change.impact)), word_width),
                   printable(concat(change.class_name, change.class_name.empty() ? "" : ": ", change.text)),
                   '\n');
  }
  if (as_json)
    return format_json(
        Json::object().set("readable", Json::flag(stays_readable(changes))).set("changes", std::move(list)));
  if (!stays_readable(changes))
    return text + "Bytes that the old setup wrote will not all read under the new one.\n";
  const bool has_doubts = std::ranges::count(changes, Impact::check, &Change::impact) > 0;
  return concat(text, "Bytes that the old setup wrote will still read",
                has_doubts ? ", but see the lines marked check" : "", ".\n");
}

}  // namespace kryopp::detail
