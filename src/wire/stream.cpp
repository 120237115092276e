#include <kryopp/stream.hpp>

#include <istream>
#include <ostream>
#include <utility>

#include <kryopp/detail/wire/guarded_sink.hpp>
#include <kryopp/error.hpp>

namespace kryopp {
namespace {

void check(const std::ostream& stream) {
  if (!stream) {
    throw Error(ErrorKind::io, "the output stream has failed",
                "Check that it is open and that the disk has room.");
  }
}

}  // namespace

StreamSource::StreamSource(std::istream& stream) : stream_(&stream) {
  // A file that did not open would otherwise pass for one with no records.
  if (stream.fail())
    throw Error(ErrorKind::io, "the input stream cannot be read", "Check that it was opened.");
}

std::size_t StreamSource::read(std::span<std::uint8_t> into) {
  // Only the first byte is waited for, so that a record on a pipe is read as soon as it is whole.
  auto* text = reinterpret_cast<char*>(into.data());
  std::streamsize count = 0;
  if (stream_->peek() != std::istream::traits_type::eof() && stream_->get(*text)) {
    count = 1 + stream_->readsome(text + 1, static_cast<std::streamsize>(into.size() - 1));
  }
  if (stream_->bad()) throw Error(ErrorKind::io, "the input stream has failed");
  return static_cast<std::size_t>(count);
}

void StreamSink::write(Bytes bytes) {
  check(stream_->write(reinterpret_cast<const char*>(bytes.data()),
                       static_cast<std::streamsize>(bytes.size())));
}

void StreamSink::flush() { check(stream_->flush()); }

void detail::GuardedSink::write(Bytes bytes) {
  if (std::exchange(has_failed_, true)) {
    throw Error(ErrorKind::io, "the sink failed earlier, perhaps after taking part of what it was given",
                "The stream is damaged from there on: write it again.");
  }
  sink_->write(bytes);
  has_failed_ = false;
}

}  // namespace kryopp
