#include <algorithm>
#include <array>

#include "doctor/report.hpp"
#include "doctor/report_parts.hpp"
#include "report/figures.hpp"
#include "report/html.hpp"
#include "wire/message.hpp"

namespace kryopp::detail::doctor {
namespace {

constexpr std::size_t rows_on_page = 200;
constexpr std::size_t most_charts = 24;
constexpr std::size_t heat_map_side = 48;

constexpr std::string_view page_style = R"css(
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(320px, 100%), 1fr)); gap: 16px 28px; }
figure { margin: 0; }
figcaption { font-size: 13px; overflow-wrap: anywhere; }
.bars { display: flex; align-items: end; gap: 2px; height: 84px; padding-top: 18px; border-bottom: 1px solid var(--faint); }
.bars div { flex: 1; position: relative; background: var(--accent); }
.bars span { position: absolute; bottom: 100%; width: 100%; text-align: center; font-size: 10px; color: var(--faint); }
.axis { display: flex; justify-content: space-between; font-size: 12px; color: var(--faint); }
.heat { width: auto; border-collapse: separate; border-spacing: 2px; }
.heat th, .heat td, .heat td:last-child { padding: 3px 6px; border: 0; text-align: center; font-size: 12px; white-space: nowrap; }
.heat td[style] { background: color-mix(in srgb, var(--bad) calc(var(--heat) * 0.7%), var(--well)); }
)css";

std::string paragraph(std::string_view text, std::string_view style = {}) {
  return text.empty()
             ? ""
             : concat(style.empty() ? "<p>" : concat("<p class=", style, '>'), html_text(text), "</p>\n");
}

std::uint64_t percent_of(std::uint64_t part, std::uint64_t whole) {
  return static_cast<std::uint64_t>(100 * ratio(part, whole));
}

std::string finding_html(const Finding& finding) {
  constexpr std::array<std::string_view, 3> styles{"bad", "warning", "faint"};
  std::string markup =
      concat("<section class=\"finding ", styles.at(static_cast<std::size_t>(finding.severity)), "\">\n<h2>",
             name_of(finding.severity), "<code>", finding.rule, "</code></h2>\n",
             paragraph(occurrence_text(finding), "faint"), paragraph(finding.message), "<p><b>Fix:</b> ",
             html_text(finding.fix), "</p>\n");
  std::string code;
  for (const std::string& line : paste_lines(finding)) {
    if (line.starts_with("--")) {
      markup += concat("<pre>", html_text(line), "</pre>\n");
    } else {
      code += html_text(line) + '\n';
    }
  }
  if (!code.empty()) markup += concat("<pre>", code, "</pre>\n");
  return markup + "</section>\n";
}

// Tasks by what they read, or by their time in a stage that reads nothing.
std::string distribution_html(const Stage& stage) {
  const bool reads = spread_of(stage, &Task::bytes).most > 0;
  const auto measure = reads ? &Task::bytes : &Task::time;
  const auto text = reads ? size_text : duration_text;
  const Spread spread = spread_of(stage, measure);
  std::array<std::uint64_t, 16> counts{};
  const std::uint64_t step = spread.most / counts.size() + 1;
  for (const Task& task : stage.tasks) ++counts.at(task.*measure / step);
  std::string bars;
  for (std::uint64_t from = 0; const std::uint64_t count : counts) {
    const std::uint64_t height =
        count == 0 ? 0 : std::max<std::uint64_t>(3, percent_of(count, std::ranges::max(counts)));
    bars +=
        concat("<div style=\"height:", height, "%\" title=\"", count_text(count, "task", "tasks"), " from ",
               text(from), "\">", count == 0 ? "" : concat("<span>", count, "</span>"), "</div>");
    from += step;
  }
  return concat("<figure><figcaption>", html_text(title_of(stage)), "</figcaption>\n<div class=bars>", bars,
                "</div>\n<div class=axis><span>0</span><span>", reads ? "bytes read" : "time", ", median ",
                text(spread.median), "</span><span>", text(spread.most), "</span></div></figure>\n");
}

std::string heat_map_html(const Run& run) {
  const auto executors = fullest_executors(run, heat_map_side);
  const std::vector<const Stage*> stages = costliest_stages(run, heat_map_side);
  const std::uint64_t hottest = executors.front()->second.peak_heap;
  std::string markup = "<table class=heat>\n<tr><th>stage</th>";
  for (const Stage* stage : stages)
    markup += concat("<th title=\"", html_text(stage->name), "\">", stage->id, "</th>");
  for (const auto* executor : executors) {
    markup += concat("</tr>\n<tr><th>executor ", html_text(executor->first), "</th>");
    for (const Stage* stage : stages) {
      const auto& peaks = executor->second.peak_heap_by_stage;
      const auto found = peaks.find(stage->id);
      markup += found == peaks.end() ? "<td class=faint>-</td>"
                                     : concat("<td style=\"--heat:", percent_of(found->second, hottest),
                                              "\">", size_text(found->second), "</td>");
    }
  }
  const bool is_cut = executors.size() < run.executors.size() || stages.size() < run.stages.size();
  return concat(
      markup, "</tr>\n</table>\n",
      paragraph(is_cut ? "These are the fullest executors and the costliest stages." : "", "faint"));
}

std::string run_html(const Run& run) {
  std::string markup =
      concat("<section>\n<h2>", html_text(run.file), "</h2>\n", paragraph(summary_text(run)));
  if (run.stages.empty()) return markup + "</section>\n";
  markup += concat(table_html(stage_table(run, rows_on_page)), paragraph(cache_note(run), "faint"),
                   "<h3>Task sizes", run.stages.size() > most_charts ? " of the costliest stages" : "",
                   "</h3>\n<div class=charts>\n");
  for (const Stage* stage : costliest_stages(run, most_charts)) markup += distribution_html(*stage);
  markup += "</div>\n<h3>Peak heap by executor and stage</h3>\n";
  markup += run.executors.empty() ? paragraph(no_memory_samples, "faint")
                                  : concat(heat_map_html(run), "<h3>Peak memory</h3>\n",
                                           table_html(executor_table(run, rows_on_page)));
  return markup + "</section>\n";
}

}  // namespace

std::string findings_html(std::span<const Finding> findings) {
  std::string markup;
  for (const Finding& finding : findings) markup += finding_html(finding);
  return markup;
}

std::string report_page(const Diagnosis& diagnosis) {
  std::string body = "<h1>kryopp doctor</h1>\n" + paragraph(verdict_text(diagnosis));
  body += findings_html(diagnosis.findings);
  if (!diagnosis.comparison.empty()) {
    body += concat("<section>\n<h2>Stage by stage</h2>\n",
                   table_html(comparison_table(diagnosis.comparison, rows_on_page)), "</section>\n");
  }
  for (const Run& run : diagnosis.runs) body += run_html(run);
  return render_page({.title = "kryopp doctor", .body = body, .style = concat(finding_style, page_style)});
}

}  // namespace kryopp::detail::doctor
