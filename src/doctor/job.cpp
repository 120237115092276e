#include "doctor/job.hpp"

#include <algorithm>

#include "analysis/figures.hpp"
#include "doctor/settings_rules.hpp"
#include "model/class_names.hpp"
#include "plan/plan.hpp"

namespace kryopp::detail::doctor {

void paste_registrations(const Job& job, bool is_spark, const std::vector<std::string>& added,
                         Finding& finding) {
  if (!is_spark) {
    for (const std::string& name : added) finding.paste.push_back(register_call(name));
    return;
  }
  std::vector<std::string> names = job.settings.list(key::classes);
  std::ranges::transform(names, names.begin(), respelt_class);
  ClassNames listed(names.begin(), names.end());
  for (const std::string& name : added) {
    if (listed.insert(name).second) names.push_back(name);
  }
  finding.paste.push_back(conf_option(key::classes, joined(names, ",")));
}

std::string nested_spelling(const Plan& plan, std::string name) {
  for (std::size_t dot = 0; (dot = name.rfind('.')) != std::string::npos;) {
    name[dot] = '$';
    if (is_valid_class_name(name) && plan.classes().finality(name)) return name;
  }
  return {};
}

}  // namespace kryopp::detail::doctor
