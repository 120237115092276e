#pragma once

#include "files/parallel_jobs.hpp"

namespace kryopp::cli {

/// Shows how far a long run has got, if standard error is a terminal, and wipes that at the end.
class ProgressLine {
 public:
  /// With 0 threads there is one for each core.
  explicit ProgressLine(std::size_t threads);
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  const detail::WorkOptions& work() const { return work_; }

 private:
  detail::WorkOptions work_;
  bool is_shown_ = false;
};

}  // namespace kryopp::cli
