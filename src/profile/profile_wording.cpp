#include "profile/profile_wording.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "profile/path_names.hpp"
#include "report/figures.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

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
  for (NamedBytes& type : classes)
    type.name = profile.holds_pickles && type.name == "[B" ? "pickled batches" : source_name(type.name);
  return weight_table("class", classes, profile.bytes, rows);
}

Table part_table(const Profile& profile, std::size_t rows) {
  std::vector<NamedBytes> parts;
  parts.reserve(profile.parts.size());
  for (const Profile& part : profile.parts) parts.push_back({part.name, part.bytes});
  Table table = weight_table("part", parts, profile.bytes, rows);
  table.rows.front()[1] = "bytes";
  return table;
}

Table path_table(const Profile& profile, std::size_t rows) {
  return weight_table("field path", paths_by_weight(profile), profile.bytes, rows);
}

Table record_table(const Profile& profile, std::size_t rows, std::size_t paths) {
  Table table{"n#l", {{"largest records", "bytes", "heaviest paths"}}};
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

Table key_table(const Profile& profile, std::size_t rows, bool is_sample) {
  Table table{
      "n###",
      {{profile.keys_are_exact ? "heaviest keys" : "heaviest keys (at least)", "records", "bytes", "share"}}};
  for (const KeyBytes& key :
       std::span(profile.heaviest_keys).first(std::min(rows, profile.heaviest_keys.size())))
    table.rows.push_back(
        {key.key, count_text(key.records), size_text(key.bytes), share_text(key.bytes, profile.bytes)});
  if (!is_sample) return table;
  table.columns.remove_suffix(1);
  table.rows.front().front() = "heaviest keys of the sample";
  for (std::vector<std::string>& cells : table.rows) cells.pop_back();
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
                empty > 0 ? concat(": ", count_text(empty), " empty, the others from ") : ": from ",
                size_text(sizes.front().first), " to ", size_text(sizes.back().first), " (partition ",
                sizes.back().second, "), median ", size_text(sizes[(sizes.size() - 1) / 2].first), '.');
}

std::vector<WhatIfRow> shown_rows(const WhatIf& what_if, std::string_view recommended) {
  std::vector<WhatIfRow> rows{what_if.rows.front()};
  std::string own_label;
  for (WhatIfRow row : std::span(what_if.rows).subspan(1)) {
    const auto same = std::ranges::find_if(rows, [&](const WhatIfRow& shown) {
      return shown.problem.empty() && shown.bytes == row.bytes && shown.stored_bytes == row.stored_bytes;
    });
    if (row.id == recommended) row.label += " (recommended)";
    if (same == rows.end() || !row.problem.empty() || row.id == "target" || row.id == recommended) {
      rows.push_back(std::move(row));
    } else if (same == rows.begin() && (own_label.empty() || row.id == registered_row)) {
      // Where there is nothing to register, the registered row is the better name.
      own_label = row.label;
    }
  }
  if (!own_label.empty()) rows.front().label = own_label + " (as it is)";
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
  std::set<std::string> told{"", profile.needs.problem};
  for (const WhatIfRow& row : what_if.rows) {
    if (told.insert(row.problem).second) notes.push_back(concat('"', row.label, "\" fails: ", row.problem));
  }
  const auto is_measured_java = [](const WhatIfRow& row) { return row.id == "java" && row.problem.empty(); };
  if (profile.serializations.contains(Serialization::kryo) &&
      std::ranges::any_of(what_if.rows, is_measured_java))
    notes.emplace_back(
        "Java serialization would be smaller than shown if records shared objects on the JVM.");
  const bool assumes_codec = profile.codecs.empty() && current.stored_bytes != current.bytes;
  if (assumes_codec) {
    notes.emplace_back(
        "The input is not compressed, but the rows are, as Spark compresses a shuffle. If this job does not, "
        "give --conf spark.shuffle.compress=false.");
  }
  if (what_if.is_sampled) {
    notes.push_back(concat("These sizes are scaled up from a sample of ", size_text(what_if.sampled_bytes),
                           ", ", share_text(what_if.sampled_bytes, profile.bytes),
                           " of the input. --sample all is exact."));
  } else if (current.problem.empty() && !assumes_codec &&
             std::abs(ratio(current.stored_bytes, *profile.stored_bytes) - 1) > close_enough) {
    notes.push_back(
        concat("The input takes ", size_text(*profile.stored_bytes), ", and the first row ",
               size_text(current.stored_bytes),
               ": each row writes a file or a partition as one stream, without spills or batches."));
  }
  return notes;
}

}  // namespace kryopp::detail
