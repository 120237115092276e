#include "interp/constructors.hpp"

#include <array>
#include <charconv>

#include "interp/models/collections.hpp"
#include "model/class_names.hpp"

namespace kryopp::detail::interp {
namespace {

std::string literal_of(Word value, std::string_view type) {
  if (type != "float" && type != "double") return std::to_string(value.bits);
  std::array<char, 32> text{};
  char* end = text.data() + text.size();
  return {text.data(), type == "float" ? std::to_chars(text.data(), end, static_cast<float>(value.real())).ptr
                                       : std::to_chars(text.data(), end, value.real()).ptr};
}

std::optional<InitialValue> described(Word value, const std::string& type, Classes& classes) {
  if (value.is_opaque()) return std::nullopt;
  if (primitive_named(type) != nullptr) return InitialValue{literal_of(value, type)};
  if (value.object == nullptr) return InitialValue();
  const Object& object = *value.object;
  const std::string& name = object.type->name;
  if (object.nature == Nature::string) return InitialValue{object.text};
  if (object.nature == Nature::box)
    return InitialValue{literal_of(object.items[0], unboxed_name(name)), name};
  if (!object.is_exact) return std::nullopt;
  if (name.ends_with('$') && object.type->fields.contains("MODULE$")) return InitialValue{.class_name = name};
  for (const Class* each : classes.lineage(*object.type)) {
    if (each->info == nullptr || each->info->superclass != "java.lang.Enum") continue;
    const std::optional<std::string> constant =
        object.items.empty() ? std::nullopt : text_of(object.items[0], "");
    return constant ? std::optional(InitialValue{constant, each->name}) : std::nullopt;
  }
  const bool is_container =
      object.nature == Nature::array || (object.nature == Nature::collection && object.type->is_library);
  const bool is_known = object.lost == nullptr || object.access == Access::immutable;
  return is_container && is_known && object.items.empty() ? std::optional(InitialValue{.class_name = name})
                                                          : std::nullopt;
}

// Only the classes of one package have code.
class OwnPackage final : public ClassSource {
 public:
  OwnPackage(const ClassSource& all, std::string_view member) : all_(all), package_(package_of(member)) {}

  std::optional<ClassInfo> find(std::string_view name) const override { return all_.find(name); }
  std::optional<std::vector<std::uint8_t>> class_file(std::string_view name) const override {
    return package_of(name) == package_ ? all_.class_file(name) : std::nullopt;
  }

 private:
  static std::string_view package_of(std::string_view name) { return name.substr(0, name.rfind('.') + 1); }

  const ClassSource& all_;
  std::string_view package_;
};

std::optional<InitialValues> construct(const World& world, std::string_view class_name) try {
  Machine machine(world);
  Class& type = machine.classes.named(class_name);
  if (type.find_method("<init>()V") == nullptr) return std::nullopt;
  const Word made = machine.run({Dispatch::construct, &machine.method(type, "<init>", "()V")});
  if (made.is_opaque()) return std::nullopt;
  InitialValues values;
  for (Class* each : machine.classes.lineage(type)) {
    if (!each->has_code()) break;
    for (const FieldInfo& field : each->info->fields) {
      if ((field.modifiers & modifier::is_static) != 0 || !each->fields.contains(field.name)) continue;
      const Word value = machine.heap.get_field(*made.object, each->fields.at(field.name));
      values.emplace(field.name, described(value, field.type, machine.classes));
    }
  }
  // Its own fields need no entry to say that they are null or zero.
  for (const FieldInfo& field : type.info->fields) {
    const auto found = values.find(field.name);
    if (found == values.end() || !found->second || !found->second->class_name.empty()) continue;
    const bool is_number = primitive_named(field.type) != nullptr;
    if (is_number ? found->second->text == "0" : !found->second->text) values.erase(found);
  }
  return values;
} catch (const Error&) {
  return std::nullopt;
}

}  // namespace

std::optional<InitialValues> initial_values(const std::shared_ptr<const ClassSource>& source,
                                            std::string_view class_name, const RunLimits& limits) {
  const ClassLibrary library(source, {});
  if (auto values = construct({.library = library, .source = source.get(), .limits = limits}, class_name))
    return values;
  // A static field may start up a large library, which has no part in most fields.
  const OwnPackage nearby(*source, class_name);
  return construct({.library = library, .source = &nearby, .limits = limits}, class_name);
}

}  // namespace kryopp::detail::interp
