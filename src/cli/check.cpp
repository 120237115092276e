#include "profile/check.hpp"

#include "cli/commands.hpp"
#include "cli/option_groups.hpp"
#include "cli/progress_line.hpp"
#include "wire/message.hpp"

namespace kryopp::cli {
namespace {

constexpr const char* check_examples = R"(The exit status is 1 if a budget is broken.

Examples:
  kryopp check rdd_3_0 --spark 4.1 --classpath app.jar --budget UserSession=500k --budget UserSession.events=100k
  kryopp check rdd_3_0 --spark 4.1 --classpath app.jar --registered --baseline old.json --max-growth 10)";

struct CheckOptions {
  InputOptions input;
  std::string file;
  std::vector<std::string> sizes;
  bool requires_registration = false;
  std::string baseline;
  std::optional<std::string> most_growth;
  std::optional<std::string> most_total_growth;
  std::size_t threads = 0;
};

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

bool check(const CheckOptions& options, const CLI::App& /*command*/) {
  const detail::Budgets budgets = budgets_of(options);
  budgets.require_complete();
  const RecordSource source = open_input(options.input);
  const std::vector<detail::Verdict> verdicts =
      check_budgets(budgets, source.options.files, source.setup, ProgressLine(options.threads).work());
  std::string lines;
  for (const detail::Verdict& verdict : verdicts)
    lines += detail::concat(verdict.is_kept ? "ok      " : "BROKEN  ", printable(verdict.text), '\n');
  write_text("-", lines);
  return std::ranges::all_of(verdicts, &detail::Verdict::is_kept);
}

CLI::App& declare_check(CLI::App& app, CheckOptions& options) {
  CLI::App& command =
      *app.add_subcommand("check", "Hold records to budgets of size, registration and growth");
  add_input_options(command, options.input);
  command.add_option("--budget", options.sizes, "The most for each CLASS, CLASS.FIELD or record; repeat it")
      ->type_name("NAME=SIZE")
      ->allow_extra_args(false);
  command.add_flag("--registered", options.requires_registration, "Allow no unregistered class");
  command.add_option("--baseline", options.baseline, "The output of profile --json")->type_name("FILE");
  command.add_option("--max-growth", options.most_growth, "Of the bytes a record, over the baseline")
      ->type_name("PERCENT");
  command.add_option("--max-total-growth", options.most_total_growth, "Of all bytes, over the baseline")
      ->type_name("PERCENT");
  command.add_option("--budgets", options.file, "A file of budgets, to which the options add")
      ->type_name("FILE");
  add_threads_option(command, options.threads);
  return *command.footer(check_examples);
}

}  // namespace

Command add_check_command(CLI::App& app) { return make_command(app, declare_check, check); }

}  // namespace kryopp::cli
