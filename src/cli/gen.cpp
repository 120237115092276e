#include <filesystem>
#include <iostream>

#include <kryopp/classpath.hpp>

#include "cli/commands.hpp"
#include "cli/option_groups.hpp"
#include "cli/output_guard.hpp"
#include "gen/generate.hpp"
#include "wire/message.hpp"

namespace kryopp::cli {
namespace {

constexpr const char* gen_examples = R"(Examples:
  kryopp gen com.example.Click com.example.Session --spark 4.1 --classpath app.jar -o events.hpp
  kryopp gen 'com.example.Page<com.example.Item>' --kryo 5 --classpath app.jar --nulls none --namespace shop)";

struct GenCommandOptions {
  detail::GenOptions choices;
  std::string class_path;
  SetupOptions setup;
  std::string output = "-";
  std::string source;
};

/// The header's path from the source file's folder.
std::string include_path(const GenCommandOptions& options) {
  if (options.output == "-" || options.source == "-")
    throw Error(ErrorKind::bad_setup, "--cpp and -o must each name a file", "Write -o x.hpp --cpp x.cpp.");
  const std::filesystem::path header =
      std::filesystem::weakly_canonical(std::filesystem::absolute(options.output));
  const std::filesystem::path source =
      std::filesystem::weakly_canonical(std::filesystem::absolute(options.source));
  if (header == source)
    throw Error(ErrorKind::bad_setup, "--cpp and -o name the same file", "Write -o x.hpp --cpp x.cpp.");
  std::string path = header.lexically_proximate(source.parent_path()).string();
  if (path.find_first_of("\"\n") != std::string::npos)
    throw Error(ErrorKind::bad_setup,
                "the header's path has a quote or a line break, which an #include cannot name",
                "Choose another path.");
  return path;
}

void gen(const GenCommandOptions& options, const CLI::App& command) {
  protect_inputs(command, options.output);
  detail::GenOptions choices = options.choices;
  if (!options.source.empty()) {
    choices.header_path = include_path(options);
    protect_inputs(command, options.source);
  }
  choices.application = classpath(options.class_path);
  if (options.setup.spark) choices.system = "--spark " + *options.setup.spark;
  if (options.setup.kryo) choices.system = "--kryo " + *options.setup.kryo;
  for (const std::string& setting : options.setup.settings) {
    if (setting.starts_with("spark.kryo.")) choices.system += " --conf " + setting;
  }
  const detail::GeneratedHeader header =
      detail::generate_header(Setups(program_context(options.class_path)).source(options.setup), choices);

  write_text(options.output, header.text);
  if (!options.source.empty()) write_text(options.source, header.source);
  for (const std::string& warning : header.warnings)
    std::cerr << "kryopp: warning: " << printable(warning) << '\n';
}

CLI::App& declare_gen(CLI::App& app, GenCommandOptions& options) {
  CLI::App& command = *app.add_subcommand("gen", "Write C++ structs and descriptions for classes of a jar");
  detail::GenOptions& choices = options.choices;
  command.add_option("CLASS", choices.roots, "The classes of the records; those of their fields follow")
      ->type_name("")
      ->required();
  const auto add = [&](const char* name, auto& value, const char* type, const char* help) {
    return command.add_option(name, value, help)->type_name(type)->allow_extra_args(false);
  };
  add("-o,--output", options.output, "OUT", "The header to write (default: standard output)");
  add("--cpp", options.source, "OUT", "Also write a source file, in which each struct is compiled once");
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
  command.add_flag(
      "--plain", choices.is_plain,
      "Standard types only, which do not write back the classes, order and sharing that they read");
  add("--any", choices.any_types, "CLASS", "A class that a field of type Object can hold; repeat it");
  add("--shared", choices.shared_classes, "CLASS", "A class whose objects keep their identity; repeat it");
  add_classpath_option(command, options.class_path, "Source");
  add_setup_options(command, options.setup, "--", "Source");
  return *command.footer(gen_examples);
}

}  // namespace

Command add_gen_command(CLI::App& app) { return make_command(app, declare_gen, gen); }

}  // namespace kryopp::cli
