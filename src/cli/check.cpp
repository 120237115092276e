#include "analysis/check.hpp"

#include "cli/commands.hpp"
#include "cli/progress_line.hpp"
#include "cli/text_output.hpp"
#include "wire/message.hpp"

namespace kryopp::cli {
namespace {

detail::Budgets budgets_of(const CheckOptions& options) {
  detail::Budgets budgets = options.file.empty() ? detail::Budgets() : detail::load_budgets(options.file);
  for (const std::string& size : options.sizes) budgets.add_size(size);
  budgets.requires_registration |= options.requires_registration;
  if (!options.baseline.empty()) budgets.baseline = options.baseline;
  if (options.most_growth) budgets.most_growth = detail::parse_percentage(*options.most_growth);
  if (options.most_total_growth)
    budgets.most_total_growth = detail::parse_percentage(*options.most_total_growth);
  return budgets;
}

}  // namespace

bool check(const CheckOptions& options) {
  const InputOptions& input = options.input;
  const Setup setup = Setups(input.class_path, input.limits).source(input.setup);
  const std::vector<detail::Verdict> verdicts =
      check_budgets(budgets_of(options), input.files, setup, ProgressLine(options.threads).work());
  std::string lines;
  for (const detail::Verdict& verdict : verdicts)
    lines += detail::concat(verdict.is_kept ? "ok      " : "BROKEN  ", detail::printable(verdict.text), '\n');
  write_text("-", lines);
  return std::ranges::all_of(verdicts, &detail::Verdict::is_kept);
}

}  // namespace kryopp::cli
