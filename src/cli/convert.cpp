#include "cli/commands.hpp"
#include "cli/interruption.hpp"
#include "cli/option_groups.hpp"
#include "cli/output_guard.hpp"
#include "files/file_sink.hpp"
#include "source/file_reader_access.hpp"
#include "wire/message.hpp"

namespace kryopp::cli {
namespace {

constexpr const char* convert_examples =
    R"(The target starts from the source's settings, or afresh with --to-spark, --to-kryo, --to-preset or --to-setup.

Examples:
  Register a class and switch to varints:
    kryopp convert rdd_3_0 -o smaller.bin --spark 4.1 --classpath app.jar \
        --to-conf spark.kryo.classesToRegister=com.example.Click --to-conf spark.kryo.unsafe=false
  From Spark's bytes to those of a plain Kryo without references:
    kryopp convert rdd_3_0 -o plain.bin --spark 4.1 --classpath app.jar --to-kryo 4 --to-references false)";

struct ConvertCommandOptions {
  InputOptions input;
  std::string output;
  SetupOptions target;
  bool allows_loss = false;
  std::size_t threads = 0;
};

void run_convert(const ConvertCommandOptions& options, const CLI::App& command) {
  const detail::Readers readers = protect_inputs(command, options.output, InPlace::streams);
  const RecordSource source = open_input(options.input);
  const InputOptions& input = source.options;
  const Setup target = source.setups.target(input.setup, options.target);
  detail::warn_of_missing_classes(warn, source.setup, target);
  detail::FileSink output(options.output, remove_if_interrupted, readers);
  refuse_terminal(output);
  const bool keeps_root = options.target.root.empty() && !names_a_system(options.target);
  // SPARK_HOME alone does not make a plain Java stream one of Spark's.
  ConvertOptions choices{keeps_root ? input.files.root_class : options.target.root,
                         is_silent(input.setup) && is_silent(options.target)};
  choices.threads = thread_count(options.threads);
  if (options.allows_loss)
    choices.on_loss = [](const Loss& loss) { warn("losing " + to_string(loss) + '.'); };
  FileReader reader = detail::FileReaderAccess::open(input.files, source.setup);
  commit_records(output, options.output, convert(reader, target, output, choices));
}

CLI::App& declare_convert(CLI::App& app, ConvertCommandOptions& options) {
  CLI::App& command =
      *app.add_subcommand("convert", "Write the records as the JVM would under other settings");
  add_input_options(command, options.input);
  command.add_option("-o,--output", options.output, "The file to write, or - for standard output")
      ->type_name("OUT")
      ->required();
  command.add_flag("--allow-loss", options.allows_loss,
                   "Leave out what the target has no place for, with a warning");
  add_threads_option(command, options.threads);
  add_setup_options(command, options.target, "--to-", "Target");
  add_root_option(command, options.target.root, "--to-root", "Target");
  return *command.footer(convert_examples);
}

}  // namespace

Command add_convert_command(CLI::App& app) { return make_command(app, declare_convert, run_convert); }

}  // namespace kryopp::cli
