#pragma once

#include <string>
#include <vector>

#include "files/input_splits.hpp"
#include "files/parallel_jobs.hpp"
#include "profile/budgets.hpp"

namespace kryopp {
class Setup;
}

namespace kryopp::detail {

struct Verdict {
  bool is_kept;
  std::string text;  ///< The rule and what was found, as plain text.
};

/// The budgets must be complete. Reads the inputs once. A rule that can be broken in several ways gives a
/// verdict for each.
std::vector<Verdict> check_budgets(const Budgets& budgets, const RecordFiles& files, const Setup& setup,
                                   const WorkOptions& options);

}  // namespace kryopp::detail
