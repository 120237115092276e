#include <kryopp/input.hpp>

#include <algorithm>
#include <cstring>

#include <kryopp/detail/wire/read_cursor.hpp>

#include "wire/distance.hpp"
#include "wire/message.hpp"

namespace kryopp {
namespace {

using detail::concat;
using detail::distance;
using InputCursor = detail::ReadCursor<detail::RuntimeFormat>;

constexpr std::size_t initial_capacity = std::size_t{64} << 10;

template <class T>
T read_number(Input& input, IntegerForm form = IntegerForm::fixed) {
  InputCursor cursor(input);
  const T value = cursor.read_number<T>(form);
  cursor.commit();
  return value;
}

std::string advice_for(ErrorKind kind) {
  if (kind == ErrorKind::limit) return detail::raise_record_limit;
  if (kind != ErrorKind::truncated) return detail::check_the_setup;
  return concat("The input was cut short or never flushed, or else it is being misread. ",
                detail::check_the_setup);
}

}  // namespace

Input::Input(Bytes bytes, WireFormat format, const Limits& limits) noexcept
    : format_(format), max_value_bytes_(limits.record_bytes) {
  reset(bytes);
}

Input::Input(Source& source, WireFormat format, const Limits& limits) : Input(Bytes{}, format, limits) {
  reset(source);
}

void Input::reset(Bytes bytes) noexcept {
  committed_ = bytes.data();
  end_ = bytes.data() + bytes.size();
  origin_ = reinterpret_cast<std::uintptr_t>(committed_);
  source_ = nullptr;
}

void Input::reset(Source& source) noexcept {
  reset(Bytes(buffer_.get(), std::size_t{0}));
  source_ = &source;
}

bool Input::read_boolean() { return read_number<bool>(*this); }
std::int8_t Input::read_byte() { return read_number<std::int8_t>(*this); }
std::int16_t Input::read_short() { return read_number<std::int16_t>(*this); }
char16_t Input::read_char() { return read_number<char16_t>(*this); }
std::int32_t Input::read_int(IntegerForm form) { return read_number<std::int32_t>(*this, form); }
std::int64_t Input::read_long(IntegerForm form) { return read_number<std::int64_t>(*this, form); }
float Input::read_float() { return read_number<float>(*this); }
double Input::read_double() { return read_number<double>(*this); }

std::optional<std::string> Input::read_string() {
  InputCursor cursor(*this);
  std::optional<std::string> text;
  if (!cursor.read_string_or_null(text.emplace())) text.reset();
  cursor.commit();
  return text;
}

void Input::read_bytes(std::span<std::uint8_t> into) {
  InputCursor cursor(*this);
  cursor.read_numbers(into.data(), into.size());
  cursor.commit();
}

bool Input::has_more() {
  fill(committed_, 1);
  return committed_ != end_;
}

const std::uint8_t* Input::require(const std::uint8_t* at, std::size_t wanted) {
  if (distance(committed_, at) + wanted > max_value_bytes_) {
    fail(at, ErrorKind::limit,
         concat("the record claims at least ", distance(committed_, at) + wanted,
                " bytes, over the limit of ", max_value_bytes_));
  }
  at = fill(at, wanted);
  if (distance(at, end_) < wanted) {
    fail(at, ErrorKind::truncated,
         concat("the input ends at byte ", position_of(end_), ", but this value needs at least ",
                wanted - distance(at, end_), " more"));
  }
  return at;
}

// The buffer doubles only when real bytes have filled it, whatever length was claimed.
const std::uint8_t* Input::fill(const std::uint8_t* at, std::size_t wanted) {
  while (source_ != nullptr && distance(at, end_) < wanted) {
    if (distance(buffer_.get(), end_) == capacity_) at = make_room(at);
    const std::size_t used = distance(buffer_.get(), end_);
    try {
      const std::size_t count = source_->read({buffer_.get() + used, capacity_ - used});
      if (count == 0) break;
      end_ += count;
    } catch (const Error& error) {
      // The caller's cursor cannot say where it is, as the buffer may have moved.
      Location where = error.where();
      where.offset = where.offset.value_or(position_of(at));
      throw error.at(where);
    }
  }
  return at;
}

const std::uint8_t* Input::make_room(const std::uint8_t* at) {
  const std::uint8_t* kept = keeps_history_ ? buffer_.get() : committed_;
  const std::size_t kept_size = distance(kept, end_);
  const std::size_t committed_offset = distance(kept, committed_);
  const std::size_t at_offset = distance(kept, at);
  const std::uint64_t kept_position = position_of(kept);
  if (kept_size >= capacity_ / 2) {
    const std::size_t capacity = std::max(initial_capacity, capacity_ * 2);
    auto larger = std::make_unique_for_overwrite<std::uint8_t[]>(capacity);
    std::copy_n(kept, kept_size, larger.get());
    buffer_ = std::move(larger);
    capacity_ = capacity;
  } else {
    std::memmove(buffer_.get(), kept, kept_size);
  }
  origin_ = reinterpret_cast<std::uintptr_t>(buffer_.get()) - kept_position;
  committed_ = buffer_.get() + committed_offset;
  end_ = buffer_.get() + kept_size;
  return buffer_.get() + at_offset;
}

const std::uint8_t* Input::complete_varint(const std::uint8_t* at, std::size_t longest) {
  for (std::size_t size = 1;; ++size) {
    at = ensure(at, size);
    if (size == longest || at[size - 1] < 0x80) return at;
  }
}

void Input::fail(const std::uint8_t* at, ErrorKind kind, std::string_view problem) const {
  detail::fail_at(position_of(at), kind, std::string(problem), advice_for(kind));
}

}  // namespace kryopp
