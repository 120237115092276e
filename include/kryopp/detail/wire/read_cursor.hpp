#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include <kryopp/detail/wire/kernels.hpp>
#include <kryopp/detail/wire/numbers.hpp>
#include <kryopp/input.hpp>

namespace kryopp::detail {

/// For a string whose bytes are not its UTF-8.
struct TextRoom {
  bool holds(std::string_view text) const {
    return text.data() == small.data() || text.data() == large.data();
  }

  /// Of a string that is ASCII and ends at the first byte with its top bit set, or 0 if the bytes are not
  /// such a string or it does not fit `small`. As many bytes as that holds must be there.
  KRYOPP_INLINE static std::size_t marked_ascii_size(const std::uint8_t* from) {
    if (*from >= 0x80) return 0;
    for (std::size_t done = 0; done < sizeof small; done += 16) {
      const std::uint64_t low = load<std::uint64_t>(from + done) & high_bits;
      const std::uint64_t high = load<std::uint64_t>(from + done + 8) & high_bits;
      if ((low | high) == 0) continue;
      // Sizes around 8 are the most common, so a branch on them would often be mispredicted.
      const auto bits = static_cast<unsigned>(std::countr_zero(low != 0 ? low : high));
      return done + (bits >> 3) + (static_cast<std::size_t>(low == 0) << 3) + 1;
    }
    return 0;
  }

  /// The same, and copies it.
  KRYOPP_INLINE std::size_t take_marked_ascii(const std::uint8_t* from) {
    using Block [[gnu::vector_size(16)]] = std::uint64_t;
    const std::size_t size = marked_ascii_size(from);
    store(small.data(), load<Block>(from) & ~high_bits);
    for (std::size_t done = 16; done < size; done += 16)
      store(&small[done], load<Block>(from + done) & ~high_bits);
    return size;
  }

  std::array<char, 64> small;
  std::string large;
};

/// The rules for reading numbers and strings. A cursor is a local variable, so that the compiler keeps
/// its position in a register. Every read is checked. Nothing counts as consumed until `commit()`.
template <class Format>
class ReadCursor {
 public:
  KRYOPP_INLINE explicit ReadCursor(Input& input) : input_(&input), at_(input.committed_) {}
  template <class Other>
  KRYOPP_INLINE explicit ReadCursor(const ReadCursor<Other>& other) : input_(other.input_), at_(other.at_) {}

  /// Sets `input` to bytes that stand at `position` of a larger stream, and gives a cursor on them.
  static ReadCursor within(Input& input, Bytes bytes, std::uint64_t position) {
    input.reset(bytes);
    input.origin_ -= position;
    return ReadCursor(input);
  }

  /// Takes over from a copy that has gone on ahead.
  template <class Other>
  KRYOPP_INLINE void resume(const ReadCursor<Other>& copy) {
    at_ = copy.at_;
  }

  KRYOPP_INLINE const std::uint8_t* address() const { return at_; }
  KRYOPP_INLINE void move_to(const std::uint8_t* address) { at_ = address; }

  KRYOPP_INLINE WireFormat format() const { return Format::or_else(input_->format_); }
  KRYOPP_INLINE std::uint64_t position() const { return input_->position_of(at_); }
  KRYOPP_INLINE std::size_t available() const { return static_cast<std::size_t>(input_->end_ - at_); }
  KRYOPP_INLINE void commit() { input_->committed_ = at_; }

  /// Moves within what has been read since the last commit, or since `keep_history()`.
  KRYOPP_INLINE void seek(std::uint64_t target) { at_ += static_cast<std::ptrdiff_t>(target - position()); }
  void keep_history(bool keeps = true) { input_->keeps_history_ = keeps; }

  /// Whether what is read stays where it is, in the memory that the user gave to `whole`.
  KRYOPP_INLINE bool reads_in_place(const Input& whole) const {
    return input_ == &whole && whole.source_ == nullptr;
  }
  /// What has arrived and is not yet read. The view lasts until the next read.
  KRYOPP_INLINE Bytes ahead() const { return {at_, available()}; }

  /// Throws an error about the bytes from `back` before the position.
  [[noreturn]] KRYOPP_INLINE void fail(ErrorKind kind, std::string_view problem, std::size_t back = 0) const {
    input_->fail(at_ - back, kind, problem);
  }

  KRYOPP_INLINE void require(std::size_t count) {
    if (!has(count)) [[unlikely]] {
      at_ = input_->require(at_, count);
    }
  }

  bool has_more() {
    at_ = input_->fill(at_, 1);
    return at_ != input_->end_;
  }

  KRYOPP_INLINE std::uint8_t peek_byte() {
    if (at_ == input_->end_) [[unlikely]] {
      at_ = input_->require(at_, 1);
    }
    return *at_;
  }

  /// The view lasts until the next read.
  KRYOPP_INLINE Bytes read_bytes(std::size_t count) {
    require(count);
    at_ += count;
    return {at_ - count, count};
  }

  KRYOPP_INLINE std::uint8_t read_byte() { return read_bytes(1)[0]; }

  /// Consumes this byte if it comes next.
  KRYOPP_INLINE bool skip_if(std::uint8_t expected) {
    if (peek_byte() != expected) return false;
    ++at_;
    return true;
  }

  /// Consumes these bytes if they come next and have arrived.
  KRYOPP_INLINE bool skip_if(Bytes expected) {
    if (!has(expected.size()) || std::memcmp(at_, expected.data(), expected.size()) != 0) return false;
    at_ += expected.size();
    return true;
  }

  /// The same for the low `count` bytes of `pair`, if two have arrived.
  KRYOPP_INLINE bool skip_first_bytes(std::uint16_t pair, std::size_t count) {
    const unsigned compared = count == 2 ? 0xffff : 0xff;
    if (!has(sizeof pair) || ((load<std::uint16_t>(at_) ^ pair) & compared) != 0) return false;
    at_ += count;
    return true;
  }

  /// For ids, marks and the like, which are mostly small.
  KRYOPP_INLINE std::uint32_t read_varint() {
    if (peek_byte() < 0x80) [[likely]] {
      return *at_++;
    }
    return read_any_varint<std::uint32_t>();
  }

  /// Any JVM primitive. The default form is that of fields, boxes and array elements.
  template <class T>
  KRYOPP_INLINE T read_number(IntegerForm form = IntegerForm::any_sign) {
    if constexpr (WideInteger<T>) {
      if (!is_fixed_width(form, format())) return from_varint<T>(read_any_varint<BitsOf<T>>(), form);
    }
    const std::uint8_t* bytes = read_bytes(sizeof(T)).data();
    if (std::is_same_v<T, bool> && *bytes > 1) [[unlikely]] {
      fail(ErrorKind::damaged, "a boolean is neither 0 nor 1", 1);
    }
    return from_full_width<T>(bytes, format());
  }

  /// A count of elements. It is a claim: allocate for it only as far as the bytes bear it out.
  KRYOPP_INLINE std::size_t read_size(IntegerForm form, std::size_t bias = 0) {
    const std::size_t size = size_in(read_number<std::int32_t>(form), bias);
    if (size > longest_array) [[unlikely]] {
      fail(ErrorKind::damaged, "the length before this byte is negative or null");
    }
    return size;
  }

  KRYOPP_INLINE FlaggedSize read_flagged_size() {
    FlaggedSize value{};
    at_ = input_->take_flagged_size(at_, value.flag, value.size);
    return value;
  }

  /// Waits until `count` elements of a primitive array can be present, before memory is spent on them.
  template <class T>
  KRYOPP_INLINE void require_numbers(std::size_t count) {
    require(WideInteger<T> && !format().fixed_width_integers ? count : count * sizeof(T));
  }

  template <class T>
  KRYOPP_INLINE void read_numbers(T* values, std::size_t count) {
    if (!is_memory_image<T>(format())) {
      at_ = convert_numbers(*this, values, count);
    } else if (count != 0) {
      std::memcpy(values, read_bytes(count * sizeof(T)).data(), count * sizeof(T));
    }
  }

  /// `Input.readString()`, where null is an error.
  KRYOPP_INLINE void read_string(std::string& text) {
    if (std::size_t last = 0; owns_no_memory(text) && find_short_ascii(last)) [[likely]] {
      build_short_string(text, at_, last);
      at_ += last + 1;
      return;
    }
    at_ = input_->take_string(at_, text);
  }

  /// The same without a copy where that can be avoided. The view lasts until the next read.
  KRYOPP_INLINE std::string_view read_text(TextRoom& room) {
    if (const std::size_t size = has(room.small.size()) ? room.take_marked_ascii(at_) : 0) [[likely]] {
      at_ += size;
      return {room.small.data(), size};
    }
    std::string_view text;
    at_ = input_->take_text(at_, room.large, text);
    return text;
  }

  /// Returns false for null.
  KRYOPP_INLINE bool read_string_or_null(std::string& text) {
    if (skip_if(null_string)) return false;
    read_string(text);
    return true;
  }

 private:
  template <class>
  friend class ReadCursor;

  static constexpr std::size_t longest_short_string = 15;

  // Such a string ends at the first byte that has its top bit set.
  KRYOPP_INLINE bool find_short_ascii(std::size_t& last) const {
    if (!has(longest_short_string + 1) || *at_ >= 0x80) [[unlikely]] {
      return false;
    }
    std::uint64_t marks = load<std::uint64_t>(at_) & high_bits;
    if (marks == 0) [[unlikely]] {
      last = longest_short_string - sizeof marks;
      marks = load<std::uint64_t>(at_ + last) & high_bits;
      if (marks == 0) return false;
    }
    last += static_cast<unsigned>(std::countr_zero(marks)) >> 3;
    return true;
  }

  // Such a string can be built over without being destroyed.
  KRYOPP_INLINE static bool owns_no_memory(const std::string& text) {
    return reinterpret_cast<std::uintptr_t>(text.data()) - reinterpret_cast<std::uintptr_t>(&text) <
           sizeof(std::string);
  }

  // Building at a constant size that every std::string holds inline needs no call and no branch.
  [[gnu::flatten]] static void build_short_string(std::string& text, const std::uint8_t* start,
                                                  std::size_t last) {
    const auto final_char = static_cast<char>(start[last] & 0x7f);
    std::construct_at(&text, reinterpret_cast<const char*>(start), longest_short_string);
    char* chars = text.data();
    if (last >= longest_short_string) __builtin_unreachable();
    text.erase(last + 1);
    chars[last] = final_char;
  }

  // The sum is the next position anyway. A count has at most 35 bits, so it cannot wrap.
  KRYOPP_INLINE bool has(std::size_t count) const {
    return reinterpret_cast<std::uintptr_t>(at_) + count <= reinterpret_cast<std::uintptr_t>(input_->end_);
  }

  template <class U>
  KRYOPP_INLINE U read_any_varint() {
    if (!has(longest_varint<U>)) [[unlikely]] {
      at_ = input_->complete_varint(at_, longest_varint<U>);
    }
    return take_varint<U>(at_);
  }

  template <class T>
  KRYOPP_NOINLINE static const std::uint8_t* convert_numbers(ReadCursor cursor, T* values,
                                                             std::size_t count) {
    const WireFormat format = cursor.format();
    if constexpr (std::is_same_v<T, bool>) {
      for (std::size_t i = 0; i < count; ++i) values[i] = cursor.template read_number<T>();
    } else if (WideInteger<T> && !format.fixed_width_integers) {
      for (std::size_t done = 0; done < count;) {
        done +=
            kernels().take_varints(cursor.at_, cursor.input_->end_, values + done, count - done, sizeof(T));
        if (done < count) values[done++] = cursor.template read_number<T>();
      }
    } else if (count != 0) {
      kernels().copy_numbers(values, cursor.read_bytes(count * sizeof(T)).data(), count,
                             {sizeof(T), !format.little_endian, false});
    }
    return cursor.at_;
  }

  Input* input_;
  const std::uint8_t* at_;
};

}  // namespace kryopp::detail
