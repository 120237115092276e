#include <algorithm>

#include "doctor/report.hpp"
#include "job/job_report.hpp"
#include "job/job_wording.hpp"
#include "wire/message.hpp"

namespace kryopp::detail::job {
namespace {

std::string text_paragraphs(const std::vector<std::string>& texts, std::size_t width) {
  std::string lines;
  for (const std::string& text : texts) lines += text.empty() ? "" : paragraph_text(text, width);
  return lines;
}

std::string advice_lines(const JobReport& report, std::size_t width) {
  std::string text;
  if (report.has_failed)
    text = concat(failure_text(report), "\n\n", doctor::findings_text(causes_of(report), width));
  text += paragraph_text(report.advice.verdict, width);
  // They are for copying, so they are never broken.
  if (!report.advice.settings.empty())
    text += concat('\n', joined(option_lines(report.advice), "\n"), "\n\n");
  text += text_paragraphs(report.advice.notes, width);
  if (report.outcomes.size() < 2) return text;
  return concat(text, '\n', table_text(outcome_table(report), width),
                text_paragraphs(outcome_notes(report), width));
}

std::string dataset_lines(const JobReport& report, const Dataset& dataset, const Screen& screen) {
  std::string text =
      text_paragraphs({concat("== ", title_of(dataset)),
                       concat(size_sentence(dataset), ' ', skew_text(dataset)), sample_text(report, dataset)},
                      screen.width);
  if (const Profile* profile = report.profile_of(dataset))
    text += weight_lines(*profile, screen, is_skewed(dataset));
  return text;
}

std::string group_lines(const JobReport& report, bool are_stages, const Screen& screen) {
  const std::vector<const Dataset*> datasets = datasets_of(report, are_stages);
  if (datasets.empty()) return {};
  std::string text = '\n' + table_text(dataset_table(report, are_stages, 2 * screen.rows), screen.width);
  std::size_t left = are_stages ? screen.example_rows : (screen.example_rows + 2) / 3;
  for (const Dataset* dataset : datasets) {
    if (left == 0 || !dataset->like.empty()) continue;
    text += '\n' + dataset_lines(report, *dataset, screen);
    --left;
  }
  return text;
}

}  // namespace

std::string job_text(const JobReport& report, const Screen& screen) {
  const std::size_t width = screen.width;
  std::string text = concat(text_paragraphs({job_title(report), job_summary(report)}, width), '\n',
                            advice_lines(report, width), group_lines(report, true, screen),
                            group_lines(report, false, screen));
  if (!other_findings_of(report).empty()) {
    text += '\n' + doctor::findings_text(other_findings_of(report), width);
    text.pop_back();
  }
  return text + text_paragraphs({others_text(report)}, width);
}

}  // namespace kryopp::detail::job
