#include "cli/completion.hpp"

#include <kryopp/spark.hpp>

namespace kryopp::cli {
namespace {

using Words = std::vector<std::string>;

Words values_of(const CLI::Option& option) {
  const std::string type = option.get_type_name();
  if (type == "RELEASE") {
    const auto releases = spark_releases();
    return {releases.begin(), releases.end()};
  }
  if (type == "VERSION") return {"4", "5"};
  if (option.get_name().ends_with("preset")) return {"redisson", "pekko"};
  // Choices are in lower case, as in hex|base64.
  Words choices = CLI::detail::split(type, '|');
  std::erase_if(choices, [](const std::string& word) { return word != CLI::detail::to_lower(word); });
  return choices;
}

Words candidates_for(const CLI::App& app, const Words& arguments) {
  Words words;
  const CLI::App* command = &app;
  for (const CLI::App* each : app.get_subcommands({})) {
    if (arguments.size() == 1) words.push_back(each->get_name());
    if (arguments.size() > 1 && each->check_name(arguments.front())) command = each;
  }
  const bool wants_option = arguments.back().starts_with('-');
  for (const CLI::Option* option : command->get_options()) {
    if (option->get_lnames().empty() || option->get_group().empty()) continue;
    const std::string name = "--" + option->get_lnames().front();
    if (arguments.size() > 1 && arguments[arguments.size() - 2] == name && option->get_expected_min() > 0)
      return values_of(*option);
    if (!wants_option) continue;
    for (const std::string& each : option->get_lnames()) words.push_back("--" + each);
  }
  return words;
}

}  // namespace

std::string completions(const CLI::App& app, const Words& arguments) {
  if (arguments.empty()) return {};
  std::string lines;
  for (const std::string& word : candidates_for(app, arguments)) {
    if (word.starts_with(arguments.back())) lines += word + '\n';
  }
  return lines;
}

}  // namespace kryopp::cli
