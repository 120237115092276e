#include "profile/what_if.hpp"

#include <cmath>
#include <deque>
#include <map>
#include <ranges>

#include "profile/variant_writer.hpp"
#include "report/figures.hpp"

namespace kryopp::detail {
namespace {

constexpr std::uint64_t first_sample_bytes = std::uint64_t{6} << 20;
constexpr std::size_t fewest_windows = 24;
// Two standard errors are one percentage point.
constexpr double wanted_error = 0.005;

/// A window, and its sizes under each variant.
struct Measured {
  Window window;
  std::uint64_t taken = 0;
  std::vector<WhatIfRow> rows = {};
};

/// One thread's reader, and its writers of the variants that it has been asked for.
class WhatIfWorker {
 public:
  WhatIfWorker(const RecordFiles& files, const std::vector<Variant>& variants, std::uint64_t record_sample)
      : variants_(variants), record_sample_(record_sample), reader_(files, variants.front().job.setup) {
    for (const Variant& variant : variants) writers_.emplace_back(variant);
  }

  /// The windows are of one split and in its order. Each record is decoded once for every `step`th variant.
  void measure(const std::vector<Measured*>& windows, std::size_t first, std::size_t step,
               JobProgress& progress) {
    const ProfiledSplit& part = *windows.front()->window.split;
    reader_.open(part.split);
    for (Measured* measured : windows) {
      const Window& window = measured->window;
      for (std::size_t i = first; i < writers_.size(); i += step)
        writers_[i].begin(part, variants_.front().job);
      std::uint64_t taken = 0;
      std::uint64_t omitted = 0;
      // Only one very large record makes a window so large.
      const std::uint64_t page_step = window.bytes / record_sample_;
      reader_.set_paging(
          page_step > 1
              ? std::optional(Paging{.largest_tree = 1, .page_bytes = 16 << 10, .sample_step = page_step})
              : std::nullopt);
      reader_.pass_to(window.restart);
      reader_.read_rest([&](const SplitRecord& record) {
        if (record.number < window.first_record) return true;
        for (std::size_t i = first; i < writers_.size(); i += step) {
          if (record.key != nullptr) writers_[i].write(*record.key, *record.expansion);
          writers_[i].write(*record.value, *record.expansion);
          if (part.summary.kind == SplitKind::lines) writers_[i].end_stream();
        }
        const std::uint64_t bytes = record.key_bytes + record.value_bytes;
        const bool is_last = record.number + 1 == window.first_record + window.records;
        omitted += ReaderAccess::omitted_bytes(reader_.values());
        taken = is_last ? window.bytes : taken + bytes;
        return progress.advance(bytes) && !is_last && !record.expansion->is_low();
      });
      taken -= omitted;
      for (std::size_t i = first; i < writers_.size(); i += step) {
        WhatIfRow& row = measured->rows[i] = writers_[i].finish();
        row.bytes = scaled(row.bytes, window.bytes, taken);
        row.stored_bytes = scaled(row.stored_bytes, window.bytes, taken);
      }
      if (first == 0) measured->taken = taken;
    }
    reader_.close();
  }

 private:
  static std::uint64_t scaled(std::uint64_t size, std::uint64_t whole, std::uint64_t taken) {
    return static_cast<std::uint64_t>(std::llround(ratio(whole, taken) * static_cast<double>(size)));
  }

  const std::vector<Variant>& variants_;
  std::uint64_t record_sample_;
  SplitReader reader_;
  std::deque<VariantWriter> writers_;
};

class WhatIfRun {
 public:
  WhatIfRun(const RecordFiles& files, const WindowSample& sample, const std::vector<Variant>& variants,
            const WorkOptions& options, std::uint64_t record_sample)
      : files_(read_again(files)),
        sample_(sample),
        variants_(variants),
        options_(options),
        record_sample_(record_sample) {}

  /// Goes on until the first `count` windows of the sample are measured.
  void measure(std::size_t count) {
    least_weight_ = sample_.least_weight(count);
    if (least_weight_ == 0) measured_.clear();
    const std::size_t first = measured_.size();
    for (const Window& window :
         least_weight_ == 0 ? whole_splits()
                            : std::vector(sample_.windows().begin() + static_cast<std::ptrdiff_t>(first),
                                          sample_.windows().begin() + static_cast<std::ptrdiff_t>(count)))
      measured_.push_back({window, 0, std::vector<WhatIfRow>(variants_.size())});
    measure_from(first);
  }

  /// The largest of the standard errors of the rows' changes.
  double error() const {
    double largest = 0;
    for (std::size_t row = 1; row < variants_.size(); ++row) {
      if (!problem_of(row).empty() || !problem_of(0).empty()) continue;
      largest =
          std::max({largest, error_of(row, &WhatIfRow::bytes), error_of(row, &WhatIfRow::stored_bytes)});
    }
    return largest;
  }

  WhatIf result() const {
    WhatIf result;
    double weights = 0;
    for (const Measured& measured : measured_) {
      result.sampled_bytes += measured.taken;
      weights += factor_of(measured) * static_cast<double>(measured.window.bytes);
    }
    result.is_sampled = result.sampled_bytes < sample_.total_bytes();
    const double scale = weights > 0 ? static_cast<double>(sample_.total_bytes()) / weights : 0;
    for (std::size_t row = 0; row < variants_.size(); ++row) {
      const auto size = [&](Size which) {
        return static_cast<std::uint64_t>(std::llround(scale * sum_of(row, which)));
      };
      result.rows.push_back({variants_[row].id, variants_[row].label, size(&WhatIfRow::bytes),
                             size(&WhatIfRow::stored_bytes), problem_of(row)});
    }
    return result;
  }

 private:
  using Size = std::uint64_t WhatIfRow::*;

  // A split that is written in one piece has its sizes exactly.
  std::vector<Window> whole_splits() const {
    std::map<std::size_t, Window> by_split;
    for (const Window& window : sample_.windows()) {
      const SplitSummary& summary = window.split->summary;
      by_split[window.split->index] = {{}, 1, summary.records, summary.bytes, window.split};
    }
    const auto windows = std::views::values(by_split);
    return {windows.begin(), windows.end()};
  }

  void measure_from(std::size_t first) {
    std::map<std::size_t, std::vector<Measured*>> by_split;
    for (Measured& measured : std::span(measured_).subspan(first))
      by_split[measured.window.split->index].push_back(&measured);
    for (auto& [index, windows] : by_split)
      std::ranges::sort(windows, {}, [](const Measured* each) { return each->window.first_record; });
    // With fewer splits than threads, the variants are shared out, unless each thread would then hold a very
    // large record.
    const bool is_huge = std::ranges::any_of(
        measured_, [](const Measured& each) { return each.window.bytes > first_sample_bytes; });
    const std::size_t groups = std::clamp<std::size_t>(
        options_.threads / std::max<std::size_t>(by_split.size(), 1), 1, is_huge ? 1 : variants_.size());
    ParallelJobs jobs("what-if", by_split.size() * groups, by_split.size() * groups, options_);
    while (workers_.size() < jobs.count()) workers_.emplace_back(files_, variants_, record_sample_);
    auto next = by_split.begin();
    jobs.run([&](std::size_t job) -> ParallelJobs::Job {
      if (next == by_split.end()) return {};
      const std::vector<Measured*>* windows = &(job % groups + 1 == groups ? next++ : next)->second;
      return [&, job, windows](std::size_t worker) {
        JobProgress progress(jobs, job);
        workers_[worker].measure(*windows, job % groups, groups, progress);
        jobs.finish_part();
      };
    });
  }

  // How many like it a window stands for: the inverse of its chance to be in the sample.
  double factor_of(const Measured& measured) const {
    return std::max(1.0, least_weight_ / measured.window.weight());
  }

  double sum_of(std::size_t row, Size size) const {
    double sum = 0;
    for (const Measured& measured : measured_)
      sum += factor_of(measured) * static_cast<double>(measured.rows[row].*size);
    return sum;
  }

  // Of a row that is larger than the first, it is relative to the row's own size.
  double error_of(std::size_t row, Size size) const {
    const double base = std::max(1.0, sum_of(0, size));
    const double change = sum_of(row, size) / base;
    double variance = 0;
    for (const Measured& measured : measured_) {
      const double residual = static_cast<double>(measured.rows[row].*size) -
                              change * static_cast<double>(measured.rows[0].*size);
      variance += factor_of(measured) * (factor_of(measured) - 1) * residual * residual;
    }
    return std::sqrt(variance) / base / std::max(1.0, change);
  }

  // The earliest in the input, so that it does not depend on which thread met which.
  std::string problem_of(std::size_t row) const {
    const Measured* first = nullptr;
    const auto place = [](const Measured* each) {
      return std::pair(each->window.split->index, each->window.first_record);
    };
    for (const Measured& measured : measured_) {
      if (!measured.rows[row].problem.empty() && (first == nullptr || place(&measured) < place(first)))
        first = &measured;
    }
    return first != nullptr ? first->rows[row].problem : "";
  }

  RecordFiles files_;
  const WindowSample& sample_;
  const std::vector<Variant>& variants_;
  const WorkOptions& options_;
  std::deque<WhatIfWorker> workers_;
  std::vector<Measured> measured_;
  double least_weight_ = 0;
  std::uint64_t record_sample_;  // How much is taken of one very large record.
};

}  // namespace

WhatIf measure_what_if(const RecordFiles& files, const WindowSample& sample,
                       const std::vector<Variant>& variants, bool may_stop, const WorkOptions& options) {
  const std::size_t all = sample.windows().size();
  WhatIfRun run(files, sample, variants, options,
                std::max(may_stop ? 0 : sample.most_bytes(), first_sample_bytes / 2));
  std::size_t count =
      may_stop ? std::min(all, std::max(fewest_windows, sample.count_for(first_sample_bytes))) : all;
  for (run.measure(count); count < all && run.error() > wanted_error; run.measure(count)) {
    const double growth = std::max(1.5, std::pow(run.error() / wanted_error, 2));
    count = static_cast<std::size_t>(std::min(static_cast<double>(all), growth * static_cast<double>(count)));
  }
  return run.result();
}

}  // namespace kryopp::detail
