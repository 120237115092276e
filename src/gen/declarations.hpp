#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <kryopp/setup.hpp>

// A generated header as data. Names from the JVM are raw here; C++ names, types and tags are source text.
namespace kryopp::detail {

/// A data member or an enumerator.
struct DeclaredMember {
  std::string jvm_name = {};
  std::string name = {};
  std::string type = {};
  std::string tag = {};
  std::string calls = {};               ///< On its `field`, as in `.since(2)`.
  std::string body_class = {};          ///< Of an enum constant.
  std::optional<std::int32_t> id = {};  ///< Of a value of an `Enumeration`.
  std::string comment = {};
  std::string warning = {};
  /// Of a hand-written serializer: its step in a `kryopp::layout`, and that step's last argument.
  std::string step = {};
  std::string step_argument = {};
};

struct Declaration {
  enum class Kind { structure, enumeration, variant };

  Kind kind;
  std::string key;  ///< The same in every run over the same classes.
  std::string name;
  std::string jvm_name;
  std::string comment = {};
  std::string describer = {};  ///< Such as `final_object`.
  const Declaration* base = nullptr;
  std::vector<DeclaredMember> members = {};  ///< Of a variant: its alternatives, by type.
  std::vector<const Declaration*> uses = {};
  bool is_shared = false;       ///< Held by `shared_ptr`, and so usable while it is incomplete.
  bool has_provenance = false;  ///< Of its own, or from its base.
  bool has_layout = false;
};

inline constexpr const char* opaque_type = "kryopp::Opaque";
inline constexpr const char* provenance_member = "kryopp_provenance";

using Declarations = std::vector<const Declaration*>;

/// The roots and all that they use, each after what it needs complete.
Declarations in_dependency_order(const Declarations& roots);

/// The keys of the structs that can contain themselves.
std::set<std::string> recursive_structs(const Declarations& declarations);

/// `command` is what the first comment says made it.
std::string header_text(const Declarations& ordered, const std::string& name_space,
                        const std::string& command);

/// The end of a header whose structs have their code in a source file, and that file.
std::string code_declarations(const Declarations& ordered, const std::string& name_space, const Setup& setup);
std::string source_text(const Declarations& ordered, const std::string& name_space, const Setup& setup,
                        const std::string& command, const std::string& header_path);

}  // namespace kryopp::detail
