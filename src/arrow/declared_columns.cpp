#include "arrow/declared_columns.hpp"

#include <algorithm>
#include <iterator>
#include <ranges>

#include "arrow/cells.hpp"
#include "model/class_names.hpp"
#include "plan/declared_types.hpp"
#include "verify/class_use.hpp"
#include "wire/message.hpp"

namespace kryopp::detail::arrow {
namespace {

// A type with more is likely a marker, and their fields would bury those that the records use.
constexpr std::size_t most_subclasses = 64;
constexpr std::size_t largest_tuple = 22;

template <class Ask>
auto unless_it_fails(const Ask& ask) -> decltype(ask()) {
  try {
    return ask();
  } catch (const Error&) {
    return {};
  }
}

bool is_any_of(const ClassLibrary& classes, std::string_view name, std::initializer_list<const char*> roots) {
  return std::ranges::any_of(roots, [&](const char* root) { return can_hold(classes, root, name); });
}

bool is_either(std::string_view name) { return name == "scala.util.Either"; }

Possibility of_shape(StructShape shape) {
  std::string name = shape.class_name;
  return {Type::structure, std::move(name), {}, std::move(shape)};
}

JvmType without_options(JvmType type) {
  while (type.name == "scala.Option" || type.name == "scala.Some" || type.name == "java.util.Optional")
    type = type.argument(0);
  for (const Primitive& primitive : jvm_primitives) {
    if (type.name == concat("java.util.Optional", primitive.title)) return {std::string(primitive.name)};
  }
  return type;
}

}  // namespace

std::vector<Possibility> DeclaredColumns::possibilities(const JvmType& declared) {
  const JvmType type = without_options(declared);
  if (is_either(type.name)) return {of_shape(either_shape(true)), of_shape(either_shape(false))};
  std::vector<Possibility> found;
  const auto add = [&](const auto& make_type) {
    std::optional<Possibility> exact = unless_it_fails([&] {
      const std::optional<JvmType> made = make_type();
      return made ? of_exact_type(*made) : std::nullopt;
    });
    if (exact) found.push_back(std::move(*exact));
  };
  add([&] { return std::optional(type); });
  if (!found.empty() && found.front().type != Type::structure) return found;
  for (const std::string& name : unless_it_fails([&] { return subclasses(type.name); }))
    add([&] { return as_subtype(classes_, name, type); });
  return found;
}

std::optional<Possibility> DeclaredColumns::of_exact_type(const JvmType& type) const {
  const std::string& name = type.name;
  if (name.empty() || name == object_class) return std::nullopt;
  if (const Primitive* primitive = primitive_named(unboxed_name(name)))
    return Possibility{type_of(primitive->kind), std::string(primitive->box)};
  if (name == "[B") return Possibility{Type::binary, name};
  if (name == "[C") return Possibility{Type::string, name};
  if (is_array(name)) return Possibility{Type::list, name, {std::string(component_of(name)), type.arguments}};
  if (name == pair_class) return of_shape(pair_shape());
  if (name == enumeration_value_class) return of_shape(enumerated_shape());
  for (std::size_t size = 1; name.starts_with("scala.Tuple") && size <= largest_tuple; ++size) {
    if (name == concat("scala.Tuple", size)) return of_shape(tuple_shape(size));
  }
  if (is_any_of(classes_, name, {"java.lang.Enum", "java.time.ZoneId", "java.util.TimeZone"}) ||
      name == "java.lang.String" || name == "java.lang.CharSequence" || name == "java.nio.charset.Charset")
    return Possibility{Type::string, name};
  if (is_abstract_class(classes_.require(name))) {
    if (is_any_of(classes_, name, {"java.util.Map", "scala.collection.Map"}))
      return of_container(Type::map, type);
    if (is_any_of(classes_, name, {"java.util.Collection", "scala.collection.Iterable"}))
      return of_container(Type::list, type);
    return std::nullopt;
  }
  const Form& form = plan_.layout(plan_.registration(name)).form;
  const Type laid_out = type_of(form);
  if (is_repeated(laid_out)) return of_container(laid_out, type);
  if (laid_out == Type::structure) return of_shape(shape_of(form));
  return laid_out == Type::unknown ? std::nullopt : std::optional(Possibility{laid_out, name});
}

Possibility DeclaredColumns::of_container(Type type, JvmType declared) const {
  Possibility found{type, declared.name};
  // An application's class says what it holds where it extends the library's.
  for (const ClassInfo* info : classes_.lineage(found.class_name)) {
    if (is_library_class(info->name) || info->superclass == object_class) break;
    declared = superclass_of(classes_, declared);
  }
  // Some have fixed one argument, as IntMap has, and then the other's place says nothing.
  if (declared.arguments.size() != (type == Type::map ? 2 : 1)) declared.arguments.clear();
  found.element =
      type == Type::map ? JvmType{std::string(pair_class), declared.arguments} : declared.argument(0);
  return found;
}

JvmType DeclaredColumns::field_type(const JvmType& declared, const StructShape& shape,
                                    std::size_t index) const {
  const Part& field = shape.fields[index];
  if (field.primitive != Kind::null) return {std::string(primitive_of(field.primitive).name)};
  const JvmType type = without_options(declared);
  switch (shape.source) {
    case StructShape::Source::fields:
      return unless_it_fails([&] { return type_of_declared_field(type, shape.class_name, field.key); });
    case StructShape::Source::arguments:
    case StructShape::Source::gathered:
      return type.name == shape.class_name ? type.argument(index) : JvmType();
    case StructShape::Source::left:
    case StructShape::Source::right:
      if (!is_either(type.name) && type.name != shape.class_name) return {};
      return type.argument(shape.source == StructShape::Source::left ? 0 : 1);
    case StructShape::Source::placed: return {index == 0 ? "java.time.Instant" : "java.lang.String"};
    case StructShape::Source::enumerated: return {"java.lang.String"};
  }
  return {};
}

JvmType DeclaredColumns::type_of_declared_field(const JvmType& declared, const std::string& class_name,
                                                std::string_view key) const {
  const FieldInfo* field =
      is_valid_class_name(class_name) ? declared_field(classes_, class_name, key) : nullptr;
  if (field == nullptr) return {};
  JvmType owner = as_subtype(classes_, class_name, declared).value_or(JvmType{class_name});
  const auto is_it = [field](const FieldInfo& other) { return &other == field; };
  while (std::ranges::none_of(classes_.require(owner.name).fields, is_it))
    owner = superclass_of(classes_, owner);
  return type_of_field(classes_, owner, *field);
}

std::vector<std::string> DeclaredColumns::source_order(const StructShape& shape) const {
  std::vector<std::string> keys;
  std::ranges::transform(shape.fields, std::back_inserter(keys), &Part::key);
  if (shape.source != StructShape::Source::fields || !is_valid_class_name(shape.class_name)) return keys;
  const std::vector<const ClassInfo*> lineage =
      unless_it_fails([&] { return classes_.lineage(shape.class_name); });
  if (lineage.empty()) return keys;
  std::map<const FieldInfo*, std::size_t> ranks;
  for (const ClassInfo* info : std::views::reverse(lineage)) {
    for (const FieldInfo& field : info->fields) ranks.emplace(&field, ranks.size());
  }
  ranks.emplace(nullptr, ranks.size());
  std::multimap<std::size_t, std::string> ranked;
  for (const std::string& key : keys)
    ranked.emplace(ranks[declared_field(classes_, shape.class_name, key)], key);
  keys.clear();
  for (const auto& [rank, key] : ranked) keys.push_back(key);
  return keys;
}

// A sealed family is in one package, and so are most others. Reading every class of a large jar would take
// longer than reading the records.
std::vector<std::string> DeclaredColumns::subclasses(const std::string& name) {
  const std::shared_ptr<const ClassSource>& application = plan_.recipe().classes;
  if (!application || is_library_class(name) || is_array(name) || !is_valid_class_name(name) ||
      is_final_class(classes_.require(name)))
    return {};
  if (!all_classes_) all_classes_ = application->names();
  const std::string package(package_of(name));
  const auto [known, is_new] = subtypes_by_package_.try_emplace(package);
  for (auto member = std::ranges::lower_bound(*all_classes_, package);
       is_new && member != all_classes_->end() && member->starts_with(package); ++member) {
    if (package_of(*member) != package) continue;
    const ClassNames supertypes = unless_it_fails([&] {
      // An anonymous class is rarely data, and would bring the object around it.
      const bool is_anonymous = classes_.require(*member).inner_name == "";
      return is_anonymous ? ClassNames() : classes_.supertypes(*member);
    });
    for (const std::string& supertype : supertypes) {
      if (supertype != *member) known->second.emplace(supertype, *member);
    }
  }
  std::vector<std::string> found;
  for (auto [next, end] = known->second.equal_range(name); next != end; ++next) found.push_back(next->second);
  if (found.size() > most_subclasses) found.clear();
  return found;
}

}  // namespace kryopp::detail::arrow
