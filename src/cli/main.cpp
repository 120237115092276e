#include <algorithm>
#include <array>
#include <csignal>
#include <iostream>
#include <new>

#include <kryopp/version.hpp>

#include "cli/commands.hpp"
#include "cli/completion.hpp"
#include "cli/surroundings.hpp"
#include "plan/refusals.hpp"
#include "report/figures.hpp"
#include "wire/message.hpp"

namespace kryopp::cli {
namespace {

constexpr const char* overview =
    R"(Give kryopp the application's jar. It finds the writer's settings from the bytes, or asks for them.

Examples:
  kryopp run -o report -- spark-submit --class com.example.Main app.jar
  kryopp profile shuffle_0_0_0.data --classpath app.jar
  kryopp dump rdd_3_0 --classpath app.jar
  kryopp convert rdd_3_0 -o smaller.bin --spark 4.1 --classpath app.jar --to-conf spark.kryo.unsafe=false

'kryopp COMMAND --help' lists a command's options.
Exit status: 0 done, 1 bad data, 2 wrong usage.)";

enum ExitStatus { done = 0, bad_data = 1, wrong_usage = 2 };

int report(std::string_view message, ExitStatus status) {
  std::cerr << "kryopp: " << printable(message) << '\n';
  return status;
}

int run(int count, char** arguments) {
  CLI::App app("Reads, converts and profiles the bytes of Kryo and Spark, without a JVM.", "kryopp");
  app.set_version_flag("--version", "kryopp " KRYOPP_VERSION);
  app.get_formatter()->column_width(36);
  app.require_subcommand(0, 1);

  // The parser would take some of a job's words apart, such as [a,b].
  char** const end = arguments + count;
  const bool runs_job = count > 1 && std::string_view(arguments[1]) == "run";
  char** const dashes = runs_job ? std::find(arguments, end, std::string_view("--")) : end;
  const std::vector<std::string> job(dashes == end ? end : dashes + 1, end);

  const std::array commands{add_run_command(app, job), add_dump_command(app),    add_convert_command(app),
                            add_encode_command(app),   add_profile_command(app), add_check_command(app),
                            add_setup_command(app),    add_gen_command(app),     add_doctor_command(app)};
  app.footer(overview);

  if (count > 1 && std::string_view(arguments[1]) == "--complete") {
    std::cout << completions(app, {arguments + 2, arguments + count});
    return done;
  }
  try {
    app.parse(static_cast<int>(dashes - arguments), arguments);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    return report(detail::concat(error.what(), ". Try --help."), wrong_usage);
  }
  for (const Command& command : commands) {
    if (!*command.parser) continue;
    const bool is_done = command.run();
    if (bad_line_count() == 0) return is_done ? done : bad_data;
    return report(detail::concat(detail::count_text(bad_line_count(), "bad line was", "bad lines were"),
                                 " passed over."),
                  bad_data);
  }
  std::cerr << app.help();
  return wrong_usage;
}

}  // namespace
}  // namespace kryopp::cli

int main(int count, char** arguments) {
  using namespace kryopp::cli;
  // A write past `ulimit -f` then fails as one to a full disk does.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const int status = run(count, arguments);
    return std::cout.flush() ? status : report("cannot write to standard output", bad_data);
  } catch (const kryopp::Error& error) {
    // What is wrong within a file is bad data, even if that is a setup file.
    const bool is_in_a_file = !error.where().file.empty() || error.where().record;
    const bool is_usage = error.kind() == kryopp::ErrorKind::bad_setup &&
                          (!is_in_a_file || error.problem() == kryopp::detail::no_kryo_settings);
    return report(error.what(), is_usage ? wrong_usage : bad_data);
  } catch (const std::bad_alloc&) {
    return report("out of memory. A lower --max-record-size stops at the record that needs it.", bad_data);
  } catch (const std::exception& error) {
    return report(error.what(), bad_data);
  }
}
