#include "profile/charts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "profile/profile_wording.hpp"
#include "report/figures.hpp"
#include "report/html.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

class BytePicture {
 public:
  BytePicture(const Profile& profile, std::size_t& boxes) : profile_(profile), boxes_(boxes) {
    for (const auto& [name, path] : profile.paths) {
      if (path.total.sum() > 0) children_[path.parent].push_back({name, path.total.sum()});
    }
    for (auto& [parent, children] : children_) sort_by_weight(children);
  }

  std::string draw() {
    add_box("", "all bytes", profile_.kinds, profile_.bytes);
    return std::move(markup_);
  }

 private:
  static std::string stripes(const KindBytes& bytes) {
    std::string stops;
    std::uint64_t end = 0;
    for (std::size_t kind = 0; kind < bytes.size(); ++kind) {
      end += bytes[kind];
      if (bytes[kind] > 0) stops += concat(",var(--kind", kind, ") 0 ", share_text(end, bytes.sum()));
    }
    return concat("linear-gradient(180deg", stops, ')');
  }

  void add_box(const std::string& path, std::string_view label, const KindBytes& bytes, std::uint64_t outer) {
    const std::string weight = concat(size_text(bytes.sum()), ", ", share_text(bytes.sum(), profile_.bytes));
    std::string tip = concat(html_text(path.empty() ? label : path), ": ", weight);
    for (std::size_t kind = 0; kind < bytes.size(); ++kind) {
      if (bytes[kind] > 0) tip += concat("&#10;", kind_names[kind].plural, ' ', size_text(bytes[kind]));
    }
    markup_ += fmt::format(
        R"(<div class=box data-box=b{0} style="flex:{1:.7f} 0 0"><a href="#b{0}" title="{2}" style="background:{3}">)"
        "<span>{4}</span><small>{5}</small></a><div class=below>\n",
        boxes_++, ratio(bytes.sum(), outer), tip, stripes(bytes), html_text(label), weight);
    for (const NamedBytes& child : children_[path]) {
      const std::size_t start = path.size() + (!path.empty() && child.name[path.size()] == '.' ? 1 : 0);
      add_box(child.name, std::string_view(child.name).substr(start), profile_.paths.at(child.name).total,
              bytes.sum());
    }
    markup_ += "</div></div>";
  }

  const Profile& profile_;
  std::size_t& boxes_;
  std::map<std::string, std::vector<NamedBytes>> children_;
  std::string markup_;
};

}  // namespace

std::string histogram(const std::vector<NamedBytes>& columns, std::string_view first, std::string_view axis,
                      std::string_view last) {
  const std::uint64_t tallest = std::ranges::max_element(columns, {}, &NamedBytes::bytes)->bytes;
  std::string markup = "<div class=histogram>\n";
  for (const NamedBytes& column : columns) {
    markup += concat(
        "<div title=\"", column.name, "\">",
        column.bytes > 0 ? concat("<i style=\"height:", share_text(column.bytes, tallest), "\"></i>") : "",
        "</div>\n");
  }
  return concat(markup, "</div>\n<div class=axis><span>", first, "</span><span>", axis, "</span><span>", last,
                "</span></div>\n");
}

std::string byte_picture(const Profile& profile, std::size_t& boxes) {
  std::string legend = "<div class=legend>";
  for (std::size_t kind = 0; kind < kind_names.size(); ++kind) {
    if (profile.kinds[kind] == 0) continue;
    legend += concat("<span><i style=\"background:var(--kind", kind, ")\"></i>", kind_names[kind].plural, ' ',
                     share_text(profile.kinds[kind], profile.bytes), "</span>");
  }
  return concat(legend, "</div>\n", BytePicture(profile, boxes).draw(), '\n');
}

std::string what_if_bars(const WhatIf& what_if, std::string_view recommended) {
  const std::vector<WhatIfRow> rows = shown_rows(what_if, recommended);
  const bool has_codec = shows_codec(what_if);
  std::uint64_t longest = 0;
  for (const WhatIfRow& row : rows) {
    if (row.problem.empty()) longest = std::max({longest, row.bytes, row.stored_bytes});
  }
  const auto cells = [&](const WhatIfRow& row, std::uint64_t WhatIfRow::* size) -> std::string {
    if (!row.problem.empty()) return "<td colspan=3 class=bad>fails</td>";
    const std::uint64_t before = rows.front().*size;
    const bool compares = &row != rows.data() && rows.front().problem.empty();
    return concat("<td class=track><div class=bar style=\"width:", share_text(row.*size, longest),
                  "\"></div></td><td class=number>", size_text(row.*size), "</td><td class=\"number",
                  row.*size < before   ? " good"
                  : row.*size > before ? " bad"
                                       : "",
                  "\">", compares ? change_text(before, row.*size) : "", "</td>");
  };
  std::string markup = concat("<table class=bars>\n<tr><th></th><th colspan=3>raw</th>",
                              has_codec ? "<th colspan=3>compressed</th>" : "", "</tr>\n");
  for (const WhatIfRow& row : rows) {
    markup += concat("<tr><td>", html_text(row.label), "</td>", cells(row, &WhatIfRow::bytes),
                     has_codec ? cells(row, &WhatIfRow::stored_bytes) : "", "</tr>\n");
  }
  return markup + "</table>\n";
}

std::string size_histogram(const Profile& profile) {
  constexpr std::uint64_t most_columns = 48;
  const std::uint64_t smallest = profile.record_sizes.begin()->first;
  const std::uint64_t largest = profile.record_sizes.rbegin()->first;
  const double growth =
      std::pow(ratio(largest + 1, std::max<std::uint64_t>(smallest, 1)), 1.0 / most_columns);
  // Over a narrow range, rounding would make some columns twice as wide as their neighbours.
  const bool is_even = largest < 1024 || largest / 8 < smallest;
  const std::uint64_t even_width = (largest - smallest) / most_columns + 1;
  std::vector<NamedBytes> columns;
  auto next = profile.record_sizes.begin();
  for (std::uint64_t from = smallest; from <= largest;) {
    const std::uint64_t end =
        is_even ? from + even_width
                : std::max(from + 1,
                           static_cast<std::uint64_t>(std::llround(static_cast<double>(from) * growth)));
    std::uint64_t records = 0;
    for (; next != profile.record_sizes.end() && next->first < end; ++next) records += next->second;
    columns.push_back({concat(size_text(from), end > from + 1 ? " to " + size_text(end - 1) : "", ": ",
                              count_text(records, "record", "records")),
                       records});
    from = end;
  }
  return histogram(columns, size_text(smallest),
                   is_even ? "records by size" : "records by size, on a logarithmic axis",
                   size_text(largest));
}

std::string partition_histogram(const ShuffleBytes& shuffle) {
  constexpr std::uint32_t most_columns = 200;
  const std::uint32_t each = (shuffle.partition_count - 1) / most_columns + 1;
  std::vector<NamedBytes> columns((shuffle.partition_count - 1) / each + 1, {"empty", 0});
  for (const auto& [number, partition] : shuffle.partitions) {
    NamedBytes& column = columns[number / each];
    if (partition.bytes <= column.bytes) continue;
    column = {concat("partition ", number, ": ", count_text(partition.records, "record", "records"), " in ",
                     size_text(partition.bytes), ", stored in ", size_text(partition.stored_bytes)),
              partition.bytes};
  }
  return histogram(columns, "0",
                   each == 1 ? "bytes by partition" : concat("bytes of the largest partition in each ", each),
                   count_text(shuffle.partition_count - 1));
}

}  // namespace kryopp::detail
