#include <cstring>
#include <ctime>
#include <stdexcept>
#include <utility>

#include "checksum.hpp"
#include "runner.hpp"

namespace bench {
namespace {

std::chrono::nanoseconds thread_cpu_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

template <class Pass>
std::chrono::nanoseconds time_passes(std::int64_t passes, Pass pass) {
  const auto start = thread_cpu_time();
  for (std::int64_t i = 0; i < passes; ++i) {
    pass();
    // Stops the compiler from merging identical passes.
    asm volatile("" : : : "memory");
  }
  return thread_cpu_time() - start;
}

class CodecRunner final : public Runner {
 public:
  CodecRunner(std::unique_ptr<Codec> codec, std::uint64_t expected_checksum)
      : codec_(std::move(codec)), expected_checksum_(expected_checksum), stream_(codec_->encode()) {}

  std::chrono::nanoseconds run(Direction direction, std::int64_t passes) override {
    if (direction == Direction::kEncode) return time_passes(passes, [this] { stream_ = codec_->encode(); });
    return time_passes(passes, [this] { verify_checksum(codec_->decode(stream_), expected_checksum_); });
  }

  std::string bytes() override { return std::string(stream_); }

 private:
  std::unique_ptr<Codec> codec_;
  std::uint64_t expected_checksum_;
  std::string_view stream_;
};

class MemcpyRunner final : public Runner {
 public:
  explicit MemcpyRunner(std::string stream)
      : original_(std::move(stream)), encoded_(original_), decoded_(original_.size(), '\0') {}

  std::chrono::nanoseconds run(Direction direction, std::int64_t passes) override {
    const std::string& from = direction == Direction::kEncode ? original_ : encoded_;
    std::string& to = direction == Direction::kEncode ? encoded_ : decoded_;
    const auto elapsed = time_passes(passes, [&] { std::memcpy(to.data(), from.data(), from.size()); });
    // There are no records to sum, so the bytes are compared.
    if (to != original_) throw std::runtime_error("the copy differs from the original");
    return elapsed;
  }

  std::string bytes() override { return encoded_; }

 private:
  std::string original_;
  std::string encoded_;
  std::string decoded_;
};

}  // namespace

std::unique_ptr<Runner> make_native_runner(std::unique_ptr<Codec> codec, const Workload& workload) {
  return std::make_unique<CodecRunner>(std::move(codec), workload.expected_checksum);
}

std::unique_ptr<Runner> make_memcpy_runner(std::string stream) {
  return std::make_unique<MemcpyRunner>(std::move(stream));
}

}  // namespace bench
