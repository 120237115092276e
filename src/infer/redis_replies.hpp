#pragma once

#include <cstdint>
#include <utility>

#include <kryopp/dynamic.hpp>

namespace kryopp::detail {

bool is_redis_preset(const Setup& setup);

/// Whether the setup has a class whose id is this one byte.
bool is_class_id(const Setup& setup, std::uint8_t byte);

/// A double has at most 309 digits before its point, and Redisson writes no exponent.
inline constexpr std::size_t longest_counter = 400;

/// Redis can only add to a number that is decimal text, so counters and scores bypass the codec. This is the
/// size of the one that is all of the first line, or 0.
std::size_t counter_size(const Setup& setup, Bytes bytes);

/// The output of `redis-cli --raw`: each value with a newline after it, and an empty line for a key that
/// does not exist. A newline is also the class id of `Double`, so only what follows tells the two apart.
class RedisReplies {
 public:
  /// With `allows_any_sequel`, a value that has no newline may be followed by anything.
  RedisReplies(Setup setup, bool allows_any_sequel)
      : setup_(std::move(setup)), allows_any_sequel_(allows_any_sequel) {}

  /// Call it before each value. It throws at an empty line.
  void begin_reply(ValueReader& reader);
  /// Call it after each value. It passes over the newline, and throws if the value is not used up.
  void end_reply(ValueReader& reader);

 private:
  enum class Newlines { unknown, present, absent };

  bool are_replies(Bytes bytes) const;

  Setup setup_;
  bool allows_any_sequel_;
  Newlines newlines_ = Newlines::unknown;
  std::uint8_t class_byte_ = 0;
};

}  // namespace kryopp::detail
