#pragma once

#include <cstdint>

#include "doctor/run.hpp"

namespace kryopp::detail::doctor {

/// What it takes Spark to set one up, when warm.
inline constexpr std::uint64_t microseconds_for_a_kryo = 350;

/// `partition_bytes` is what one task should read.
void check_run(const Run& run, std::uint64_t partition_bytes, Findings& findings);

bool uses_serializer(const Run& run);

}  // namespace kryopp::detail::doctor
