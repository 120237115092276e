#include "gen/field_speller.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "model/class_names.hpp"
#include "model/signature.hpp"
#include "plan/annotations.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

using Texts = std::vector<std::string>;

std::string instance_of(std::string_view name, const Texts& arguments) {
  return fmt::format("{}<{}>", name, fmt::join(arguments, ", "));
}

/// A tag template, whose last arguments may be left out.
std::string tag_of(std::string_view name, Texts tags) {
  while (!tags.empty() && tags.back().empty()) tags.pop_back();
  std::ranges::replace(tags, "", "Auto");
  return instance_of(name, tags);
}

/// One that takes all of its arguments, and is the default if none has a tag.
std::string tag_of_all(std::string_view name, Texts tags) {
  if (std::ranges::all_of(tags, &std::string::empty)) return "";
  std::ranges::replace(tags, "", "Auto");
  return instance_of(name, tags);
}

std::string class_literal(std::string_view name) { return concat('"', escaped(name), '"'); }

std::string declared_as(std::string_view name, const std::string& tag) {
  return name == object_class ? tag_of("jvm::Any", {tag})
                              : tag_of("jvm::Declared", {class_literal(name), tag});
}

std::string annotation_calls(const FieldInfo& field) {
  std::string calls;
  if (const std::optional<std::int32_t> tag = annotated_number(field, "Tag", "value")) {
    calls += concat(".tag(", *tag, ')', annotated_number(field, "Tag", "annexed") == 1 ? ".annexed()" : "",
                    is_deprecated(field) ? ".deprecated()" : "");
  }
  if (const std::optional<std::int32_t> since = annotated_number(field, "Since", "value"))
    calls += concat(".since(", *since, ')');
  return calls;
}

// The slot of a lazy val is null until it is used.
bool may_be_lazy(const ClassUse& owner) {
  return std::ranges::any_of(owner.fields(), [](auto& it) { return it.info->name.starts_with("bitmap$"); });
}

/// Whether the null of this slot is a zero, as where the slot has a class.
bool has_plain_null(const Plan& plan, const Placement& placement) {
  if (placement.slot != Slot::known) return placement.slot == Slot::any;
  try {
    return plan.layout(*placement.type).traits.null_form <= NullForm::zero;
  } catch (const Error&) {
    return true;
  }
}

bool has_variables(const TypeSignature& type) {
  return type.is_variable || std::ranges::any_of(type.arguments, has_variables);
}

/// Why an `Opaque` can read no object of this class, or nothing if it can.
std::string obstacle_to_holding(const Plan& plan, std::string_view name) {
  try {
    const std::string_view innermost = innermost_class(name);
    if (is_primitive_name(innermost) || is_abstract_class(plan.classes().require(innermost))) return "";
    if (plan.layout(plan.registration(innermost)).shape != Shape::code) return "";
    return concat("the serializer of ", innermost, " does more than copy its fields. Use the dynamic API.");
  } catch (const Error& error) {
    return concat(error.problem(), ". ", error.advice());
  }
}

constexpr const char* only_null = "It reads only null, and a record in which it has a value is an error: ";

/// The member for a field whose bytes only its class file tells.
void make_own_field(DeclaredMember& member, const Plan& plan, const std::string& owner,
                    const std::optional<Placement>& placement, const Error& error) {
  member.type = opaque_type;
  member.tag = tag_of("jvm::FieldOf", {class_literal(owner), class_literal(member.jvm_name)});
  if (!placement || !has_plain_null(plan, *placement)) member.tag = tag_of("jvm::NotNull", {member.tag});
  member.warning =
      concat("It is held as it was read, for which the setup needs a classpath: ", error.problem(), '.',
             error.kind() == ErrorKind::unknown_class ? ' ' + error.advice() : "");
}

/// The member for such a field that also depends on type variables. Without a `placement`, not even its null
/// is known.
void make_placeholder(DeclaredMember& member, const Plan& plan, const UsedField& field,
                      const std::optional<Placement>& placement, const Error& error) {
  const bool has_null = placement && placement->slot != Slot::sure;
  member.type = "std::monostate";
  if (!has_null) {
    member.tag =
        tag_of("jvm::NotNull", {tag_of("jvm::NullOf", {class_literal(boxed_name(field.info->type))})});
  } else if (!has_plain_null(plan, *placement)) {
    member.tag = tag_of("jvm::NullOf", {class_literal(placement->type->name)});
  }
  member.warning =
      concat(has_null ? only_null : "No object of this class can be read or written because of it: ",
             error.problem(), ". ", error.advice());
}

/// Tells a `List` from a `Collection`, and `immutable.Seq` from `Seq`.
std::string_view short_name(std::string_view name) {
  for (const std::string_view package : {"java.util.", "java.lang.", "scala.collection."}) {
    if (name.starts_with(package)) return name.substr(package.size());
  }
  return name;
}

/// Whether a tuple of these can be of a specialised class. It is a little generous for a tuple of one.
bool may_be_specialised(const Texts& types) {
  constexpr std::array specialised{"std::int32_t", "std::int64_t", "double", "char16_t", "bool"};
  return types.size() <= 2 && std::ranges::all_of(types, [&](const std::string& it) {
           return std::ranges::count(specialised, it) > 0;
         });
}

/// The value classes that are mutable, so that it matters whether they are shared. A `Date` has subclasses
/// too.
bool is_mutable_value(std::string_view name) {
  return name == "java.util.Date" || name.starts_with("java.sql.") ||
         name.starts_with("java.lang.StringBu") || name == "java.util.BitSet" ||
         name.starts_with("java.util.concurrent.atomic.");
}

}  // namespace

const Declaration& FieldSpeller::declare_root(const JvmType& type) {
  if (is_array(type.name) || find_library_type(plan_, type)) {
    throw Error(ErrorKind::bad_setup,
                concat(to_text(type), " needs no struct, as the typed API has a type for it"),
                "Name the classes that it holds.");
  }
  const ClassInfo& info = plan_.classes().require(type.name);
  if (is_mirror_class(plan_.classes(), info)) return declare_root({type.name + '$'});
  is_abstract_class(info) ? spell_choice({type, Role::never_null}) : spell_class(type, nullptr);
  return *uses_.back();
}

DeclaredMember FieldSpeller::member_for(const UsedField& field, Declarations& uses) {
  DeclaredMember member{.jvm_name = field.info->name, .calls = annotation_calls(*field.info)};
  std::optional<Placement> known_placement;
  try {
    const std::vector<Binding> items = owner_->item_bindings(field);
    if (is_primitive_name(field.info->type)) {
      member.type = find_library_type(plan_, field.type)->cpp_type;
      return member;
    }
    // A field whose class is missing is taken to have a class on the wire.
    known_placement.emplace();
    const Placement& placement = *known_placement = owner_->place(field);
    const Role role = placement.slot == Slot::sure ? Role::never_null : Role::field;
    const bool has_class = placement.slot == Slot::any;
    Spelling found = spell({field.type, role, placement, !owner_->is_record(), items});
    if (!found.has_null && found.tag.empty() && unboxed_name(found.declared) != found.declared && !has_class)
      found.tag = "jvm::Boxed";
    if (has_class && found.is_final) found.tag = declared_as(field.info->type, found.tag);
    member.type = found.type;
    member.tag = role == Role::never_null ? tag_of("jvm::NotNull", {found.tag}) : found.tag;
    member.comment = comment_;
    member.warning = warning_;
    uses.insert(uses.end(), uses_.begin(), uses_.end());
  } catch (const Error& error) {
    const std::string& signature = field.info->signature;
    if (field.step.generic && !signature.empty() && has_variables(parse_type_signature(signature))) {
      make_placeholder(member, plan_, field, known_placement, error);
    } else {
      make_own_field(member, plan_, owner_->lineage()[field.level].name, known_placement, error);
    }
  }
  return member;
}

DeclaredMember FieldSpeller::member_for_step(const UsedField& field, Declarations& uses) {
  constexpr std::array forms{"fixed", "any_sign", "positive", "var_any_sign", "var_positive"};
  constexpr std::array object_steps{"write_class_and_object", "write_object_or_null", "write_object"};
  const Step& step = field.step;
  DeclaredMember member{.jvm_name = step.name};
  if (step.op == Op::number) {
    const std::string primitive(primitive_of(step.kind).name);
    member.type = find_library_type(plan_, {primitive})->cpp_type;
    member.step = "write_" + primitive;
    if (step.kind == Kind::int32 || step.kind == Kind::int64)
      member.step_argument = concat("IntegerForm::", forms.at(static_cast<std::size_t>(step.form)));
    return member;
  }
  if (step.op == Op::string) {
    member.type = options_.nulls == Nulls::none ? "std::string" : "std::optional<std::string>";
    member.step = "write_string";
    return member;
  }
  if (step.op != Op::object || step.serializer) {
    throw Error(ErrorKind::unsupported,
                concat("the serializer of ", owner_->lineage()[0].name, " writes its ", step.name,
                       " in a way that kryopp::layout has no step for"),
                "Use the dynamic API.");
  }
  Site site{field.type, step.slot == Slot::sure ? Role::never_null : Role::field, owner_->place(field)};
  site.is_exact = step.slot != Slot::any;
  const Spelling found = spell(site);
  member.type = found.type;
  member.step = object_steps.at(static_cast<std::size_t>(step.slot));
  const bool is_bare_box =
      !found.has_null && found.tag.empty() && unboxed_name(found.declared) != found.declared;
  member.tag = is_bare_box ? "jvm::Boxed" : found.tag;
  member.step_argument = member.tag;
  member.comment = comment_;
  member.warning = warning_;
  uses.insert(uses.end(), uses_.begin(), uses_.end());
  return member;
}

FieldSpeller::Spelling FieldSpeller::spell(const Site& site) {
  const std::size_t earlier_uses = uses_.size();
  try {
    return spell_typed(site);
  } catch (const Error&) {
    if (!may_be_opaque(site)) throw;
  }
  uses_.resize(earlier_uses);
  return spell_opaque(site);
}

bool FieldSpeller::may_be_opaque(const Site& site) const {
  return site.items.empty() &&
         (owner_ == nullptr || !owner_->depends_on_arguments(site.type.name, site.placement.generic));
}

FieldSpeller::Spelling FieldSpeller::spell_opaque(const Site& site) {
  const bool has_class = site.placement.slot == Slot::any;
  const std::string name(boxed_name(has_class ? site.type.name : site.placement.type->name));
  if (const std::string obstacle = obstacle_to_holding(plan_, name); !obstacle.empty())
    warn(only_null + obstacle);
  const bool is_own = options_.application->find(innermost_class(name)).has_value();
  comment_ = concat("Its ", to_text({name}), " is held as it was read",
                    is_own ? ", for which the setup needs a classpath." : ".");
  const std::optional<Finality> finality = plan_.classes().finality(name);
  const bool is_in_final_array = site.role == Role::array_element && finality && finality->is_final;
  if (has_class && !site.is_exact && !is_in_final_array) return {.type = opaque_type, .has_null = true};
  return {opaque_type, tag_of("jvm::Final", {class_literal(name)}), name, true, true};
}

FieldSpeller::Spelling FieldSpeller::spell_typed(const Site& declared) {
  // Where Kryo 5 binds a variable otherwise than Java, the bytes follow Kryo.
  Site site = declared;
  const bool has_class = site.placement.slot == Slot::any;
  if (!has_class && unboxed_name(site.type.name) != site.placement.type->name)
    site.type = {std::string(boxed_name(site.placement.type->name))};

  Spelling found = is_array(site.type.name) ? spell_array(site.type) : spell_object(site);
  const bool is_named_by_code =
      site.is_exact && site.role != Role::element && owner_ != nullptr && owner_->is_hand_written();
  if (!has_class && !found.is_final && !is_named_by_code) {
    throw Error(ErrorKind::unsupported, concat("the typed API has no final type for ", to_text(site.type)),
                "Use the dynamic API.");
  }
  // Of two std::optionals the outer is Java's null for an Optional, but is the Option itself for Scala's.
  const bool needs_null =
      found.tag.starts_with("jvm::Optional<") && found.type.starts_with("std::optional<std::optional<");
  if (!found.has_null && (needs_null || may_be_null(site))) {
    found.type = instance_of(found.tag.starts_with("scala::Option<") ? "std::shared_ptr" : "std::optional",
                             {found.type});
    found.has_null = true;
    found.can_be_key = false;
  }
  return found;
}

bool FieldSpeller::may_be_null(const Site& site) const {
  if (site.role == Role::never_null || is_primitive_name(site.type.name)) return false;
  if (options_.nulls == Nulls::all || (site.role == Role::field && may_be_lazy(*owner_))) return true;
  const std::string& name = site.type.name;
  const bool shuns_null = name == "java.util.Optional" || name == "scala.Option" ||
                          name.starts_with("scala.Tuple") || name == "scala.util.Either" ||
                          name.starts_with("scala.collection.");
  return options_.nulls == Nulls::fields && site.role != Role::element && !shuns_null;
}

FieldSpeller::Spelling FieldSpeller::spell_object(const Site& site) {
  if (site.type.name == enumeration_value_class) {
    const ClassInfo* enumeration = enumeration_of(plan_.classes(), site.type);
    if (enumeration != nullptr && is_scala_enumeration(*enumeration))
      return spell_class({enumeration->name}, nullptr);
  }
  const std::optional<LibraryType> library = find_library_type(plan_, site.type);
  if (!site.items.empty() && (!library || !library->is_java_container() ||
                              library->tag.starts_with("jvm::Tree") || library->is_of_enum())) {
    throw Error(ErrorKind::unsupported,
                concat("the typed API cannot bind the elements of a ", site.type.name),
                "Use the dynamic API.");
  }
  if (library && library->is_of_enum() && !is_enum_class(plan_.classes().require(library->arguments[0].name)))
    throw Error(ErrorKind::unsupported, concat(to_text(site.type), " does not name its enum"),
                "Use the dynamic API.");
  if (library) return spell_library_type(*library, site);
  return site.is_exact ? spell_class(site.type, nullptr) : spell_choice(site);
}

FieldSpeller::Spelling FieldSpeller::spell_array(const JvmType& type) {
  if (!plan_.classes().finality(type.name)) plan_.classes().require(innermost_class(type.name));
  const JvmType component{std::string(component_of(type.name)), type.arguments};
  Spelling element = spell({component, Role::array_element});
  if (component.name == "byte") {
    element.type = "std::uint8_t";
  } else if (element.declared != boxed_name(component.name)) {
    element.tag = declared_as(component.name, element.tag);
  } else if (!element.has_null && unboxed_name(component.name) != component.name) {
    element.tag = "jvm::Boxed";
  }
  const bool is_final = plan_.classes().finality(type.name)->is_final;
  if (is_final && !element.is_final) {
    throw Error(ErrorKind::unsupported, concat("the typed API has no final type for ", to_text(component)),
                "Use the dynamic API.");
  }
  return {preserved(instance_of("std::vector", {element.type})), tag_of("jvm::Array", {element.tag}),
          type.name, is_final};
}

FieldSpeller::Spelling FieldSpeller::spell_library_type(const LibraryType& library, const Site& site) {
  const Holds holds = library.holds;
  const bool is_map = holds == Holds::map || holds == Holds::ordered_map;
  const bool shows_arguments =
      site.shows_arguments && (library.is_java_container() || holds == Holds::atomic);
  Texts types;
  Texts tags;
  bool has_key = false;
  for (std::size_t i = 0; i < library.arguments.size(); ++i) {
    const Binding binding = i < site.items.size() ? site.items[i] : Binding{};
    const bool is_fixed = !binding.class_name.empty();
    const bool allows_null = binding.can_be_null.value_or(true);
    const bool is_never_null = holds == Holds::optional || !allows_null || (library.is_of_enum() && i == 0);
    Site item{library.arguments[i], is_never_null            ? Role::never_null
                                    : holds == Holds::atomic ? Role::content
                                                             : Role::element};
    if (is_fixed) {
      if (item.type.name != binding.class_name) item.type = {binding.class_name};
      item.is_exact = true;
    } else if (shows_arguments) {
      item.placement = owner_->place_argument(site.placement.generic, i, is_map && i == 0);
      // The content of an AtomicReference is told nothing of its own arguments.
      item.shows_arguments = holds != Holds::atomic;
      if (!item.shows_arguments) item.placement.generic = nullptr;
    }
    const Spelling part = spell(item);
    const bool needs_class = shows_arguments && !is_fixed && plan_.dialect().reads_generics &&
                             part.is_final && item.placement.slot == Slot::any;
    const bool needs_array_class = holds == Holds::wrapped_array && part.declared.empty();
    std::string tag = needs_class || needs_array_class ? declared_as(object_class, part.tag) : part.tag;
    if (!allows_null) tag = tag_of("jvm::NotNull", {tag});
    types.push_back(part.type);
    tags.push_back(is_fixed ? tag_of("jvm::Fixed", {tag}) : tag);
    if (i == 0) has_key = part.can_be_key && !options_.keeps_order;
  }
  if (library.names_class) tags.insert(tags.begin(), class_literal(library.jvm_class));

  const ClassInfo* info = plan_.classes().find(library.jvm_class);
  Spelling found{"", tag_of(library.tag, tags), library.jvm_class,
                 !library.names_class && info != nullptr && is_final_class(*info)};
  switch (holds) {
    case Holds::nothing:
      found.type = is_mutable_value(library.jvm_class) ? preserved(library.cpp_type) : library.cpp_type;
      found.tag = library.tag;
      found.can_be_key =
          found.tag.empty() && (found.type == "std::string" || found.type.starts_with("std::int"));
      break;
    case Holds::sequence:
    case Holds::wrapped_array:
    case Holds::set:
      found.type = preserved(instance_of(holds == Holds::set && has_key ? "std::set" : "std::vector", types),
                             site.type.name);
      break;
    case Holds::ordered_map:
    case Holds::map:
      found.type = preserved(holds == Holds::map && has_key
                                 ? instance_of("std::map", types)
                                 : instance_of("std::vector", {instance_of("std::pair", types)}),
                             site.type.name);
      break;
    case Holds::option:
    case Holds::optional: found.type = instance_of("std::optional", types); break;
    case Holds::atomic: found.type = preserved(instance_of("kryopp::Atomic", types)); break;
    case Holds::either: found.type = instance_of("std::variant", types); break;
    case Holds::tuple:
      found.type = instance_of(types.size() == 2 ? "std::pair" : "std::tuple", types);
      if (may_be_specialised(types)) found.type = preserved(found.type);
      found.tag = tag_of_all(library.tag, tags);
  }
  if (site.type.name != library.jvm_class && holds != Holds::nothing) found.declared.clear();
  return found;
}

FieldSpeller::Spelling FieldSpeller::spell_choice(const Site& site) {
  const JvmType& declared = site.type;
  const Candidates candidates = open_types_.candidates(declared, !is_in_choice_);
  if (!candidates.is_open && candidates.types.size() == 1 && candidates.types[0].name == declared.name)
    return spell_class(declared, site.placement.generic);

  std::vector<DeclaredMember> alternatives{{.type = "std::monostate"}};
  Texts tags{""};
  bool is_open = candidates.is_open;
  Declarations outer_uses = std::exchange(uses_, {});
  // Object can hold a List<Object>, but a variant cannot hold itself.
  const bool was_in_choice = std::exchange(is_in_choice_, true);
  for (const JvmType& type : candidates.types) {
    try {
      const bool is_described = !is_array(type.name) && !find_library_type(plan_, type);
      const Spelling found =
          is_described ? spell_class(type, site.placement.generic) : spell_typed({type, Role::never_null});
      alternatives.push_back({.type = found.type, .tag = found.tag});
      tags.push_back(found.tag);
    } catch (const Error&) {
      is_open = true;
      if (const std::string obstacle = obstacle_to_holding(plan_, type.name); !obstacle.empty())
        warn(concat("It cannot read a ", type.name, ": ", obstacle));
    }
  }
  is_in_choice_ = was_in_choice;
  Declarations uses = std::exchange(uses_, std::move(outer_uses));
  if (alternatives.size() == 1) {
    throw Error(ErrorKind::unsupported,
                concat("the typed API has no type for ", declared.name, " or any known subclass"),
                "Name the classes that it holds with --any, or use the dynamic API.");
  }
  if (is_open && may_be_opaque(site)) {
    alternatives.push_back({.type = opaque_type});
    tags.emplace_back();
  } else if (is_open) {
    warn("It reads only the classes of its variant. Name others with --any.");
  }
  uses_.push_back(&mapper_.declare_variant(declared, std::move(alternatives), std::move(uses)));
  return {.type = uses_.back()->name, .tag = tag_of_all("jvm::OneOf", tags), .has_null = true};
}

FieldSpeller::Spelling FieldSpeller::spell_class(const JvmType& type, const GenericType* generic) {
  const Declaration& declaration = mapper_.declare_class(type, generic, owner_);
  uses_.push_back(&declaration);
  const bool is_scala = declaration.describer.starts_with("scala_");
  return {
      .type = declaration.is_shared ? instance_of("std::shared_ptr", {declaration.name}) : declaration.name,
      .declared =
          declaration.describer == "scala_enumeration" ? std::string(enumeration_value_class) : type.name,
      .is_final = !is_scala && is_final_class(plan_.classes().require(type.name)),
      .has_null = declaration.is_shared,
      .can_be_key = declaration.kind == Declaration::Kind::enumeration};
}

std::string FieldSpeller::preserved(const std::string& type, std::string_view declared) const {
  if (options_.is_plain) return type;
  return instance_of("kryopp::Preserved",
                     declared.empty() ? Texts{type} : Texts{type, class_literal(short_name(declared))});
}

void FieldSpeller::warn(const std::string& warning) {
  if (warning_.find(warning) == warning_.npos) warning_ += concat(warning_.empty() ? "" : " ", warning);
}

}  // namespace kryopp::detail
