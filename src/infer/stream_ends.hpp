#pragma once

#include <algorithm>
#include <cstdint>

#include <kryopp/stream.hpp>

#include "wire/message.hpp"

// Records must end where their container does.
namespace kryopp::detail {

/// Of an input that holds one value, which ends at `offset`.
[[noreturn]] inline void fail_after_value(std::uint64_t offset) {
  fail_at(offset, ErrorKind::damaged, "the value ends here, but its bytes go on", check_the_setup);
}

/// After a Java stream, Spark's `Encoders.javaSerialization` stores the rest of its buffer.
inline bool is_unused_buffer(Bytes rest) { return std::ranges::count(rest, 0) == std::ssize(rest); }

[[noreturn]] inline void fail_key_without_value() {
  throw Error(ErrorKind::truncated, "the partition ends with a key that has no value", check_the_setup);
}

}  // namespace kryopp::detail
