#include "plan/chunk_reader.hpp"

#include "plan/plan.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {

void check_chunk_depth(std::size_t depth) {
  constexpr std::size_t deepest = 2048;
  if (depth < deepest) return;
  throw Error(ErrorKind::limit, concat("chunked fields are nested over ", deepest, " deep"),
              "Use a serializer without chunks for a class that nests this deep.");
}

void ChunkReader::clear() {
  depth_ = 0;
  joined_bytes_ = 0;
}

void ChunkReader::open(Decoder<AnySettings>& decoder) {
  check_chunk_depth(depth_);
  const ReadState& state = decoder.state();
  // Inside a chunk Kryo uses the safe format, whatever the stream around it has.
  if (depth_ == fields_.size())
    fields_.push_back(std::make_unique<Field>(decoder, state.plan.dialect().safe));
  Field& field = *fields_[depth_];
  const std::uint64_t start = decoder.position();
  field.bytes.clear();
  while (const std::uint32_t size = decoder.read_varint()) {
    const Bytes chunk = decoder.read_bytes(size);
    joined_bytes_ += size;
    if (joined_bytes_ > state.limits.record_bytes)
      decoder.fail(ErrorKind::limit, "its chunked fields take too much memory");
    field.bytes.insert(field.bytes.end(), chunk.begin(), chunk.end());
  }
  ++depth_;
  field.outer = decoder;
  // Offsets within the field leave out the lengths of all but its first chunk.
  static_cast<Cursor&>(decoder) = Cursor::within(field.input, field.bytes, start + 1);
}

void ChunkReader::close(Decoder<AnySettings>& decoder) {
  if (decoder.available() != 0) {
    decoder.fail(ErrorKind::damaged, concat("the field ends before the last ", decoder.available(),
                                            " bytes of its chunks, so its type has changed"));
  }
  const Field& field = *fields_[--depth_];
  joined_bytes_ -= field.bytes.size();
  static_cast<Cursor&>(decoder) = field.outer;
}

}  // namespace kryopp::detail
