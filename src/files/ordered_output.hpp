#pragma once

#include <condition_variable>
#include <cstddef>
#include <exception>
#include <map>
#include <mutex>
#include <vector>

#include <kryopp/stream.hpp>

namespace kryopp::detail {

/// Gives a sink the output of numbered jobs in their order, while they run at once. The earliest writes
/// straight through. The others keep their bytes, and wait when those take too much memory together.
class OrderedOutput {
 public:
  /// One thread's side. A write throws if the sink has failed, or an earlier job.
  class Writer final : public Sink {
   public:
    explicit Writer(OrderedOutput& output) : output_(output) {}

    void begin(std::size_t job) { job_ = job; }
    void write(Bytes bytes) override;
    /// After a job that has failed, the sink gets its bytes and no later ones.
    void end(bool has_failed);

   private:
    OrderedOutput& output_;
    std::size_t job_ = 0;
  };

  explicit OrderedOutput(Sink& sink) : sink_(sink) {}

 private:
  struct Kept {
    std::vector<std::vector<std::uint8_t>> pieces;
    bool has_ended = false;
  };

  void write_kept(std::unique_lock<std::mutex>& lock);
  void write_unlocked(std::unique_lock<std::mutex>& lock, Bytes bytes);

  Sink& sink_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::size_t earliest_ = 0;  // Only its thread writes, or the one that has ended the job before it.
  std::size_t last_wanted_ = SIZE_MAX;
  std::map<std::size_t, Kept> kept_;
  std::size_t kept_bytes_ = 0;
  std::exception_ptr sink_failure_;
};

}  // namespace kryopp::detail
