#pragma once

#include <memory>

#include <kryopp/stream.hpp>

namespace kryopp::detail {

/// Unpacks Zstandard frames, one or more in a row. `packed` must outlive the result.
std::unique_ptr<Source> unpack_zstd(Source& packed);

}  // namespace kryopp::detail
