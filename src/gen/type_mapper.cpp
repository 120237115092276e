#include "gen/type_mapper.hpp"

#include <algorithm>

#include "gen/field_speller.hpp"
#include "model/class_names.hpp"
#include "plan/class_views.hpp"
#include "verify/scala_signature.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

constexpr std::size_t most_uses = 5000;

std::string_view last_part(std::string_view name) { return name.substr(name.rfind('.') + 1); }

/// `Box<String[]>` gives `BoxOfStringArray`.
std::string title_of(const JvmType& type) {
  if (is_array(type.name)) return title_of({std::string(component_of(type.name)), type.arguments}) + "Array";
  std::string title = pascal_case(last_part(type.name));
  if (std::ranges::all_of(type.arguments, [](const JvmType& it) { return it.name == object_class; }))
    return title;
  for (const JvmType& argument : type.arguments)
    title += concat(&argument == type.arguments.data() ? "Of" : "And", title_of(argument));
  return title;
}

bool is_same_on_wire(const DeclaredMember& left, const DeclaredMember& right) {
  return left.type == right.type && left.tag == right.tag;
}

}  // namespace

TypeMapper::TypeMapper(const Plan& plan, const GenOptions& options, OpenTypes& open_types,
                       const MapperHints& hints)
    : plan_(plan), options_(options), open_types_(open_types), hints_(hints) {
  type_names_.take("Auto");
  for (const std::string& root : options.roots) {
    const JvmType type = parse_jvm_type(root);
    roots_.push_back(&FieldSpeller(plan, options, open_types, *this, nullptr).declare_root(type));
  }
  for (; !tasks_.empty(); tasks_.pop_front()) {
    if (visited_.size() > most_uses) {
      throw Error(ErrorKind::limit, concat("these classes lead to over ", most_uses, " structs"),
                  "Name fewer classes, or use the dynamic API.");
    }
    fill(tasks_.front());
  }
  for (auto& [key, declaration] : by_key_) name_members(declaration);
}

std::pair<Declaration*, bool> TypeMapper::declare(Declaration::Kind kind, const std::string& key,
                                                  const JvmType& type) {
  const auto [found, is_new] = by_key_.try_emplace(key, Declaration{kind, key, "", type.name});
  if (is_new) {
    std::string name = (kind == Declaration::Kind::variant ? "Any" : "") + title_of(type);
    const std::string package(package_of(type.name));
    if (package_by_name_.try_emplace(name, package).first->second != package && !package.empty())
      name = pascal_case(last_part(package)) + name;
    found->second.name = type_names_.take(name);
    if (!type.arguments.empty()) found->second.comment = to_text(type);
  }
  return {&found->second, is_new};
}

const Declaration& TypeMapper::declare_class(const JvmType& type, const GenericType* generic,
                                             const ClassUse* outer) {
  const ClassInfo& info = plan_.classes().require(type.name);
  if (is_enum_class(info) || is_scala_enumeration(info)) return declare_enum(info);
  if (!is_scala_object(plan_, type.name))
    return declare_struct(uses_.emplace_back(plan_, type, generic, outer), 0);
  Declaration& object = *declare(Declaration::Kind::structure, type.name, type).first;
  object.describer = "scala_object";
  return object;
}

const Declaration& TypeMapper::declare_enum(const ClassInfo& info) {
  std::vector<DeclaredMember> members;
  members.reserve(info.constants.size() + info.enumeration_values.size());
  for (const EnumConstant& constant : info.constants)
    members.push_back({.jvm_name = constant.name, .body_class = constant.body_class});
  for (const EnumerationValue& value : info.enumeration_values)
    members.push_back({.jvm_name = value.name, .id = value.id});
  if (members.empty()) {
    throw Error(ErrorKind::unsupported, concat("the class file of ", info.name, " shows no constants"),
                "If it has some, describe them by hand.");
  }
  Declaration& declaration = *declare(Declaration::Kind::enumeration, info.name, {info.name}).first;
  declaration.describer = is_enum_class(info) ? "enumeration" : "scala_enumeration";
  declaration.members = std::move(members);
  return declaration;
}

const Declaration& TypeMapper::declare_struct(const ClassUse& use, std::size_t level) {
  const JvmType& type = use.lineage()[level];
  const std::string fingerprint = use.fingerprint(level);
  const std::string visit = fingerprint + use.surroundings();
  const auto [declaration, is_new] =
      declare(Declaration::Kind::structure, hints_.goes_by_surroundings ? visit : fingerprint, type);
  const ClassInfo& info = plan_.classes().require(type.name);
  declaration->describer = is_record_class(info)  ? "java_record"
                           : is_final_class(info) ? "final_object"
                                                  : "object";
  declaration->is_shared = hints_.recursive.contains(declaration->key) ||
                           std::ranges::count(options_.shared_classes, type.name) > 0;
  declaration->has_layout = use.is_hand_written();
  declaration->has_provenance = !options_.is_plain;
  if (visited_.insert(visit).second) tasks_.push_back({declaration, &use, level, is_new});
  return *declaration;
}

const Declaration& TypeMapper::declare_variant(const JvmType& type, std::vector<DeclaredMember> alternatives,
                                               Declarations uses) {
  std::string key = type.name;
  for (const DeclaredMember& alternative : alternatives)
    key += concat('/', alternative.type, alternative.tag);
  Declaration& declaration = *declare(Declaration::Kind::variant, key, type).first;
  declaration.comment = concat(
      "A ", to_text(type), ". std::monostate is null",
      alternatives.back().type == opaque_type ? ", and Opaque is any class that --any has not named." : ".");
  declaration.members = std::move(alternatives);
  declaration.uses = std::move(uses);
  return declaration;
}

void TypeMapper::fill(const Task& task) {
  const ClassUse& use = *task.use;
  const Declaration* base = nullptr;
  std::vector<DeclaredMember> members;
  Declarations uses;
  for (const UsedField& field : use.fields()) {
    if (field.level == task.level) {
      FieldSpeller speller(plan_, options_, open_types_, *this, &use);
      members.push_back(use.is_hand_written() ? speller.member_for_step(field, uses)
                                              : speller.member_for(field, uses));
    } else if (field.level > task.level && base == nullptr) {
      base = &declare_struct(use, task.level + 1);
    }
  }
  Declaration& declaration = *task.declaration;
  if (task.is_first) {
    declaration.base = base;
    declaration.members = std::move(members);
    declaration.uses = std::move(uses);
  } else if (!std::ranges::equal(members, declaration.members, is_same_on_wire)) {
    depends_on_surroundings_ = true;
  }
}

// A member takes no name that a base has, so that both stay within reach.
void TypeMapper::name_members(Declaration& declaration) {
  if (member_names_.contains(&declaration)) return;
  if (declaration.base != nullptr) name_members(by_key_.at(declaration.base->key));
  NameScope scope = declaration.base != nullptr ? member_names_.at(declaration.base) : NameScope();
  if (declaration.has_provenance && declaration.base == nullptr) scope.take(provenance_member);
  for (DeclaredMember& member : declaration.members)
    member.name = scope.take(snake_case(unexpanded_name(member.jvm_name)));
  member_names_.emplace(&declaration, std::move(scope));
}

}  // namespace kryopp::detail
