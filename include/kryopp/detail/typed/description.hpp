#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <type_traits>

#include <kryopp/fixed_string.hpp>

// What the functions of <kryopp/describe.hpp> return.
namespace kryopp::detail {

/// A field's annotations, which only the tagged and version serializers heed.
struct FieldMarks {
  std::optional<std::int32_t> tag;
  std::int32_t since = 0;
  bool is_deprecated = false;
  bool is_annexed = false;
};

template <FixedString jvm_name, auto member_pointer, class JvmTag>
struct Field {
  static_assert(std::is_member_object_pointer_v<decltype(member_pointer)>,
                "kryopp: a field is written field<\"jvmName\", &Struct::member>");
  static constexpr std::string_view name = jvm_name.view();
  static constexpr auto member = member_pointer;
  using jvm_tag = JvmTag;

  /// `@Tag(number)`
  constexpr Field tag(std::int32_t number) const { return with(&FieldMarks::tag, number); }
  /// `@Tag(annexed = true)`: the value is in chunks.
  constexpr Field annexed() const { return with(&FieldMarks::is_annexed, true); }
  /// `@Deprecated`: the tagged serializer reads it, but does not write it.
  constexpr Field deprecated() const { return with(&FieldMarks::is_deprecated, true); }
  /// `@Since(version)`
  constexpr Field since(std::int32_t version) const { return with(&FieldMarks::since, version); }

  FieldMarks marks;

 private:
  constexpr Field with(auto FieldMarks::* mark, auto value) const {
    Field marked = *this;
    marked.marks.*mark = value;
    return marked;
  }
};

template <class Base>
struct Extends {};

template <class... Parts>
struct ObjectDescription {
  std::string_view name;
  bool is_final = false;
  bool is_record = false;
  bool is_scala_object = false;
  std::array<FieldMarks, sizeof...(Parts)> marks = {};  ///< The parts are no tuple, which is slow to compile.
};

template <class Part>
constexpr FieldMarks marks_of([[maybe_unused]] const Part& part) {
  if constexpr (requires { Part::member; }) return part.marks;
  return {};
}

template <class Enum>
struct Constant {
  Enum value;
  std::string_view body_class = {};
};

template <class Enum, std::size_t Count>
struct EnumDescription {
  std::string_view name;
  std::array<Constant<Enum>, Count> constants;
  bool is_scala_enumeration = false;
};

template <class Enum>
constexpr Constant<Enum> as_constant(Constant<Enum> constant) {
  return constant;
}

template <class Enum>
constexpr Constant<Enum> as_constant(Enum value) {
  return {value};
}

}  // namespace kryopp::detail
