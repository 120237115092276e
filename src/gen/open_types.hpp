#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gen/generate.hpp"
#include "plan/plan.hpp"
#include "verify/jvm_types.hpp"

namespace kryopp::detail {

struct Candidates {
  std::vector<JvmType> types;
  bool is_open = false;  ///< Others are likely.
};

/// Which classes an object of a declared type can have.
class OpenTypes {
 public:
  OpenTypes(const Plan& plan, const GenOptions& options);

  /// `with_named` is whether the types of `GenOptions::any_types` count.
  Candidates candidates(const JvmType& declared, bool with_named);

 private:
  std::vector<std::string> known_subclasses(const std::string& name);
  void note_supertypes(const ClassInfo& info);

  const Plan& plan_;
  const ClassLibrary& classes_;
  const GenOptions& options_;
  std::optional<std::multimap<std::string, std::string>> subtypes_;
};

}  // namespace kryopp::detail
