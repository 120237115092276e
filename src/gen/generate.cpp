#include "gen/generate.hpp"

#include <algorithm>

#include "gen/cpp_names.hpp"
#include "gen/type_mapper.hpp"
#include "model/class_names.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

std::string namespace_for(const GenOptions& options) {
  if (options.name_space.empty()) return namespace_of(package_of(parse_jvm_type(options.roots.at(0)).name));
  if (is_safe_namespace(options.name_space)) return options.name_space;
  throw Error(ErrorKind::bad_setup, concat("'", excerpt(options.name_space), "' cannot be the namespace"),
              "Write it as in app::model, without keywords or kryopp's own names, such as jvm and scala.");
}

// It names no file, so that the header is the same wherever it is made.
std::string command_of(const GenOptions& options) {
  std::string command = "kryopp gen";
  for (const std::string& root : options.roots) command += ' ' + root;
  for (const std::string& type : options.any_types) command += " --any " + type;
  for (const std::string& name : options.shared_classes) command += " --shared " + name;
  if (options.nulls != Nulls::fields)
    command += options.nulls == Nulls::all ? " --nulls all" : " --nulls none";
  if (options.keeps_order) command += " --keep-order";
  if (options.is_plain) command += " --plain";
  return options.system.empty() ? command : concat(command, ' ', options.system);
}

}  // namespace

GeneratedHeader generate_header(const Setup& setup, const GenOptions& options) {
  const Plan& plan = Plan::of(setup);
  const std::string name_space = namespace_for(options);
  for (const std::string& name : options.shared_classes) plan.classes().require(name);
  for (const std::string& text : options.any_types) {
    const JvmType type = parse_jvm_type(text);
    if (!is_primitive_name(innermost_class(type.name))) plan.classes().require(innermost_class(type.name));
  }
  OpenTypes open_types(plan, options);

  // Some things show only in a finished draft, and change how the next is made.
  MapperHints hints;
  hints.goes_by_surroundings = TypeMapper(plan, options, open_types, hints).depends_on_surroundings();
  hints.recursive = recursive_structs(TypeMapper(plan, options, open_types, hints).declarations());
  const TypeMapper mapper(plan, options, open_types, hints);

  const Declarations ordered = mapper.declarations();
  GeneratedHeader header{header_text(ordered, name_space, command_of(options)), {}, {}};
  if (!options.header_path.empty()) {
    header.text += code_declarations(ordered, name_space, setup);
    header.source = source_text(ordered, name_space, setup, command_of(options), options.header_path);
  }
  for (const Declaration* declaration : ordered) {
    for (const DeclaredMember& member : declaration->members) {
      const std::string warning = concat(declaration->jvm_name, '.', member.jvm_name, ": ", member.warning);
      if (!member.warning.empty() && std::ranges::count(header.warnings, warning) == 0)
        header.warnings.push_back(warning);
    }
  }
  return header;
}

}  // namespace kryopp::detail
