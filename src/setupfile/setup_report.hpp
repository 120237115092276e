#pragma once

#include <string>
#include <vector>

#include "plan/plan.hpp"
#include "setupfile/setup_diff.hpp"

// What `kryopp setup` prints.
namespace kryopp::detail {

/// The class's serializer on one line. A missing class is taken for an ordinary one.
std::string serializer_text(const Plan& plan, const Registration& type);

/// The settings, and then each id with its class and serializer.
std::string table_report(const Setup& setup, bool as_json);

bool stays_readable(const std::vector<Change>& changes);
std::string changes_report(const std::vector<Change>& changes, bool as_json);

}  // namespace kryopp::detail
