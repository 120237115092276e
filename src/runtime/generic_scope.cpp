#include "runtime/generic_scope.hpp"

#include <algorithm>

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
  if (may_keep_ || arguments.size() < parameters.own_count || arguments.size() > parameters.counts.size())
    return;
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

// A field or an array tells the serializer its arguments. A collection does not, so its elements go by those
// that were told last. They are certain only if that was in this record, and not for a null.
void GenericScope::bind_kept(const Layout& layout, const GenericType* generic) {
  const std::string& name = layout.form.class_name;
  std::vector<const GenericType*> arguments;
  if (generic != nullptr && !generic->arguments.empty()) {
    for (const GenericType& argument : generic->arguments) arguments.push_back(resolve(argument));
    std::vector<const GenericType*>& kept = kept_.try_emplace(&layout, arguments).first->second;
    const auto is_same = [](const GenericType* left, const GenericType* right) {
      return left != nullptr && right != nullptr && left->class_name == right->class_name;
    };
    if (!std::ranges::equal(kept, arguments, is_same)) kept.clear();
  } else if (generic != nullptr && generic->class_name == name && generic->is_final == false) {
    arguments = kept_[&layout];
  }
  if (arguments.size() < layout.parameters.own_count || std::ranges::count(arguments, nullptr) > 0) {
    throw Error(ErrorKind::unsupported,
                concat("under Kryo 4's optimized generics, the bytes of this ", name,
                       " depend on the type arguments of objects that were written before it"),
                describe_the_steps);
  }
  const ClassInfo* owner = layout.parameters.variables.front().owner;
  for (std::size_t i = 0; i < layout.parameters.own_count; ++i)
    undo_.emplace_back(TypeVariable{owner, i}, std::exchange(bound_[{owner, i}], arguments[i]));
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
