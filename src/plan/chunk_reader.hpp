#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include <kryopp/detail/plan/decoder.hpp>

namespace kryopp::detail {

/// Kryo's `InputChunked`. A field is chunks, each a varint length and that many bytes, up to an empty
/// one. They are joined, and the decoder reads from the result until the field ends.
class ChunkReader {
 public:
  void clear();
  void open(Decoder<AnySettings>& decoder);
  /// Passes over what is left of the field.
  static void skip_rest(Decoder<AnySettings>& decoder) { decoder.read_bytes(decoder.available()); }
  void close(Decoder<AnySettings>& decoder);

 private:
  using Cursor = ReadCursor<RuntimeFormat>;

  struct Field {
    Field(Cursor after, WireFormat format) : outer(after), input(Bytes(), format) {}

    Cursor outer;
    std::vector<std::uint8_t> bytes;
    Input input;
  };

  std::vector<std::unique_ptr<Field>> fields_;  // Those past `depth_` are kept for their memory.
  std::size_t depth_ = 0;
  std::size_t joined_bytes_ = 0;
};

/// Each level copies the levels within it, and the JVM's own stack ends at about this depth.
void check_chunk_depth(std::size_t depth);

}  // namespace kryopp::detail
