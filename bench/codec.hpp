// What a C++ serializer implements to be measured.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <variant>
#include <vector>

#include "workloads.hpp"

namespace bench {

// One serializer on one workload. A call is one pass over all the records.
class Codec {
 public:
  virtual ~Codec() = default;

  // Writes the records into a buffer that every pass reuses. The view lasts until the next encode().
  virtual std::string_view encode() = 0;

  // Builds each record afresh, unless its name says otherwise, and returns the sum of consume(record).
  virtual std::uint64_t decode(std::string_view bytes) = 0;
};

// Builds CodecFor<Record>(records, arguments...) for the workload's type of record, or returns null when
// the template's constraints reject that type. The workload outlives the codec.
template <template <class> class CodecFor, class... Arguments>
std::unique_ptr<Codec> make_codec(const Workload& workload, const Arguments&... arguments) {
  return std::visit(
      [&]<class Record>(const std::vector<Record>& records) -> std::unique_ptr<Codec> {
        if constexpr (requires { typename CodecFor<Record>; }) {
          return std::make_unique<CodecFor<Record>>(records, arguments...);
        } else {
          return nullptr;
        }
      },
      workload.records);
}

std::unique_ptr<Codec> make_kryopp_codec(const Workload& workload);
std::unique_ptr<Codec> make_kryopp_safe_codec(const Workload& workload);
std::unique_ptr<Codec> make_kryopp_stepwise_codec(const Workload& workload);
std::unique_ptr<Codec> make_kryopp_arena_codec(const Workload& workload);
std::unique_ptr<Codec> make_kryopp_reuse_codec(const Workload& workload);
std::unique_ptr<Codec> make_kryopp_view_codec(const Workload& workload);
std::unique_ptr<Codec> make_protobuf_codec(const Workload& workload);
std::unique_ptr<Codec> make_protobuf_reuse_codec(const Workload& workload);
std::unique_ptr<Codec> make_cereal_codec(const Workload& workload);
std::unique_ptr<Codec> make_msgpack_codec(const Workload& workload);

}  // namespace bench
