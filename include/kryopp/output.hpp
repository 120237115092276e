#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include <kryopp/detail/wire/guarded_sink.hpp>
#include <kryopp/stream.hpp>
#include <kryopp/wire_format.hpp>

namespace kryopp {

namespace detail {
template <class Format>
class WriteCursor;
}

/// `spark.kryoserializer.buffer` and `buffer.max`. As in Spark, the larger of the two is the limit.
struct BufferSizes {
  std::size_t initial = std::size_t{64} << 10;
  std::size_t max = std::size_t{64} << 20;
};

/// Kryo's `Output`: numbers and strings into a buffer that grows up to a maximum. With a sink, a full
/// buffer is flushed and nothing overflows. A write that throws leaves the buffer as it was.
/// A sink that has thrown gets no more bytes until `clear()`.
class Output {
 public:
  explicit Output(WireFormat format, BufferSizes sizes = {});
  /// The sink must outlive this object. Call `flush()` at the end: a destructor cannot report failure.
  Output(Sink& sink, WireFormat format, BufferSizes sizes = {});
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  void write_boolean(bool value);
  void write_byte(std::int8_t value);
  void write_short(std::int16_t value);
  void write_char(char16_t value);
  void write_int(std::int32_t value, IntegerForm form);
  void write_long(std::int64_t value, IntegerForm form);
  void write_float(float value);
  void write_double(double value);
  /// Takes UTF-8, in which lone surrogates are allowed; `std::nullopt` is Java's null.
  void write_string(std::optional<std::string_view> value);
  void write_bytes(Bytes bytes);

  /// What has been written and not yet flushed. The view lasts until the next call that writes.
  Bytes bytes() const noexcept { return {buffer_.get(), committed_}; }
  /// Bytes written since construction or `clear()`, flushed or not.
  std::uint64_t total() const noexcept { return position_of(committed_); }
  /// Drops the buffered bytes and keeps the memory.
  void clear() noexcept;
  void flush();
  WireFormat format() const noexcept { return format_; }
  /// Whether the sink got the start of a value, larger than the buffer's maximum, that then failed.
  bool torn() const noexcept { return torn_; }

 private:
  template <class Format>
  friend class detail::WriteCursor;

  // A cursor writes ahead of `committed_`. These take its position and return the new one.
  std::uint8_t* make_room(std::uint8_t* at, std::size_t wanted);
  std::uint8_t* put_bytes(std::uint8_t* at, Bytes bytes);
  std::uint8_t* put_string(std::uint8_t* at, std::string_view text, bool may_omit_length);
  [[gnu::noinline]] std::uint8_t* put_any_string(std::uint8_t* at, std::string_view text,
                                                 bool may_omit_length);

  std::uint64_t position_of(const std::uint8_t* at) const noexcept {
    return flushed_ + static_cast<std::size_t>(at - buffer_.get());
  }
  std::uint8_t* drain(std::uint8_t* through, std::uint8_t* at);
  std::uint8_t* resize(std::uint8_t* at, std::size_t capacity);

  struct Free {
    void operator()(std::uint8_t* buffer) const noexcept;
  };

  std::uint8_t* committed_ = nullptr;
  std::uint8_t* limit_ = nullptr;
  bool torn_ = false;
  WireFormat format_;
  std::unique_ptr<std::uint8_t, Free> buffer_;
  std::size_t max_capacity_;
  std::uint64_t flushed_ = 0;
  detail::GuardedSink sink_;
};

}  // namespace kryopp
