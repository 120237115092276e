#pragma once

#include <optional>
#include <string>
#include <vector>

#include "plan/serializer_options.hpp"
#include "runtime/generic_scope.hpp"
#include "verify/jvm_types.hpp"

namespace kryopp::detail {

/// A field that reaches the wire.
struct UsedField {
  const FieldInfo* info;
  std::size_t level;  ///< Of its class, in the lineage.
  JvmType type;
  Step step;  ///< As `FieldSerializer` would write it, which is what a description says.
};

/// A class at one place in a record. Its type arguments say what its fields hold, and in Kryo 5 the objects
/// around it say which of them have a class on the wire.
class ClassUse {
 public:
  /// `generic` is what Kryo is told of the type, and `outer` must outlive this. Throws if the class is
  /// missing, or goes neither field by field nor by flat steps.
  ClassUse(const Plan& plan, const JvmType& type, const GenericType* generic, const ClassUse* outer);

  /// The class and its superclasses, nearest first.
  const std::vector<JvmType>& lineage() const { return lineage_; }
  /// In the order of the source, the class's own first.
  const std::vector<UsedField>& fields() const { return fields_; }

  /// Then the fields have the steps of that serializer.
  bool is_hand_written() const { return is_hand_written_; }

  /// Kryo 5 does not read the generic signatures of a record's components.
  bool is_record() const;

  /// Both throw if they depend on a class that is missing.
  Placement place(const UsedField& field) const;
  /// Of type argument `index` of a container that Kryo is told `generic` of.
  Placement place_argument(const GenericType* generic, std::size_t index, bool is_key) const;

  /// Whether the bytes of an object of this declared class may depend on what Kryo is told of its arguments.
  bool depends_on_arguments(std::string_view class_name, const GenericType* generic) const;

  /// What the field's serializer is told of its elements, or of its keys and values. Throws if the field is
  /// written in any other way that a description cannot say.
  std::vector<Binding> item_bindings(const UsedField& field) const;

  /// Alike for two uses whose fields, from that superclass up, are declared and placed alike.
  std::string fingerprint(std::size_t level) const;
  /// Alike for two uses within which everything is placed alike.
  std::string surroundings() const;

 private:
  void take_steps(const Layout& layout, const std::vector<const ClassInfo*>& classes);
  std::string final_arguments(const GenericType* generic) const;

  const Plan& plan_;
  GenericScope scope_;
  std::vector<JvmType> lineage_;
  std::vector<UsedField> fields_;
  bool is_hand_written_ = false;
};

bool is_enum_class(const ClassInfo& info);
bool is_record_class(const ClassInfo& info);
bool is_final_class(const ClassInfo& info);
bool is_abstract_class(const ClassInfo& info);

}  // namespace kryopp::detail
