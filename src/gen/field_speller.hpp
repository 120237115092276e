#pragma once

#include <string>
#include <vector>

#include "gen/type_mapper.hpp"
#include "verify/library_types.hpp"

namespace kryopp::detail {

/// Finds the C++ type and the tag for one field, such that the typed codec frames every value in it as
/// Kryo does.
class FieldSpeller {
 public:
  /// `owner` is null for a record.
  FieldSpeller(const Plan& plan, const GenOptions& options, OpenTypes& open_types, TypeMapper& mapper,
               const ClassUse* owner)
      : plan_(plan), options_(options), open_types_(open_types), mapper_(mapper), owner_(owner) {}

  /// Adds what the member needs to `uses`. What has no other C++ type is an `Opaque`, or at worst a
  /// placeholder with a warning.
  DeclaredMember member_for(const UsedField& field, Declarations& uses);
  /// The same in a class with a hand-written serializer. Throws if the typed API has no such step.
  DeclaredMember member_for_step(const UsedField& field, Declarations& uses);
  const Declaration& declare_root(const JvmType& type);

 private:
  enum class Role { field, array_element, element, content, never_null };

  struct Site {
    JvmType type;
    Role role;
    Placement placement = {};
    /// The typed codec takes a container's tag as Kryo 5 takes a field's signature.
    bool shows_arguments = false;
    std::vector<Binding> items = {};
    bool is_exact = false;  ///< No subclass can be here.
  };

  struct Spelling {
    std::string type;
    std::string tag = {};  ///< Empty for `Auto`.
    std::string declared = {};
    bool is_final = false;
    bool has_null = false;
    bool can_be_key = false;
  };

  Spelling spell(const Site& site);
  /// Throws if it has no type but `Opaque`.
  Spelling spell_typed(const Site& declared);
  Spelling spell_opaque(const Site& site);
  Spelling spell_object(const Site& site);
  Spelling spell_array(const JvmType& type);
  Spelling spell_library_type(const LibraryType& library, const Site& site);
  Spelling spell_choice(const Site& site);
  Spelling spell_class(const JvmType& type, const GenericType* generic);
  bool may_be_opaque(const Site& site) const;
  bool may_be_null(const Site& site) const;
  /// `declared` is given for a container, whose possible classes depend on it.
  std::string preserved(const std::string& type, std::string_view declared = {}) const;
  void warn(const std::string& warning);

  const Plan& plan_;
  const GenOptions& options_;
  OpenTypes& open_types_;
  TypeMapper& mapper_;
  const ClassUse* owner_;
  Declarations uses_;
  std::string comment_;
  std::string warning_;
  bool is_in_choice_ = false;
};

}  // namespace kryopp::detail
