#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include <kryopp/files.hpp>

#include "files/framed_values.hpp"
#include "files/line_reader.hpp"

namespace kryopp::detail {

/// Text that has one serialized value a line. Blank lines, spaces within a line, any kind of line end
/// and a byte-order mark are passed over.
class EncodedLines final : public FramedValues {
 public:
  EncodedLines(Source& text, Framing framing, std::size_t longest_value)
      : lines_(text, LoneReturn::ends_line), framing_(framing), longest_value_(longest_value) {}

  bool next() override;
  Bytes decode() override;
  std::uint64_t line_number() const override { return std::max<std::uint64_t>(lines_.number(), 1); }

 private:
  [[noreturn]] void fail_too_long() const;

  LineReader lines_;
  Framing framing_;
  std::size_t longest_value_;
  std::string_view digits_;
  std::vector<std::uint8_t> value_;
};

}  // namespace kryopp::detail
