#include "files/framed_values.hpp"

#include <algorithm>
#include <vector>

#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

class LengthPrefixed final : public FramedValues {
 public:
  LengthPrefixed(Lookahead& source, std::size_t longest_value)
      : source_(source), longest_value_(longest_value) {}

  Bytes decode() override { return value_; }
  std::uint64_t line_number() const override { return std::max<std::uint64_t>(number_, 1); }

  bool next() override {
    for (value_.clear(); value_.empty() && !source_.at_end();) {
      ++number_;
      const auto length = big_endian_at<std::uint32_t>(require(4), 0);
      source_.skip(4);
      // Kafka's tools give a null value the length -1.
      if (length == UINT32_MAX) continue;
      check_value_size(length, longest_value_);
      const Bytes bytes = require(length);
      value_.assign(bytes.begin(), bytes.end());
      source_.skip(length);
    }
    return !value_.empty();
  }

 private:
  Bytes require(std::size_t count) {
    const Bytes ahead = source_.peek(count);
    if (ahead.size() >= count) return ahead.first(count);
    throw Error(ErrorKind::truncated, concat("the input ends after ", ahead.size(), " of ", count, " bytes"),
                "Check that each value has its length before it, in four bytes, big-endian.");
  }

  Lookahead& source_;
  std::size_t longest_value_;
  std::vector<std::uint8_t> value_;
  std::uint64_t number_ = 0;
};

}  // namespace

void check_value_size(std::size_t size, std::size_t longest) {
  if (size > longest)
    throw Error(ErrorKind::limit, concat("the value has over ", longest, " bytes"), raise_record_limit);
}

std::unique_ptr<FramedValues> length_prefixed_values(Lookahead& source, std::size_t longest_value) {
  return std::make_unique<LengthPrefixed>(source, longest_value);
}

}  // namespace kryopp::detail
