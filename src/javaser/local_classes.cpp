#include "javaser/local_classes.hpp"

#include <algorithm>

#include "classpath/serial_version.hpp"
#include "model/class_names.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

SerialField serial_field(const FieldInfo& field) {
  if (const Primitive* primitive = primitive_named(field.type)) return {field.name, primitive->kind};
  std::string signature = is_array(field.type) ? field.type : concat('L', field.type, ';');
  std::ranges::replace(signature, '.', '/');
  return {field.name, Kind::null, std::move(signature)};
}

std::vector<SerialField> serial_fields(const ClassInfo& info) {
  const SerialInfo& serial = info.serial;
  if (serial.has_persistent_fields && !serial.persistent_fields) {
    throw Error(ErrorKind::unsupported,
                concat(info.name, " sets serialPersistentFields in code, which kryopp does not run"),
                "Convert these records on the JVM.");
  }
  std::vector<SerialField> fields;
  for (const FieldInfo& field : serial.persistent_fields ? *serial.persistent_fields : info.fields) {
    if ((field.modifiers & (modifier::is_static | modifier::is_transient)) == 0)
      fields.push_back(serial_field(field));
  }
  std::ranges::stable_sort(fields, sorts_before, &SerialField::name);
  std::ranges::stable_partition(fields,
                                [](const SerialField& field) { return field.primitive != Kind::null; });
  return fields;
}

}  // namespace

const Descriptor& LocalClasses::descriptor(std::string_view name) {
  if (const auto found = by_name_.find(name); found != by_name_.end()) return *found->second;
  const Descriptor& made = store_.intern(is_array(name)            ? describe_array(name)
                                         : is_primitive_name(name) ? Descriptor{std::string(name)}
                                                                   : describe(library_.require(name)));
  by_name_.emplace(name, &made);
  return made;
}

// An array class is as public as its elements' class, and has no members.
Descriptor LocalClasses::describe_array(std::string_view name) const {
  std::string_view element = name;
  while (is_array(element)) element = component_of(element);
  const bool is_public =
      is_primitive_name(element) || (library_.require(element).modifiers & modifier::is_public) != 0;
  const auto modifiers = static_cast<std::uint16_t>(modifier::is_final | modifier::is_abstract |
                                                    (is_public ? modifier::is_public : 0));
  return {std::string(name), computed_serial_version({std::string(name), modifiers}),
          serial_flag::serializable};
}

Descriptor LocalClasses::describe(const ClassInfo& info) {
  const auto is_serializable = [](const ClassNames& supertypes) {
    return std::ranges::any_of(
        std::array{"java.io.Serializable", "java.io.Externalizable", "scala.Serializable"},
        [&](std::string_view mark) { return supertypes.contains(mark); });
  };
  const ClassNames supertypes = library_.supertypes(info.name);
  Descriptor type{info.name};
  if (!is_serializable(supertypes)) return type;
  if (!info.superclass.empty() && is_serializable(library_.supertypes(info.superclass)))
    type.super = &descriptor(info.superclass);
  type.flags = serial_flag::serializable;
  if (supertypes.contains("java.lang.Enum")) {
    type.flags |= serial_flag::is_enum;
    return type;
  }
  if (!info.serial.version) {
    throw Error(
        ErrorKind::unsupported, concat("the serialVersionUID of ", info.name, " is not known"),
        "A setup file does not hold it: give the class's jar. If code computes it, convert on the JVM.");
  }
  type.version = *info.serial.version;
  const bool is_record = info.superclass == "java.lang.Record";
  if (supertypes.contains("java.io.Externalizable") && !is_record) {
    type.flags = serial_flag::externalizable | serial_flag::in_blocks;
    return type;
  }
  if (info.serial.has_write_object && !is_record) type.flags |= serial_flag::has_write_object;
  type.fields = serial_fields(info);
  return type;
}

}  // namespace kryopp::detail
