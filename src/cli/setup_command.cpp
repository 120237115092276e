#include <kryopp/classpath.hpp>
#include <kryopp/setup_file.hpp>

#include "cli/commands.hpp"
#include "cli/option_groups.hpp"
#include "cli/output_guard.hpp"
#include "files/file_cursor.hpp"
#include "infer/candidates.hpp"
#include "json/json.hpp"
#include "model/class_names.hpp"
#include "plan/refusals.hpp"
#include "setupfile/setup_report.hpp"
#include "wire/message.hpp"

namespace kryopp::cli {
namespace {

constexpr const char* setup_examples = R"(Examples:
  What wrote this file?
    kryopp setup rdd_3_0 --classpath app.jar
  Which class is id 71?
    kryopp setup --spark 4.1 --properties-file spark-defaults.conf | grep '^71 '
  Save the setup with its classes, so that --setup v1.json needs no jar:
    kryopp setup --spark 4.1 --register com.example.Click --classpath app-1.jar -o v1.json
  Will its bytes still read with the next jar? Exit status 1 if not:
    kryopp setup --diff v1.json v1.json --classpath app-2.jar)";

struct SetupCommandOptions {
  InputOptions input;
  std::vector<std::string> recorded;  ///< Classes to describe although nothing registered reaches them.
  std::vector<std::string> compared;  ///< The old and the new file of `--diff`.
  std::string output;
  bool as_json = false;
};

// Reading would find these only in a record that holds the class.
void check_layouts(const detail::Plan& plan) {
  for (const detail::RegisterCall& call : plan.recipe().calls) {
    try {
      plan.layout(plan.registration(call.class_name));
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::unknown_class && error.kind() != ErrorKind::unsupported) throw;
    }
  }
}

Setup with_recorded(const Setup& setup, const std::vector<std::string>& class_names) {
  const detail::Plan& plan = detail::Plan::of(setup);
  detail::Recipe recipe = plan.recipe();
  for (const std::string& name : class_names)
    recipe.recorded_classes.push_back(plan.classes().require(name).name);
  return detail::builder_of(std::move(recipe)).build();
}

// The first record is read so that a missing or damaged file is reported.
RecordSource examined_source(const InputOptions& input) {
  RecordSource source = open_input(input);
  if (source.findings.failure) throw Error(*source.findings.failure);
  detail::FileCursor(source.options.files, source.setup).next();
  if (!source.findings.has_kryo && !source.findings.has_java) {
    detail::fail_in(input.files.paths.front(), ErrorKind::truncated, "there are no records to judge by",
                    "Name a file that has some.");
  }
  return source;
}

std::string findings_json(const RecordSource& source) {
  using detail::Json;
  const detail::Findings& findings = source.findings;
  Json json = Json::object();
  json.set("serialization", Json::string(findings.has_kryo ? "kryo" : "java"));
  if (!findings.has_kryo) return format_json(json);
  json.set("options", Json::string(options_for(detail::Plan::of(source.setup).recipe())));
  json.set("equal_options", Json::strings(findings.equal_options));
  return format_json(json.set("classes", Json::strings(findings.classes)));
}

std::string findings_text(const RecordSource& source) {
  using detail::concat;
  const detail::Findings& findings = source.findings;
  if (!findings.has_kryo) return "This is Java serialization, which describes itself and needs no options.\n";
  std::string text = options_for(detail::Plan::of(source.setup).recipe()) + '\n';
  if (!findings.equal_options.empty()) text += "\nThe first records read the same with:\n";
  for (const std::string& options : findings.equal_options) text += concat("  ", options, '\n');
  text += "\nThey hold these classes:\n";
  for (const std::string& name : findings.classes) {
    const std::optional<std::int32_t> id = source.setup.id_of(name);
    text += concat("  ", printable(name), id ? concat(" (id ", *id, ')') : " (by name)", '\n');
  }
  return text;
}

void show_setup(const SetupCommandOptions& options) {
  const InputOptions& input = options.input;
  const std::optional<RecordSource> source =
      input.files.paths.empty() ? std::nullopt : std::optional(examined_source(input));
  if (source && options.output.empty())
    return write_text("-", options.as_json ? findings_json(*source) : findings_text(*source));
  std::vector<std::string> recorded = options.recorded;
  if (source) {
    std::ranges::copy_if(source->findings.classes, std::back_inserter(recorded), [](const std::string& name) {
      return !detail::is_array(name) && !detail::is_library_class(name) && !detail::is_primitive_name(name);
    });
  }
  const Setup setup = with_recorded(
      source ? source->setups.source(source->options.setup) : Setups(input.context).source(input.setup),
      recorded);
  detail::require_kryo_settings(detail::Plan::of(setup).recipe());
  check_layouts(detail::Plan::of(setup));
  if (!options.input.context.class_path.empty()) detail::warn_of_unrecorded_classes(warn, setup);
  if (options.output.empty()) return write_text("-", detail::table_report(setup, options.as_json));
  write_text(options.output, format_setup(setup));
}

// The classpath is the new side's, and the old one's only if its file describes no classes.
bool diff_setups(const SetupCommandOptions& options) {
  SetupBuilder before = load_setup(options.compared.at(0));
  SetupBuilder after = load_setup(options.compared.at(1));
  if (!options.input.context.class_path.empty()) {
    const std::shared_ptr<const ClassSource> classes = classpath(options.input.context.class_path);
    after.classes(classes);
    if (!detail::BuilderAccess::recipe(before).classes) {
      before.classes(classes);
      detail::warn_of_one_classpath(warn, options.compared.at(0));
    }
  }
  const std::vector<detail::Change> changes = detail::compare_setups(before.build(), after.build());
  write_text("-", detail::changes_report(changes, options.as_json));
  return detail::stays_readable(changes);
}

bool run_setup(const SetupCommandOptions& options, const CLI::App& command) {
  if (!options.compared.empty()) return diff_setups(options);
  if (!options.output.empty()) protect_inputs(command, options.output);
  show_setup(options);
  return true;
}

CLI::App& declare_setup(CLI::App& app, SetupCommandOptions& options) {
  CLI::App& command = *app.add_subcommand(
      "setup", "Find the setup of a file, print its table of ids, save it, or compare two");
  CLI::Option* inputs = add_input_options(command, options.input)->required(false);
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
                          ->excludes(output, inputs);
  for (CLI::Option* option : command.get_options()) {
    if (option->get_group() == "Source" && !option->check_name("--classpath")) diff->excludes(option);
  }
  return *command.footer(setup_examples);
}

}  // namespace

Command add_setup_command(CLI::App& app) { return make_command(app, declare_setup, run_setup); }

}  // namespace kryopp::cli
