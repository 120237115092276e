#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "compression/lookahead.hpp"

namespace kryopp::detail {

/// An input in which something else than Kryo says where each value ends.
class FramedValues {
 public:
  virtual ~FramedValues() = default;

  /// Moves to the next value; false at the end.
  virtual bool next() = 0;
  /// Its bytes, which last until the next. If this throws, the next value can still be read.
  virtual Bytes decode() = 0;
  /// Of the line or the value, from 1.
  virtual std::uint64_t line_number() const = 0;
};

void check_value_size(std::size_t size, std::size_t longest);

/// Each has its length before it, in four bytes, big-endian. One of length 0 or -1 is passed over.
std::unique_ptr<FramedValues> length_prefixed_values(Lookahead& source, std::size_t longest_value);

}  // namespace kryopp::detail
