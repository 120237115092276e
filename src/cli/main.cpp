// The command line. CLI11 is slow to compile, so only this file sees it.

#include <CLI/CLI.hpp>
#include <iostream>
#include <new>

#include <kryopp/spark.hpp>

#include "cli/commands.hpp"
#include "cli/warnings.hpp"
#include "model/class_names.hpp"
#include "plan/refusals.hpp"
#include "spark/byte_size.hpp"
#include "wire/message.hpp"
#include "wire/text.hpp"

namespace kryopp::cli {
namespace {

enum ExitStatus { done = 0, bad_data = 1, wrong_usage = 2 };

constexpr const char* overview =
    R"(Kryo bytes do not describe themselves, so tell kryopp how their writer was set up.

Examples:
  kryopp profile shuffle_0_0_0.data --spark 4.1 --classpath app.jar
  kryopp dump rdd_3_0 --spark 4.1 --classpath app.jar
  kryopp convert rdd_3_0 -o smaller.bin --spark 4.1 --classpath app.jar --to-conf spark.kryo.unsafe=false

'kryopp COMMAND --help' lists a command's options.
Exit status: 0 done, 1 bad data, 2 wrong usage.)";

constexpr const char* dump_examples = R"(Examples:
  A cached block of a job with Spark's defaults:
    kryopp dump rdd_3_0 --spark 4.1 --classpath app.jar
  The start of one partition of a shuffle file, with the release and settings from the job's log:
    kryopp dump shuffle_0_0_0.data --partition 3 --limit 10 --event-log eventlog_v2_app-1 --classpath app.jar
  With the job's settings, and the calls of its registrator:
    kryopp dump rdd_3_0 --spark 3.5 --classpath 'app.jar:lib/*' --properties-file spark-defaults.conf \
        --register com.example.Click --register '[Lcom.example.Click;'
  Values that a plain Kryo wrote with writeObject, one a line in hex:
    kryopp dump - --kryo 4 --classpath classes --root com.example.Click --framing hex < values.txt | jq .page
  A value that Redisson stored:
    redis-cli --raw GET user:7 | kryopp dump - --preset redisson --classpath app.jar)";

constexpr const char* convert_examples =
    R"(The target starts from the source's settings, or afresh with --to-spark, --to-kryo, --to-preset or --to-setup.

Examples:
  Register a class and switch to varints:
    kryopp convert rdd_3_0 -o smaller.bin --spark 4.1 --classpath app.jar \
        --to-conf spark.kryo.classesToRegister=com.example.Click --to-conf spark.kryo.unsafe=false
  From Spark's bytes to those of a plain Kryo without references:
    kryopp convert rdd_3_0 -o plain.bin --spark 4.1 --classpath app.jar --to-kryo 4 --to-references false)";

constexpr const char* gen_examples = R"(Examples:
  kryopp gen com.example.Click com.example.Session --spark 4.1 --classpath app.jar -o events.hpp
  kryopp gen 'com.example.Page<com.example.Item>' --kryo 5 --classpath app.jar --nulls none --namespace shop)";

constexpr const char* profile_examples = R"(Examples:
  Where do a shuffle's bytes go, and what would other settings save?
    kryopp profile shuffle_0_0_0.data --spark 4.1 --classpath app.jar
  All blocks of an executor, as a page, with one more what-if:
    kryopp profile blockmgr-1f0c --event-log app-1 --classpath app.jar --html profile.html \
        --to-conf spark.io.compression.codec=zstd
  Save a profile, and compare a later run with it:
    kryopp profile old/rdd_3_0 --spark 4.1 --classpath app-1.jar --json > old.json
    kryopp profile new/rdd_3_0 --spark 4.1 --classpath app-2.jar --baseline old.json)";

constexpr const char* check_examples = R"(The exit status is 1 if a budget is broken.

Examples:
  kryopp check rdd_3_0 --spark 4.1 --classpath app.jar --budget UserSession=500k --budget UserSession.events=100k
  kryopp check rdd_3_0 --spark 4.1 --classpath app.jar --registered --baseline old.json --max-growth 10)";

constexpr const char* setup_examples = R"(Examples:
  Which class is id 71?
    kryopp setup --spark 4.1 --properties-file spark-defaults.conf | grep '^71 '
  Save the setup with its classes, so that --setup v1.json needs no jar:
    kryopp setup --spark 4.1 --register com.example.Click --classpath app-1.jar -o v1.json
  Will its bytes still read with the next jar? Exit status 1 if not:
    kryopp setup --diff v1.json v1.json --classpath app-2.jar)";

constexpr const char* doctor_examples = R"(Examples:
  Why did the job fail?
    yarn logs -applicationId application_1_0042 | kryopp doctor -
  With the job's settings and jar, for a complete list of classes to register:
    kryopp doctor driver.log.gz spark-defaults.conf --classpath app.jar
  Did Kryo help? Two event logs of one job:
    kryopp doctor events/app-before events/app-after --html report.html

Exit status 1 means that a finding is an error.)";

void add_setup_options(CLI::App& command, SetupOptions& options, const std::string& prefix,
                       const std::string& group) {
  const auto add = [&](const char* name, auto& value, const char* type, const std::string& help) {
    return command.add_option(prefix + name, value, help)
        ->type_name(type)
        ->group(group)
        ->allow_extra_args(false);
  };
  CLI::Option* release = add("spark", options.spark, "RELEASE",
                             "Spark's Kryo: " + CLI::detail::join(spark_releases(), ", ") +
                                 ", or a patch release" + (prefix == "--" ? " (default: SPARK_HOME's)" : ""));
  add("properties-file", options.properties_files, "FILE", "Spark settings, as for spark-submit");
  add("conf", options.settings, "KEY=VALUE", "One Spark setting, which wins over the file");
  CLI::Option* version = add("kryo", options.kryo, "VERSION", "A plain Kryo: 4, 5")->excludes(release);
  CLI::Option* preset =
      add("preset", options.preset, "NAME", "A library's Kryo: redisson")->excludes(release, version);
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
      "tagged or version");
  add("references", options.references, "true|false",
      "A plain Kryo's reference tracking (default: true in 4, false in 5)");
  add("unsafe", options.unsafe, "true|false", "A plain Kryo's UnsafeOutput (default: false)");
}

void add_root_option(CLI::App& command, std::string& root, const std::string& name,
                     const std::string& group) {
  command.add_option(name, root, "Records are of this class, and go by writeObject")
      ->type_name("CLASS")
      ->group(group)
      ->each(detail::checked_class_name);
}

void add_classpath_option(CLI::App& command, std::string& class_path, const std::string& group) {
  command.add_option("--classpath", class_path, "Jars, class folders and dir/*; they are read, never run")
      ->type_name("A:B")
      ->group(group)
      ->join(':');
}

CLI::App& add_setup_command(CLI::App& app, SetupCommandOptions& options) {
  CLI::App& command = *app.add_subcommand("setup", "Print a setup's table of ids, save it, or compare two");
  add_classpath_option(command, options.class_path, "Source");
  add_setup_options(command, options.setup, "--", "Source");
  CLI::Option* output =
      command.add_option("-o,--output", options.output, "Save a setup file; - is standard output")
          ->type_name("FILE");
  command.add_option("--record", options.recorded, "Describe this unregistered class too in the saved file")
      ->type_name("CLASS")
      ->allow_extra_args(false)
      ->each(detail::checked_class_name)
      ->needs(output);
  command.add_flag("--json", options.as_json, "Print JSON")->excludes(output);
  CLI::Option* diff = command
                          .add_option("--diff", options.compared,
                                      "Say whether NEW reads the bytes of OLD; --classpath is NEW's")
                          ->option_text("OLD NEW")
                          ->expected(2)
                          ->excludes(output);
  for (CLI::Option* option : command.get_options()) {
    if (option->get_group() == "Source" && !option->check_name("--classpath")) diff->excludes(option);
  }
  return *command.footer(setup_examples);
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

void add_input_options(CLI::App& command, InputOptions& options) {
  const std::string group = "Source";
  command
      .add_option("INPUT", options.files.paths,
                  "Files, folders of part-* files or of blocks, or - for standard input")
      ->type_name("")
      ->required();
  add_classpath_option(command, options.class_path, group);
  add_setup_options(command, options.setup, "--", group);
  add_root_option(command, options.files.root_class, "--root", group);
  options.files.warn = warn;
  command.add_option("--partition", options.files.partition, "Only this reduce partition of shuffle files")
      ->type_name("N")
      ->transform(CLI::Validator(check_number, ""))
      ->group(group);
  const auto set_framing = [&options](const std::string& name) {
    options.files.framing = name == "hex" ? detail::Framing::hex : detail::Framing::base64;
  };
  command
      .add_option_function<std::string>("--framing", set_framing, "The input is text, with one value a line")
      ->type_name("hex|base64")
      ->transform(CLI::IsMember({"hex", "base64"}, CLI::ignore_case).description(""))
      ->group(group);
  command
      .add_option("--max-record-size", options.limits.record_bytes,
                  "Of a record's bytes, memory or JSON (default: 1g)")
      ->type_name("SIZE")
      ->transform(CLI::Validator(expand_size, ""))
      ->group("Limits");
  command.add_option("--max-depth", options.limits.depth, "Of objects within objects (default: 1000000)")
      ->type_name("N")
      ->transform(CLI::Validator(check_count, ""))
      ->group("Limits");
  command
      .add_option("--max-empty-elements", options.limits.empty_elements,
                  "Of those that take no bytes (default: 16777216)")
      ->type_name("N")
      ->transform(CLI::Validator(check_count, ""))
      ->group("Limits");
}

CLI::App& add_gen_command(CLI::App& app, GenCommandOptions& options) {
  CLI::App& command = *app.add_subcommand("gen", "Write C++ structs and descriptions for classes of a jar");
  detail::GenOptions& choices = options.choices;
  command.add_option("CLASS", choices.roots, "The classes of the records; those of their fields follow")
      ->type_name("")
      ->required();
  const auto add = [&](const char* name, auto& value, const char* type, const char* help) {
    return command.add_option(name, value, help)->type_name(type)->allow_extra_args(false);
  };
  add("-o,--output", options.output, "OUT", "The header to write (default: standard output)");
  add("--namespace", choices.name_space, "A::B", "(default: the first class's package)");
  const auto set_nulls = [&choices](const std::string& name) {
    using detail::Nulls;
    choices.nulls = name == "none" ? Nulls::none : name == "all" ? Nulls::all : Nulls::fields;
  };
  command.add_option_function<std::string>("--nulls", set_nulls, "Where null can be read (default: fields)")
      ->type_name("none|fields|all")
      ->transform(CLI::IsMember({"none", "fields", "all"}, CLI::ignore_case).description(""));
  command.add_flag("--keep-order", choices.keeps_order,
                   "Sets and maps are vectors, in the order of the bytes");
  add("--any", choices.any_types, "CLASS", "A class that a field of type Object can hold; repeat it");
  add("--shared", choices.shared_classes, "CLASS", "A class whose objects keep their identity; repeat it");
  add_classpath_option(command, options.class_path, "Source");
  add_setup_options(command, options.setup, "--", "Source");
  return *command.footer(gen_examples);
}

CLI::App& add_doctor_command(CLI::App& app, DoctorOptions& options) {
  CLI::App& command = *app.add_subcommand("doctor", "Find causes and fixes in logs, settings and event logs");
  command.add_option("FILE", options.inputs, "Files and folders in any mix, or - for standard input")
      ->type_name("");
  add_classpath_option(command, options.class_path, "Source");
  add_setup_options(command, options.setup, "--", "Source");
  // Here an event log is one more input, which is read to its end.
  command.remove_option(command.get_option("--event-log"));
  command.add_option("--event-log")
      ->each([&options](const std::string& path) { options.inputs.push_back(path); })
      ->take_all()
      ->group("");
  command
      .add_option("--partition-size", options.partition_bytes, "What one task should read (default: 128m)")
      ->type_name("SIZE")
      ->transform(CLI::Validator(expand_size, ""));
  command.add_flag("--json", options.as_json, "Print JSON");
  command.add_option("--html", options.page, "Write a page too")->type_name("FILE");
  return *command.footer(doctor_examples);
}

void add_threads_option(CLI::App& command, std::size_t& threads) {
  command.add_option("--threads", threads, "For files and partitions (default: one for each core)")
      ->type_name("N")
      ->check(CLI::Range(1, 1024).description(""));
}

CLI::App& add_profile_command(CLI::App& app, ProfileOptions& options) {
  CLI::App& command =
      *app.add_subcommand("profile", "Show where the bytes go, and what other settings would save");
  add_input_options(command, options.input);
  CLI::Option* json =
      command.add_flag("--json", options.as_json, "Print JSON, which is also a saved profile");
  command.add_option("--html", options.page, "Write a page too")->type_name("FILE");
  CLI::Option* registrator =
      command.add_option("--registrator", options.registrator, "Print only the registration list, as source")
          ->type_name("scala|java")
          ->transform(CLI::IsMember({"scala", "java"}, CLI::ignore_case).description(""))
          ->excludes(json);
  command.add_option("--top", options.top, "Rows in each table of the text")
      ->type_name("N")
      ->transform(CLI::Validator(check_count, ""));
  CLI::Option* what_if = command.add_flag_function(
      "--what-if,!--no-what-if", [&options](std::int64_t votes) { options.what_if = votes > 0; },
      "The default is on, except in JSON");
  const auto expand_sample = [](std::string& text) {
    if (detail::lower_case(text) == "all") text = std::to_string(INT64_MAX);
    return expand_size(text);
  };
  command.add_option("--sample", options.sample_bytes, "About the most input for a what-if (default: 64m)")
      ->type_name("SIZE|all")
      ->transform(CLI::Validator(expand_sample, ""));
  command.add_option("--baseline", options.baseline, "Compare with this input or saved profile")
      ->type_name("OLD")
      ->allow_extra_args(false)
      ->excludes(registrator, what_if);
  add_threads_option(command, options.threads);
  add_setup_options(command, options.target, "--to-", "Target, for one more what-if");
  return *command.footer(profile_examples);
}

CLI::App& add_check_command(CLI::App& app, CheckOptions& options) {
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

int report(std::string_view message, ExitStatus status) {
  std::cerr << "kryopp: " << detail::printable(message) << '\n';
  return status;
}

int run(int count, char** arguments) {
  CLI::App app("Reads and converts the bytes of Kryo and Spark, without a JVM.", "kryopp");
  app.set_version_flag("--version", "kryopp " KRYOPP_VERSION);
  app.get_formatter()->column_width(36);
  app.require_subcommand(0, 1);

  DumpOptions dump_options;
  CLI::App& dump_command = *app.add_subcommand("dump", "Print each record as a line of JSON");
  add_input_options(dump_command, dump_options.input);
  dump_command.add_option("--limit", dump_options.limit, "Stop after this many records")
      ->type_name("N")
      ->transform(CLI::Validator(check_count, ""));
  dump_command.add_flag("--hex", dump_options.as_hex, "Print the bytes instead, and what each is");
  dump_command.footer(dump_examples);

  ConvertOptions convert_options;
  CLI::App& convert_command =
      *app.add_subcommand("convert", "Write the records as the JVM would under other settings");
  add_input_options(convert_command, convert_options.input);
  convert_command
      .add_option("-o,--output", convert_options.output, "The file to write, or - for standard output")
      ->type_name("OUT")
      ->required();
  add_setup_options(convert_command, convert_options.target, "--to-", "Target");
  add_root_option(convert_command, convert_options.target.root, "--to-root", "Target");
  convert_command.footer(convert_examples);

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
  try {
    return run(count, arguments);
  } catch (const kryopp::Error& error) {
    const bool is_usage = error.kind() == kryopp::ErrorKind::bad_setup &&
                          (!error.where().record || error.problem() == kryopp::detail::no_kryo_settings);
    return report(error.what(), is_usage ? wrong_usage : bad_data);
  } catch (const std::bad_alloc&) {
    return report("out of memory. A lower --max-record-size stops at the record that needs it.", bad_data);
  } catch (const std::exception& error) {
    return report(error.what(), bad_data);
  }
}
