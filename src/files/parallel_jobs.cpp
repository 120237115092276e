#include "files/parallel_jobs.hpp"

#include <algorithm>
#include <chrono>
#include <exception>
#include <future>
#include <mutex>
#include <vector>

namespace kryopp::detail {

ParallelJobs::ParallelJobs(std::string_view phase, std::size_t parts, std::size_t most_jobs,
                           const WorkOptions& options)
    : phase_(phase),
      parts_(parts),
      count_(std::max<std::size_t>(1, std::min(most_jobs, options.threads))),
      options_(options) {}

void ParallelJobs::run(const std::function<Job(std::size_t job)>& take) {
  std::size_t next = 0;
  std::mutex mutex;
  std::exception_ptr failure;
  const auto take_jobs = [&](std::size_t worker) {
    for (std::unique_lock lock(mutex); !failure;) {
      const std::size_t number = next++;
      try {
        const Job job = take(number);
        if (!job) return;
        lock.unlock();
        job(worker);
        lock.lock();
      } catch (...) {
        if (!lock) lock.lock();
        if (number > first_failed_) return;
        first_failed_ = number;
        failure = std::current_exception();
      }
    }
  };
  std::vector<std::future<void>> threads;
  threads.reserve(count_);
  while (threads.size() < count_)
    threads.push_back(std::async(std::launch::async, take_jobs, threads.size()));
  for (const std::future<void>& thread : threads) {
    while (thread.wait_for(std::chrono::milliseconds(300)) == std::future_status::timeout) {
      if (options_.show_progress) options_.show_progress({phase_, parts_done_, parts_, bytes_});
    }
  }
  if (failure) std::rethrow_exception(failure);
}

bool ParallelJobs::advance(std::size_t job, std::uint64_t bytes) {
  bytes_ += bytes;
  return job < first_failed_;
}

}  // namespace kryopp::detail
