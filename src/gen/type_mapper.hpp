#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "gen/cpp_names.hpp"
#include "gen/declarations.hpp"
#include "gen/generate.hpp"
#include "gen/open_types.hpp"
#include "verify/class_use.hpp"

namespace kryopp::detail {

struct MapperHints {
  /// A class gets a struct for each set of type variables that Kryo 5 has bound around it.
  bool goes_by_surroundings = false;
  std::set<std::string> recursive;  ///< Keys of structs.
};

/// Declares the roots and all the classes that their fields lead to. `FieldSpeller` types each field.
class TypeMapper {
 public:
  TypeMapper(const Plan& plan, const GenOptions& options, OpenTypes& open_types, const MapperHints& hints);

  Declarations declarations() const { return in_dependency_order(roots_); }
  /// Whether one struct stands for uses of its class that differ on the wire.
  bool depends_on_surroundings() const { return depends_on_surroundings_; }

  /// A struct or an enum, for an object of this very class. Throws if it cannot have one.
  const Declaration& declare_class(const JvmType& type, const GenericType* generic, const ClassUse* outer);
  const Declaration& declare_variant(const JvmType& type, std::vector<DeclaredMember> alternatives,
                                     Declarations uses);

 private:
  struct Task {
    Declaration* declaration;
    const ClassUse* use;
    std::size_t level;
    bool is_first;
  };

  const Declaration& declare_enum(const ClassInfo& info);
  const Declaration& declare_struct(const ClassUse& use, std::size_t level);
  std::pair<Declaration*, bool> declare(Declaration::Kind kind, const std::string& key, const JvmType& type);
  void fill(const Task& task);
  void name_members(Declaration& declaration);

  const Plan& plan_;
  const GenOptions& options_;
  OpenTypes& open_types_;
  const MapperHints& hints_;
  std::map<std::string, Declaration> by_key_;
  std::deque<ClassUse> uses_;
  std::set<std::string> visited_;
  std::deque<Task> tasks_;
  NameScope type_names_;
  std::map<std::string, std::string> package_by_name_;
  std::map<const Declaration*, NameScope> member_names_;
  Declarations roots_;
  bool depends_on_surroundings_ = false;
};

}  // namespace kryopp::detail
