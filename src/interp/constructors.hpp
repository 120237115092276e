#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "interp/budget.hpp"
#include "model/class_info.hpp"

namespace kryopp::detail::interp {

/// A setup may have thousands of classes, and a constructor that only sets fields needs far less.
inline constexpr RunLimits constructor_limits{.steps = 1'000'000, .memory = 32 << 20, .depth = 200};

/// What the constructor without parameters leaves in the fields of the class and its superclasses. Nothing if
/// there is no such constructor, or if it throws or passes a limit.
std::optional<InitialValues> initial_values(const std::shared_ptr<const ClassSource>& source,
                                            std::string_view class_name,
                                            const RunLimits& limits = constructor_limits);

}  // namespace kryopp::detail::interp
