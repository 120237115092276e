#include "model/class_names.hpp"

#include <algorithm>

#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

template <class T>
const Primitive* find_primitive(T Primitive::* member, T wanted) {
  const auto* found = std::ranges::find(jvm_primitives, wanted, member);
  return found == jvm_primitives.end() ? nullptr : found;
}

// From a source spelling such as Click[].
std::string respelled(std::string_view name) {
  std::size_t dimensions = 0;
  for (; name.ends_with("[]"); name.remove_suffix(2)) ++dimensions;
  return array_of(name, dimensions);
}

}  // namespace

const Primitive* primitive_named(std::string_view name) { return find_primitive(&Primitive::name, name); }

bool is_primitive_name(std::string_view name) { return name == "void" || primitive_named(name) != nullptr; }

std::string_view boxed_name(std::string_view name) {
  if (name == "void") return "java.lang.Void";
  const Primitive* primitive = primitive_named(name);
  return primitive != nullptr ? primitive->box : name;
}

std::string_view unboxed_name(std::string_view name) {
  if (name == "java.lang.Void") return "void";
  const Primitive* primitive = find_primitive(&Primitive::box, name);
  return primitive != nullptr ? primitive->name : name;
}

std::string_view component_of(std::string_view array_name) {
  const std::string_view rest = array_name.substr(1);
  if (is_array(rest)) return rest;
  return rest.size() == 1 ? find_primitive(&Primitive::letter, rest[0])->name
                          : rest.substr(1, rest.size() - 2);
}

std::string array_of(std::string_view component, std::size_t dimensions) {
  const std::string brackets(dimensions, '[');
  if (dimensions == 0 || is_array(component)) return concat(brackets, component);
  const Primitive* primitive = primitive_named(component);
  return primitive != nullptr ? brackets + primitive->letter : concat(brackets, 'L', component, ';');
}

bool is_valid_class_name(std::string_view name) {
  constexpr std::size_t most_dimensions = 255;
  constexpr std::size_t longest_name = 65535;
  const std::size_t dimensions = name.find_first_not_of('[');
  if (dimensions > most_dimensions || name.size() > longest_name) return false;
  name.remove_prefix(dimensions);
  if (dimensions > 0) {
    if (name.size() == 1) return find_primitive(&Primitive::letter, name[0]) != nullptr;
    if (!name.starts_with('L') || !name.ends_with(';')) return false;
    name = name.substr(1, name.size() - 2);
  }
  const auto is_forbidden = [](char c) {
    return static_cast<unsigned char>(c) <= ' ' || c == '/' || c == ';' || c == '[';
  };
  return !name.empty() && !name.starts_with('.') && !name.ends_with('.') &&
         name.find("..") == std::string_view::npos && std::ranges::none_of(name, is_forbidden);
}

std::string_view checked_class_name(std::string_view name) {
  if (is_valid_class_name(name)) return name;
  const std::string better = respelled(name);
  throw Error(ErrorKind::bad_setup, concat("'", excerpt(name), "' is not a class name"),
              is_valid_class_name(better)
                  ? concat("Write ", better, ", as Class.getName() does.")
                  : "Spell it as Class.getName() does: com.x.Y, com.x.Outer$Inner, [Lcom.x.Y; or [I.");
}

}  // namespace kryopp::detail
