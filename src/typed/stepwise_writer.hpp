#pragma once

#include "runtime/chunk_writer.hpp"
#include "typed/copy_table.hpp"
#include "typed/described_layouts.hpp"

namespace kryopp::detail {

class JavaOutput;

/// What a typed writer keeps for evolving classes, objects with a provenance, and Java serialization.
class StepwiseWriter {
 public:
  explicit StepwiseWriter(const CodecState& state) : layouts(state) {}

  static StepwiseWriter& of(WriteState& state) {
    if (!state.stepwise) state.stepwise = std::make_shared<StepwiseWriter>(state);
    return *state.stepwise;
  }

  ChunkWriter chunks;
  DescribedLayouts layouts;
  CopyTable copies;
  std::weak_ptr<JavaOutput> java;
  std::unique_ptr<WriteState> flat_writer;  ///< See java_containers.hpp.
  bool hides_arguments = false;             ///< See `shows_arguments`.
  bool is_comparing = false;                ///< It writes for a `CopyTable`.
  bool allows_loss = false;
};

inline bool is_in_chunks(const WriteState& state) {
  return state.stepwise && state.stepwise->chunks.is_open();
}

/// For compiled code that serves every mode: says what it has just written, if that was within a chunk.
inline void took_piece(Encoder<AnySettings>& encoder, ChunkWriter::Piece piece) {
  if (is_in_chunks(encoder.state())) encoder.state().stepwise->chunks.take(encoder, piece);
}

inline PieceEncoder pieces_of(Encoder<AnySettings>& encoder) {
  return {encoder, StepwiseWriter::of(encoder.state()).chunks};
}

}  // namespace kryopp::detail
