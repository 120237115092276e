#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include <kryopp/detail/wire/kernels.hpp>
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

  KRYOPP_INLINE std::uint8_t* address() const { return at_; }
  KRYOPP_INLINE void move_to(std::uint8_t* address) { at_ = address; }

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

  KRYOPP_INLINE void write_flagged_size(bool flag, std::size_t size) {
    if (size > longest_array) [[unlikely]] {
      fail_too_long(size);
    }
    at_ = put_flagged_size(at_, {flag, size});
  }

  /// The elements of a primitive array. Checks for room by itself.
  template <class T>
  KRYOPP_INLINE void write_numbers(const T* values, std::size_t count) {
    write_numbers_at<T>(reinterpret_cast<const std::uint8_t*>(values), count);
  }

  /// The same from any address.
  template <class T>
  KRYOPP_INLINE void write_numbers_at(const std::uint8_t* values, std::size_t count) {
    if (sizeof(T) == 1 || is_memory_image<T>(format())) {
      write_bytes({values, count * sizeof(T)});
    } else {
      at_ = convert_numbers<T>(*this, values, count);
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

  /// The same, by way of the spare bytes that a string object has.
  KRYOPP_INLINE void write_owned_string(const std::string& text) {
#if defined(__SSE2__) && defined(__GLIBCXX__) && _GLIBCXX_USE_CXX11_ABI
    // Here a string owns 16 bytes at least. Those past its end are written over, or never committed.
    const char* from = text.data();
    const std::size_t size = text.size();
    const __m128i block = _mm_loadu_si128(reinterpret_cast<const __m128i*>(from));
    const auto ascii = static_cast<unsigned>(
        std::countr_zero(static_cast<unsigned>(_mm_movemask_epi8(block)) | 1U << sizeof block));
    if (size >= 2 && size <= ascii) [[likely]] {
      const auto last = static_cast<std::uint8_t>(from[size - 1] | 0x80);
      _mm_storeu_si128(reinterpret_cast<__m128i*>(at_), block);
      at_ += size;
      at_[-1] = last;
    } else {
      at_ = output_->put_string(at_, text, true);
    }
#else
    write_string(text);
#endif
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
  KRYOPP_NOINLINE static std::uint8_t* convert_numbers(WriteCursor cursor, const std::uint8_t* values,
                                                       std::size_t count) {
    const WireFormat format = cursor.format();
    while (count > 0) {
      cursor.settle();
      const std::size_t room = static_cast<std::size_t>(cursor.output_->limit_ - cursor.at_) + output_slack;
      const std::size_t batch = std::min(count, (room - varint_overrun) / longest_varint<T>);
      if (WideInteger<T> && !format.fixed_width_integers) {
        cursor.at_ = kernels().put_varints(cursor.at_, values, batch, sizeof(T));
      } else {
        kernels().copy_numbers(
            cursor.at_, values, batch,
            {sizeof(T), !format.little_endian, std::is_floating_point_v<T> && format.canonical_nan});
        cursor.at_ += batch * sizeof(T);
      }
      values += batch * sizeof(T);
      count -= batch;
    }
    cursor.settle();
    return cursor.at_;
  }

  Output* output_;
  std::uint8_t* at_;
};

}  // namespace kryopp::detail
