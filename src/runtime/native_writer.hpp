#pragma once

#include <functional>

#include "runtime/chunk_writer.hpp"

namespace kryopp::detail {

/// Takes an ordinary step within a native one: a number, a `Class` object or a flush.
using TakeStep = std::function<void(const Step&, Value)>;

/// Writes the item of an `Op::native` step. `NativeReader` is the inverse.
void write_native(const Step& step, Value value, const PieceEncoder& encoder, const TakeStep& take_step);

}  // namespace kryopp::detail
