#pragma once

#include <cstdint>

#include <kryopp/detail/worker/offer.hpp>

#include "worker/channel.hpp"
#include "worker/messages.hpp"

namespace kryopp::detail::worker {

/// Takes the task's batches from the channel and sends what the operation makes of them. Returns how many
/// bytes were spilled.
std::uint64_t run_task(const Task& task, const Operation& operation, const Setup& setup, Channel& channel);

}  // namespace kryopp::detail::worker
