#include "compression/lookahead.hpp"

#include <algorithm>
#include <cstring>

namespace kryopp::detail {

Bytes Lookahead::peek(std::size_t count) {
  constexpr std::size_t smallest = 4096;
  if (begin_ > 0 && end_ - begin_ < count) {
    std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
    end_ -= begin_;
    begin_ = 0;
  }
  while (end_ - begin_ < count) {
    if (end_ == buffer_.size()) buffer_.resize(std::max(smallest, 2 * end_));
    const std::size_t size = source_.read(std::span(buffer_).subspan(end_));
    if (size == 0) break;
    end_ += size;
  }
  return Bytes(buffer_).subspan(begin_, end_ - begin_);
}

bool Lookahead::starts_with(std::string_view signature) {
  for (std::size_t i = 0; i < signature.size(); ++i) {
    const Bytes bytes = peek(i + 1);
    if (bytes.size() <= i || bytes[i] != static_cast<std::uint8_t>(signature[i])) return false;
  }
  return true;
}

void Lookahead::skip(std::size_t count) {
  begin_ += count;
  position_ += count;
}

std::size_t Lookahead::read(std::span<std::uint8_t> into) {
  Bytes held = peek(0);
  if (held.empty()) {
    const std::size_t count = source_.read(into);
    position_ += count;
    return count;
  }
  const std::size_t count = hand_over(held, into);
  skip(count);
  return count;
}

std::size_t hand_over(Bytes& from, std::span<std::uint8_t> into) {
  const std::size_t count = std::min(from.size(), into.size());
  std::copy_n(from.begin(), count, into.begin());
  from = from.subspan(count);
  return count;
}

}  // namespace kryopp::detail
