#include "files/redis_replies.hpp"

#include "dynamic/reader_access.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {

RedisReplies::RedisReplies(std::string_view start) {
  if (start != "\n") return;
  throw Error(ErrorKind::truncated,
              "there is only a newline, which redis-cli prints for a key that does not exist",
              "Check the key and the database.");
}

void RedisReplies::skip_newline(ValueReader& reader) {
  Input& input = ReaderAccess::input(reader);
  if (newlines_ == Newlines::absent || input.at_end()) return;
  ReadCursor<RuntimeFormat> cursor(input);
  const bool has_newline = cursor.skip_if('\n');
  if (!has_newline && newlines_ == Newlines::present) {
    fail_at(input.total(), ErrorKind::damaged, "the first value had a newline after it, but this one has not",
            concat("The empty line of a missing key reads as a Double, so ask for one key at a time. ",
                   check_the_setup));
  }
  cursor.commit();
  newlines_ = has_newline ? Newlines::present : Newlines::absent;
}

}  // namespace kryopp::detail
