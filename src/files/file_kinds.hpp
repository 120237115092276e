#pragma once

#include <optional>
#include <string_view>

#include <kryopp/error.hpp>

#include "compression/lookahead.hpp"

// Inputs that are not serialized objects, and what to say of them.
namespace kryopp::detail {

/// Throws if a shuffle's plain bytes are those of a DataFrame, which Kryo would take for nulls.
void refuse_unsafe_rows(Lookahead& partition);

/// Why bytes that begin so have failed to read, if they look like something else. Kryo bytes can begin
/// in any way, so this must not be asked before they have failed.
std::optional<Error> other_kind_of(std::string_view start);

/// Likewise, of a block that names no codec.
std::optional<Error> encryption_of(std::string_view start, std::string_view kind_of_block);

}  // namespace kryopp::detail
