#include "plan/generic_types.hpp"

#include <algorithm>

#include "model/class_names.hpp"
#include "model/signature.hpp"
#include "plan/plan.hpp"

namespace kryopp::detail {
namespace {

std::vector<ClassSignature> signatures_of(std::span<const ClassInfo* const> lineage) {
  std::vector<ClassSignature> signatures(lineage.size());
  std::ranges::transform(lineage, signatures.begin(),
                         [](const ClassInfo* info) { return parse_class_signature(info->signature); });
  return signatures;
}

std::optional<std::size_t> index_of(const std::vector<std::string>& parameters, std::string_view name) {
  const auto found = std::ranges::find(parameters, name);
  if (found == parameters.end()) return std::nullopt;
  return static_cast<std::size_t>(found - parameters.begin());
}

class FieldTypeResolver {
 public:
  FieldTypeResolver(const Plan& plan, std::span<const ClassInfo* const> lineage, std::size_t owner)
      : plan_(plan),
        classes_(plan.classes()),
        lineage_(lineage),
        signatures_(signatures_of(lineage)),
        owner_(owner) {}

  GenericType resolve(const TypeSignature& declared) const {
    GenericType type = declared.is_variable ? resolve_variable(declared.name) : of_class(declared.name);
    if (!type.class_name.empty()) type = of_class(array_of(type.class_name, declared.dimensions));
    // Of a wildcard only the raw bound is kept.
    if (!declared.is_wildcard) {
      for (const TypeSignature& argument : declared.arguments) type.arguments.push_back(resolve(argument));
    }
    return type;
  }

 private:
  GenericType of_class(std::string name) const {
    GenericType type;
    if (const std::optional<Finality> finality = classes_.finality(name)) type.is_final = finality->is_final;
    type.type = &plan_.registration(name);
    type.class_name = std::move(name);
    return type;
  }

  // From the field's class down to the object's, each `extends` may say what the variable is. Kryo goes
  // by name, also above the field's own class, and gives up at an `extends` that has no arguments.
  GenericType resolve_variable(std::string name) const {
    std::size_t top = 0;
    while (top + 1 < lineage_.size() && !signatures_[top].superclass_arguments.empty()) {
      if (++top == owner_) break;
    }
    std::size_t declared_by = owner_;
    for (std::size_t super = top; super > 0; --super) {
      const std::vector<TypeSignature>& arguments = signatures_[super - 1].superclass_arguments;
      const std::optional<std::size_t> index = index_of(signatures_[super].parameters, name);
      if (!index || *index >= arguments.size()) continue;
      const TypeSignature& argument = arguments[*index];
      if (!argument.is_variable) return of_class(array_of(argument.name, argument.dimensions));
      if (super == 1) break;
      name = argument.name;
      declared_by = super - 1;
    }
    GenericType type;
    type.variable = variable_in(lineage_[declared_by], name);
    return type;
  }

  // An inner class also sees the parameters of the classes around it.
  TypeVariable variable_in(const ClassInfo* scope, std::string_view name) const {
    while (scope != nullptr) {
      if (const auto index = index_of(parse_class_signature(scope->signature).parameters, name))
        return {scope, *index};
      const std::size_t dollar = scope->name.rfind('$');
      scope = dollar == std::string::npos ? nullptr
                                          : classes_.find(std::string_view(scope->name).substr(0, dollar));
    }
    return {};
  }

  const Plan& plan_;
  const ClassLibrary& classes_;
  std::span<const ClassInfo* const> lineage_;
  std::vector<ClassSignature> signatures_;
  std::size_t owner_;
};

}  // namespace

GenericType generic_type_of(const Plan& plan, std::span<const ClassInfo* const> lineage, std::size_t owner,
                            const FieldInfo& field) {
  return FieldTypeResolver(plan, lineage, owner).resolve(parse_type_signature(field.signature));
}

TypeParameters type_parameters_of(std::span<const ClassInfo* const> lineage) {
  const std::vector<ClassSignature> signatures = signatures_of(lineage);
  TypeParameters parameters;
  parameters.own_count = signatures.front().parameters.size();
  for (std::size_t level = 0; level < lineage.size(); ++level) {
    parameters.is_unknown |=
        !lineage[level]->has_signatures &&
        std::ranges::count(lineage[level]->fields, "java.lang.Object", &FieldInfo::type) > 0;
    for (std::size_t index = 0; index < signatures[level].parameters.size(); ++index) {
      const std::size_t first = parameters.variables.size();
      parameters.variables.push_back({lineage[level], index});
      for (std::size_t below = level; below + 1 < lineage.size(); ++below) {
        const std::string& name = signatures[below].parameters[parameters.variables.back().index];
        const std::vector<TypeSignature>& arguments = signatures[below].superclass_arguments;
        const auto passed = static_cast<std::size_t>(
            std::ranges::find_if(
                arguments,
                [&](auto& it) { return it.is_variable && it.dimensions == 0 && it.name == name; }) -
            arguments.begin());
        if (passed >= std::min(arguments.size(), signatures[below + 1].parameters.size())) break;
        parameters.variables.push_back({lineage[below + 1], passed});
      }
      parameters.counts.push_back(parameters.variables.size() - first);
    }
  }
  return parameters;
}

}  // namespace kryopp::detail
