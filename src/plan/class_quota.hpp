#pragma once

#include <cstddef>

#include <kryopp/limits.hpp>

#include "wire/message.hpp"

namespace kryopp::detail {

/// Holds a store of the classes that inputs have named to `Limits::classes`.
class ClassQuota {
 public:
  explicit ClassQuota(const Limits& limits) : most_(limits.classes) {}

  /// For one more, whose names and fields take so many bytes. A large one counts as several.
  void take(std::size_t bytes) {
    constexpr std::size_t bytes_per_class = 512;
    const std::size_t count = 1 + bytes / bytes_per_class;
    if (count > most_ - taken_) {
      throw Error(ErrorKind::limit, concat("the input names more classes than the limit of ", most_),
                  "If it really has them, raise Limits::classes (--max-classes). If not, it is damaged.");
    }
    taken_ += count;
  }

 private:
  std::size_t most_;
  std::size_t taken_ = 0;
};

}  // namespace kryopp::detail
