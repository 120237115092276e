#include "gen/open_types.hpp"

#include <algorithm>

#include "model/class_names.hpp"
#include "verify/class_use.hpp"

namespace kryopp::detail {
namespace {

// A variant of more is slow to compile, and its type is likely a marker.
constexpr std::size_t most_subclasses = 64;

bool is_of_platform(std::string_view name) { return name.starts_with("java.") || name.starts_with("scala."); }

}  // namespace

OpenTypes::OpenTypes(const Plan& plan, const GenOptions& options)
    : plan_(plan), classes_(plan.classes()), options_(options) {}

Candidates OpenTypes::candidates(const JvmType& declared, bool with_named) {
  const ClassInfo& info = classes_.require(declared.name);
  // Most are their own cause, which a struct cannot be.
  const bool is_throwable = can_hold(classes_, "java.lang.Throwable", declared.name);
  if (!is_throwable && (is_final_class(info) || is_enum_class(info))) return {{declared}};
  Candidates found;
  const auto add = [&](const JvmType& type) {
    const auto is_same = [&](const JvmType& it) { return to_text(it) == to_text(type); };
    if (can_hold(classes_, declared.name, type.name) && std::ranges::none_of(found.types, is_same))
      found.types.push_back(type);
  };
  const auto add_class = [&](const std::string& name) {
    const ClassInfo& subclass = classes_.require(name);
    if (is_abstract_class(subclass) && !is_enum_class(subclass)) return;
    if (const std::optional<JvmType> type = as_subtype(classes_, name, declared)) add(*type);
  };

  for (const Primitive& primitive : jvm_primitives) add({std::string(primitive.box)});
  add({"java.lang.String"});
  const bool holds_scalars = !found.types.empty();
  std::vector<std::string> subclasses;
  if (!is_of_platform(declared.name)) subclasses = known_subclasses(declared.name);
  const bool lacks_some = holds_scalars || subclasses.size() > most_subclasses;
  if (!holds_scalars && !is_throwable) {
    add_class(declared.name);
    for (const std::string& root : options_.roots) add_class(parse_jvm_type(root).name);
    if (!lacks_some) std::ranges::for_each(subclasses, add_class);
  }
  for (const std::string& text : options_.any_types) {
    if (with_named) add(parse_jvm_type(text));
  }
  found.is_open = lacks_some || is_throwable || (is_of_platform(declared.name) && is_abstract_class(info));
  return found;
}

void OpenTypes::note_supertypes(const ClassInfo& info) {
  // The body of an enum constant is no class of its own in C++.
  if ((info.modifiers & modifier::is_enum) != 0 && !is_enum_class(info)) return;
  subtypes_->emplace(info.superclass, info.name);
  for (const std::string& implemented : info.interfaces) subtypes_->emplace(implemented, info.name);
}

std::vector<std::string> OpenTypes::known_subclasses(const std::string& name) {
  if (!subtypes_) {
    subtypes_.emplace();
    for (const std::string& member : options_.application->names()) {
      if (const std::optional<ClassInfo> info = options_.application->find(member)) note_supertypes(*info);
    }
    // Spark's own, such as the two kinds of ML vector, are in no jar of the application.
    for (const Registration* type : plan_.common_classes()) {
      if (const ClassInfo* info =
              type != nullptr && !is_array(type->name) ? classes_.find(type->name) : nullptr)
        note_supertypes(*info);
    }
  }
  ClassNames found;
  for (std::vector pending{name}; !pending.empty();) {
    const auto [first, last] = subtypes_->equal_range(pending.back());
    pending.pop_back();
    for (auto it = first; it != last; ++it) {
      if (found.insert(it->second).second) pending.push_back(it->second);
    }
  }
  return {found.begin(), found.end()};
}

}  // namespace kryopp::detail
