#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kryopp {
namespace detail {

class Plan;
struct Layout;
struct Registration;
struct SerializerChoice;

/// The class file format's access flags.
namespace modifier {
inline constexpr std::uint16_t is_public = 0x0001;
inline constexpr std::uint16_t is_private = 0x0002;
inline constexpr std::uint16_t is_static = 0x0008;
inline constexpr std::uint16_t is_final = 0x0010;
inline constexpr std::uint16_t is_transient = 0x0080;
inline constexpr std::uint16_t is_interface = 0x0200;
inline constexpr std::uint16_t is_abstract = 0x0400;
inline constexpr std::uint16_t is_synthetic = 0x1000;
inline constexpr std::uint16_t is_enum = 0x4000;
}  // namespace modifier

struct Annotation {
  std::string type;
  /// Those members that are given and are integers, strings or classes, as text. An array's are joined.
  std::map<std::string, std::string, std::less<>> members;
};

struct FieldInfo {
  std::string name;
  std::string type;
  std::uint16_t modifiers = 0;
  std::vector<Annotation> annotations;
  std::string signature;  ///< Empty unless its type is generic.
};

struct EnumConstant {
  std::string name;
  std::string body_class;  ///< Empty unless the constant has a body, and so a class of its own.
};

/// What Java serialization needs to know of a class, beyond its fields.
struct SerialInfo {
  /// Its `serialVersionUID`, declared or computed. Nothing if code sets it.
  std::optional<std::int64_t> version;
  bool has_write_object = false;
  bool has_write_replace = false;
  /// These two change no bytes, and are known only from a class file.
  bool has_read_object = false;
  bool has_read_resolve = false;
  /// Whether its own code can write its fields. False only for a class file that never names the calls.
  bool may_write_fields = true;
  bool has_persistent_fields = false;
  /// Those that `serialPersistentFields` names. Only the tables have them, as code sets them.
  std::optional<std::vector<FieldInfo>> persistent_fields;
};

struct EnumerationValue {
  std::string name;
  std::int32_t id;
};

/// What a constructor leaves in a field. With neither member it is null.
struct InitialValue {
  /// Of a number, a string or an enum constant. A boolean is 0 or 1, and a `char` is its number.
  std::optional<std::string> text = {};
  /// Of a box or an enum constant; or without a text, of an empty collection or a Scala object.
  std::string class_name = {};
};

/// The fields that a constructor sets, with nothing where the value is not known. Any other field of its own
/// class is null or zero, and one of a superclass is as that class's constructor leaves it.
using InitialValues = std::map<std::string, std::optional<InitialValue>, std::less<>>;

/// A JVM class as data. Every type is spelled as `Class.getName()` does.
struct ClassInfo {
  std::string name;
  std::uint16_t modifiers = 0;  ///< As reflection gives them.
  std::string superclass;
  std::vector<std::string> interfaces;
  std::vector<FieldInfo> fields;
  std::vector<EnumConstant> constants;
  SerialInfo serial;
  /// Of its constructor without parameters, which Kryo calls before it reads the fields, if there is one.
  /// From a class file all its values are unknown; see `ClassSource::run_constructor`.
  std::optional<InitialValues> constructor;
  /// Of a Scala `Enumeration`. Empty if their ids cannot be told without running it.
  std::vector<EnumerationValue> enumeration_values;
  std::vector<Annotation> annotations;
  /// Of a nested class, its name in the source; empty if it is anonymous.
  std::optional<std::string> inner_name;
  std::string signature;        ///< Empty unless it or a supertype is generic.
  bool has_signatures = false;  ///< The built-in tables leave them out.
};

inline bool is_scala_enumeration(const ClassInfo& info) { return info.superclass == "scala.Enumeration"; }

/// Finds one of Kryo's annotations by its simple name, since libraries relocate Kryo's packages.
const Annotation* find_kryo_annotation(const std::vector<Annotation>& annotations,
                                       std::string_view simple_name);

bool is_deprecated(const FieldInfo& field);

/// Whether this is Kryo's class of that simple name, in any relocation.
bool is_kryo_class(std::string_view class_name, std::string_view simple_name);

}  // namespace detail

/// Somewhere to look classes up. It may be asked from several threads.
class ClassSource {
 public:
  virtual ~ClassSource() = default;
  virtual std::optional<detail::ClassInfo> find(std::string_view name) const = 0;
  /// What `find` may find, in order. This takes a look into every jar.
  virtual std::vector<std::string> names() const { return {}; }
  /// The bytes of the class that `find` gives, if this source has more than descriptions.
  virtual std::optional<std::vector<std::uint8_t>> class_file(std::string_view /*name*/) const {
    return std::nullopt;
  }
  /// What `ClassInfo::constructor` turns out to be when its code is followed. Nothing if there is no code.
  virtual std::optional<detail::InitialValues> run_constructor(std::string_view /*name*/) const {
    return std::nullopt;
  }
  /// The unlinked layout that the code of a hand-written serializer gives a class. Null if there is no code.
  virtual std::shared_ptr<const detail::Layout> follow_serializer(
      const detail::Plan& /*plan*/, const detail::Registration& /*type*/,
      const detail::SerializerChoice& /*serializer*/) const {
    return nullptr;
  }
};

}  // namespace kryopp
