#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <memory>

namespace kryopp::cli {

struct Command {
  const CLI::App* parser;
  /// Call it once the options are parsed. It returns false for a result that makes the exit status 1.
  std::function<bool()> run;
};

/// `declare(app, options)` adds the subcommand. `run(options, subcommand)` may return false to fail.
template <class Options>
Command make_command(CLI::App& app, CLI::App& (*declare)(CLI::App&, Options&), auto run) {
  const auto options = std::make_shared<Options>();
  const CLI::App* parser = &declare(app, *options);
  return {parser, [=] {
            if constexpr (std::is_void_v<decltype(run(*options, *parser))>) {
              run(*options, *parser);
              return true;
            } else {
              return run(*options, *parser);
            }
          }};
}

/// `job` is what followed `--`, and must outlive the command.
Command add_run_command(CLI::App& app, const std::vector<std::string>& job);
Command add_dump_command(CLI::App& app);
Command add_convert_command(CLI::App& app);
Command add_encode_command(CLI::App& app);
Command add_profile_command(CLI::App& app);
Command add_check_command(CLI::App& app);
Command add_setup_command(CLI::App& app);
Command add_gen_command(CLI::App& app);
Command add_doctor_command(CLI::App& app);

}  // namespace kryopp::cli
