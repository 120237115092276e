// Class objects, and finding classes by name.

#include <algorithm>
#include <array>

#include "interp/models/collections.hpp"
#include "model/class_names.hpp"

namespace kryopp::detail::interp {
namespace {

Action get_class(const Call& call) {
  const Object& self = call.object(0);
  if (self.is_exact) return give(call.heap().mirror(*self.type));
  return give(call.machine().opaque({concat("asks which class a library gives to a ", self.type->name)}));
}

// Only the loaders that the JVM hands out are known, and they see the whole classpath.
Action give_loader(const Call& call) {
  Object* loader = call.heap().make(Nature::instance, call.method().result, {}, Access::immutable);
  loader->is_exact = false;
  return give(loader);
}

Action load_class(const Call& call, std::size_t name_index, bool initialises) {
  constexpr std::string_view not_found = "java.lang.ClassNotFoundException";
  constexpr std::string_view not_linked = "java.lang.NoClassDefFoundError";
  Machine& machine = call.machine();
  const std::string& name = call.text(name_index);
  if (!is_valid_class_name(name) || is_primitive_name(name)) return machine.raise_new(not_found, name);
  Class& type = machine.classes.named(name);
  for (const std::string_view exception : {not_found, not_linked}) {
    if (machine.is_absent(type, exception)) return machine.raise_new(exception, name);
  }
  Object* mirror = call.heap().mirror(type);
  std::optional<Invocation> first = initialises ? machine.initialisation(type) : std::nullopt;
  return first ? invoke(std::move(*first), [mirror](Word /*none*/) { return give(mirror); }) : give(mirror);
}

void require_usual_loader(const Call& call, std::size_t index) {
  if (call.object(index).access != Access::immutable) call.give_up();
}

Action for_name(const Call& call) {
  if (call.size() > 1) require_usual_loader(call, 2);
  return load_class(call, 0, call.size() == 1 || call.flag(1));
}

const ClassInfo& info_of(const Call& call) {
  const Class& type = call.denoted(0);
  if (type.info == nullptr)
    throw Unknown{concat("looks into ", type.name, ", which is not on the classpath")};
  return *type.info;
}

Action simple_name(const Call& call) {
  const Class& type = call.denoted(0);
  const std::string_view name = std::string_view(type.name).substr(type.name.rfind('.') + 1);
  if (type.has_code() && type.info->inner_name) return call.give_text(*type.info->inner_name);
  const bool is_plain = !is_array(type.name) && (type.has_code() || name.find('$') == std::string_view::npos);
  return is_plain ? call.give_text(std::string(name)) : call.give_opaque();
}

Action superclass(const Call& call) {
  const ClassInfo& info = info_of(call);
  const bool has_none = info.superclass.empty() || (info.modifiers & modifier::is_interface) != 0;
  return has_none ? give() : call.give_class(info.superclass);
}

Action give_answer(const Call& call, std::optional<bool> answer) {
  return answer ? give_truth(*answer) : call.give_opaque();
}

Action is_instance(const Call& call) {
  if (call[1].object == nullptr) return give_truth(false);
  const Object& object = call.object(1);
  const std::optional<bool> fits = call.machine().classes.is_subtype(*object.type, call.denoted(0));
  return give_answer(call, fits == false && !object.is_exact ? std::nullopt : fits);
}

// Whether the caller may use it is not checked, so it must be one that anyone can, or one that a serializer
// uses.
const MethodRef& public_constructor(const Call& call, Class& type) {
  const Method* code = type.find_method("<init>()V");
  const bool is_usable = code != nullptr
                             ? ((code->modifiers & type.info->modifiers & modifier::is_public) != 0 ||
                                call.machine().reading != nullptr) &&
                                   (type.info->modifiers & modifier::is_abstract) == 0
                             : type.is_library;
  if (!is_usable) call.give_up();
  return call.machine().method(type, "<init>", "()V");
}

Action get_constructor(const Call& call) {
  if (call[1].object != nullptr && !call.object(1, Nature::array).items.empty()) call.give_up();
  Object* made = call.heap().make(Nature::instance, "java.lang.reflect.Constructor", {}, Access::immutable);
  made->state = &public_constructor(call, call.denoted(0));
  return give(made);
}

Action construct(const Call& call) {
  const auto* method = std::any_cast<const MethodRef*>(&call.object(0).state);
  if (method == nullptr) call.give_up();
  // What it throws would be wrapped.
  return invoke({Dispatch::construct, *method}, {}, [call](Word /*exception*/) -> Action { call.give_up(); });
}

Action enum_constants(const Call& call) {
  Class& type = call.denoted(0);
  if (info_of(call).superclass != "java.lang.Enum") return give();
  return invoke(
      {Dispatch::without_receiver, &call.machine().method(type, "values", "()" + array_of(type.name, 1))});
}

Action new_array(const Call& call) {
  if (call.integer(1) < 0) call.give_up();
  call.heap().parts.count(call[1]);
  return give(
      call.heap().array(call.machine().classes.named(array_of(call.denoted(0).name, 1)), call[1].int32()));
}

Action set_in_array(const Call& call) {
  Object& array = call.object(0, Nature::array);
  if (call.integer(1) < 0 || call.integer(1) >= std::ssize(array.items)) call.give_up();
  call.heap().will_change(array);
  array.items[static_cast<std::size_t>(call.integer(1))] = make_array(call, *array.type, {call[2]})->items[0];
  return give();
}

constexpr auto class_rows = std::to_array<ModelRow>({
    {"java.lang.Object", "getClass()", get_class},
    {"java.lang.Class", "forName(L) forName(LZL)", for_name},
    {"java.lang.ClassLoader", "loadClass(L)",
     [](const Call& call) {
       require_usual_loader(call, 0);
       if (is_array(call.text(1))) call.give_up();
       return load_class(call, 1, false);
     }},
    {"org.apache.spark.util.Utils$ org.apache.spark.util.SparkClassUtils$", "classForName",
     [](const Call& call) { return load_class(call, 1, call.size() < 3 || call.flag(2)); }},
    {"org.apache.spark.util.Utils$ org.apache.spark.util.SparkClassUtils$",
     "classForName$default$2 classForName$default$3",
     [](const Call& call) { return give_truth(call.method().name.ends_with('2')); }},
    {"java.lang.Class java.lang.Thread java.lang.ClassLoader kryo.Kryo",
     "getClassLoader currentThread getContextClassLoader getSystemClassLoader", give_loader},
    {"java.lang.Class", "getName()", [](const Call& call) { return call.give_text(call.denoted(0).name); }},
    {"java.lang.Class", "getSimpleName()", simple_name},
    {"java.lang.Class", "getCanonicalName() getTypeName()",
     [](const Call& call) {
       const std::string& name = call.denoted(0).name;
       return name.find_first_of("$[") == std::string::npos ? call.give_text(name) : call.give_opaque();
     }},
    {"java.lang.Class", "getPackage() getPackageName()",
     [](const Call& call) {
       const std::string& name = call.denoted(0).name;
       if (is_array(name) || name.find('.') == std::string::npos) call.give_up();
       Object* text = call.heap().string(name.substr(0, name.rfind('.')));
       if (call.returns("java.lang.String")) return give(text);
       return give(
           call.heap().make(Nature::instance, "java.lang.Package", {Word::of(text)}, Access::immutable));
     }},
    {"java.lang.Package", "getName()",
     [](const Call& call) {
       return call.object(0).items.empty() ? call.give_opaque() : give(call.object(0).items[0]);
     }},
    {"java.lang.Class", "isArray()",
     [](const Call& call) { return give_truth(is_array(call.denoted(0).name)); }},
    {"java.lang.Class", "isPrimitive()",
     [](const Call& call) { return give_truth(is_primitive_name(call.denoted(0).name)); }},
    {"java.lang.Class", "isEnum()",
     [](const Call& call) { return give_truth(info_of(call).superclass == "java.lang.Enum"); }},
    {"java.lang.Class", "isInterface()",
     [](const Call& call) { return give_truth((info_of(call).modifiers & modifier::is_interface) != 0); }},
    {"java.lang.Class", "getSuperclass()", superclass},
    {"java.lang.Class", "getComponentType()",
     [](const Call& call) {
       const std::string& name = call.denoted(0).name;
       return is_array(name) ? call.give_class(component_of(name)) : give();
     }},
    {"java.lang.Class", "arrayType()",
     [](const Call& call) { return call.give_class(array_of(call.denoted(0).name, 1)); }},
    {"java.lang.Class", "isAssignableFrom",
     [](const Call& call) {
       return give_answer(call, call.machine().classes.is_subtype(call.denoted(1), call.denoted(0)));
     }},
    {"java.lang.Class", "isInstance", is_instance},
    {"java.lang.Class", "asSubclass cast",
     [](const Call& call) {
       const bool is_cast = call.method().name == "cast";
       Class& type = is_cast ? *call.object(1).type : call.denoted(0);
       if (call.machine().classes.is_subtype(type, call.denoted(is_cast ? 0 : 1)) != true) call.give_up();
       return give(call[is_cast ? 1 : 0]);
     }},
    {"java.lang.Class", "desiredAssertionStatus()", do_nothing},
    {"java.lang.Class", "getEnumConstants()", enum_constants},
    {"java.lang.Class", "newInstance()",
     [](const Call& call) {
       return invoke({Dispatch::construct, &public_constructor(call, call.denoted(0))});
     }},
    {"java.lang.Class", "getConstructor getDeclaredConstructor", get_constructor},
    {"java.lang.reflect.Constructor", "setAccessible", do_nothing},
    {"java.lang.reflect.Constructor", "newInstance", construct},
    {"java.lang.reflect.Array", "newInstance(LI)", new_array},
    {"java.lang.reflect.Array", "set", set_in_array},
});

}  // namespace

std::span<const ModelRow> class_models() { return class_rows; }

}  // namespace kryopp::detail::interp
