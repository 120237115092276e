#include "profile/recommendation.hpp"

#include <algorithm>

#include "advice/registration_text.hpp"
#include "files/input_splits.hpp"
#include "model/class_names.hpp"
#include "profile/profile_wording.hpp"
#include "report/figures.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

bool has_java_records(const Profile& profile) { return profile.serializations.contains(Serialization::java); }

bool has_kind(const Profile& profile, SplitKind kind) {
  return profile.file_kinds.contains(std::string(name_of(kind)));
}

// Empty if the rows can be judged.
std::string obstacle_of(const Profile& profile) {
  if (!profile.what_if->rows.front().problem.empty())
    return "The records cannot be written again under their own settings.";
  if (has_kind(profile, SplitKind::object_file))
    return "saveAsObjectFile always uses Java serialization, so the what-if shows a shuffle or cache of its "
           "records.";
  if (profile.holds_pickles) {
    return "These records are PySpark's pickled batches, each of many Python objects. The JVM sees only byte "
           "arrays, so no setting of Kryo's changes what they hold.";
  }
  if (!profile.needs.problem.empty())
    return "What Kryo would make of some records is not known: " + profile.needs.problem;
  if (has_java_records(profile) && !profile.registrations.harmed.empty())
    return "The job's own registrations would change its result under Kryo.";
  for (const auto& [name, hazard] : profile.needs.hazards) {
    if (hazard.cure != Hazard::Cure::sure || std::ranges::count(profile.registrations.left_out, name) > 0)
      return concat("Kryo is unsafe for ", name,
                    ", and kryopp cannot give a registration that is sure to mend that.");
  }
  return {};
}

// The cheapest to adopt come first. Reference tracking stays, as any record that was not read may have a
// cycle. So does Kryo, as Java serialization asks more of a class.
std::vector<const WhatIfRow*> candidates_of(const Profile& profile) {
  std::vector<const WhatIfRow*> rows;
  for (const std::string_view id : {registered_row, safe_row, registered_safe_row}) {
    if (id == safe_row && has_java_records(profile)) continue;
    if (id == registered_row || profile.job.is_unsafe)
      rows.push_back(&*std::ranges::find(profile.what_if->rows, id, &WhatIfRow::id));
  }
  return rows;
}

std::string varint_cost(const Profile& profile) {
  std::uint64_t bytes = 0;
  for (const Primitive& primitive : jvm_primitives) {
    const auto found = profile.classes.find(array_of(primitive.name, 1));
    if (found != profile.classes.end() && primitive.kind != Kind::int8) bytes += found->second.own.sum();
  }
  return concat("CPU: with unsafe=false the JVM takes 8 to 60 times as long over arrays of numbers. ",
                bytes == 0 ? "These records have none."
                           : concat("They are ", share_text(bytes, profile.bytes), " of these bytes."));
}

// Kryo's serialized shuffle writer takes over above this many partitions.
bool makes_a_kryo_for_each_reducer(const Profile& profile) {
  constexpr std::uint32_t fewest_that_matter = 32, bypass_threshold = 200;
  return std::ranges::any_of(profile.shuffles, [](const auto& shuffle) {
    const std::uint32_t count = shuffle.second.partition_count;
    return count >= fewest_that_matter && count <= bypass_threshold;
  });
}

void add_steps(Recommendation& advice, const Profile& profile) {
  const bool is_spark = profile.job.is_spark;
  const bool is_safe = advice.row != registered_row;
  if (is_spark && has_java_records(profile))
    advice.settings.emplace_back("spark.serializer=org.apache.spark.serializer.KryoSerializer");
  if (is_spark && advice.registers())
    std::ranges::move(registration_settings(profile, profile.needs_registrator()),
                      std::back_inserter(advice.settings));
  if (is_spark && is_safe) advice.settings.emplace_back("spark.kryo.unsafe=false");

  if (!is_spark && has_java_records(profile)) advice.notes.emplace_back("Write the records with Kryo.");
  if (advice.registers() && (is_spark ? profile.needs_registrator() : profile.registrations.adds_classes())) {
    advice.notes.push_back(
        concat(is_spark ? "First add the class " : "After your own calls on each Kryo, call ",
               profile.registrations.registrator_name, is_spark ? " to the job's jar" : ".registerClasses",
               ". --registrator scala or --registrator java prints its source."));
  }
  if (!is_spark && is_safe) advice.notes.emplace_back("Use Output and Input in place of their unsafe forms.");
  if (is_safe) advice.notes.push_back(varint_cost(profile));
  if (has_java_records(profile) && makes_a_kryo_for_each_reducer(profile)) {
    advice.notes.emplace_back(
        "CPU: up to 200 partitions, each map task sets up a Kryo for each partition, in about 0.35 ms each.");
  }
  if (has_java_records(profile)) {
    advice.notes.emplace_back(
        "Kryo is unsafe for some classes, so profile the job's other records too before you switch.");
  }
  advice.notes.push_back(concat("Kryo bytes that were stored under the old settings",
                                is_spark ? ", as in an Encoders.kryo column," : "",
                                " must be written again."));
}

}  // namespace

std::vector<std::string> registration_settings(const Profile& profile, bool with_registrator) {
  const RegistrationList& list = profile.registrations;
  const std::optional<std::string> setting = registration_setting(list.listed);
  std::vector<std::string> lines;
  if (list.changes_setting() && setting) lines.push_back(*setting);
  if (!with_registrator && setting) return lines;
  const std::optional<std::string>& own = profile.job.registrators;
  lines.push_back(
      own ? concat("spark.kryo.registrator=", printable(*own), own->empty() ? "" : ",", list.registrator_name)
          : concat("# Add ", list.registrator_name, " at the end of the job's spark.kryo.registrator."));
  return lines;
}

Recommendation recommendation_for(const Profile& profile) {
  if (const std::string obstacle = obstacle_of(profile); !obstacle.empty())
    return {.verdict = "No recommendation. " + obstacle};
  const std::uint64_t current = profile.what_if->rows.front().stored_bytes;
  const auto saving = [current](const WhatIfRow* row) {
    return row->problem.empty() ? 1 - ratio(row->stored_bytes, current) : -1;
  };
  const char* after = shows_codec(*profile.what_if) ? " after compression" : "";
  const auto saving_text = [&](const WhatIfRow* row) {
    return concat(share_text(current - row->stored_bytes, current), after);
  };
  const std::vector<const WhatIfRow*> rows = candidates_of(profile);
  const WhatIfRow* best = std::ranges::max(rows, {}, saving);

  if (saving(best) < worthwhile_saving) {
    const auto failed =
        std::ranges::find_if(rows, [](const WhatIfRow* row) { return !row->problem.empty(); });
    if (failed != rows.end())
      return {.verdict = concat("No recommendation. \"", (*failed)->label, "\" could not be computed.")};
    Recommendation kept{
        .verdict =
            concat("Recommendation: keep the settings. ",
                   saving(best) > 0 ? "Kryo's other settings would gain little: at best " + saving_text(best)
                                    : concat("None of Kryo's safe settings saves bytes", after),
                   '.')};
    const auto java = std::ranges::find(profile.what_if->rows, "java", &WhatIfRow::id);
    if (java != profile.what_if->rows.end() && saving(&*java) >= worthwhile_saving) {
      kept.notes.push_back(
          concat("Java serialization would save ", saving_text(&*java),
                 ", but it needs every class to be Serializable, and it is usually slower."));
    }
    return kept;
  }
  const WhatIfRow* chosen = *std::ranges::find_if(rows, [&](const WhatIfRow* row) {
    return saving(row) >= std::max(worthwhile_saving, saving(best) - worthwhile_step);
  });
  Recommendation advice{chosen->id, concat("Recommendation: save ", saving_text(chosen), ", from ",
                                           size_text(current), " to ", size_text(chosen->stored_bytes),
                                           profile.job.is_spark ? ", with these properties:" : ".")};
  add_steps(advice, profile);
  return advice;
}

}  // namespace kryopp::detail
