#include "classfile/class_file.hpp"

#include <string>

#include "classfile/constant_pool.hpp"
#include "classfile/initialisers.hpp"

namespace kryopp::detail {
namespace {

class ClassFileParser {
 public:
  ClassFileParser(ClassBytes bytes, VersionMaker make_version)
      : bytes_(bytes), pool_(bytes_), make_version_(make_version) {}

  ClassInfo parse() {
    info_.has_signatures = true;
    info_.modifiers = bytes_.u2();
    info_.name = pool_.class_name(bytes_.u2());
    if (const std::uint16_t superclass = bytes_.u2(); superclass != 0)
      info_.superclass = pool_.class_name(superclass);
    for (int left = bytes_.u2(); left > 0; --left) info_.interfaces.push_back(pool_.class_name(bytes_.u2()));
    for (int left = bytes_.u2(); left > 0; --left) read_field();
    for (int left = bytes_.u2(); left > 0; --left) read_method();
    read_attributes([this](std::string_view name, ClassBytes body) {
      if (name == "Signature") info_.signature = pool_.text(body.u2());
      if (name == "InnerClasses") read_own_modifiers(body);
      if (name == "RuntimeVisibleAnnotations") info_.annotations = read_annotations(body);
    });
    settle_serial_info();
    info_.enumeration_values = enumeration_.values();
    return std::move(info_);
  }

 private:
  void read_attributes(auto use) { for_each_attribute(bytes_, pool_, use); }

  void read_field() {
    FieldInfo& field = info_.fields.emplace_back();
    field.modifiers = bytes_.u2();
    field.name = pool_.text(bytes_.u2());
    const std::uint16_t descriptor = bytes_.u2();
    field.type = pool_.type_name(descriptor);
    outline_.fields.push_back({field.name, pool_.text(descriptor), field.modifiers});
    constexpr std::uint16_t constant = modifier::is_static | modifier::is_final;
    const bool is_constant = (field.modifiers & constant) == constant;
    const bool is_version = is_constant && field.name == "serialVersionUID";
    declares_version_ |= is_version;
    info_.serial.has_persistent_fields |= is_constant && field.name == "serialPersistentFields";
    read_attributes([&](std::string_view name, ClassBytes body) {
      if (name == "ConstantValue" && is_version && field.type == "long")
        info_.serial.version = pool_.long_integer(body.u2());
      if (name == "ConstantValue" && is_version && field.type == "int")
        info_.serial.version = pool_.integer(body.u2());
      if (name == "Signature") field.signature = pool_.text(body.u2());
      if (name == "Synthetic") field.modifiers |= modifier::is_synthetic;
      if (name == "RuntimeVisibleAnnotations") field.annotations = read_annotations(body);
    });
    // Compilers list an enum's constants in the order of their ordinals.
    if ((field.modifiers & modifier::is_enum) != 0) info_.constants.push_back({field.name, ""});
  }

  void read_method() {
    Member& method = outline_.methods.emplace_back();
    method.modifiers = bytes_.u2();
    method.name = pool_.text(bytes_.u2());
    method.descriptor = pool_.text(bytes_.u2());
    const bool sets_constants = method.name == "<clinit>" && !info_.constants.empty();
    const bool sets_values = method.name.starts_with('<') && is_scala_enumeration(info_);
    if (method.name == "<init>" && method.descriptor == "()V") {
      InitialValues& values = info_.constructor.emplace();
      for (const FieldInfo& field : info_.fields) {
        if ((field.modifiers & modifier::is_static) == 0) values[field.name] = std::nullopt;
      }
    }
    read_attributes([&](std::string_view name, ClassBytes body) {
      if (!(sets_constants || sets_values) || name != "Code") return;
      body.u4();
      const ClassBytes code(body.take(body.u4()));
      if (sets_constants) find_enum_bodies(code, pool_, info_);
      if (sets_values) enumeration_.scan(code, pool_, info_.name);
    });
  }

  void settle_serial_info() {
    SerialInfo& serial = info_.serial;
    for (const Member& method : outline_.methods) {
      if ((method.modifiers & modifier::is_static) != 0) continue;
      serial.has_write_object |= method.name == "writeObject" &&
                                 (method.modifiers & modifier::is_private) != 0 &&
                                 method.descriptor == "(Ljava/io/ObjectOutputStream;)V";
      serial.has_write_replace |=
          method.name == "writeReplace" && method.descriptor == "()Ljava/lang/Object;";
      serial.has_read_object |=
          method.name == "readObject" && method.descriptor == "(Ljava/io/ObjectInputStream;)V";
      serial.has_read_resolve |= method.name == "readResolve" && method.descriptor == "()Ljava/lang/Object;";
    }
    serial.may_write_fields = pool_.has_text("defaultWriteObject") || pool_.has_text("writeFields");
    if (declares_version_ || make_version_ == nullptr) return;
    outline_.name = info_.name;
    outline_.modifiers = info_.modifiers;
    outline_.interfaces = info_.interfaces;
    serial.version = info_.superclass == "java.lang.Record" ? 0 : make_version_(std::move(outline_));
  }

  // Reflection takes a nested class's modifiers from here, and Scala's differ from those in the header.
  void read_own_modifiers(ClassBytes body) {
    for (int left = body.u2(); left > 0; --left) {
      const bool is_this_class = pool_.class_name(body.u2()) == info_.name;
      body.u2();
      const std::uint16_t inner_name = body.u2();
      const std::uint16_t modifiers = body.u2();
      if (!is_this_class) continue;
      info_.modifiers = modifiers;
      info_.inner_name = inner_name == 0 ? "" : pool_.text(inner_name);
    }
  }

  std::vector<Annotation> read_annotations(ClassBytes& body) const {
    std::vector<Annotation> annotations;
    for (int left = body.u2(); left > 0; --left) annotations.push_back(read_annotation(body, 0));
    return annotations;
  }

  Annotation read_annotation(ClassBytes& body, int depth) const {
    Annotation annotation;
    annotation.type = pool_.type_name(body.u2());
    for (int left = body.u2(); left > 0; --left) {
      std::string& value = annotation.members[pool_.text(body.u2())];
      value = read_member_value(body, depth + 1);
    }
    return annotation;
  }

  std::string read_member_value(ClassBytes& body, int depth) const {
    constexpr int deepest = 64;
    if (depth > deepest) fail_class_file("its annotations are nested too deep");
    switch (body.u1()) {
      case 'I':
      case 'Z': return std::to_string(pool_.integer(body.u2()));
      case 's': return pool_.text(body.u2());
      case 'c': return pool_.type_name(body.u2());
      case 'e': body.u4(); break;
      case '@': read_annotation(body, depth); break;
      case '[': {
        std::string joined;
        for (int left = body.u2(); left > 0; --left) joined += read_member_value(body, depth + 1);
        return joined;
      }
      default: body.u2();
    }
    return {};
  }

  ClassBytes bytes_;
  ConstantPool pool_;
  VersionMaker make_version_;
  ClassInfo info_;
  ClassOutline outline_;
  bool declares_version_ = false;
  EnumerationScanner enumeration_;
};

}  // namespace

ClassInfo parse_class_file(Bytes bytes, VersionMaker make_version) {
  ClassBytes file(bytes);
  if (file.u4() != 0xcafebabe) fail_class_file("it does not begin with CAFEBABE");
  file.u4();
  return ClassFileParser(file, make_version).parse();
}

}  // namespace kryopp::detail
