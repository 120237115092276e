#include "cli/commands.hpp"
#include "cli/interruption.hpp"
#include "cli/option_groups.hpp"
#include "cli/output_guard.hpp"
#include "files/file_sink.hpp"

namespace kryopp::cli {
namespace {

constexpr const char* encode_examples =
    R"(Give it the options that dump was given. Those that only say how to read a file have no effect.
Examples:
  Change a field of each record, and keep all else:
    kryopp dump rdd_3_0 --exact --spark 4.1 --classpath app.jar > records.json
    jq -c '.page = "/home"' records.json | kryopp encode - -o changed.bin --spark 4.1 --classpath app.jar
  Make a value for Redisson from the plain view, as a line of hex:
    echo '{"@class": "com.example.User", "name": "Ann"}' |
        kryopp encode - -o - --to-framing hex --preset redisson --classpath app.jar)";

struct EncodeCommandOptions {
  InputOptions input;
  std::string output;
  EncodeOptions choices;
  bool allows_loss = false;
};

void run_encode(const EncodeCommandOptions& options, const CLI::App& command) {
  const detail::Readers readers = protect_inputs(command, options.output);
  const InputOptions& input = options.input;
  const Setup target = Setups(input.context).target(input.setup, {});
  detail::warn_of_slips(warn, target, {});
  if (input.files.skipped_bytes > 0)
    warn("the JSON does not hold what --skip-bytes has skipped, so the output has no header.");
  detail::FileSink output(options.output, remove_if_interrupted, readers);
  EncodeOptions choices = options.choices;
  choices.root_class = input.files.root_class;
  choices.keeps_java = is_silent(input.setup);
  choices.holds_output = output.is_direct();
  choices.warn = warn;
  if (options.allows_loss)
    choices.on_loss = [](const Loss& loss) { warn("losing " + to_string(loss) + '.'); };
  if (choices.framing != Framing::hex && choices.framing != Framing::base64) refuse_terminal(output);
  commit_records(output, options.output, encode(input.files.paths, target, output, choices));
}

CLI::App& declare_encode(CLI::App& app, EncodeCommandOptions& options) {
  CLI::App& command = *app.add_subcommand("encode", "Write records of JSON, plain or exact, as bytes");
  add_input_options(command, options.input)->description("Files of JSON, or - for standard input");
  add_framing_option(command, "--to-framing", options.choices.framing);
  command.get_option("--spark")->description("Spark's Kryo, of a release such as 4.1 or 3.5_2.13");
  for (const char* reading : {"--framing", "--partition", "--skip-bad-lines", "--skip-bytes", "--kind",
                              "--as-given", "--max-unpacked-size", "--max-expansion"})
    command.get_option(reading)->group("");
  command.add_option("-o,--output", options.output, "The file to write, or - for standard output")
      ->type_name("OUT")
      ->required();
  command.add_flag("--java", options.choices.is_java, "Write Java serialization, as one ObjectOutputStream");
  command.add_flag("--allow-loss", options.allows_loss,
                   "Leave out what the setup has no place for, with a warning");
  return *command.footer(encode_examples);
}

}  // namespace

Command add_encode_command(CLI::App& app) { return make_command(app, declare_encode, run_encode); }

}  // namespace kryopp::cli
