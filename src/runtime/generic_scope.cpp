#include "runtime/generic_scope.hpp"

#include "model/class_names.hpp"
#include "plan/refusals.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {

const GenericType* GenericScope::resolve(const GenericType& type) const {
  if (!type.class_name.empty()) return &type;
  const auto found = bound_.find(type.variable);
  return found == bound_.end() ? nullptr : found->second;
}

const GenericType* GenericScope::resolve_final(const GenericType& type) const {
  const GenericType* resolved = resolve(type);
  if (resolved != nullptr && !resolved->is_final)
    fail_unresolved({.op = Op::unresolved, .type_name = resolved->class_name});
  return resolved != nullptr && *resolved->is_final ? resolved : nullptr;
}

void GenericScope::bind(const Layout& layout, const GenericType& generic) {
  const TypeParameters& parameters = layout.parameters;
  const std::vector<GenericType>& arguments = generic.arguments;
  for (std::size_t i = 0; parameters.is_unknown && i < arguments.size(); ++i) {
    if (resolve_final(arguments[i]) == nullptr) continue;
    throw Error(ErrorKind::unsupported,
                concat("the bytes of this ", layout.form.class_name,
                       " depend on generic signatures of the JDK, which kryopp does not have"),
                describe_the_steps);
  }
  if (arguments.size() < parameters.own_count || arguments.size() > parameters.counts.size()) return;
  // An argument that is unknown uses up no variables, so the next one takes its place.
  std::size_t next = 0;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const GenericType* resolved = resolve(arguments[i]);
    for (std::size_t left = resolved != nullptr ? parameters.counts[i] : 0; left > 0; --left) {
      const TypeVariable variable = parameters.variables[next++];
      undo_.emplace_back(variable, std::exchange(bound_[variable], resolved));
    }
  }
}

void GenericScope::unbind(std::size_t mark) {
  for (; undo_.size() > mark; undo_.pop_back()) bound_[undo_.back().first] = undo_.back().second;
}

Placement GenericScope::narrowed(const Step& step) const {
  const GenericType* resolved = resolve_final(*step.generic);
  if (resolved == nullptr) return {Slot::any, nullptr, step.generic.get(), step.serializer.get()};
  const Registration* type =
      is_array(step.type_name) ? &plan_->registration(array_of(resolved->class_name, 1)) : resolved->type;
  return {step.slot, type, step.generic.get(), step.serializer.get(), true};
}

Placement GenericScope::place_typed_element(const GenericType* container, const Step& step) const {
  const bool has_argument = container != nullptr && container->arguments.size() > step.type_argument;
  const GenericType* told = !has_argument        ? nullptr
                            : step.op == Op::key ? &container->arguments.front()
                                                 : last_argument(container);
  if (step.type != nullptr) return {step.slot, step.type, told, step.serializer.get()};
  const GenericType* resolved =
      has_argument ? resolve_final(container->arguments[step.type_argument]) : nullptr;
  if (resolved == nullptr) return {Slot::any, nullptr, told};
  return {step.slot, resolved->type, told, nullptr, true};
}

}  // namespace kryopp::detail
