#pragma once

#include <kryopp/setup.hpp>

#include "infer/sample.hpp"

namespace kryopp::detail {

/// A zero byte is a null record, so a header of zeros reads without an error. This throws if a stream begins
/// with more nulls than the rest of it makes likely.
void refuse_zero_header(const Recipe& recipe, const Sample& sample);

}  // namespace kryopp::detail
