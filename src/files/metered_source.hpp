#pragma once

#include <cstddef>
#include <functional>
#include <utility>

#include <kryopp/stream.hpp>

namespace kryopp::detail {

/// Tells `count` the size of each read from a source, which must outlive this object.
class MeteredSource final : public Source {
 public:
  MeteredSource(Source& source, std::function<void(std::size_t)> count)
      : source_(source), count_(std::move(count)) {}

  std::size_t read(std::span<std::uint8_t> into) override {
    const std::size_t size = source_.read(into);
    count_(size);
    return size;
  }

 private:
  Source& source_;
  std::function<void(std::size_t)> count_;
};

}  // namespace kryopp::detail
