#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include <kryopp/detail/runtime/encoder.hpp>

#include "runtime/flush_points.hpp"

namespace kryopp::detail {

/// Kryo's `OutputChunked`. A chunk ends where the JVM's 1024-byte buffer would be flushed, which depends on
/// the calls that fill it: a number is never split, and a string is. So inside a field the encoder writes
/// to a side buffer, and says after each call what kind of bytes that were.
class ChunkWriter {
 public:
  enum class Piece : std::uint8_t {
    whole,    ///< One number.
    varints,  ///< Any number of them, each whole.
    bytes,
    string,
    class_id,  ///< A varint, perhaps with the number and text of a name.
  };

  void clear() { depth_ = 0; }
  bool is_open() const { return depth_ > 0; }
  void open(Encoder<AnySettings>& encoder);
  void close(Encoder<AnySettings>& encoder);

  /// Takes what the encoder has written since the last call.
  KRYOPP_INLINE void take(Encoder<AnySettings>& encoder, Piece piece) {
    if (depth_ > 0) return take_piece(encoder, piece, 0);
    if (flushes_ == nullptr) return;
    const bool is_number = piece == Piece::whole || piece == Piece::class_id;
    is_number ? flushes_->take_whole(encoder.position()) : flushes_->take(encoder.position(), 1);
  }
  /// The same for the elements of a primitive array.
  void take_array(Encoder<AnySettings>& encoder, Kind primitive);
  /// `Output.flush()`, which ends the chunk of this field and of all those around it.
  void flush() {
    if (depth_ > 0) return flush_from(depth_);
    if (flushes_ != nullptr) flushes_->flush();
  }
  /// The same calls outside any field say where the stream itself is flushed. Null stops it.
  void note_flushes(FlushPoints* flushes) { flushes_ = flushes; }

  /// The position past which a call would flush the stream, as far as that is noted.
  std::uint64_t next_flush() const { return flushes_ != nullptr ? flushes_->buffer_end() : UINT64_MAX; }

  /// Where the record has got to, also while the encoder is on the side buffer.
  std::uint64_t position(const Encoder<AnySettings>& encoder) const {
    return depth_ > 0 ? outer_->position() : encoder.position();
  }

 private:
  using Cursor = WriteCursor<RuntimeFormat>;

  void take_piece(Encoder<AnySettings>& encoder, Piece piece, std::size_t element_size);
  void add_whole(Bytes& bytes, std::size_t size);
  void add_varint(Bytes& bytes);
  void add_string(Bytes bytes);
  void add_bytes(std::size_t level, Bytes bytes);
  void flush_from(std::size_t level);

  std::optional<Output> side_;
  std::optional<Cursor> outer_;
  std::vector<std::vector<std::uint8_t>> chunks_;  // By level - 1; level 0 is the real output.
  std::size_t depth_ = 0;
  FlushPoints* flushes_ = nullptr;
};

/// An encoder that checks for room, and tells the chunk writer, at each call.
class PieceEncoder {
 public:
  PieceEncoder(Encoder<AnySettings>& encoder, ChunkWriter& chunks) : encoder_(encoder), chunks_(chunks) {}

  WriteState& state() const { return encoder_.state(); }

  template <class T>
  KRYOPP_INLINE void write_number(T number, IntegerForm form) const {
    encoder_.write_number(number, form);
    took(ChunkWriter::Piece::whole);
  }
  void write_size(std::size_t size, SizeForm form) const {
    encoder_.write_size(size, form);
    took(ChunkWriter::Piece::whole);
  }
  KRYOPP_INLINE void write_class(const Registration& type) const {
    encoder_.write_class(type);
    took(ChunkWriter::Piece::class_id);
  }
  void write_string(std::string_view text) const {
    encoder_.write_string(text);
    took(ChunkWriter::Piece::string);
  }
  void write_bytes(Bytes bytes) const {
    encoder_.write_bytes(bytes);
    took(ChunkWriter::Piece::bytes);
  }
  KRYOPP_INLINE void took(ChunkWriter::Piece piece) const {
    encoder_.settle();
    chunks_.take(encoder_, piece);
  }

 private:
  Encoder<AnySettings>& encoder_;
  ChunkWriter& chunks_;
};

}  // namespace kryopp::detail
