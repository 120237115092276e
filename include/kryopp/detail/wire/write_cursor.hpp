#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

#include <kryopp/detail/wire/numbers.hpp>
#include <kryopp/output.hpp>

namespace kryopp::detail {

/// An `Output` has this many spare bytes past its limit, so one check can serve a whole small record.
inline constexpr std::size_t output_slack = 512;

/// The most that `write_string` or `write_number` leaves unchecked.
inline constexpr std::size_t longest_inline_string = 16;

[[noreturn]] KRYOPP_COLD void fail_too_long(std::size_t size);

/// The rules for writing numbers and strings. A cursor is a local variable, so that the compiler keeps
/// its position in a register. It does not check for room: call `settle()` at least every
/// `output_slack` bytes. Nothing counts as written until `commit()`.
template <class Format>
class WriteCursor {
 public:
  KRYOPP_INLINE explicit WriteCursor(Output& output) : output_(&output), at_(output.committed_) {}
  template <class Other>
  KRYOPP_INLINE explicit WriteCursor(const WriteCursor<Other>& other)
      : output_(other.output_), at_(other.at_) {}

  /// Takes over from a copy that has gone on ahead.
  template <class Other>
  KRYOPP_INLINE void resume(const WriteCursor<Other>& copy) {
    at_ = copy.at_;
  }

  KRYOPP_INLINE WireFormat format() const { return Format::or_else(output_->format_); }
  KRYOPP_INLINE std::uint64_t position() const { return output_->position_of(at_); }

  KRYOPP_INLINE void settle() {
    if (at_ > output_->limit_) [[unlikely]] {
      at_ = output_->make_room(at_, 0);
    }
  }

  KRYOPP_INLINE void commit() {
    settle();
    output_->committed_ = at_;
    output_->torn_ = false;
  }

  KRYOPP_INLINE void write_byte(std::uint8_t byte) { *at_++ = byte; }

  /// Writes the byte if `wanted`, without a branch.
  KRYOPP_INLINE void write_byte_if(bool wanted, std::uint8_t byte) {
    *at_ = byte;
    at_ += static_cast<std::size_t>(wanted);
  }

  /// For ids, marks and the like, which are mostly small.
  KRYOPP_INLINE void write_varint(std::uint32_t value) {
    if (value < 0x80) [[likely]] {
      write_byte(static_cast<std::uint8_t>(value));
    } else {
      at_ = put_varint(at_, value);
    }
  }

  /// Any JVM primitive. The default form is that of fields, boxes and array elements.
  template <class T>
  KRYOPP_INLINE void write_number(T value, IntegerForm form = IntegerForm::any_sign) {
    if constexpr (std::is_floating_point_v<T>) {
      if (format().canonical_nan && std::isnan(value)) value = std::numeric_limits<T>::quiet_NaN();
    }
    const auto bits = std::bit_cast<BitsOf<T>>(value);
    if constexpr (WideInteger<T>) {
      if (!is_fixed_width(form, format())) {
        at_ = put_varint(at_, is_zigzag(form) ? zigzag(bits) : bits);
        return;
      }
    }
    store(at_, in_byte_order(bits, format().little_endian));
    at_ += sizeof bits;
  }

  /// A count of elements, which must fit the JVM's `int`.
  KRYOPP_INLINE void write_size(std::size_t size, IntegerForm form, std::size_t bias = 0) {
    if (size > longest_array) [[unlikely]] {
      fail_too_long(size);
    }
    write_number(static_cast<std::int32_t>(size + bias), form);
  }

  /// The elements of a primitive array. Checks for room by itself.
  template <class T>
  KRYOPP_INLINE void write_numbers(const T* values, std::size_t count) {
    if (is_memory_image<T>(format())) {
      write_bytes({reinterpret_cast<const std::uint8_t*>(values), count * sizeof(T)});
    } else {
      at_ = convert_numbers(*this, values, count);
    }
  }

  /// Checks for room by itself.
  KRYOPP_INLINE void write_bytes(Bytes bytes) { at_ = output_->put_bytes(at_, bytes); }

  /// `Output.writeString(String)`.
  KRYOPP_INLINE void write_string(std::string_view text) {
    const char* from = text.data();
    const std::size_t size = text.size();
    if (size - 4 <= longest_inline_string - 4) [[likely]] {
      // Four overlapping words cover every size from 4 to 16, with no branch on the size.
      const std::size_t second = (size >> 3) << 2;
      const std::size_t last = size - 4;
      const auto a = load<std::uint32_t>(from);
      const auto b = load<std::uint32_t>(from + second);
      const auto c = load<std::uint32_t>(from + last - second);
      const auto d = load<std::uint32_t>(from + last);
      if (((a | b | c | d) & high_bits) == 0) [[likely]] {
        store(at_, a);
        store(at_ + second, b);
        store(at_ + last - second, c);
        store(at_ + last, d | 0x80000000U);
        at_ += size;
        return;
      }
    } else if (size - 2 <= 1) {
      const auto first = load<std::uint16_t>(from);
      const auto last = load<std::uint16_t>(from + size - 2);
      if (((first | last) & 0x8080) == 0) [[likely]] {
        store(at_, first);
        store(at_ + size - 2, static_cast<std::uint16_t>(last | 0x8000));
        at_ += size;
        return;
      }
    }
    at_ = output_->put_string(at_, text, true);
  }

  KRYOPP_INLINE void write_string_or_null(std::optional<std::string_view> text) {
    if (text) {
      write_string(*text);
    } else {
      write_byte(null_string);
    }
  }

  /// `Output.writeString(CharSequence)`, which always has a length.
  KRYOPP_INLINE void write_char_sequence(std::string_view text) {
    at_ = output_->put_string(at_, text, false);
  }

 private:
  template <class>
  friend class WriteCursor;

  template <class T>
  KRYOPP_NOINLINE static std::uint8_t* convert_numbers(WriteCursor cursor, const T* values,
                                                       std::size_t count) {
    constexpr std::size_t batch = output_slack / longest_varint<T>;
    for (std::size_t done = 0; done < count;) {
      cursor.settle();
      for (const std::size_t stop = std::min(count, done + batch); done < stop; ++done) {
        cursor.write_number(values[done]);
      }
    }
    cursor.settle();
    return cursor.at_;
  }

  Output* output_;
  std::uint8_t* at_;
};

}  // namespace kryopp::detail
