#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "arrow/column.hpp"
#include "arrow/struct_shape.hpp"
#include "plan/plan.hpp"
#include "verify/jvm_types.hpp"

namespace kryopp::detail::arrow {

/// One sort of value that a declared type allows.
struct Possibility {
  Type type;
  std::string class_name;
  JvmType element = {};    ///< Of a list or a map.
  StructShape shape = {};  ///< Of a struct.
};

/// What the classes say of columns. It only adds to what the records show, so it says nothing where a class
/// is missing or cannot be read.
class DeclaredColumns {
 public:
  explicit DeclaredColumns(const Plan& plan) : plan_(plan), classes_(plan.classes()) {}

  /// The type itself, and its subclasses in its own package. None for one that says nothing, such as
  /// `Object`.
  std::vector<Possibility> possibilities(const JvmType& declared);

  /// Of the shape's field, where its object stands for a `declared`.
  JvmType field_type(const JvmType& declared, const StructShape& shape, std::size_t index) const;

  /// The keys of the shape's fields as the source has them, with those of superclasses first.
  std::vector<std::string> source_order(const StructShape& shape) const;

 private:
  std::optional<Possibility> of_exact_type(const JvmType& type) const;
  Possibility of_container(Type type, JvmType declared) const;
  JvmType type_of_declared_field(const JvmType& declared, const std::string& class_name,
                                 std::string_view key) const;
  std::vector<std::string> subclasses(const std::string& name);

  const Plan& plan_;
  const ClassLibrary& classes_;
  std::optional<std::vector<std::string>> all_classes_;
  std::map<std::string, std::multimap<std::string, std::string>, std::less<>> subtypes_by_package_;
};

}  // namespace kryopp::detail::arrow
