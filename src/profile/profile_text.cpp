#include "profile/kryo_wording.hpp"
#include "profile/profile_wording.hpp"
#include "profile/recommendation.hpp"
#include "profile/reports.hpp"
#include "report/figures.hpp"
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

Table what_if_table(const Profile& profile, const Recommendation& advice) {
  Table table{"t##", {{profile.what_if->is_sampled ? "what if (sampled)" : "what if", "raw", "change"}}};
  const bool has_codec = shows_codec(*profile.what_if);
  if (has_codec) {
    table.columns = "t####";
    table.rows.front().insert(table.rows.front().end(), {"compressed", "change"});
  }
  const std::vector<WhatIfRow> rows = shown_rows(*profile.what_if, advice.row);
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

std::string paragraphs(const std::vector<std::string>& texts, std::size_t width) {
  std::string lines;
  for (const std::string& text : texts) lines += paragraph_text(text, width);
  return lines;
}

// They are for copying, so they are never broken.
std::string setting_lines(const std::vector<std::string>& settings) {
  return settings.empty() ? "" : joined(settings, "\n") + '\n';
}

std::string recommendation_lines(const Recommendation& advice, std::size_t width) {
  if (advice.settings.empty()) return paragraph_text(advice.verdict, width) + paragraphs(advice.notes, width);
  return concat(paragraph_text(advice.verdict, width), '\n', setting_lines(advice.settings), '\n',
                paragraphs(advice.notes, width));
}

std::string attribution_lines(const Profile& profile, const Screen& screen) {
  const std::size_t width = screen.width;
  std::string text = concat(weight_lines(profile, screen, false), '\n',
                            table_text(record_table(profile, screen.example_rows, 2), width));
  if (!profile.heaviest_keys.empty())
    text += concat('\n', table_text(key_table(profile, screen.example_rows), width));
  if (!profile.shuffles.empty() && !profile.only_partition)
    text += paragraph_text(partitions_text(profile), width);
  return text;
}

std::string parts_lines(const Profile& profile, const Screen& screen) {
  std::string text = table_text(part_table(profile, screen.rows), screen.width);
  for (const Profile& part :
       std::span(profile.parts).first(std::min(screen.example_rows, profile.parts.size()))) {
    text += concat('\n', paragraph_text(concat("== ", part.name, ": ", format_text(part)), screen.width),
                   paragraph_text(totals_line(part), screen.width), attribution_lines(part, screen));
  }
  return text;
}

std::string registration_lines(const Profile& profile, bool is_shown_above, std::size_t width) {
  std::string finding = registration_text(profile);
  std::vector<std::string> settings;
  if (!is_shown_above && profile.needs.can_be_met() && profile.registrations.adds_classes()) {
    if (profile.job.is_spark) settings = registration_settings(profile, profile.needs_registrator());
    if (!profile.job.is_spark || profile.needs_registrator()) {
      finding += concat(
          " --registrator scala or java prints the whole list as source.",
          profile.job.is_spark
              ? concat(" Add that class, ", profile.registrations.registrator_name, ", to the job's jar.")
              : "");
    }
    if (!settings.empty()) finding += " With the arrays that spills and results need, the settings are:";
  }
  return concat(paragraph_text(finding, width), setting_lines(settings),
                paragraphs(registration_notes(profile), width));
}

}  // namespace

std::string weight_lines(const Profile& profile, const Screen& screen, bool shows_keys) {
  const std::size_t width = screen.width;
  std::string text =
      concat(paragraph_text(kinds_line(profile), width), '\n',
             side_by_side(class_table(profile, screen.rows), path_table(profile, screen.rows), width));
  if (shows_keys && !profile.heaviest_keys.empty())
    text += concat('\n', table_text(key_table(profile, screen.example_rows, true), width));
  return text;
}

std::string profile_text(const Profile& profile, const Screen& screen) {
  const std::size_t width = screen.width;
  std::string text = paragraph_text(concat(inputs_text(profile), ": ", format_text(profile)), width);
  text += paragraph_text(totals_line(profile), width);
  if (profile.records == 0) return text;
  const Recommendation advice = profile.what_if ? recommendation_for(profile) : Recommendation{};
  const std::string lead =
      (profile.what_if ? recommendation_lines(advice, width) : "") + paragraphs(hazard_texts(profile), width);
  if (!lead.empty()) text += '\n' + lead;
  text += '\n' + (profile.parts.empty() ? attribution_lines(profile, screen) : parts_lines(profile, screen));
  if (profile.what_if) {
    text += concat('\n', table_text(what_if_table(profile, advice), width),
                   paragraphs(what_if_notes(profile), width));
  }
  if (profile.holds_pickles) return text;
  return concat(text, '\n', paragraphs({references_text(profile), buffer_text(profile)}, width),
                registration_lines(profile, advice.registers(), width));
}

}  // namespace kryopp::detail
