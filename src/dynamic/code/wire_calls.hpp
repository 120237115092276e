#pragma once

#include "plan/wire_call.hpp"
#include "runtime/byte_reporter.hpp"
#include "runtime/chunk_writer.hpp"
#include "views/node_maker.hpp"

// The calls of a hand-written serializer that are for numbers, text and classes, in both directions.
namespace kryopp::detail {

/// Notes in `call` what only the bytes say of how the value was written.
Value read_call(WireCall& call, Decoder<AnySettings>& decoder, ByteReporter<ByteObserver>& report,
                NodeMaker& maker);
void write_call(const MadeCall& made, Encoder<AnySettings>& encoder, ChunkWriter& chunks);

/// What stands for the Java stream of a call.
inline const void* stream_of(const WireCall& call) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): it is only a key.
  return reinterpret_cast<const void*>(std::uintptr_t{call.count});
}

}  // namespace kryopp::detail
