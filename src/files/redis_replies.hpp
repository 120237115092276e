#pragma once

#include <string_view>

#include <kryopp/dynamic.hpp>

namespace kryopp::detail {

/// The newline that `redis-cli --raw` prints after each value. The same byte begins a `Double`, so it is
/// looked for only between values, and only in an input whose first value has one.
class RedisReplies {
 public:
  /// `start` is the first bytes of the input.
  explicit RedisReplies(std::string_view start);

  /// Call it after each value.
  void skip_newline(ValueReader& reader);

 private:
  enum class Newlines { unknown, present, absent };

  Newlines newlines_ = Newlines::unknown;
};

}  // namespace kryopp::detail
