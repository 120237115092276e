#include "infer/redis_replies.hpp"

#include <algorithm>
#include <charconv>

#include "dynamic/access.hpp"
#include "infer/stream_ends.hpp"
#include "plan/plan.hpp"
#include "wire/message.hpp"
#include "wire/unicode.hpp"

namespace kryopp::detail {
namespace {

constexpr std::size_t double_reply_size = 1 + sizeof(double);

// What has arrived, after waiting for `count` bytes or the end.
Bytes bytes_ahead(Input& input, std::size_t count) {
  try {
    ReadCursor<RuntimeFormat>(input).require(count);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::truncated) throw;
  }
  return ReadCursor<RuntimeFormat>(input).ahead();
}

bool skip_newline(Input& input) {
  const bool has_return = bytes_ahead(input, 1)[0] == '\r';
  const std::string_view newline = has_return ? "\r\n" : "\n";
  bytes_ahead(input, newline.size());
  ReadCursor<RuntimeFormat> cursor(input);
  if (!cursor.skip_if(bytes_of(newline))) return false;
  cursor.commit();
  return true;
}

}  // namespace

bool is_redis_preset(const Setup& setup) { return Plan::of(setup).recipe().framework.preset == "redisson"; }

bool is_class_id(const Setup& setup, std::uint8_t byte) {
  return Plan::of(setup).find_by_id(byte - static_cast<std::int32_t>(first_class_id)) != nullptr;
}

std::size_t counter_size(const Setup& setup, Bytes bytes) {
  const std::string_view start = text_of(bytes.data(), std::min(bytes.size(), longest_counter + 1));
  const std::string_view line = start.substr(0, start.find_first_of("\r\n"));
  if (line.empty() || line.size() > longest_counter || is_class_id(setup, bytes[0])) return 0;
  double number = 0;
  const char* end = std::from_chars(line.data(), line.data() + line.size(), number).ptr;
  return end == line.data() + line.size() ? line.size() : 0;
}

void RedisReplies::begin_reply(ValueReader& reader) {
  Input& input = ReaderAccess::input(reader);
  if (input.at_end()) return;
  class_byte_ = bytes_ahead(input, 1)[0];
  if (class_byte_ != '\n' || newlines_ == Newlines::absent) return;
  const Bytes ahead = bytes_ahead(input, double_reply_size);
  if (ahead.size() >= double_reply_size && !are_replies(ahead)) return;
  fail_at(input.total(), ErrorKind::damaged,
          "here is an empty line, which redis-cli prints for a key that does not exist",
          "Check the key and the database, and leave missing keys out of an MGET.");
}

// Whether the bytes that a Double would take are empty lines and whole values, each with its newline.
bool RedisReplies::are_replies(Bytes bytes) const {
  ValueReader probe(setup_, bytes);
  Input& input = ReaderAccess::input(probe);
  try {
    for (Record record; input.total() < double_reply_size;) {
      if (skip_newline(input)) continue;
      ReadCursor<RuntimeFormat> cursor(input);
      const std::size_t counter = counter_size(setup_, cursor.ahead());
      cursor.read_bytes(counter);
      cursor.commit();
      if (counter == 0) probe.read(record);
      if (input.at_end() || !skip_newline(input)) return false;
    }
    return true;
  } catch (const Error&) {
    return false;
  }
}

void RedisReplies::end_reply(ValueReader& reader) {
  Input& input = ReaderAccess::input(reader);
  if (input.at_end()) return;
  if (newlines_ != Newlines::absent && skip_newline(input)) {
    newlines_ = Newlines::present;
    return;
  }
  // `convert` writes values back to back. What is left of a misread value seldom begins as they do.
  const std::uint8_t next = bytes_ahead(input, 1)[0];
  if (newlines_ == Newlines::present || (!allows_any_sequel_ && next != class_byte_ && next != named_class))
    fail_after_value(input.total());
  newlines_ = Newlines::absent;
}

}  // namespace kryopp::detail
