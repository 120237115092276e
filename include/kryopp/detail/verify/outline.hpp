#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include <kryopp/detail/typed/select.hpp>

// Descriptions as run-time data. This looks at types and tags alone, and compiles no reading or writing.
namespace kryopp::detail {

struct DescriptionOutline;
/// A function, since classes may hold each other.
using Outliner = DescriptionOutline (*)();

struct TypeOutline {
  DeclaredType declared = {};
  std::string_view class_name = {};  ///< Of the object itself. Empty for null and for a choice.
  bool is_primitive = false;
  bool is_declared = false;  ///< By `jvm::Declared`, which hides its type arguments from Kryo 5.
  bool has_identity = false;
  bool is_view = false;  ///< It lasts only until its reader's next call.
  bool is_opaque = false;
  PartName own_field = {};  ///< By `jvm::FieldOf`.
  Outliner described = nullptr;
  std::vector<TypeOutline> arguments = {};
  std::vector<TypeOutline> choices = {};
};

struct FieldOutline {
  std::string_view name;
  FieldMarks marks;
  TypeOutline type;
};

struct ConstantOutline {
  std::string_view signature;  ///< Of a function, where the compiler spells the enumerator.
  std::int64_t value;
  std::string_view body_class;
};

enum class ClassKind { ordinary, record, scala_object, java_enum, scala_enumeration };

struct DescriptionOutline {
  std::string_view name;
  ClassKind kind;
  bool is_final = false;
  Outliner base = nullptr;
  std::vector<FieldOutline> fields = {};
  std::vector<ConstantOutline> constants = {};
};

std::vector<std::string> differences(const Setup& setup, const std::vector<Outliner>& roots);

template <class T>
DescriptionOutline outline_class();

template <class T, class JvmTag>
TypeOutline outline_type();

template <class JvmTag>
struct InnerTags : Use<std::tuple<>> {};
template <template <class...> class Template, class... Tags>
struct InnerTags<Template<Tags...>> : Use<std::tuple<Tags...>> {};
template <FixedString class_name, class Inner>
struct InnerTags<jvm::Declared<class_name, Inner>> : Use<std::tuple<Inner>> {};
template <class Content>
struct InnerTags<AtomicReferenceTag<Content>> : Use<std::tuple<Content>> {};
template <class Family, class Element>
struct InnerTags<SequenceTag<Family, Element>> : Use<std::tuple<Element>> {};
template <class Family, class Key, class Mapped>
struct InnerTags<MapTag<Family, Key, Mapped>> : Use<std::tuple<Key, Mapped>> {};

/// Of the parts of a pair, a tuple or a variant, with a tag for each or for none.
template <template <class...> class Holder, class... Parts, class... Tags>
std::vector<TypeOutline> outline_parts(Use<Holder<Parts...>> /*type*/, Use<std::tuple<Tags...>> /*tags*/) {
  if constexpr (sizeof...(Tags) == 0) {
    return {outline_type<std::remove_cv_t<Parts>, Auto>()...};
  } else {
    return {outline_type<std::remove_cv_t<Parts>, Tags>()...};
  }
}

template <class T, class JvmTag>
TypeOutline outline_type() {
  using Tags = typename InnerTags<JvmTag>::type;
  constexpr bool is_mark = is_a<JvmTag, FixedTag> || is_a<JvmTag, NotNullTag>;
  constexpr bool is_pointer = requires { typename T::element_type; } && !Described<T>;
  TypeOutline outline;
  if constexpr (requires { select_declared<T>(Use<JvmTag>{}); }) {
    outline = outline_type<T, std::tuple_element_t<0, Tags>>();
    outline.is_declared |= !is_mark;
  } else if constexpr (is_preserved<T>) {
    outline = outline_type<typename T::Content, JvmTag>();
  } else if constexpr (is_null_optional<T, JvmTag>) {
    outline = outline_type<std::remove_cv_t<typename T::value_type>, JvmTag>();
  } else if constexpr (is_pointer && is_a<JvmTag, jvm::Subclasses>) {
    outline.choices = outline_parts(Use<Tags>{}, Use<std::tuple<>>{});
  } else if constexpr (is_pointer) {
    outline = outline_type<std::remove_cv_t<typename T::element_type>, JvmTag>();
  } else if constexpr (is_a<T, std::variant> && !is_a<JvmTag, scala::Either>) {
    outline.choices = outline_parts(Use<T>{}, Use<Tags>{});
  } else if constexpr (!std::is_same_v<T, std::monostate>) {
    outline.class_name = CodecOf<T, JvmTag>::declared.name;
    outline.is_opaque = std::is_same_v<T, Opaque>;
    if constexpr (requires { CodecOf<T, JvmTag>::own_field; }) {
      outline.own_field = CodecOf<T, JvmTag>::own_field;
    } else if constexpr (Described<T>) {
      outline.described = outline_class<T>;
    } else if constexpr (is_tuple<T> || is_a<T, std::variant>) {
      outline.arguments = outline_parts(Use<T>{}, Use<Tags>{});
    } else if constexpr (std::tuple_size_v<Tags> == 2) {
      outline.arguments = outline_parts(Use<typename T::value_type>{}, Use<Tags>{});
    } else if constexpr (std::tuple_size_v<Tags> == 1) {
      outline.arguments = outline_parts(Use<std::tuple<typename T::value_type>>{}, Use<Tags>{});
    }
  }
  if constexpr (!std::is_same_v<T, std::monostate>) outline.declared = CodecOf<T, JvmTag>::declared;
  outline.has_identity |= is_a<T, std::shared_ptr> || is_a<T, std::weak_ptr> || is_a<T, ArenaPtr>;
  outline.is_view |= std::is_same_v<T, std::string_view> || is_a<T, ArrayView> || is_a<T, ArenaPtr>;
  outline.is_primitive = is_primitive<T, JvmTag>;
  return outline;
}

template <class T, class Base>
void add_part(DescriptionOutline& outline, Extends<Base> /*part*/, FieldMarks /*marks*/) {
  outline.base = outline_class<Base>;
}

template <class T, class Part>
void add_part(DescriptionOutline& outline, Part /*part*/, FieldMarks marks) {
  using Held = std::remove_cvref_t<decltype(std::declval<T&>().*Part::member)>;
  outline.fields.push_back({Part::name, marks, outline_type<Held, typename Part::jvm_tag>()});
}

template <auto enumerator>
const char* signature_with() {
  return __PRETTY_FUNCTION__;
}

template <class T>
DescriptionOutline outline_class() {
  constexpr auto& description = description_of<T>;
  if constexpr (std::is_enum_v<T>) {
    return []<std::size_t... index>(std::index_sequence<index...>) {
      constexpr auto& constants = description_of<T>.constants;
      return DescriptionOutline{
          .name = description_of<T>.name,
          .kind =
              description_of<T>.is_scala_enumeration ? ClassKind::scala_enumeration : ClassKind::java_enum,
          .constants = {{signature_with<constants[index].value>(),
                         static_cast<std::int64_t>(constants[index].value), constants[index].body_class}...}};
    }(std::make_index_sequence<description.constants.size()>{});
  } else {
    DescriptionOutline outline{description.name,
                               description.is_record         ? ClassKind::record
                               : description.is_scala_object ? ClassKind::scala_object
                                                             : ClassKind::ordinary,
                               description.is_final};
    [&]<class... Parts>(const ObjectDescription<Parts...>& listed) {
      [[maybe_unused]] std::size_t index = 0;
      (add_part<T>(outline, Parts{}, listed.marks[index++]), ...);
    }(description);
    return outline;
  }
}

}  // namespace kryopp::detail
