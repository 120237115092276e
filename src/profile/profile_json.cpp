#include "profile/profile_json.hpp"

#include <filesystem>
#include <fstream>

#include "advice/registration_text.hpp"
#include "json/own_format.hpp"
#include "profile/recommendation.hpp"
#include "wire/message.hpp"
#include "wire/text.hpp"

namespace kryopp::detail {
namespace {

constexpr OwnFormat profile_format{"kryopp-profile", 1};

template <class Range, class Convert>
Json json_list(const Range& range, Convert convert) {
  Json list = Json::array();
  for (const auto& each : range) list.items.push_back(convert(each));
  return list;
}

Json kinds_json(const KindBytes& bytes, bool with_zeros) {
  Json kinds = Json::object();
  for (std::size_t kind = 0; kind < bytes.size(); ++kind) {
    if (with_zeros || bytes[kind] > 0) kinds.set(kind_names[kind].key, json_count(bytes[kind]));
  }
  return kinds;
}

Json place_json(const RecordPlace& place) {
  Json json = Json::object().set("file", Json::string(place.file));
  if (place.partition) json.set("partition", json_count(*place.partition));
  return json.set("record", json_count(place.record));
}

Json occurrences_json(const Occurrences& occurrences) {
  Json json = Json::object().set("count", json_count(occurrences.count));
  if (occurrences.count > 0)
    json.set("first", place_json(occurrences.place).set("path", Json::string(occurrences.path)));
  return json;
}

Json named_json(const char* key, const NamedBytes& part) {
  return Json::object().set(key, Json::string(part.name)).set("bytes", json_count(part.bytes));
}

void add_attribution(Json& json, const Profile& profile) {
  json.set("kinds", kinds_json(profile.kinds, true));
  json.set("classes", json_list(classes_by_weight(profile), [&](const NamedBytes& part) {
             const ClassWeight& type = profile.classes.at(part.name);
             return named_json("class", part)
                 .set("objects", json_count(type.objects))
                 .set("kinds", kinds_json(type.own, false));
           }));
  std::vector<NamedBytes> paths;
  for (const auto& [name, path] : profile.paths) {
    if (path.total.sum() > 0) paths.push_back({name, path.own.sum()});
  }
  sort_by_weight(paths);
  json.set("paths", json_list(paths, [&](const NamedBytes& part) {
             const PathWeight& path = profile.paths.at(part.name);
             return named_json("path", part)
                 .set("total_bytes", json_count(path.total.sum()))
                 .set("kinds", kinds_json(path.own, false));
           }));
}

void add_records(Json& json, const Profile& profile) {
  json.set("record_sizes", Json::object()
                               .set("p50", json_count(profile.record_size_at(50)))
                               .set("p99", json_count(profile.record_size_at(99)))
                               .set("max", json_count(profile.record_size_at(100))));
  json.set("largest_records", json_list(profile.largest, [](const LargeRecord& record) {
             return place_json(record.place)
                 .set_unless_empty("key", Json::string(record.key))
                 .set("bytes", json_count(record.bytes))
                 .set("heaviest_paths", json_list(record.heaviest_paths, [](const NamedBytes& path) {
                        return named_json("path", path);
                      }));
           }));
}

void add_shuffles(Json& json, const Profile& profile) {
  json.set_unless_empty("shuffles", json_list(profile.shuffles, [](const auto& shuffle) {
                          return Json::object()
                              .set("name", Json::string(shuffle.first))
                              .set("partition_count", json_count(shuffle.second.partition_count))
                              .set("partitions",
                                   json_list(shuffle.second.partitions, [](const auto& partition) {
                                     return Json::object()
                                         .set("partition", json_count(partition.first))
                                         .set("records", json_count(partition.second.records))
                                         .set("bytes", json_count(partition.second.bytes))
                                         .set("stored_bytes", json_count(partition.second.stored_bytes));
                                   }));
                        }));
  if (profile.heaviest_keys.empty()) return;
  json.set("heaviest_keys", json_list(profile.heaviest_keys, [](const KeyBytes& key) {
             return named_json("key", {key.key, key.bytes})
                 .set("records", json_count(key.records))
                 .set_unless_empty("shuffle", Json::string(key.shuffle));
           }));
  json.set("keys_are_exact", Json::flag(profile.keys_are_exact));
}

Json kryo_json(const Profile& profile) {
  const KryoNeeds& needs = profile.needs;
  Json json = Json::object().set_unless_empty("problem", Json::string(needs.problem));
  json.set("unregistered", json_list(needs.unregistered, [](const auto& type) {
             return occurrences_json(type.second).set("class", Json::string(type.first));
           }));
  json.set_unless_empty("unsafe_classes", json_list(needs.hazards, [](const auto& type) {
                          return Json::object()
                              .set("class", Json::string(type.first))
                              .set("reason", Json::string(type.second.reason));
                        }));
  const RegistrationList& list = profile.registrations;
  const bool is_spark = profile.job.is_spark;
  json.set("classes_to_register", Json::strings(list.listed));
  // Of a job with a registrator, the list may be only a part of its setting.
  if (is_spark && (list.changes_setting() || !profile.needs_registrator()))
    json.set_unless_empty("setting", Json::string(registration_setting(list.listed).value_or("")));
  json.set("only_in_registrator", json_list(list.in_registrator, [](const RegistratorCall& call) {
             return Json::string(call.class_name);
           }));
  return json.set("registrator_name", Json::string(list.registrator_name))
      .set("scala_registrator", Json::string(registrator_source(list, Language::scala, is_spark)))
      .set("java_registrator", Json::string(registrator_source(list, Language::java, is_spark)))
      .set("repeated_constants", occurrences_json(needs.repeated))
      .set("shared_references", occurrences_json(needs.shared))
      .set("cyclic_references", occurrences_json(needs.cyclic))
      .set("largest_value_bytes", json_count(needs.largest_value))
      .set("smallest_buffer_max", Json::string(std::to_string(profile.buffer_mebibytes()) + 'm'));
}

Json what_if_json(const WhatIf& what_if) {
  Json rows = Json::object();
  for (const WhatIfRow& row : what_if.rows) {
    rows.set(row.id, row.problem.empty() ? Json::object()
                                               .set("bytes", json_count(row.bytes))
                                               .set("stored_bytes", json_count(row.stored_bytes))
                                         : Json::object().set("problem", Json::string(row.problem)));
  }
  return Json::object()
      .set("sampled", Json::flag(what_if.is_sampled))
      .set("sampled_bytes", json_count(what_if.sampled_bytes))
      .set("sizes", std::move(rows));
}

Json recommendation_json(const Recommendation& advice) {
  return Json::object()
      .set_unless_empty("row", Json::string(advice.row))
      .set("verdict", Json::string(advice.verdict))
      .set("settings", Json::strings(advice.settings))
      .set("notes", Json::strings(advice.notes));
}

void add_contents(Json& json, const Profile& profile) {
  json.set("file_kinds", json_list(profile.file_kinds, Json::string));
  json.set("serializers", json_list(profile.serializations, [](Serialization each) {
             return Json::string(each == Serialization::java ? "java" : "kryo");
           }));
  json.set("codecs", json_list(profile.codecs, Json::string));
  if (profile.holds_pickles) json.set("pickled", Json::flag(true));
  json.set("records", json_count(profile.records)).set("bytes", json_count(profile.bytes));
  if (profile.stored_bytes) json.set("stored_bytes", json_count(*profile.stored_bytes));
  add_attribution(json, profile);
  add_records(json, profile);
  add_shuffles(json, profile);
}

std::uint64_t saved_count(const JsonPlace& place) {
  constexpr std::int64_t most = std::int64_t{1} << 60;
  return static_cast<std::uint64_t>(place.integer(0, most));
}

KindBytes saved_kinds(const JsonPlace& owner) {
  const JsonPlace kinds = owner.require("kinds");
  KindBytes bytes;
  for (std::size_t kind = 0; kind < bytes.size(); ++kind) {
    if (const std::optional<JsonPlace> count = kinds.find(kind_names[kind].key))
      bytes[kind] = saved_count(*count);
  }
  return bytes;
}

}  // namespace

Json weights_json(const Profile& profile) {
  Json json = profile_format.begin();
  json.set("inputs", Json::strings(profile.inputs));
  add_contents(json, profile);
  return json;
}

std::string profile_json(const Profile& profile) {
  Json json = weights_json(profile);
  json.set_unless_empty("parts", json_list(profile.parts, [](const Profile& part) {
                          Json each = Json::object().set("name", Json::string(part.name));
                          add_contents(each, part);
                          return each;
                        }));
  json.set("kryo", kryo_json(profile));
  if (profile.what_if) json.set("what_if", what_if_json(*profile.what_if));
  if (profile.what_if && profile.records > 0)
    json.set("recommendation", recommendation_json(recommendation_for(profile)));
  return format_json(json);
}

bool is_saved_profile(const std::string& path) {
  if (lower_case(path).ends_with(".json")) return true;
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) return false;
  std::string start(64, '\0');
  std::ifstream(path).read(start.data(), static_cast<std::streamsize>(start.size()));
  return start.find(concat('"', profile_format.name, '"')) != std::string::npos;
}

Profile load_profile(const std::string& path) {
  Profile profile;
  profile.inputs = {path};
  profile_format.read(path, [&profile](const JsonPlace& file) {
    profile.records = saved_count(file.require("records"));
    profile.bytes = saved_count(file.require("bytes"));
    if (const std::optional<JsonPlace> stored = file.find("stored_bytes"))
      profile.stored_bytes = saved_count(*stored);
    profile.kinds = saved_kinds(file);
    for (const JsonPlace& type : file.require("classes").elements())
      profile.classes[type.require("class").text()].own.add(saved_kinds(type));
    for (const JsonPlace& each : file.require("paths").elements())
      profile.paths[each.require("path").text()].own.add(saved_kinds(each));
  });
  return profile;
}

}  // namespace kryopp::detail
