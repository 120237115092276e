#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "plan/plan.hpp"
#include "setupfile/setup_diff.hpp"

namespace kryopp::detail {

/// The setup that wrote some bytes, and the one that is to read them.
struct PlanPair {
  const Plan& before;
  const Plan& after;
  /// Classes that have kept their id under a new name.
  std::map<std::string, std::string, std::less<>> new_names = {};

  std::string new_name(std::string_view name) const;
};

/// What has changed between the two layouts of one class. The changes have no class name yet.
std::vector<Change> compare_layouts(const PlanPair& plans, const Layout& before, const Layout& after);

}  // namespace kryopp::detail
