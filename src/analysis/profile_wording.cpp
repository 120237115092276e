#include "analysis/profile_wording.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "analysis/figures.hpp"
#include "analysis/path_names.hpp"
#include "files/units.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

constexpr double worthwhile_saving = 0.1;

Table weight_table(const char* heading, const std::vector<NamedBytes>& parts, std::uint64_t total,
                   std::size_t rows) {
  Table table{"n##", {{heading, "own bytes", "share"}}};
  const std::size_t shown = parts.size() - 1 <= rows ? parts.size() : std::min(rows, parts.size());
  std::uint64_t rest = total;
  for (const NamedBytes& part : std::span(parts).first(shown)) {
    table.rows.push_back({part.name, size_text(part.bytes), share_text(part.bytes, total)});
    rest -= part.bytes;
  }
  if (shown < parts.size())
    table.rows.push_back(
        {concat('(', count_text(parts.size() - shown), " more)"), size_text(rest), share_text(rest, total)});
  return table;
}

std::string first_at(const Occurrences& occurrences) {
  return concat("first at ", occurrences.path, " in ", place_text(occurrences.place, false));
}

std::string verdict_of(const Profile& profile) {
  const std::vector<WhatIfRow>& rows = profile.what_if->rows;
  const WhatIfRow& current = rows.front();
  if (profile.file_kinds.contains(std::string(name_of(UnitKind::object_file))))
    return "saveAsObjectFile always uses Java serialization: the rows show a shuffle or cache of its "
           "records.";
  if (!profile.needs.problem.empty())
    return "What Kryo would save is not known, as it cannot write some records.";
  // Without references, shared objects come back as copies, which is more than a change of size.
  const auto stored_if_harmless = [&](const WhatIfRow& row) {
    const bool unshares = row.id == "kryo_no_references" && profile.needs.shared.count > 0;
    return row.problem.empty() && !unshares ? row.stored_bytes : UINT64_MAX;
  };
  const WhatIfRow& best = *std::ranges::min_element(rows, {}, stored_if_harmless);
  const std::string after = shows_codec(*profile.what_if) ? " after compression" : "";
  if (best.stored_bytes >= current.stored_bytes)
    return concat("No change here is worth making: none saves bytes", after, '.');
  const std::uint64_t saved = current.stored_bytes - best.stored_bytes;
  const std::string saving =
      concat('"', best.label, "\" saves ", share_text(saved, current.stored_bytes), after);
  if (ratio(saved, current.stored_bytes) >= worthwhile_saving) return concat(saving, ", the most of these.");
  return concat("A change would gain little: at best, ", saving, '.');
}

}  // namespace

std::string inputs_text(const Profile& profile) {
  const std::string& first = profile.inputs.front();
  return concat(first == "-" ? "standard input" : first,
                profile.inputs.size() > 1 ? concat(" and ", profile.inputs.size() - 1, " more") : "",
                profile.only_partition ? concat(", partition ", *profile.only_partition) : "");
}

std::string format_text(const Profile& profile) {
  std::vector<std::string> words(profile.file_kinds.begin(), profile.file_kinds.end());
  for (const Serialization each : profile.serializations)
    words.emplace_back(each == Serialization::java ? "Java serialization" : "Kryo");
  words.insert(words.end(), profile.codecs.begin(), profile.codecs.end());
  if (profile.codecs.empty()) words.emplace_back("uncompressed");
  return joined(words, ", ");
}

Table class_table(const Profile& profile, std::size_t rows) {
  std::vector<NamedBytes> classes = classes_by_weight(profile);
  for (NamedBytes& type : classes) type.name = source_name(type.name);
  return weight_table("class", classes, profile.bytes, rows);
}

Table path_table(const Profile& profile, std::size_t rows) {
  return weight_table("field path", paths_by_weight(profile), profile.bytes, rows);
}

Table record_table(const Profile& profile, std::size_t rows, std::size_t paths) {
  Table table{"n#n", {{"largest records", "bytes", "heaviest paths"}}};
  const bool names_files = profile.file_count > 1;
  for (const LargeRecord& record : std::span(profile.largest).first(std::min(rows, profile.largest.size()))) {
    std::vector<std::string> parts;
    for (const NamedBytes& path :
         std::span(record.heaviest_paths).first(std::min(paths, record.heaviest_paths.size())))
      parts.push_back(concat(path.name, ' ', std::lround(100 * ratio(path.bytes, record.bytes)), '%'));
    RecordPlace place = record.place;
    place.file = std::filesystem::path(place.file).filename();
    table.rows.push_back({place_text(place, names_files), size_text(record.bytes), joined(parts, ", ")});
  }
  return table;
}

Table key_table(const Profile& profile, std::size_t rows) {
  Table table{
      "n###",
      {{profile.keys_are_exact ? "heaviest keys" : "heaviest keys (at least)", "records", "bytes", "share"}}};
  for (const KeyBytes& key :
       std::span(profile.heaviest_keys).first(std::min(rows, profile.heaviest_keys.size())))
    table.rows.push_back(
        {key.key, count_text(key.records), size_text(key.bytes), share_text(key.bytes, profile.bytes)});
  return table;
}

std::string partitions_text(const Profile& profile) {
  const auto& [name, shuffle] = *profile.largest_shuffle();
  std::vector<std::pair<std::uint64_t, std::uint32_t>> sizes;
  sizes.reserve(shuffle.partitions.size());
  for (const auto& [number, partition] : shuffle.partitions) sizes.emplace_back(partition.bytes, number);
  std::ranges::sort(sizes);
  const std::size_t empty = shuffle.partition_count - sizes.size();
  return concat(count_text(shuffle.partition_count, "partition", "partitions"),
                profile.shuffles.size() > 1
                    ? concat(" in ", name, ", the largest of ", profile.shuffles.size(), " shuffles")
                    : "",
                empty > 0 ? concat(": ", count_text(empty), " empty, the others from ") : ": from ",
                size_text(sizes.front().first), " to ", size_text(sizes.back().first), " (partition ",
                sizes.back().second, "), median ", size_text(sizes[(sizes.size() - 1) / 2].first), '.');
}

std::string references_text(const Profile& profile) {
  const KryoNeeds& needs = profile.needs;
  if (needs.cyclic.count > 0) {
    return concat(
        "Keep reference tracking: ", count_text(needs.cyclic.count, "reference closes", "references close"),
        " a cycle, ", first_at(needs.cyclic), '.');
  }
  if (needs.shared.count > 0) {
    return concat("No cycles, but ", count_text(needs.shared.count, "reference is", "references are"),
                  " to a shared object, ", first_at(needs.shared),
                  ". Reference tracking can go only if copies will do.");
  }
  if (!needs.problem.empty()) return "Whether reference tracking can go is not known.";
  if (!profile.tracks_references) return "Reference tracking is off already.";
  return needs.repeated.count > 0
             ? "No cycles, and only strings and constants are shared: reference tracking can go."
             : "No shared or cyclic objects: reference tracking can go.";
}

std::string buffer_text(const Profile& profile) {
  if (!profile.needs.problem.empty()) return "How large a buffer Kryo would need is not known.";
  return concat("The largest value takes ", size_text(profile.needs.largest_value),
                " in Kryo: ", profile.is_spark ? "spark.kryoserializer.buffer.max=" : "a buffer of ",
                profile.smallest_buffer_mebibytes(), profile.is_spark ? "m" : " MiB", " would hold it.");
}

std::string registration_text(const Profile& profile) {
  const std::size_t missing = profile.needs.unregistered.size();
  if (!profile.needs.problem.empty())
    return "The registration list is incomplete, as Kryo cannot write some records: " + profile.needs.problem;
  if (missing == 0) return "Every class in these records is registered.";
  return concat(count_text(missing, "class is", "classes are"), " not registered.");
}

std::vector<WhatIfRow> shown_rows(const WhatIf& what_if) {
  std::vector<WhatIfRow> rows = what_if.rows;
  const auto is_current = [current = rows.front()](const WhatIfRow& row) {
    return row.bytes == current.bytes && row.stored_bytes == current.stored_bytes && row.problem.empty() &&
           row.id != "target";
  };
  // Where there is nothing to register, the registered row is the better name.
  auto same = std::ranges::find_if(
      rows, [&](const WhatIfRow& row) { return row.id == "kryo_registered" && is_current(row); });
  if (same == rows.end()) same = std::find_if(rows.begin() + 1, rows.end(), is_current);
  if (same == rows.end() || !rows.front().problem.empty()) return rows;
  rows.front().label = same->label + " (as it is)";
  rows.erase(same);
  return rows;
}

bool shows_codec(const WhatIf& what_if) {
  return std::ranges::any_of(what_if.rows,
                             [](const WhatIfRow& row) { return row.bytes != row.stored_bytes; });
}

std::vector<std::string> what_if_notes(const Profile& profile) {
  constexpr double close_enough = 0.02;
  const WhatIf& what_if = *profile.what_if;
  const WhatIfRow& current = what_if.rows.front();
  std::vector<std::string> notes;
  if (current.problem.empty()) notes.push_back(verdict_of(profile));
  std::set<std::string> told{"", profile.needs.problem};
  for (const WhatIfRow& row : what_if.rows) {
    if (told.insert(row.problem).second) notes.push_back(concat('"', row.label, "\" fails: ", row.problem));
  }
  const auto is_measured_java = [](const WhatIfRow& row) { return row.id == "java" && row.problem.empty(); };
  if (profile.serializations.contains(Serialization::kryo) &&
      std::ranges::any_of(what_if.rows, is_measured_java))
    notes.emplace_back(
        "Java serialization would be smaller than shown if records shared objects on the JVM.");
  if (what_if.is_sampled) {
    notes.push_back(concat("These sizes are scaled up from a sample of ", size_text(what_if.sampled_bytes),
                           ", ", share_text(what_if.sampled_bytes, profile.bytes),
                           " of the input. --sample all is exact."));
  } else if (current.problem.empty() &&
             std::abs(ratio(current.stored_bytes, *profile.stored_bytes) - 1) > close_enough) {
    notes.push_back(
        concat("The input takes ", size_text(*profile.stored_bytes), ", and the first row ",
               size_text(current.stored_bytes),
               ": each row writes a file or a partition as one stream, without spills or batches."));
  }
  return notes;
}

}  // namespace kryopp::detail
