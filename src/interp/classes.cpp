#include "interp/classes.hpp"

#include <algorithm>

#include "interp/library_names.hpp"
#include "model/class_names.hpp"

namespace kryopp::detail::interp {
namespace {

constexpr std::size_t most_supertypes = 256;

// Takes one type off the front of a descriptor.
std::string take_type(std::string_view& descriptor) {
  const std::size_t letter = descriptor.find_first_not_of('[');
  const std::size_t end =
      letter != std::string_view::npos && descriptor[letter] == 'L' ? descriptor.find(';') : letter;
  if (end == std::string_view::npos) fail_class_file("a method's descriptor ends too early");
  std::string array_name = concat('[', descriptor.substr(0, end + 1));
  descriptor.remove_prefix(end + 1);
  if (array_name == "[V") return "void";
  std::ranges::replace(array_name, '/', '.');
  if (!is_valid_class_name(array_name)) fail_class_file("a method's descriptor has a malformed type");
  return std::string(component_of(array_name));
}

void read_code(ClassBytes body, Method& method) {
  body.u2();
  method.max_locals = body.u2();
  method.code = body.take(body.u4());
  for (int left = body.u2(); left > 0; --left)
    method.handlers.push_back({body.u2(), body.u2(), body.u2(), body.u2()});
  method.attributes = body.take(body.size());
}

void read_bootstraps(ClassBytes body, Class& type) {
  for (int left = body.u2(); left > 0; --left) {
    Bootstrap& bootstrap = type.bootstraps.emplace_back(Bootstrap{body.u2(), {}});
    for (int count = body.u2(); count > 0; --count) bootstrap.arguments.push_back(body.u2());
  }
}

// All that `parse_class_file` passes over.
void read_members(Class& type, Budget& budget) {
  ClassBytes bytes(type.bytes);
  bytes.take(8);
  const ConstantPool& pool = type.pool.emplace(bytes);
  bytes.take(6);
  bytes.take(std::size_t{2} * bytes.u2());
  for (int left = bytes.u2(); left > 0; --left) {
    const std::uint16_t modifiers = bytes.u2();
    const bool is_final = (modifiers & modifier::is_final) != 0;
    const std::string name = pool.text(bytes.u2());
    bytes.u2();
    budget.allocate(sizeof(Field) + 2 * name.size());
    // Scala 2.12 does not mark an object's instance as final.
    Field& field = type.fields[name] = {&type, name, true, is_final || name == "MODULE$",
                                        (modifiers & modifier::is_private) != 0};
    for_each_attribute(bytes, pool, [&](std::string_view attribute, ClassBytes body) {
      if (attribute == "ConstantValue") field.constant = body.u2();
    });
  }
  for (int left = bytes.u2(); left > 0; --left) {
    const std::uint16_t modifiers = bytes.u2();
    const std::string name = pool.text(bytes.u2());
    const std::string descriptor = pool.text(bytes.u2());
    budget.allocate(sizeof(Method) + 4 * (name.size() + descriptor.size()));
    Method& method = type.methods[name + descriptor] = {method_ref(type, name, descriptor), modifiers};
    for_each_attribute(bytes, pool, [&](std::string_view attribute, ClassBytes body) {
      if (attribute == "Code") read_code(body, method);
    });
  }
  for_each_attribute(bytes, pool, [&](std::string_view attribute, ClassBytes body) {
    if (attribute == "BootstrapMethods") read_bootstraps(body, type);
  });
}

}  // namespace

MethodRef method_ref(Class& owner, std::string name, std::string descriptor) {
  constexpr std::size_t most_parameters = 255;
  MethodRef ref{&owner, std::move(name), std::move(descriptor)};
  std::string_view rest = ref.descriptor;
  if (!rest.starts_with('(')) fail_class_file("a method's descriptor has no parameters");
  ref.shape = ref.name + '(';
  for (rest.remove_prefix(1); !rest.starts_with(')');) {
    const Primitive* primitive = primitive_named(ref.parameters.emplace_back(take_type(rest)));
    ref.shape += primitive != nullptr ? primitive->letter : 'L';
    if (ref.parameters.size() > most_parameters) fail_class_file("a method has too many parameters");
  }
  ref.shape += ')';
  rest.remove_prefix(1);
  ref.result = take_type(rest);
  return ref;
}

std::size_t width_of(std::string_view type) {
  return type == "void" ? 0 : type == "long" || type == "double" ? 2 : 1;
}

std::string LocalVariable::name() const {
  std::string found;
  if (method == nullptr) return found;
  const ConstantPool& pool = *method->ref.owner->pool;
  ClassBytes bytes(method->attributes);
  for_each_attribute(bytes, pool, [&](std::string_view attribute, ClassBytes body) {
    for (int left = attribute == "LocalVariableTable" ? body.u2() : 0; left > 0; --left) {
      const std::size_t start = body.u2();
      const std::size_t end = start + body.u2();
      const std::uint16_t name_index = body.u2();
      body.u2();
      if (body.u2() == slot && start <= pc && pc <= end) found = pool.text(name_index);
    }
  });
  return found;
}

Method* Class::find_method(std::string_view name_and_descriptor) {
  const auto found = methods.find(name_and_descriptor);
  return found == methods.end() || found->second.code.empty() ? nullptr : &found->second;
}

Class& Classes::named(std::string_view name) {
  constexpr std::size_t search_cost = 500;
  budget_.spend(1 + name.size() / 32);
  if (const auto found = classes_.find(name); found != classes_.end()) return *found->second;
  if (!is_valid_class_name(name)) fail_class_file(concat("'", excerpt(name), "' is not a class's name"));
  budget_.spend(search_cost);
  budget_.allocate(sizeof(Class) + 4 * name.size());
  auto made = std::make_unique<Class>();
  Class& type = *made;
  type.name = name;
  classes_[type.name] = std::move(made);
  type.model_name = model_name_of(name);
  type.is_library = is_array(name) || is_primitive_name(name) || is_modelled_library(name);
  if (adjust != nullptr) adjust(type);
  if (!is_array(name) && !is_primitive_name(name)) type.info = library_.find(name);
  if (type.is_library || type.info == nullptr || source_ == nullptr) return type;
  if (std::optional<std::vector<std::uint8_t>> bytes = source_->class_file(name)) {
    budget_.spend(bytes->size() / 4);
    budget_.allocate(4 * bytes->size());
    type.bytes = std::move(*bytes);
    read_members(type, budget_);
  }
  return type;
}

const std::vector<Class*>& Classes::lineage(Class& type) {
  if (!type.lineage.empty()) return type.lineage;
  std::vector<Class*> found{&type};
  while (found.back()->info != nullptr && !found.back()->info->superclass.empty()) {
    if (found.size() > most_supertypes) fail_class_file(concat(type.name, " extends itself"));
    found.push_back(&named(found.back()->info->superclass));
  }
  return type.lineage = std::move(found);
}

std::vector<Class*> Classes::supertypes(Class& type) {
  std::vector<Class*> found = lineage(type);
  for (std::size_t next = 0; next < found.size(); ++next) {
    if (found[next]->info == nullptr) continue;
    for (const std::string& name : found[next]->info->interfaces) {
      budget_.spend(found.size() / 8);
      if (Class& each = named(name); std::ranges::count(found, &each) == 0) found.push_back(&each);
    }
  }
  return found;
}

std::optional<bool> Classes::is_subtype(Class& type, Class& supertype) {
  if (&type == &supertype) return true;
  if (is_primitive_name(type.name) || is_primitive_name(supertype.name)) return false;
  if (supertype.name == "java.lang.Object") return true;
  if (is_array(type.name) && is_array(supertype.name))
    return is_subtype(named(component_of(type.name)), named(component_of(supertype.name)));
  if (is_array(type.name))
    return supertype.name == "java.io.Serializable" || supertype.name == "java.lang.Cloneable";
  if (is_array(supertype.name)) return false;
  const bool is_class =
      supertype.info != nullptr && (supertype.info->modifiers & modifier::is_interface) == 0;
  const std::vector<Class*> found = is_class ? lineage(type) : supertypes(type);
  if (std::ranges::count(found, &supertype) > 0) return true;
  // A library's class extends none of the application's.
  const auto may_hide_it = [&](Class* each) {
    return each->info == nullptr && (supertype.is_library || !each->is_library);
  };
  return std::ranges::any_of(found, may_hide_it) ? std::nullopt : std::optional(false);
}

const MethodRef& Classes::method_at(Class& user, std::uint16_t index) {
  if (const auto found = user.method_refs.find(index); found != user.method_refs.end()) return found->second;
  const ConstantPool& pool = *user.pool;
  const std::uint8_t tag = pool.tag_of(index);
  const bool is_usual = tag == ConstantPool::interface_method_ref || tag == ConstantPool::invoke_dynamic;
  ClassBytes reference = pool.body(index, is_usual ? tag : std::uint8_t{ConstantPool::method_ref});
  const std::uint16_t owner = reference.u2();
  ClassBytes parts = pool.body(reference.u2(), ConstantPool::name_and_type);
  std::string name = pool.text(parts.u2());
  std::string descriptor = pool.text(parts.u2());
  budget_.allocate(sizeof(MethodRef) + 4 * (name.size() + descriptor.size()));
  Class& type = tag == ConstantPool::invoke_dynamic ? user : class_at(user, owner);
  return user.method_refs[index] = method_ref(type, std::move(name), std::move(descriptor));
}

Class& Classes::class_at(Class& user, std::uint16_t index) {
  Class*& known = user.class_refs[index];
  return *(known != nullptr ? known : known = &named(user.pool->class_name(index)));
}

const FieldRef& Classes::field_at(Class& user, std::uint16_t index) {
  if (const auto found = user.field_refs.find(index); found != user.field_refs.end()) return found->second;
  ClassBytes reference = user.pool->body(index, ConstantPool::field_ref);
  Class& owner = class_at(user, reference.u2());
  ClassBytes parts = user.pool->body(reference.u2(), ConstantPool::name_and_type);
  Field& found = field(owner, user.pool->text(parts.u2()));
  std::string type = user.pool->type_name(parts.u2());
  budget_.allocate(sizeof(FieldRef) + type.size());
  const std::size_t width = width_of(type);
  return user.field_refs.emplace(index, FieldRef{found, std::move(type), width}).first->second;
}

Field& Classes::field(Class& owner, const std::string& name) {
  if (const auto found = owner.fields.find(name); found != owner.fields.end()) return found->second;
  for (Class* type : supertypes(owner)) {
    if (const auto found = type->fields.find(name); found != type->fields.end()) return found->second;
  }
  budget_.allocate(sizeof(Field) + 2 * name.size());
  return owner.fields[name] = {&owner, name};
}

}  // namespace kryopp::detail::interp
