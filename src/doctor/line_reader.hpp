#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include <kryopp/stream.hpp>

namespace kryopp::detail::doctor {

enum class Encoding : std::uint8_t { utf8, utf8_with_mark, utf16 };

/// The lines of a text, in bounded memory. UTF-16 with a byte-order mark, which PowerShell's `>` writes,
/// comes as UTF-8. If the source fails, all that it gave comes first, and then its error.
class LineReader {
 public:
  explicit LineReader(std::unique_ptr<Source> source);

  Encoding encoding() const { return encoding_; }
  /// What has been read ahead: at first 64 KiB or so.
  std::string_view head() const { return unread(); }
  /// A line of more than `longest` bytes comes in pieces, which overlap so that no message is cut in all.
  std::optional<std::string_view> next(std::size_t longest);

  /// Passes over the whole lines within the first `size` bytes of `head`, but for the last of them.
  void skip_lines(std::size_t size);

  /// Of the last line, from 1.
  std::uint64_t number() const { return number_; }

 private:
  std::string_view unread() const { return {buffer_.data() + start_, end_ - start_}; }
  void fill_head();
  bool fill();

  std::unique_ptr<Source> source_;
  Encoding encoding_ = Encoding::utf8;
  std::vector<char> buffer_;
  std::size_t start_ = 0;
  std::size_t end_ = 0;
  std::uint64_t number_ = 0;
  bool is_within_line_ = false;
  bool has_ended_ = false;
  std::exception_ptr failure_;
};

}  // namespace kryopp::detail::doctor
