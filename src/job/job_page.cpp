#include <algorithm>

#include "doctor/report.hpp"
#include "job/job_report.hpp"
#include "job/job_wording.hpp"
#include "profile/charts.hpp"
#include "profile/profile_page_style.hpp"
#include "report/figures.hpp"
#include "report/html.hpp"
#include "wire/message.hpp"

namespace kryopp::detail::job {
namespace {

constexpr std::size_t datasets_on_page = 200;

constexpr std::string_view job_style = R"css(
.advice { border-left: 4px solid var(--accent); }
.advice pre { user-select: all; }
.dataset { margin-top: 16px; }
.dataset > summary { font-size: 17px; font-weight: 600; overflow-wrap: anywhere; }
.dataset > summary span { color: var(--faint); font-weight: 400; }
)css";

std::string job_paragraphs(const std::vector<std::string>& texts, std::string_view tag = "<p>") {
  std::string markup;
  for (const std::string& text : texts) markup += text.empty() ? "" : concat(tag, html_text(text), "</p>\n");
  return markup;
}

std::string advice_markup(const JobReport& report) {
  std::string markup;
  if (report.has_failed) {
    markup = concat("<h1 class=\"part bad\">", html_text(failure_text(report)), "</h1>\n",
                    doctor::findings_html(causes_of(report)));
  }
  const JobAdvice& advice = report.advice;
  markup += concat("<section class=advice>\n<h2>", html_text(advice.verdict), "</h2>\n",
                   advice.settings.empty() ? "" : html_lines(joined(option_lines(advice), "\n")),
                   job_paragraphs(advice.notes), "</section>\n");
  if (report.outcomes.size() < 2) return markup;
  return concat(markup, "<section>\n<h2>What was tried</h2>\n", table_html(outcome_table(report)),
                job_paragraphs(outcome_notes(report), "<p class=faint>"), "</section>\n");
}

std::string skew_chart(const Dataset& dataset, const Skew& skew) {
  const std::uint64_t each = skew.partitions_of_column;
  std::vector<NamedBytes> columns;
  columns.reserve(skew.columns.size());
  for (const std::uint64_t bytes : skew.columns) {
    columns.push_back(
        {concat(each == 1 ? "partition " : "from partition ", columns.size() * each, ": ", size_text(bytes)),
         bytes});
  }
  return histogram(columns, "0",
                   each == 1 ? "bytes by partition" : concat("bytes of the largest partition in each ", each),
                   count_text(dataset.reducers - 1));
}

std::string dataset_markup(const JobReport& report, const Dataset& dataset, bool is_open,
                           std::size_t& boxes) {
  std::string markup =
      concat("<details class=dataset", is_open ? " open" : "", "><summary>", html_text(title_of(dataset)),
             " <span>", size_text(dataset.bytes + dataset.heap_bytes), "</span></summary>\n<section>\n",
             job_paragraphs({concat(size_sentence(dataset), ' ', skew_text(dataset))}),
             dataset.skew && dataset.reducers > 1 ? skew_chart(dataset, *dataset.skew) : "",
             job_paragraphs({sample_text(report, dataset)}, "<p class=faint>"), "</section>\n");
  const Profile* profile = report.profile_of(dataset);
  if (profile != nullptr && dataset.like.empty()) markup += weight_sections(*profile, boxes);
  return markup + "</details>\n";
}

std::string group_markup(const JobReport& report, bool are_stages, std::size_t& boxes) {
  const std::vector<const Dataset*> datasets = datasets_of(report, are_stages);
  if (datasets.empty()) return {};
  std::string markup = concat(
      "<h1 class=part>", are_stages ? "Stages by shuffled bytes" : "Caches and broadcasts",
      "</h1>\n<section>\n", table_html(dataset_table(report, are_stages, datasets_on_page)), "</section>\n");
  for (const Dataset* dataset : std::span(datasets).first(std::min(datasets_on_page, datasets.size())))
    markup += dataset_markup(report, *dataset, are_stages && dataset == datasets.front(), boxes);
  return markup;
}

}  // namespace

std::string job_page(const JobReport& report) {
  const std::string title = job_title(report);
  std::string body = concat("<h1>", html_text(title), "</h1>\n",
                            job_paragraphs({job_summary(report), others_text(report)}, "<p class=faint>"),
                            advice_markup(report));
  std::size_t boxes = 0;
  for (const bool are_stages : {true, false}) body += group_markup(report, are_stages, boxes);
  if (!other_findings_of(report).empty())
    body += "<h1 class=part>Findings</h1>\n" + doctor::findings_html(other_findings_of(report));
  return render_page({title, body, concat(profile_style, doctor::finding_style, job_style), profile_script});
}

}  // namespace kryopp::detail::job
