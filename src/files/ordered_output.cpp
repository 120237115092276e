#include "files/ordered_output.hpp"

#include <algorithm>
#include <utility>

#include <kryopp/error.hpp>

namespace kryopp::detail {
namespace {

constexpr std::size_t most_kept_bytes = std::size_t{48} << 20;

}  // namespace

void OrderedOutput::Writer::write(Bytes bytes) {
  OrderedOutput& all = output_;
  std::unique_lock lock(all.mutex_);
  all.changed_.wait(lock, [&] {
    return job_ == all.earliest_ || job_ > all.last_wanted_ || all.sink_failure_ ||
           all.kept_bytes_ + bytes.size() <= most_kept_bytes;
  });
  if (all.sink_failure_) std::rethrow_exception(all.sink_failure_);
  if (job_ > all.last_wanted_) throw Error(ErrorKind::io, "an earlier part of the input has failed");
  if (job_ == all.earliest_) {
    all.write_kept(lock);
    return all.write_unlocked(lock, bytes);
  }
  all.kept_bytes_ += bytes.size();
  // Only this thread touches the job's pieces before it ends.
  Kept& kept = all.kept_[job_];
  lock.unlock();
  kept.pieces.emplace_back(bytes.begin(), bytes.end());
}

void OrderedOutput::Writer::end(bool has_failed) {
  OrderedOutput& all = output_;
  std::unique_lock lock(all.mutex_);
  if (has_failed) all.last_wanted_ = std::min(all.last_wanted_, job_);
  all.kept_[job_].has_ended = true;
  all.changed_.notify_all();
  if (std::exchange(job_, SIZE_MAX) != all.earliest_) return;
  for (; all.earliest_ <= all.last_wanted_ && !all.sink_failure_ && all.kept_[all.earliest_].has_ended;
       ++all.earliest_) {
    all.write_kept(lock);
    all.kept_.erase(all.earliest_);
  }
  all.changed_.notify_all();
}

void OrderedOutput::write_kept(std::unique_lock<std::mutex>& lock) {
  for (std::vector<std::uint8_t>& piece : std::exchange(kept_[earliest_].pieces, {})) {
    write_unlocked(lock, piece);
    kept_bytes_ -= std::exchange(piece, {}).size();
    changed_.notify_all();
  }
}

void OrderedOutput::write_unlocked(std::unique_lock<std::mutex>& lock, Bytes bytes) {
  lock.unlock();
  try {
    sink_.write(bytes);
  } catch (...) {
    lock.lock();
    sink_failure_ = std::current_exception();
    changed_.notify_all();
    throw;
  }
  lock.lock();
}

}  // namespace kryopp::detail
