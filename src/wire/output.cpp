#include <kryopp/output.hpp>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>
#include <tuple>

#include <kryopp/detail/wire/write_cursor.hpp>
#include <kryopp/error.hpp>

#include "wire/distance.hpp"
#include "wire/message.hpp"

namespace kryopp {
namespace {

using detail::concat;
using detail::distance;
using OutputCursor = detail::WriteCursor<detail::RuntimeFormat>;

template <class T>
void write_number(Output& output, T value, IntegerForm form = IntegerForm::fixed) {
  OutputCursor cursor(output);
  cursor.write_number(value, form);
  cursor.commit();
}

}  // namespace

void detail::fail_too_long(std::size_t size) {
  throw Error(ErrorKind::bad_value, concat("a length of ", size, " does not fit the JVM's int"),
              "Split the value.");
}

Output::Output(WireFormat format, BufferSizes sizes)
    : format_(format), max_capacity_(std::max(sizes.initial, sizes.max)) {
  resize(nullptr, sizes.initial);
}

Output::Output(Sink& sink, WireFormat format, BufferSizes sizes) : Output(format, sizes) {
  sink_ = detail::GuardedSink(&sink);
}

Output::~Output() {
  try {
    if (!bytes().empty()) flush();
  } catch (...) {  // NOLINT(bugprone-empty-catch): as std::ofstream does; flush() is there to report it.
  }
}

void Output::Free::operator()(std::uint8_t* buffer) const noexcept { std::free(buffer); }

void Output::write_boolean(bool value) { write_number(*this, value); }
void Output::write_byte(std::int8_t value) { write_number(*this, value); }
void Output::write_short(std::int16_t value) { write_number(*this, value); }
void Output::write_char(char16_t value) { write_number(*this, value); }
void Output::write_int(std::int32_t value, IntegerForm form) { write_number(*this, value, form); }
void Output::write_long(std::int64_t value, IntegerForm form) { write_number(*this, value, form); }
void Output::write_float(float value) { write_number(*this, value); }
void Output::write_double(double value) { write_number(*this, value); }

void Output::write_string(std::optional<std::string_view> value) {
  OutputCursor cursor(*this);
  cursor.write_string_or_null(value);
  cursor.commit();
}

void Output::write_bytes(Bytes bytes) {
  OutputCursor cursor(*this);
  cursor.write_bytes(bytes);
  cursor.commit();
}

void Output::clear() noexcept {
  committed_ = buffer_.get();
  flushed_ = 0;
  torn_ = false;
  sink_.forgive();
}

void Output::flush() {
  if (!sink_) return;
  drain(committed_, committed_);
  sink_.flush();
}

std::uint8_t* Output::drain(std::uint8_t* through, std::uint8_t* at) {
  const std::size_t count = distance(buffer_.get(), through);
  if (count == 0) return at;
  sink_.write({buffer_.get(), count});
  std::memmove(buffer_.get(), through, distance(through, at));
  flushed_ += count;
  committed_ = buffer_.get();
  return at - count;
}

std::uint8_t* Output::resize(std::uint8_t* at, std::size_t capacity) {
  const std::size_t used = distance(buffer_.get(), at);
  const std::size_t committed = distance(buffer_.get(), committed_);
  // This moves a large block without a second copy in memory.
  void* larger = std::realloc(buffer_.get(), capacity + detail::output_slack);
  if (larger == nullptr) throw std::bad_alloc();
  std::ignore = buffer_.release();
  buffer_.reset(static_cast<std::uint8_t*>(larger));
  committed_ = buffer_.get() + committed;
  limit_ = buffer_.get() + capacity;
  return buffer_.get() + used;
}

// Whole values go to the sink first and the buffer grows next. Only a value beyond the maximum is sent
// in parts, so below it a failed write can be taken back.
std::uint8_t* Output::make_room(std::uint8_t* at, std::size_t wanted) {
  if (sink_) at = drain(committed_, at);
  const std::size_t needed = distance(buffer_.get(), at) + wanted;
  const std::size_t capacity = distance(buffer_.get(), limit_);
  if (needed <= capacity) return at;
  if (needed <= max_capacity_) return resize(at, std::clamp(capacity * 2, needed, max_capacity_));
  if (!sink_) {
    throw Error(ErrorKind::overflow,
                concat("buffer overflow: ", needed, " bytes do not fit the maximum of ", max_capacity_),
                "Raise the maximum, or write to a sink.");
  }
  torn_ = true;
  return drain(at, at);
}

std::uint8_t* Output::put_bytes(std::uint8_t* at, Bytes bytes) {
  const auto fits = [&] { return at <= limit_ && bytes.size() <= distance(at, limit_); };
  if (!fits()) {
    at = make_room(at, bytes.size());
    if (!fits()) {
      sink_.write(bytes);
      flushed_ += bytes.size();
      return at;
    }
  }
  if (!bytes.empty()) std::memcpy(at, bytes.data(), bytes.size());
  return at + bytes.size();
}

}  // namespace kryopp
