// Times passes of one codec over one workload, in this process or in a JVM.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>

#include "codec.hpp"
#include "workloads.hpp"

namespace bench {

enum class Direction { kEncode, kDecode };

// A runner has encoded once by the time it is built, so its buffer is at full size.
class Runner {
 public:
  virtual ~Runner() = default;

  // Returns the thread CPU time of all the passes. Throws if decoding does not give back the records.
  virtual std::chrono::nanoseconds run(Direction direction, std::int64_t passes) = 0;

  // The stream as last encoded.
  virtual std::string bytes() = 0;

  virtual bool has_jit() const { return false; }
};

std::unique_ptr<Runner> make_native_runner(std::unique_ptr<Codec> codec, const Workload& workload);

// The floor: copies a stream out and back, in one piece.
std::unique_ptr<Runner> make_memcpy_runner(std::string stream);

// Starts kryopp.bench.Worker through the script jvm_run.
std::unique_ptr<Runner> make_jvm_runner(const std::string& jvm_run, const std::string& codec,
                                        const Workload& workload);

}  // namespace bench
