#include <csignal>
#include <iostream>
#include <new>

#include "cli/command_line.hpp"
#include "cli/completion.hpp"
#include "cli/help_texts.hpp"
#include "plan/refusals.hpp"
#include "wire/message.hpp"
#include "wire/text.hpp"

namespace kryopp::cli {
namespace {

enum ExitStatus { done = 0, bad_data = 1, wrong_usage = 2 };

int report(std::string_view message, ExitStatus status) {
  std::cerr << "kryopp: " << detail::printable(message) << '\n';
  return status;
}

int run(int count, char** arguments) {
  CLI::App app("Reads, converts and profiles the bytes of Kryo and Spark, without a JVM.", "kryopp");
  app.set_version_flag("--version", "kryopp " KRYOPP_VERSION);
  app.get_formatter()->column_width(36);
  app.require_subcommand(0, 1);

  DumpOptions dump_options;
  const CLI::App& dump_command = add_dump_command(app, dump_options);
  ConvertOptions convert_options;
  const CLI::App& convert_command = add_convert_command(app, convert_options);
  ProfileOptions profile_options;
  const CLI::App& profile_command = add_profile_command(app, profile_options);
  CheckOptions check_options;
  const CLI::App& check_command = add_check_command(app, check_options);
  SetupCommandOptions setup_options;
  const CLI::App& setup_command = add_setup_command(app, setup_options);
  GenCommandOptions gen_options;
  const CLI::App& gen_command = add_gen_command(app, gen_options);
  DoctorOptions doctor_options;
  const CLI::App& doctor_command = add_doctor_command(app, doctor_options);
  app.footer(overview);

  if (count > 1 && std::string_view(arguments[1]) == "--complete") {
    std::cout << completions(app, {arguments + 2, arguments + count});
    return done;
  }
  try {
    app.parse(count, arguments);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    return report(detail::concat(error.what(), ". Try --help."), wrong_usage);
  }
  if (dump_command) {
    dump(dump_options);
  } else if (convert_command) {
    convert(convert_options);
  } else if (doctor_command) {
    return doctor(doctor_options) ? done : bad_data;
  } else if (profile_command) {
    profile(profile_options);
  } else if (check_command) {
    return check(check_options) ? done : bad_data;
  } else if (setup_command && !setup_options.compared.empty()) {
    return diff_setups(setup_options) ? done : bad_data;
  } else if (setup_command) {
    show_setup(setup_options);
  } else if (gen_command) {
    gen(gen_options);
  } else {
    std::cerr << app.help();
    return wrong_usage;
  }
  return done;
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
