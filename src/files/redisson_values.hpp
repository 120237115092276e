#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include <kryopp/setup.hpp>

#include "files/framed_values.hpp"
#include "runtime/work_quota.hpp"

namespace kryopp::detail {

/// Throws if the input is empty, or is an error that Redis has answered with.
void refuse_failed_command(Lookahead& source, const Setup& setup);

/// The replies of `redis-cli --raw`, each as a bare value of Kryo's, whether Redisson has compressed it,
/// given it the header of an `RMapCache`, or stored it as a counter. Null if the first ones are bare anyway,
/// unless `is_required`.
std::unique_ptr<FramedValues> redisson_values(Lookahead& source, const Setup& setup, bool is_required,
                                              WorkQuota& unpacking);

/// The same for one value whose end is known. Nothing if it is bare.
std::optional<std::vector<std::uint8_t>> unwrapped_redisson_value(Bytes stored, const Setup& setup,
                                                                  WorkQuota& unpacking);

}  // namespace kryopp::detail
