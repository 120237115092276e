#include "profile/window_sample.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

namespace kryopp::detail {

void WindowSample::add(const ProfiledSplit& split, std::vector<Window> windows) {
  std::shared_ptr<const ProfiledSplit> shared;
  const auto index = static_cast<double>(split.index);
  for (double number = 0; Window & window : windows) {
    total_bytes_ += window.bytes;
    // Multiples of irrational numbers spread more evenly than random ones, and are the same in every run.
    const double spread = 0.5 + std::numbers::phi * index + std::numbers::sqrt2 * number++;
    window.key = (1 - std::fmod(spread, 1)) / window.weight();
    if (window.key >= lowest_dropped_key_) continue;
    if (!shared) shared = std::make_shared<const ProfiledSplit>(split);
    window.split = shared;
    windows_.push_back(std::move(window));
  }
  if (windows_.size() > pruned_size_ + pruned_size_ / 2 + 1024) prune();
}

void WindowSample::prune() {
  std::ranges::sort(windows_, {}, [](const Window& window) {
    return std::tuple(window.key, window.split->index, window.first_record);
  });
  pruned_size_ = count_for(most_bytes_);
  if (pruned_size_ < windows_.size()) lowest_dropped_key_ = windows_[pruned_size_].key;
  windows_.resize(pruned_size_);
}

std::size_t WindowSample::count_for(std::uint64_t budget) const {
  // The floor bounds the number of windows, and the ceiling keeps one huge record from being all of a sample.
  constexpr std::uint64_t least_cost = 2048, most_cost = 2 << 20;
  std::size_t count = 0;
  for (std::uint64_t spent = 0; count < windows_.size() && spent < budget; ++count)
    spent += std::clamp(windows_[count].bytes, least_cost, most_cost);
  return count;
}

double WindowSample::least_weight(std::size_t count) const {
  return 1 / (count < windows_.size() ? windows_[count].key : lowest_dropped_key_);
}

}  // namespace kryopp::detail
