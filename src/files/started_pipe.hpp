#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "files/input_splits.hpp"

namespace kryopp::detail {

/// A pipe whose first bytes have been taken for a sample, and are kept for the reader that follows.
struct StartedPipe {
  /// Waits for the first byte, and then reads for as long as more keep coming, up to `most`.
  StartedPipe(const InputSplit& pipe, std::size_t most);

  std::string path;
  std::shared_ptr<Source> rest;
  std::vector<std::uint8_t> start;
  bool has_ended = false;
};

}  // namespace kryopp::detail
