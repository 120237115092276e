#include "analysis/figures.hpp"
#include "analysis/profile_wording.hpp"
#include "analysis/registrations.hpp"
#include "analysis/reports.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

std::string totals_line(const Profile& profile) {
  const bool is_packed = !profile.codecs.empty() && profile.stored_bytes;
  std::string totals =
      concat(count_text(profile.records, "record", "records"), " in ", size_text(profile.bytes),
             is_packed ? concat(", stored in ", size_text(*profile.stored_bytes)) : "", '.');
  if (profile.records == 0) return totals;
  return concat(totals, " Record sizes: p50 ", size_text(profile.record_size_at(50)), ", p99 ",
                size_text(profile.record_size_at(99)), ", max ", size_text(profile.record_size_at(100)), '.');
}

std::string kinds_line(const Profile& profile) {
  std::vector<std::string> shares;
  for (std::size_t kind = 0; kind < kind_names.size(); ++kind) {
    if (profile.kinds[kind] > 0)
      shares.push_back(concat(kind_names[kind].plural, ' ', share_text(profile.kinds[kind], profile.bytes)));
  }
  return joined(shares, ", ");
}

std::string side_by_side(const Table& left, const Table& right, std::size_t width) {
  constexpr std::string_view gap = "    ";
  const std::size_t room = width - gap.size();
  const std::size_t right_wants = width_of(table_lines(right, room).front());
  std::vector<std::string> lines = table_lines(left, room - std::min(right_wants, room / 2));
  const std::size_t left_width = width_of(lines.front());
  const std::vector<std::string> others = table_lines(right, room - left_width);
  lines.resize(std::max(lines.size(), others.size()), std::string(left_width, ' '));
  std::string text;
  for (std::size_t i = 0; i < lines.size(); ++i)
    text += concat(lines[i], i < others.size() ? concat(gap, others[i]) : "", '\n');
  return text;
}

Table what_if_table(const Profile& profile) {
  Table table{"t##", {{profile.what_if->is_sampled ? "what if (sampled)" : "what if", "raw", "change"}}};
  const bool has_codec = shows_codec(*profile.what_if);
  if (has_codec) {
    table.columns = "t####";
    table.rows.front().insert(table.rows.front().end(), {"compressed", "change"});
  }
  const std::vector<WhatIfRow> rows = shown_rows(*profile.what_if);
  for (const WhatIfRow& row : rows) {
    std::vector<std::string>& cells = table.rows.emplace_back(1, row.label);
    const auto add = [&](std::uint64_t WhatIfRow::* size) {
      const bool compares = row.problem.empty() && rows.front().problem.empty() && &row != rows.data();
      cells.push_back(row.problem.empty() ? size_text(row.*size) : "fails");
      cells.push_back(compares ? change_text(rows.front().*size, row.*size) : "");
    };
    add(&WhatIfRow::bytes);
    if (has_codec) add(&WhatIfRow::stored_bytes);
  }
  return table;
}

std::string registration_lines(const Profile& profile, std::size_t width) {
  const std::string finding = registration_text(profile);
  if (profile.needs.unregistered.empty()) return paragraph_text(finding, width);
  const std::optional<std::string> setting = registration_setting(profile.registrations);
  if (!profile.is_spark || !setting)
    return paragraph_text(finding + " --registrator scala or java prints the whole list as source.", width);
  // It is for copying, so it is never broken.
  return concat(paragraph_text(finding + " The whole list (as source: --registrator scala or java):", width),
                *setting, '\n');
}

}  // namespace

std::string profile_text(const Profile& profile, const Screen& screen) {
  const std::size_t width = screen.width;
  std::string text = paragraph_text(concat(inputs_text(profile), ": ", format_text(profile)), width);
  text += paragraph_text(totals_line(profile), width);
  if (profile.records == 0) return text;
  text += concat(paragraph_text(kinds_line(profile), width), '\n');
  text +=
      concat(side_by_side(class_table(profile, screen.rows), path_table(profile, screen.rows), width), '\n');

  text += table_text(record_table(profile, screen.example_rows, 2), width);
  if (!profile.heaviest_keys.empty())
    text += concat('\n', table_text(key_table(profile, screen.example_rows), width));
  if (!profile.shuffles.empty() && !profile.only_partition)
    text += paragraph_text(partitions_text(profile), width);
  if (profile.what_if) {
    text += concat('\n', table_text(what_if_table(profile), width));
    for (const std::string& note : what_if_notes(profile)) text += paragraph_text(note, width);
  }
  return concat(text, '\n', paragraph_text(references_text(profile), width),
                paragraph_text(buffer_text(profile), width), registration_lines(profile, width));
}

}  // namespace kryopp::detail
