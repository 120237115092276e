#include "doctor/report.hpp"
#include "doctor/report_parts.hpp"
#include "wire/message.hpp"

namespace kryopp::detail::doctor {
namespace {

constexpr std::size_t rows_on_screen = 15;

// What is to be pasted is never wrapped.
std::string finding_text(const Finding& finding, std::size_t width) {
  const std::string occurrence = printable(occurrence_text(finding));
  std::string text = concat(name_of(finding.severity), " [", finding.rule, ']', occurrence.empty() ? "" : " ",
                            occurrence, "\n  ", paragraph_text(finding.message, width - 2), "  ",
                            paragraph_text("Fix: " + finding.fix, width - 2));
  for (const std::string& line : paste_lines(finding)) text += concat("    ", printable(line), '\n');
  return text + '\n';
}

std::string run_text(const Run& run, std::size_t width) {
  std::string text = paragraph_text(concat(run.file, ": ", summary_text(run)), width) + '\n';
  if (run.stages.empty()) return text;
  text += table_text(stage_table(run, rows_on_screen), width) + '\n';
  if (const std::string note = cache_note(run); !note.empty()) text += paragraph_text(note, width) + '\n';
  text += run.executors.empty() ? paragraph_text(no_memory_samples, width)
                                : table_text(executor_table(run, rows_on_screen), width);
  return text + '\n';
}

}  // namespace

std::string findings_text(std::span<const Finding> findings, std::size_t width) {
  std::string text;
  for (const Finding& finding : findings) text += finding_text(finding, width);
  return text;
}

std::string report_text(const Diagnosis& diagnosis, std::size_t width) {
  std::string text;
  for (const Run& run : diagnosis.runs) text += run_text(run, width);
  if (!diagnosis.comparison.empty())
    text += table_text(comparison_table(diagnosis.comparison, rows_on_screen), width) + '\n';
  return concat(text, findings_text(diagnosis.findings, width), verdict_text(diagnosis), '\n');
}

}  // namespace kryopp::detail::doctor
