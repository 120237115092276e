#pragma once

#include <kryopp/detail/worker/offer.hpp>

#include "worker/channel.hpp"

namespace kryopp::detail::worker {

/// Tells the executor which classes the worker names, and returns the Kryo that it answers with. The setup
/// asks the channel for class files when it needs them, so it must not outlive it.
Setup agree_on_setup(const Offer& offer, Channel& channel);

/// Throws, naming each field, unless the descriptions of these types fit the job's classes.
void check_types(const Setup& setup, const std::vector<TypeOutline>& types);

}  // namespace kryopp::detail::worker
