#include "cli/option_groups.hpp"

#include <filesystem>
#include <fstream>

#include <kryopp/spark.hpp>

#include "model/class_names.hpp"
#include "spark/byte_size.hpp"
#include "wire/message.hpp"

namespace kryopp::cli {
namespace {

void add_size_limit(CLI::App& command, const char* flag, auto& limit, const char* help) {
  command.add_option(flag, limit, help)
      ->type_name("SIZE")
      ->transform(CLI::Validator(expand_size, ""))
      ->group("Limits");
}

void add_count_limit(CLI::App& command, const char* flag, std::size_t& limit, const char* help) {
  command.add_option(flag, limit, help)
      ->type_name("N")
      ->transform(CLI::Validator(check_count, ""))
      ->group("Limits");
}

}  // namespace

void add_setup_options(CLI::App& command, SetupOptions& options, const std::string& prefix,
                       const std::string& group) {
  const auto add = [&](const char* name, auto& value, const char* type, const std::string& help) {
    return command.add_option(prefix + name, value, help)
        ->type_name(type)
        ->group(group)
        ->allow_extra_args(false);
  };
  CLI::Option* release =
      add("spark", options.spark, "RELEASE",
          detail::concat("Spark's Kryo: ", spark_releases().front(), " to ", spark_releases().back(),
                         ", a patch release, or 3.5_2.13 for that Scala",
                         prefix == "--" ? "\n(default: detected)" : ""));
  add("properties-file", options.properties_files, "FILE", "Spark settings, as for spark-submit");
  add("conf", options.settings, "KEY=VALUE", "One Spark setting, which wins over the file");
  CLI::Option* version = add("kryo", options.kryo, "VERSION", "A plain Kryo: 4, 5")->excludes(release);
  CLI::Option* preset =
      add("preset", options.preset, "NAME", "A library's Kryo: redisson, pekko")->excludes(release, version);
  CLI::Option* file = add("setup", options.file, "FILE", "A setup file, to which the other options add")
                          ->excludes(release, version, preset);
  command
      .add_option_function<std::string>(
          prefix + "event-log", [&options](const std::string& path) { take_event_log(options, path); },
          "A job's event log, for its release and settings")
      ->type_name("LOG")
      ->group(group)
      ->excludes(version, preset, file);
  add("register", options.registrations, "CLASS[=ID][@SERIALIZER]",
      "A call of kryo.register; repeat it in order. SERIALIZER is\nfield, compatible, compatible-chunked, "
      "tagged, version or java");
  add("configured-by", options.configured_by, "CLASS.METHOD",
      "The method that makes or sets up a plain Kryo");
  add("system-property", options.system_properties, "KEY=VALUE",
      "One that this method or a registrator reads");
  CLI::Option* references = add("references", options.references, "true|false",
                                "A plain Kryo's reference tracking (default: true in 4, false in 5)");
  CLI::Option* unsafe =
      add("unsafe", options.unsafe, "true|false", "A plain Kryo's UnsafeOutput (default: false)");
  add("fast-output", options.fast_output, "true|false", "Kryo 4's FastOutput (default: false)");
  CLI::Option* generics = add("optimized-generics", options.optimized_generics, "true|false",
                              "setOptimizedGenerics (default: false in 4, true in 5)");
  add("jdk", options.jdk, "N", "The writer's JDK: 8, 11, 17, 21, 25 (default: 17)");
  // So that the options which a message suggests can be added at the end.
  for (CLI::Option* option : {release, version, references, unsafe, generics}) option->take_last();
}

void add_root_option(CLI::App& command, std::string& root, const std::string& name,
                     const std::string& group) {
  command.add_option(name, root, "Records are of this class, and go by writeObject")
      ->type_name("CLASS")
      ->group(group)
      ->each(detail::checked_class_name);
}

void add_classpath_option(CLI::App& command, std::string& class_path, const std::string& group) {
  command.add_option("--classpath", class_path, "Jars, class folders and dir/*; code runs only in a sandbox")
      ->type_name("A:B")
      ->group(group)
      ->join(':');
}

std::string expand_size(std::string& text) {
  const std::optional<std::uint64_t> bytes = detail::parse_byte_size(text, 1);
  if (!bytes || *bytes == 0) return "expected a size such as 512m or 2g";
  text = std::to_string(*bytes);
  return {};
}

// CLI11 would take a number that begins with 0 for octal.
std::string check_number(std::string& text) {
  if (text.empty() || text.find_first_not_of("0123456789") != std::string::npos)
    return "expected a whole number";
  text.erase(0, std::min(text.find_first_not_of('0'), text.size() - 1));
  return {};
}

std::string check_count(std::string& text) {
  return check_number(text).empty() && text != "0" ? "" : "expected a whole number above 0";
}

CLI::Option* add_framing_option(CLI::App& command, const std::string& name, Framing& framing) {
  const auto set = [&framing](const std::string& value) {
    framing = value == "hex" ? Framing::hex : value == "length" ? Framing::length : Framing::base64;
  };
  return command
      .add_option_function<std::string>(name, set,
                                        "Text with one value a line, or values after four-byte lengths")
      ->type_name("hex|base64|length")
      ->transform(CLI::IsMember({"hex", "base64", "length"}, CLI::ignore_case).description(""));
}

CLI::Option* add_input_options(CLI::App& command, InputOptions& options) {
  const std::string group = "Source";
  CLI::Option* inputs =
      command
          .add_option("INPUT", options.files.paths,
                      "Files, folders of part-* files or of blocks, or - for standard input")
          ->type_name("")
          ->required();
  options.context = program_context();
  add_classpath_option(command, options.context.class_path, group);
  add_setup_options(command, options.setup, "--", group);
  add_root_option(command, options.files.root_class, "--root", group);
  options.files.warn = warn;
  command.add_option("--partition", options.files.partition, "Only this reduce partition of shuffle files")
      ->type_name("N")
      ->transform(CLI::Validator(check_number, ""))
      ->group(group);
  add_framing_option(command, "--framing", options.files.framing)->group(group);
  command
      .add_flag_callback(
          "--skip-bad-lines", [&options] { options.files.on_bad_line = report_bad_line; },
          "Report each line that cannot be read, go on, and exit with 1")
      ->needs("--framing")
      ->group(group);
  command
      .add_option("--skip-bytes", options.files.skipped_bytes,
                  "The size of a header before the stream, or before each framed value")
      ->type_name("N")
      ->transform(CLI::Validator(check_number, ""))
      ->group(group);
  const auto set_kind = [&options](const std::string& name) {
    options.files.is_shuffle = name == "shuffle";
    options.files.is_hash = name == "hash";
  };
  command
      .add_option_function<std::string>("--kind", set_kind,
                                        "What a file is whose name does not say; hash for HGETALL")
      ->type_name("shuffle|stream|hash")
      ->transform(CLI::IsMember({"shuffle", "stream", "hash"}, CLI::ignore_case).description(""))
      ->group(group);
  command
      .add_flag("--as-given", options.files.is_as_given,
                "Read on although other settings fit the bytes better")
      ->group(group);
  Limits& limits = options.context.limits;
  add_size_limit(command, "--max-record-size", limits.record_bytes,
                 "Of a record's bytes, memory or JSON (default: 1g)");
  add_count_limit(command, "--max-depth", limits.depth, "Of objects within objects (default: 1000000)");
  add_count_limit(command, "--max-empty-elements", limits.empty_elements,
                  "Of those that take no bytes (default: 16777216)");
  add_count_limit(command, "--max-classes", limits.classes,
                  "Of those that the input names (default: 131072)");
  add_unpacked_limit(command, options.files.unpacked_bytes);
  add_size_limit(command, "--max-expansion", options.files.expansion_bytes,
                 "Of all output, beyond 8192 times the input (default: 256m)");
  return inputs;
}

void add_unpacked_limit(CLI::App& command, std::uint64_t& limit) {
  add_size_limit(command, "--max-unpacked-size", limit,
                 "Of compressed input, beyond 1024 times its size (default: 64m)");
}

// With the page's name forgotten, `--html rdd_*` would write over an input.
void add_page_option(CLI::App& command, std::string& page) {
  const auto check_page = [](const std::string& path) -> std::string {
    std::error_code ignored;
    char first = '<';
    if (std::filesystem::is_regular_file(path, ignored)) std::ifstream(path).get(first);
    return first == '<' ? "" : path + " is there already and is no page, so it is not written over";
  };
  command.add_option("--html", page, "Write a page too")
      ->type_name("FILE")
      ->check(CLI::Validator(check_page, ""));
}

void add_threads_option(CLI::App& command, std::size_t& threads) {
  command.add_option("--threads", threads, "For files and partitions (default: one for each core)")
      ->type_name("N")
      ->check(CLI::Range(1, 1024).description(""));
}

}  // namespace kryopp::cli
