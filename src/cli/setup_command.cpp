#include <kryopp/classpath.hpp>
#include <kryopp/setup_file.hpp>

#include "cli/commands.hpp"
#include "cli/text_output.hpp"
#include "cli/warnings.hpp"
#include "plan/refusals.hpp"
#include "setupfile/setup_report.hpp"

namespace kryopp::cli {
namespace {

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
  return SetupBuilder(std::move(recipe)).build();
}

}  // namespace

void show_setup(const SetupCommandOptions& options) {
  const Setup setup = with_recorded(Setups(options.class_path, {}).source(options.setup), options.recorded);
  detail::require_kryo_settings(detail::Plan::of(setup).recipe());
  check_layouts(detail::Plan::of(setup));
  if (!options.class_path.empty()) warn_of_unrecorded_classes(setup);
  if (options.output.empty()) return write_text("-", detail::table_report(setup, options.as_json));
  write_text(options.output, format_setup(setup));
}

// The classpath is the new side's, and the old one's only if its file describes no classes.
bool diff_setups(const SetupCommandOptions& options) {
  SetupBuilder before = load_setup(options.compared.at(0));
  SetupBuilder after = load_setup(options.compared.at(1));
  if (!options.class_path.empty()) {
    const std::shared_ptr<const ClassSource> classes = classpath(options.class_path);
    after.classes(classes);
    if (!detail::BuilderAccess::recipe(before).classes) {
      before.classes(classes);
      warn_of_one_classpath(options.compared.at(0));
    }
  }
  const std::vector<detail::Change> changes = detail::compare_setups(before.build(), after.build());
  write_text("-", detail::changes_report(changes, options.as_json));
  return detail::stays_readable(changes);
}

}  // namespace kryopp::cli
