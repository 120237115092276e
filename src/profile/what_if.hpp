#pragma once

#include <cstdint>
#include <vector>

#include "profile/profiler.hpp"
#include "profile/variants.hpp"

namespace kryopp::detail {

/// The most input that a what-if writes again, unless it is told how much.
inline constexpr std::uint64_t most_what_if_bytes = std::uint64_t{64} << 20;

/// Writes windows of the input again under each variant, with the real encoders and codecs, and counts the
/// bytes. It takes all that the sample has, or with `may_stop` only as many as make each row's change
/// against the first right to one percentage point, with 95% confidence.
WhatIf measure_what_if(const RecordFiles& files, const WindowSample& sample,
                       const std::vector<Variant>& variants, bool may_stop, const WorkOptions& options);

}  // namespace kryopp::detail
