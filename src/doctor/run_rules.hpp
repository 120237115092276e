#pragma once

#include <cstdint>

#include "doctor/run.hpp"

namespace kryopp::detail::doctor {

/// `partition_bytes` is what one task should read.
void check_run(const Run& run, std::uint64_t partition_bytes, Findings& findings);

bool uses_serializer(const Run& run);

}  // namespace kryopp::detail::doctor
