#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kryopp {
namespace detail {

/// The class file format's access flags.
namespace modifier {
inline constexpr std::uint16_t is_static = 0x0008;
inline constexpr std::uint16_t is_final = 0x0010;
inline constexpr std::uint16_t is_transient = 0x0080;
inline constexpr std::uint16_t is_synthetic = 0x1000;
inline constexpr std::uint16_t is_enum = 0x4000;
}  // namespace modifier

struct Annotation {
  std::string type;
  /// Those members that are given and are integers, strings or classes, as text.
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

/// A JVM class as data. Every type is spelled as `Class.getName()` does.
struct ClassInfo {
  std::string name;
  std::uint16_t modifiers = 0;  ///< As reflection gives them.
  std::string superclass;
  std::vector<std::string> interfaces;
  std::vector<FieldInfo> fields;
  std::vector<EnumConstant> constants;
  std::vector<Annotation> annotations;
  /// Of a nested class, its name in the source; empty if it is anonymous.
  std::optional<std::string> inner_name;
  std::string signature;        ///< Empty unless it or a supertype is generic.
  bool has_signatures = false;  ///< The built-in tables leave them out.
};

/// Finds one of Kryo's annotations by its simple name, since libraries relocate Kryo's packages.
const Annotation* find_kryo_annotation(const std::vector<Annotation>& annotations,
                                       std::string_view simple_name);

/// Whether this is Kryo's class of that simple name, in any relocation.
bool is_kryo_class(std::string_view class_name, std::string_view simple_name);

}  // namespace detail

/// Somewhere to look classes up. It may be asked from several threads.
class ClassSource {
 public:
  virtual ~ClassSource() = default;
  virtual std::optional<detail::ClassInfo> find(std::string_view name) const = 0;
};

}  // namespace kryopp
