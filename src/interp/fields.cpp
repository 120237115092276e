#include "interp/fields.hpp"

#include <algorithm>

namespace kryopp::detail::interp {

std::vector<InstanceField> instance_fields(Classes& classes, Class& type) {
  std::vector<InstanceField> found;
  for (Class* each : classes.lineage(type)) {
    if (!each->has_code()) break;
    for (const FieldInfo& info : each->info->fields) {
      if ((info.modifiers & modifier::is_static) != 0 || !each->fields.contains(info.name)) continue;
      const bool is_hidden = std::ranges::count(found, info.name, &InstanceField::key) > 0;
      found.push_back({&each->fields.at(info.name), &info,
                       is_hidden ? concat(each->name, '.', info.name) : info.name,
                       (info.modifiers & modifier::is_transient) != 0});
    }
  }
  return found;
}

bool has_unknown_fields(Classes& classes, Class& type) {
  return std::ranges::any_of(classes.lineage(type), [](const Class* each) {
    const auto is_of_instance = [](const FieldInfo& field) {
      return (field.modifiers & modifier::is_static) == 0;
    };
    return !each->has_code() &&
           (each->info == nullptr || std::ranges::any_of(each->info->fields, is_of_instance));
  });
}

}  // namespace kryopp::detail::interp
