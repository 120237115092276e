#include <kryopp/declared_type.hpp>

#include <algorithm>
#include <array>
#include <map>

#include <kryopp/error.hpp>

#include "dynamic/class_forms.hpp"
#include "model/class_names.hpp"
#include "model/signature.hpp"
#include "plan/declared_types.hpp"
#include "plan/plan.hpp"
#include "verify/jvm_types.hpp"
#include "views/text_parsing.hpp"
#include "wire/message.hpp"
#include "wire/text.hpp"

namespace kryopp {
namespace detail {
namespace {

/// The classes that stand for some interfaces of one package, by size. The last serves for all larger sizes.
struct UsualClasses {
  std::string_view package;
  std::string_view interfaces;
  std::string_view classes;
  std::string_view under_scala_2_12 = {};
};

constexpr std::string_view scala_package = "scala.collection.";

// The exact view leaves these classes out, so a change to a row needs a new version of that.
constexpr auto usual_classes = std::to_array<UsualClasses>({
    {"java.", "lang.Iterable util.Collection util.List", "util.ArrayList"},
    {"java.util.", "Set", "HashSet"},
    {"java.util.", "Map", "HashMap"},
    {"java.util.", "Queue Deque", "LinkedList"},
    {"java.util.", "SortedSet NavigableSet", "TreeSet"},
    {"java.util.", "SortedMap NavigableMap", "TreeMap"},
    {"java.util.concurrent.", "ConcurrentMap", "ConcurrentHashMap"},
    {scala_package, "Iterable Seq immutable.Iterable immutable.Seq immutable.List",
     "immutable.Nil$ immutable.$colon$colon"},
    {scala_package, "IndexedSeq immutable.IndexedSeq immutable.Vector",
     "immutable.Vector0$ immutable.Vector1", "immutable.Vector"},
    {scala_package, "Set immutable.Set",
     "immutable.Set$EmptySet$ immutable.Set$Set1 immutable.Set$Set2 immutable.Set$Set3 immutable.Set$Set4 "
     "immutable.HashSet",
     "immutable.HashSet$HashTrieSet"},
    {scala_package, "Map immutable.Map",
     "immutable.Map$EmptyMap$ immutable.Map$Map1 immutable.Map$Map2 immutable.Map$Map3 immutable.Map$Map4 "
     "immutable.HashMap",
     "immutable.HashMap$HashTrieMap"},
    {"scala.collection.mutable.", "Seq Buffer", "ArrayBuffer"},
    {"scala.collection.mutable.", "Set", "HashSet"},
    {"scala.collection.mutable.", "Map", "HashMap"},
});

std::vector<std::string> names_in(std::string_view package, std::string_view names) {
  std::vector<std::string> found;
  while (!names.empty()) found.push_back(concat(package, take_until(names, ' ')));
  return found;
}

std::vector<std::string> usual_classes_of(const ClassLibrary& library, const std::string& name) {
  for (const UsualClasses& row : usual_classes) {
    if (!name.starts_with(row.package) ||
        std::ranges::count(names_in(row.package, row.interfaces), name) == 0)
      continue;
    std::vector<std::string> classes = names_in(row.package, row.classes);
    if (row.under_scala_2_12.empty() || library.find("scala.collection.immutable.Vector1") != nullptr)
      return classes;
    if (row.under_scala_2_12.ends_with("Vector")) classes.resize(1);
    classes.back() = concat(row.package, row.under_scala_2_12);
    return classes;
  }
  return {};
}

JvmType without_variables(const TypeSignature& declared) {
  JvmType type{declared.is_variable ? std::string(object_class) : declared.name};
  for (const TypeSignature& argument : declared.arguments)
    type.arguments.push_back(without_variables(argument));
  if (declared.dimensions > 0) type.name = array_of(type.name, declared.dimensions);
  return type;
}

JvmType boxed_type(JvmType type) { return {std::string(boxed_name(type.name)), std::move(type.arguments)}; }

}  // namespace

class TypeEntry {
 public:
  /// What has been asked about the values of one class.
  struct Content {
    std::map<std::string, TypeEntry*, std::less<>> fields;
    std::map<std::size_t, TypeEntry*> items;
  };

  TypeEntry(TypeStore& its_store, JvmType its_type);

  Content& content_of(std::string_view class_name) {
    const auto found = contents_.find(class_name);
    return found != contents_.end() ? found->second : contents_[std::string(class_name)];
  }

  std::optional<PlainClass> find_class(const PlainValue& value) const;
  JvmType type_of_field(std::string_view class_name, std::string_view key) const;
  JvmType type_of_item(std::string_view class_name, std::size_t index) const;

  TypeStore& store;
  JvmType type;
  std::string text = to_text(type);
  bool is_optional = type.name == "scala.Option" || type.name.starts_with("java.util.Optional");

 private:
  JvmType as_class(std::string_view class_name) const;
  std::vector<std::string> own_class() const;

  std::vector<std::string> classes_;  // By size. Empty if the type is open.
  bool is_settled_ = true;
  bool takes_string_ = false;
  bool takes_boolean_ = false;
  std::map<std::string, Content, std::less<>> contents_;
};

class TypeStore {
 public:
  explicit TypeStore(Setup setup) : setup_(std::move(setup)) {}

  const ClassLibrary& classes() const { return Plan::of(setup_).classes(); }
  bool knows_scala() const { return Plan::of(setup_).recipe().framework.knows_scala; }
  TypeEntry& intern(const JvmType& type) {
    return entries_.try_emplace(to_text(type), *this, type).first->second;
  }

 private:
  Setup setup_;
  std::map<std::string, TypeEntry> entries_;
};

TypeEntry::TypeEntry(TypeStore& its_store, JvmType its_type)
    : store(its_store), type(std::move(its_type)), classes_(usual_classes_of(store.classes(), type.name)) {
  is_settled_ = classes_.empty() || type.name == "scala.collection.immutable.List" ||
                type.name == "scala.collection.immutable.Vector";
  if (classes_.empty()) classes_ = own_class();
  takes_string_ = classes_.empty() && can_hold(store.classes(), type.name, "java.lang.String");
  takes_boolean_ = classes_.empty() && can_hold(store.classes(), type.name, "java.lang.Boolean");
}

// A class that is missing counts as concrete, so that the error says which jar to add.
std::vector<std::string> TypeEntry::own_class() const {
  if (is_array(type.name) || is_primitive_name(type.name)) return {std::string(boxed_name(type.name))};
  if (type.name == "java.util.EnumSet") {
    const ClassInfo* info = store.classes().find(type.argument(0).name);
    if (info == nullptr || info->constants.empty()) return {};
    return {enum_set_class(*info)};
  }
  const ClassInfo* info = store.classes().find(type.name);
  const bool is_abstract = info != nullptr && (info->modifiers & modifier::is_abstract) != 0 &&
                           (info->modifiers & modifier::is_enum) == 0;
  if (type.name == object_class || (is_abstract && class_of_text(type.name, {}) == type.name)) return {};
  return {type.name};
}

std::optional<PlainClass> TypeEntry::find_class(const PlainValue& value) const {
  if (type.name == "scala.Option") return PlainClass{value.kind == Kind::null ? "scala.None$" : "scala.Some"};
  if (value.kind == Kind::null && !is_optional) return PlainClass{};
  if (!classes_.empty())
    return PlainClass{class_of_text(classes_[std::min(value.size, classes_.size() - 1)], value.text),
                      is_settled_};
  if (value.kind == Kind::boolean && takes_boolean_) return PlainClass{"java.lang.Boolean"};
  if (value.kind == Kind::string && takes_string_) return PlainClass{"java.lang.String", false};
  if (value.kind == Kind::bytes && type.name == object_class) return PlainClass{"[B"};
  return std::nullopt;
}

JvmType TypeEntry::as_class(std::string_view class_name) const {
  if (class_name == type.name) return type;
  return as_subtype(store.classes(), class_name, type).value_or(JvmType{std::string(class_name)});
}

// The key of a hidden field has its class before its name.
JvmType TypeEntry::type_of_field(std::string_view class_name, std::string_view key) const try {
  if (class_name == "scala.util.Left") return boxed_type(type.argument(0));
  if (class_name == "scala.util.Right") return boxed_type(type.argument(1));
  const ClassLibrary& classes = store.classes();
  const std::size_t dot = key.rfind('.');
  JvmType owner = as_class(class_name);
  for (const ClassInfo* info : classes.lineage(class_name)) {
    const auto found = std::ranges::find(info->fields, key.substr(dot + 1), &FieldInfo::name);
    if (found != info->fields.end() && (dot == std::string_view::npos || info->name == key.substr(0, dot)))
      return detail::type_of_field(classes, owner, *found);
    owner = superclass_of(classes, owner);
  }
  return {std::string(object_class)};
} catch (const Error&) {
  return {std::string(object_class)};
}

// The tables have no signatures, but the libraries' containers keep their arguments in order.
JvmType TypeEntry::type_of_item(std::string_view class_name, std::size_t index) const try {
  if (is_array(class_name))
    return {std::string(component_of(class_name)),
            is_array(type.name) ? type.arguments : std::vector<JvmType>()};
  for (const Primitive& primitive : jvm_primitives) {
    if (class_name == concat("java.util.Optional", primitive.title)) return {std::string(primitive.box)};
  }
  if (!is_library_class(class_name)) {
    JvmType owner = as_class(class_name);
    for (const ClassInfo* info : store.classes().lineage(class_name)) {
      if (!is_library_class(info->name)) owner = superclass_of(store.classes(), owner);
    }
    if (owner.name != object_class) return boxed_type(owner.argument(index));
  }
  return boxed_type(type.argument(index));
} catch (const Error&) {
  return {std::string(object_class)};
}

}  // namespace detail

std::string_view DeclaredType::name() const noexcept { return entry_->type.name; }
std::string_view DeclaredType::text() const noexcept { return entry_->text; }
bool DeclaredType::is_optional() const noexcept { return entry_->is_optional; }

std::optional<PlainClass> DeclaredType::find_class(const PlainValue& value) const {
  return entry_->find_class(value);
}

PlainClass DeclaredType::class_for(const PlainValue& value) const {
  if (std::optional<PlainClass> found = find_class(value)) return std::move(*found);
  throw Error(ErrorKind::mismatch,
              detail::concat("the class of this value is ambiguous, as it is declared as ", text()),
              "Name its class.");
}

std::string DeclaredType::class_in_place_of(Value collection, std::size_t size) const {
  const auto named = [this](std::string name) {
    return DeclaredType(entry_->store.intern({std::move(name)}));
  };
  std::string name(collection.class_name());
  const PlainValue plain{collection.kind(), size};
  if (collection.size() == size) return name;
  if (name.starts_with("scala.collection.immutable.")) {
    for (const char* family : {"List", "Vector", "Set", "Map"}) {
      const DeclaredType all = named(detail::concat("scala.collection.immutable.", family));
      if (all.class_for({plain.kind, collection.size()}).name == name) return all.class_for(plain).name;
    }
  }
  const bool is_fixed = detail::node_of(collection)->form->is_singleton ||
                        name.starts_with("java.util.Collections$Empty") ||
                        name.starts_with("java.util.Collections$Singleton");
  if (!is_fixed) return name;
  const char* family = plain.kind == Kind::map ? "java.util.Map"
                       : name.ends_with("Set") ? "java.util.Set"
                                               : "java.util.List";
  return find_class(plain).value_or(named(family).class_for(plain)).name;
}

bool DeclaredType::accepts(std::string_view class_name) const {
  const std::string_view declared = detail::boxed_name(name());
  return class_name == declared || detail::may_be_assigned(entry_->store.classes(), class_name, declared);
}

DeclaredType DeclaredType::field(Value object, std::size_t index) const {
  const std::string_view key = object.field_name(index);
  const Kind primitive = detail::node_of(object)->form->parts[index].primitive;
  if (primitive == Kind::null && !object.class_name().empty()) return field(object.class_name(), key);
  const std::string_view type =
      primitive == Kind::null ? detail::object_class : detail::primitive_of(primitive).name;
  return DeclaredType(entry_->store.intern({std::string(type)}));
}

DeclaredType DeclaredType::field(std::string_view class_name, std::string_view field) const {
  auto& known = entry_->content_of(class_name).fields;
  auto found = known.find(field);
  if (found == known.end())
    found = known.emplace(field, &entry_->store.intern(entry_->type_of_field(class_name, field))).first;
  return DeclaredType(*found->second);
}

DeclaredType DeclaredType::item(std::string_view class_name, std::size_t index) const {
  detail::TypeEntry*& known = entry_->content_of(class_name).items[index];
  if (known == nullptr) known = &entry_->store.intern(entry_->type_of_item(class_name, index));
  return DeclaredType(*known);
}

DeclaredType DeclaredType::entry(std::string_view class_name) const {
  return DeclaredType(entry_->store.intern(
      {"scala.Tuple2", {item(class_name, 0).entry_->type, item(class_name, 1).entry_->type}}));
}

DeclaredTypes::DeclaredTypes(const Setup& setup) : store_(std::make_unique<detail::TypeStore>(setup)) {}
DeclaredTypes::DeclaredTypes(DeclaredTypes&&) noexcept = default;
DeclaredTypes& DeclaredTypes::operator=(DeclaredTypes&&) noexcept = default;
DeclaredTypes::~DeclaredTypes() = default;

DeclaredType DeclaredTypes::of(std::string_view type, std::string_view signature) {
  using namespace detail;
  JvmType found{std::string(type.empty()              ? object_class
                            : is_primitive_name(type) ? type
                                                      : checked_class_name(type))};
  if (!signature.empty()) found.arguments = without_variables(parse_type_signature(signature)).arguments;
  return DeclaredType(store_->intern(found));
}

std::optional<std::string> DeclaredTypes::tuple_class(std::size_t size) const {
  constexpr std::size_t largest = 22;
  if (!store_->knows_scala() || size == 0 || size > largest) return std::nullopt;
  return detail::concat("scala.Tuple", size);
}

}  // namespace kryopp
