#pragma once

#include <string_view>

#include "javaser/local_classes.hpp"
#include "views/node_maker.hpp"

namespace kryopp::detail {

/// The form that a new value of some class takes.
struct ClassForm {
  const Form* form = nullptr;
  const Layout* layout = nullptr;      ///< Null unless the form is this layout's.
  const Registration* type = nullptr;  ///< Likewise.
  Kind box = Kind::null;               ///< If it is a number, which has no node.
  bool is_java = false;                ///< Java serialization writes it, and so all that it holds.
};

inline constexpr const char* name_the_release =
    R"(Name the release of Spark when you read, as in --spark 4.1 or spark="4.1".)";

/// A setup that is only for Java serialization has no chill to give Scala's collections, tuples and options
/// their forms. These are the ones that its reader gives them. Null for any other class or setup.
const Form* scala_container_form(const Plan& plan, FormStore& forms, std::string_view name);

/// The class that `EnumSet.noneOf` gives for this enum.
inline const char* enum_set_class(const ClassInfo& info) {
  constexpr std::size_t most_regular = 64;
  return info.constants.size() > most_regular ? "java.util.JumboEnumSet" : "java.util.RegularEnumSet";
}

/// Chooses forms for values that are made and not read, such that the setup's writers take them.
class ClassForms {
 public:
  ClassForms(const Plan& plan, FormStore& forms)
      : plan_(plan),
        forms_(forms),
        descriptors_(plan.recipe().limits),
        local_(plan.classes(), descriptors_) {}

  /// Whether Kryo hands the class to Java serialization. `serializer` is as for `Plan::under`.
  bool is_bridged(std::string_view class_name, const SerializerChoice* serializer) const;
  /// `is_java` is whether Java serialization writes its holder. Throws if the class is missing.
  ClassForm of(std::string_view class_name, const SerializerChoice* serializer, bool is_java);
  /// See `parse_text`.
  Value text(NodeMaker& maker, const ClassForm& made, std::string_view text);

  DescriptorStore& descriptors() { return descriptors_; }
  LocalClasses& local_classes() { return local_; }

 private:
  ClassForm under_java(std::string_view class_name);
  const Layout* library_layout(std::string_view class_name) const;

  const Plan& plan_;
  FormStore& forms_;
  DescriptorStore descriptors_;
  LocalClasses local_;
};

}  // namespace kryopp::detail
