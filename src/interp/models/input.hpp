#pragma once

#include "interp/reading.hpp"

namespace kryopp::detail::interp {

/// Gives up unless the argument is the record's `Input`, or a stream around it.
Reading& reading_from(const Call& call, std::size_t index);

}  // namespace kryopp::detail::interp
