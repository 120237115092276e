#include "support/bytes.hpp"

#include <algorithm>
#include <ostream>

#include <kryopp/error.hpp>

namespace kryopp::test {

void PrintTo(const Buffer& buffer, std::ostream* out) {
  constexpr std::string_view digits = "0123456789abcdef";
  constexpr std::size_t most_shown = 600;
  *out << buffer.size() << " bytes:";
  for (const std::uint8_t byte : buffer.first(std::min(buffer.size(), most_shown))) {
    *out << ' ' << digits[byte >> 4U] << digits[byte & 15U];
  }
}

Buffer operator+(Buffer left, const Buffer& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

Buffer hex(std::string_view spelling) {
  Buffer bytes;
  while (!spelling.empty()) {
    std::size_t used = 1;
    if (spelling[0] == '\'') {
      const std::string_view text = spelling.substr(1, spelling.find('\'', 1) - 1);
      bytes.insert(bytes.end(), text.begin(), text.end());
      bytes.back() |= 0x80U;
      used = text.size() + 2;
    } else if (spelling[0] != ' ') {
      used = 2;
      bytes.push_back(static_cast<std::uint8_t>(std::stoi(std::string(spelling.substr(0, 2)), nullptr, 16)));
    }
    spelling.remove_prefix(used);
  }
  return bytes;
}

std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  for (std::size_t i = 0; i < times; ++i) all += text;
  return all;
}

void MemorySink::write(Bytes bytes) {
  if (is_full) throw Error(ErrorKind::io, "the sink is full");
  received.insert(received.end(), bytes.begin(), bytes.end());
}

std::size_t TrickleSource::read(std::span<std::uint8_t> into) {
  const std::size_t count = std::min({step_, into.size(), bytes_.size() - handed_over});
  if (count == 0) ++starved;
  std::ranges::copy(Bytes(bytes_).subspan(handed_over, count), into.begin());
  handed_over += count;
  return count;
}

}  // namespace kryopp::test
