#include "cli/command_line.hpp"

#include "cli/help_texts.hpp"
#include "cli/option_groups.hpp"
#include "model/class_names.hpp"
#include "wire/text.hpp"

namespace kryopp::cli {

CLI::App& add_dump_command(CLI::App& app, DumpOptions& options) {
  CLI::App& command = *app.add_subcommand("dump", "Print each record as a line of JSON");
  add_input_options(command, options.input);
  command.add_option("--limit", options.limit, "Stop after this many records")
      ->type_name("N")
      ->transform(CLI::Validator(check_count, ""));
  command.add_flag("--hex", options.as_hex, "Print the bytes instead, and what each is");
  return *command.footer(dump_examples);
}

CLI::App& add_convert_command(CLI::App& app, ConvertOptions& options) {
  CLI::App& command =
      *app.add_subcommand("convert", "Write the records as the JVM would under other settings");
  add_input_options(command, options.input);
  command.add_option("-o,--output", options.output, "The file to write, or - for standard output")
      ->type_name("OUT")
      ->required();
  add_setup_options(command, options.target, "--to-", "Target");
  add_root_option(command, options.target.root, "--to-root", "Target");
  return *command.footer(convert_examples);
}

CLI::App& add_profile_command(CLI::App& app, ProfileOptions& options) {
  CLI::App& command =
      *app.add_subcommand("profile", "Show where the bytes go, and what other settings would save");
  add_input_options(command, options.input);
  CLI::Option* json =
      command.add_flag("--json", options.as_json, "Print JSON, which is also a saved profile");
  add_page_option(command, options.page);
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
  add_unpacked_limit(command, options.unpacked_bytes);
  command.add_flag("--json", options.as_json, "Print JSON");
  add_page_option(command, options.page);
  return *command.footer(doctor_examples);
}

}  // namespace kryopp::cli
