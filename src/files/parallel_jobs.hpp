#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>
#include <utility>

namespace kryopp::detail {

struct Progress {
  std::string_view phase;
  std::size_t jobs_done;
  std::size_t jobs;
  std::uint64_t bytes;
};

struct WorkOptions {
  std::size_t threads = 1;
  /// Called, if given, a few times a second, but not in the first moments.
  std::function<void(const Progress&)> show_progress;
};

/// Runs numbered jobs on several threads, each of which takes them in rising order.
class ParallelJobs {
 public:
  using Job = std::function<void(std::size_t worker)>;

  /// `parts` is what progress is counted in, and no more threads are used than `most_jobs`.
  ParallelJobs(std::string_view phase, std::size_t parts, std::size_t most_jobs, const WorkOptions& options);

  std::size_t count() const { return count_; }
  /// `take` gives the job of each number, one call at a time, and none at the end. This throws what the
  /// earliest job that failed threw, so that the message does not depend on timing.
  void run(const std::function<Job(std::size_t job)>& take);
  void finish_part() { ++parts_done_; }
  /// For a job to call now and then. Returns false if an earlier one has failed.
  bool advance(std::size_t job, std::uint64_t bytes);

 private:
  std::string_view phase_;
  std::size_t parts_;
  std::size_t count_;
  const WorkOptions& options_;
  std::atomic<std::size_t> first_failed_ = SIZE_MAX;
  std::atomic<std::size_t> parts_done_ = 0;
  std::atomic<std::uint64_t> bytes_ = 0;
};

/// A job's calls of `ParallelJobs::advance`, spaced so that threads seldom meet there.
class JobProgress {
 public:
  JobProgress(ParallelJobs& workers, std::size_t job) : workers_(workers), job_(job) {}
  JobProgress(const JobProgress&) = delete;
  JobProgress& operator=(const JobProgress&) = delete;
  ~JobProgress() { workers_.advance(job_, pending_); }

  bool advance(std::uint64_t bytes) {
    constexpr std::uint64_t step = 1 << 18;
    pending_ += bytes;
    return pending_ < step || workers_.advance(job_, std::exchange(pending_, 0));
  }

 private:
  ParallelJobs& workers_;
  std::size_t job_;
  std::uint64_t pending_ = 0;
};

}  // namespace kryopp::detail
