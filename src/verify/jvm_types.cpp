#include "verify/jvm_types.hpp"

#include <algorithm>

#include "model/class_names.hpp"
#include "model/signature.hpp"
#include "verify/scala_signature.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

// A class such as Nest<T> { Nest<List<T>> inner; } has types without end.
constexpr int deepest_argument = 6;

JvmType cut_to_depth(JvmType type, int depth) {
  if (depth == 0) type.arguments.clear();
  for (JvmType& argument : type.arguments) argument = cut_to_depth(std::move(argument), depth - 1);
  return type;
}

/// What the types that a class mentions stand for, given its own arguments.
class Substitution {
 public:
  Substitution(const ClassInfo& info, const JvmType& type)
      : signature_(parse_class_signature(info.signature)), type_(type) {}

  const ClassSignature& signature() const { return signature_; }

  JvmType operator()(const TypeSignature& declared) const {
    JvmType type = declared.is_variable ? variable(declared.name) : JvmType{declared.name};
    for (const TypeSignature& argument : declared.arguments) type.arguments.push_back((*this)(argument));
    if (declared.dimensions > 0)
      type.name = array_of(declared.is_variable ? boxed_name(type.name) : type.name, declared.dimensions);
    return cut_to_depth(std::move(type), deepest_argument);
  }

 private:
  JvmType variable(const std::string& name) const {
    const auto index = static_cast<std::size_t>(std::ranges::find(signature_.parameters, name) -
                                                signature_.parameters.begin());
    if (index == signature_.parameters.size()) return {std::string(object_class)};
    const JvmType given = type_.argument(index);
    const TypeSignature& bound = signature_.bounds[index];
    return given.name != object_class || bound.is_variable ? given : JvmType{bound.name};
  }

  ClassSignature signature_;
  const JvmType& type_;
};

std::vector<JvmType> direct_supertypes(const ClassInfo& info, const JvmType& type) {
  const Substitution substitute(info, type);
  std::vector<JvmType> found;
  for (const TypeSignature& supertype : substitute.signature().supertypes)
    found.push_back(substitute(supertype));
  return found;
}

/// The arguments that `type` passes up to `wanted`, through generic supertypes alone.
std::vector<JvmType> arguments_for(const ClassLibrary& classes, const JvmType& type, std::string_view wanted,
                                   ClassNames& seen) {
  if (type.name == wanted) return type.arguments;
  const ClassInfo* info = seen.insert(type.name).second ? classes.find(type.name) : nullptr;
  if (info == nullptr) return {};
  for (const JvmType& supertype : direct_supertypes(*info, type)) {
    std::vector<JvmType> found = arguments_for(classes, supertype, wanted, seen);
    if (!found.empty()) return found;
  }
  return {};
}

// A name that no class has, to follow a type parameter up through the supertypes.
std::string marker_for(std::size_t parameter) { return concat('/', parameter); }

/// Returns false if a fixed argument rules the subtype out, as `String` does for a `Box<Point>`.
bool bind_markers(const ClassLibrary& classes, const std::vector<JvmType>& patterns, const JvmType& actual,
                  JvmType& subtype) {
  for (std::size_t i = 0; i < patterns.size(); ++i) {
    const JvmType wanted = actual.argument(i);
    const std::string& name = patterns[i].name;
    for (JvmType& argument : subtype.arguments) {
      if (argument.name.starts_with('/') && argument.name == name) argument = wanted;
    }
    const bool is_known = name != "scala.runtime.Nothing$" && classes.find(name) != nullptr &&
                          classes.find(wanted.name) != nullptr;
    if (is_known && !can_hold(classes, wanted.name, name) && !can_hold(classes, name, wanted.name))
      return false;
    if (name == wanted.name && !bind_markers(classes, patterns[i].arguments, wanted, subtype)) return false;
  }
  return true;
}

class TypeParser {
 public:
  explicit TypeParser(std::string_view text) : whole_(text), rest_(text) {}

  JvmType whole() {
    JvmType found = type(deepest_argument);
    if (!rest_.empty()) fail();
    return found;
  }

 private:
  JvmType type(int depth) {
    skip(" ");
    JvmType found{std::string(rest_.substr(0, rest_.find_first_of("<>, [")))};
    rest_.remove_prefix(found.name.size());
    if (found.name.empty() || depth < 0) fail();
    if (primitive_named(found.name) == nullptr) checked_class_name(found.name);
    if (skip("<")) {
      do {
        found.arguments.push_back(type(depth - 1));
      } while (skip(","));
      if (!skip(">")) fail();
    }
    while (skip("[]")) found.name = array_of(found.name, 1);
    return found;
  }

  bool skip(std::string_view token) {
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  [[noreturn]] void fail() const {
    throw Error(ErrorKind::bad_setup, concat("'", excerpt(whole_), "' is not a type"),
                "Write it as in com.x.Click, 'com.x.Outer$Inner' or 'com.x.Box<java.lang.String[]>'.");
  }

  std::string_view whole_;
  std::string_view rest_;
};

}  // namespace

JvmType parse_jvm_type(std::string_view text) { return TypeParser(text).whole(); }

std::string to_text(const JvmType& type) {
  if (is_array(type.name)) return to_text({std::string(component_of(type.name)), type.arguments}) + "[]";
  std::string text = type.name;
  for (const JvmType& argument : type.arguments)
    text += concat(&argument == type.arguments.data() ? "<" : ", ", to_text(argument));
  return type.arguments.empty() ? text : text + '>';
}

JvmType superclass_of(const ClassLibrary& classes, const JvmType& type) {
  const ClassInfo& info = classes.require(type.name);
  std::vector<JvmType> supertypes = direct_supertypes(info, type);
  return {info.superclass, supertypes.empty() ? std::vector<JvmType>{} : std::move(supertypes[0].arguments)};
}

std::optional<JvmType> as_subtype(const ClassLibrary& classes, std::string_view subclass,
                                  const JvmType& supertype) {
  JvmType subtype{std::string(subclass)};
  const std::size_t count = parse_class_signature(classes.require(subclass).signature).parameters.size();
  for (std::size_t i = 0; i < count; ++i) subtype.arguments.push_back({marker_for(i)});
  ClassNames seen;
  if (!bind_markers(classes, arguments_for(classes, subtype, supertype.name, seen), supertype, subtype))
    return std::nullopt;
  for (JvmType& argument : subtype.arguments) {
    if (argument.name.starts_with('/')) argument.name = object_class;
  }
  return subtype;
}

JvmType type_of_field(const ClassLibrary& classes, const JvmType& owner, const FieldInfo& field) {
  if (primitive_named(field.type) != nullptr) return {field.type};
  const ClassInfo& info = classes.require(owner.name);
  TypeSignature declared;
  declared.name = innermost_class(field.type);
  declared.dimensions = field.type.find_first_not_of('[');
  if (!field.signature.empty()) declared = parse_type_signature(field.signature);
  restore_scala_types(classes, info, field, declared);
  JvmType type = Substitution(info, owner)(declared);
  type.name = boxed_name(type.name);
  // A variable of an enclosing class is known only by its erasure.
  return type.name == object_class ? JvmType{field.type} : type;
}

// Scala's name does not say which of its dots follow a package.
const ClassInfo* enumeration_of(const ClassLibrary& classes, const JvmType& value) {
  for (std::string name = value.argument(0).name + '$';; name[name.rfind('.')] = '$') {
    const ClassInfo* info = classes.find(name);
    if (info != nullptr || name.find('.') == name.npos) return info;
  }
}

std::string_view package_of(std::string_view class_name) {
  const std::size_t dot = class_name.rfind('.');
  return class_name.substr(0, dot == class_name.npos ? 0 : dot);
}

std::string_view innermost_class(std::string_view name) {
  return is_array(name) ? innermost_class(component_of(name)) : name;
}

bool can_hold(const ClassLibrary& classes, std::string_view declared, std::string_view actual) {
  if (declared == actual) return true;
  if (is_primitive_name(declared) || is_primitive_name(actual)) return false;
  if (declared == object_class) return true;
  if (!is_array(actual))
    return classes.find(actual) != nullptr && classes.supertypes(actual).contains(declared);
  if (is_array(declared)) return can_hold(classes, component_of(declared), component_of(actual));
  return declared == "java.io.Serializable" || declared == "java.lang.Cloneable";
}

}  // namespace kryopp::detail
