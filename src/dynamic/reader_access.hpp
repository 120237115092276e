#pragma once

#include <kryopp/detail/wire/read_cursor.hpp>
#include <kryopp/dynamic.hpp>

namespace kryopp::detail {

/// The library's way to the bytes between a `ValueReader`'s records.
struct ReaderAccess {
  static Input& input(ValueReader& reader);
};

}  // namespace kryopp::detail
