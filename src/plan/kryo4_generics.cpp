#include "plan/kryo4_generics.hpp"

#include <algorithm>

#include "model/signature.hpp"
#include "plan/plan.hpp"
#include "plan/refusals.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

// A container's serializer would keep the arguments for whichever array comes next.
bool may_be_told_by_array(const ClassLibrary& classes, const std::string& name) {
  const ClassInfo* info = classes.find(name);
  if (info == nullptr || (info->modifiers & (modifier::is_final | modifier::is_interface)) != 0) return false;
  const ClassNames supertypes = classes.supertypes(name);
  return !supertypes.contains("java.util.Collection") && !supertypes.contains("java.util.Map");
}

}  // namespace

GenericType kryo4_type_of(const Plan& plan, std::span<const ClassInfo* const> lineage, std::size_t owner,
                          const FieldInfo& field, bool follows_variables) {
  GenericType type = generic_type_of(plan, lineage, owner, field);
  const TypeSignature declared = parse_type_signature(field.signature);
  const std::vector<std::string> parameters = parse_class_signature(lineage[0]->signature).parameters;
  const auto is_followed = [&](const TypeSignature& each) {
    return !each.is_variable || each.is_wildcard ||
           (follows_variables && owner == 0 && each.dimensions == 0 &&
            std::ranges::count(parameters, each.name) > 0);
  };
  if (!is_followed(declared) || !std::ranges::all_of(declared.arguments, is_followed) ||
      declared.dimensions > 1 ||
      (declared.dimensions == 1 && !may_be_told_by_array(plan.classes(), declared.name))) {
    throw Error(
        ErrorKind::unsupported,
        concat(
            "the field ", field.name, " of ", lineage[owner]->name,
            " has a type variable or an array that kryopp does not follow under Kryo 4's optimized generics"),
        describe_the_steps);
  }
  for (std::size_t i = 0; i < std::min(type.arguments.size(), declared.arguments.size()); ++i) {
    type.arguments[i].arguments.clear();
    if (declared.arguments[i].is_wildcard) type.arguments[i] = {"java.lang.Object", nullptr, false, {}, {}};
  }
  if (declared.dimensions == 0) return type;
  // An array passes the arguments on to its elements.
  GenericType element{declared.name, nullptr, false, {}, std::move(type.arguments)};
  type.arguments = {std::move(element)};
  return type;
}

bool has_variable(const GenericType& type) {
  return type.class_name.empty() || std::ranges::any_of(type.arguments, has_variable);
}

}  // namespace kryopp::detail
