#include "doctor/line_reader.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <string>
#include <utility>

#include <kryopp/error.hpp>

#include "wire/unicode.hpp"

namespace kryopp::detail::doctor {
namespace {

constexpr std::size_t head_size = std::size_t{64} << 10;
constexpr std::size_t piece_overlap = std::size_t{4} << 10;

class Utf16Source final : public Source {
 public:
  Utf16Source(std::unique_ptr<Source> source, std::string_view start, bool is_big_endian)
      : source_(std::move(source)), bytes_(start), high_(is_big_endian ? 0 : 1) {}

  std::size_t read(std::span<std::uint8_t> into) override {
    while (text_.empty()) {
      if (bytes_.size() < 2 && !read_bytes()) return 0;
      std::size_t at = 0;
      const auto byte = [&](std::size_t i) { return char32_t{static_cast<std::uint8_t>(bytes_[at + i])}; };
      for (; at + 2 <= bytes_.size(); at += 2) append_unit(text_, byte(high_) << 8U | byte(1 - high_));
      bytes_.erase(0, at);
    }
    const std::size_t size = std::min(into.size(), text_.size());
    std::memcpy(into.data(), text_.data(), size);
    text_.erase(0, size);
    return size;
  }

 private:
  bool read_bytes() {
    std::array<std::uint8_t, 4096> block{};
    const std::size_t size = source_->read(block);
    bytes_ += text_of(block.data(), size);
    return size > 0;
  }

  std::unique_ptr<Source> source_;
  std::string bytes_;
  std::size_t high_;
  std::string text_;
};

}  // namespace

LineReader::LineReader(std::unique_ptr<Source> source) : source_(std::move(source)), buffer_(2 * head_size) {
  fill_head();
  if (head().starts_with("\xef\xbb\xbf")) {
    encoding_ = Encoding::utf8_with_mark;
    start_ = 3;
  } else if (!failure_ && (head().starts_with("\xff\xfe") || head().starts_with("\xfe\xff"))) {
    encoding_ = Encoding::utf16;
    source_ = std::make_unique<Utf16Source>(std::move(source_), head().substr(2), head()[0] == '\xfe');
    end_ = 0;
    has_ended_ = false;
    fill_head();
  }
}

void LineReader::fill_head() {
  while (end_ < head_size && fill()) {
  }
}

bool LineReader::fill() {
  if (has_ended_) return false;
  if (start_ > 0) std::memmove(buffer_.data(), buffer_.data() + start_, end_ - start_);
  end_ -= std::exchange(start_, 0);
  if (end_ == buffer_.size()) buffer_.resize(2 * end_);
  std::size_t size = 0;
  try {
    size = source_->read({reinterpret_cast<std::uint8_t*>(buffer_.data()) + end_, buffer_.size() - end_});
  } catch (const Error&) {
    failure_ = std::current_exception();
  }
  end_ += size;
  has_ended_ = size == 0;
  return !has_ended_;
}

void LineReader::skip_lines(std::size_t size) {
  if (is_within_line_) return;
  const std::string_view text = unread().substr(0, size);
  std::size_t skipped = 0;
  std::size_t end = text.find('\n');
  for (std::size_t next = 0;
       end != std::string_view::npos && (next = text.find('\n', end + 1)) != std::string_view::npos;
       end = next) {
    skipped = end + 1;
    ++number_;
  }
  start_ += skipped;
}

std::optional<std::string_view> LineReader::next(std::size_t longest) {
  std::size_t size = 0;
  for (std::size_t searched = 0; (size = unread().find('\n', searched)) == std::string_view::npos;) {
    searched = unread().size();
    if (searched >= longest || !fill()) break;
  }
  std::string_view line = unread().substr(0, size);
  if (size == std::string_view::npos && line.empty()) {
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    return std::nullopt;
  }
  if (!is_within_line_) ++number_;
  is_within_line_ = size == std::string_view::npos && !has_ended_;
  start_ = is_within_line_ ? end_ - piece_overlap : std::min(end_, start_ + line.size() + 1);
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

}  // namespace kryopp::detail::doctor
