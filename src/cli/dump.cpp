#include "cli/commands.hpp"
#include "cli/option_groups.hpp"
#include "files/file_sink.hpp"
#include "profile/hex_view.hpp"
#include "source/file_reader_access.hpp"

namespace kryopp::cli {
namespace {

constexpr const char* dump_examples = R"(Examples:
  A cached block, with the writer's settings found from its bytes:
    kryopp dump rdd_3_0 --classpath app.jar
  The start of one partition of a shuffle file, with the release and settings from the job's log:
    kryopp dump shuffle_0_0_0.data --partition 3 --limit 10 --event-log eventlog_v2_app-1 --classpath app.jar
  With the job's settings, and the calls of its registrator:
    kryopp dump rdd_3_0 --spark 3.5 --classpath 'app.jar:lib/*' --properties-file spark-defaults.conf \
        --register com.example.Click --register '[Lcom.example.Click;'
  Values that a plain Kryo wrote with writeObject, one a line in hex:
    kryopp dump - --kryo 4 --classpath classes --root com.example.Click --framing hex < values.txt | jq .page
  A value that Redisson stored:
    redis-cli --raw GET user:7 | kryopp dump - --preset redisson --classpath app.jar)";

struct DumpCommandOptions {
  InputOptions input;
  std::uint64_t limit = UINT64_MAX;  ///< Of records.
  bool as_hex = false;
  bool is_exact = false;
  std::size_t threads = 0;
};

void run_dump(const DumpCommandOptions& options, const CLI::App& /*command*/) {
  const RecordSource source = open_input(options.input);
  const InputOptions& input = source.options;
  const Setup& setup = source.setup;
  detail::FileSink output("-");
  if (options.as_hex) return write_hex_view(input.files, setup, options.limit, output);
  FileReader reader = detail::FileReaderAccess::open(input.files, setup);
  const auto warn_of = [](const Loss& loss) { warn("passing over " + to_string(loss) + '.'); };
  const std::uint64_t shown =
      dump(reader, output, {options.limit, thread_count(options.threads), warn_of, options.is_exact});
  // A misreading often gives a few records before it fails.
  const std::optional<Error>& later = source.findings.failure;
  if (shown == options.limit && later && later->kind() != ErrorKind::truncated) {
    throw Error(
        later->kind(), later->problem(),
        "So the records above may be wrong too. If they are right, give --as-given. " + later->advice(),
        later->where());
  }
}

CLI::App& declare_dump(CLI::App& app, DumpCommandOptions& options) {
  CLI::App& command = *app.add_subcommand("dump", "Print each record as a line of JSON");
  add_input_options(command, options.input);
  command.add_option("--limit", options.limit, "Stop after this many records")
      ->type_name("N")
      ->transform(CLI::Validator(check_count, ""));
  command.add_flag("--hex", options.as_hex, "Print the bytes instead, and what each is");
  command.add_flag("--exact", options.is_exact, "JSON that loses nothing, to edit and give to encode")
      ->excludes("--hex");
  add_threads_option(command, options.threads);
  return *command.footer(dump_examples);
}

}  // namespace

Command add_dump_command(CLI::App& app) { return make_command(app, declare_dump, run_dump); }

}  // namespace kryopp::cli
