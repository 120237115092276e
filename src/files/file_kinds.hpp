#pragma once

#include <optional>
#include <string_view>

#include <kryopp/error.hpp>

namespace kryopp::detail {

/// How many bytes `is_zstd` needs.
inline constexpr std::size_t signature_size = 4;

bool is_zstd(std::string_view start);

/// Throws if the file's name shows it to be of a kind that kryopp does not read.
void refuse_by_name(std::string_view path);

/// Why bytes that begin so have failed to read, if they look like something else. Kryo bytes can begin
/// in any way, so this must not be asked before they have failed.
std::optional<Error> other_kind_of(std::string_view start);

}  // namespace kryopp::detail
