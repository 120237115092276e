#pragma once

#include <optional>
#include <string_view>

#include "doctor/run.hpp"

namespace kryopp::detail::doctor {

inline constexpr std::string_view faster_shuffle_rule = "events.faster-shuffle";

/// Recommends the add-on's serializer and shuffle manager, if the run has the shuffles that they speed up.
/// `add_on` is the path of their jar.
std::optional<Finding> faster_shuffle(const Run& run, std::string_view add_on);

/// Whether that operation combines records before it shuffles them.
bool combines_first(const Consumer& consumer);

}  // namespace kryopp::detail::doctor
