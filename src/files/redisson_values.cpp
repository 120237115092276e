#include "files/redisson_values.hpp"

#include <algorithm>
#include <charconv>
#include <vector>

#include <kryopp/dynamic.hpp>

#include "compression/lone_blocks.hpp"
#include "files/redisson_wrappings.hpp"
#include "infer/redis_replies.hpp"
#include "infer/stream_ends.hpp"
#include "plan/plan.hpp"
#include "wire/message.hpp"
#include "wire/text.hpp"
#include "wire/unicode.hpp"

namespace kryopp::detail {
namespace {

// Whatever lies between two offsets, which stays to be read.
struct BytesAhead final : Source {
  explicit BytesAhead(Lookahead& all) : source(all) {}

  // In pieces that grow, since most replies are far shorter than a reader's buffer.
  std::size_t read(std::span<std::uint8_t> into) override {
    constexpr std::size_t first_piece = 256;
    Bytes ahead = offset < end ? source.peek(offset + 1).subspan(offset) : Bytes();
    const std::size_t count = hand_over(ahead, into.first(std::min(into.size(), offset + first_piece)));
    offset += count;
    return count;
  }

  Lookahead& source;
  std::size_t offset = 0;
  std::size_t end = SIZE_MAX;
};

// The line that is `offset` bytes ahead, or as much of it as a counter could take.
Bytes line_at(Lookahead& source, std::size_t offset) {
  std::size_t end = offset;
  while (end - offset <= longest_counter && !ends_reply(source, end)) ++end;
  return source.peek(end).subspan(offset, end - offset);
}

// As the Long or the Double that Redisson gives its caller.
std::vector<std::uint8_t> counter_as_kryo(const Setup& setup, std::string_view text) {
  Output output(setup.format(), {.initial = 16});
  const std::optional<std::int64_t> whole = parse_number<std::int64_t>(text);
  output.write_int(*setup.id_of(whole ? "long" : "double") + static_cast<std::int32_t>(first_class_id),
                   IntegerForm::var_positive);
  double real = 0;
  if (whole) {
    output.write_long(*whole, IntegerForm::any_sign);
  } else if (std::from_chars(text.data(), text.data() + text.size(), real).ec == std::errc()) {
    output.write_double(real);
  } else {
    throw Error(ErrorKind::damaged, "this counter is beyond the range of a double", "Read it as text.");
  }
  return {output.bytes().begin(), output.bytes().end()};
}

class RedissonValues final : public FramedValues {
 public:
  RedissonValues(Lookahead& source, const Setup& setup, WorkQuota& unpacking)
      : source_(source), setup_(setup), unpacking_(unpacking), ahead_(source), probe_(setup, Bytes()) {}

  /// Whether the first replies are bare values, or bytes that the reader has to explain. It waits for no
  /// reply but the first.
  bool begins_bare() {
    constexpr int enough = 64;
    const std::size_t arrived = ahead_.end = source_.peek(1).size();
    bool is_bare = true;
    try {
      std::size_t offset = 0;
      for (int count = 0; is_bare && count < enough && offset < arrived; ++count) {
        const Reply reply = reply_at(offset);
        is_bare = reply.is_bare;
        offset = after_newline(reply.value.end);
      }
    } catch (const Error& error) {
      if (error.kind() == ErrorKind::io) throw;
    }
    ahead_.end = SIZE_MAX;
    return is_bare;
  }

  bool next() override {
    if (source_.at_end()) return false;
    ++number_;
    const Wrapping found = reply_at(0).value;
    check_value_size(found.plain_size, setup_.limits().record_bytes);
    if (!unwrap(found)) fail("it does not decompress");
    was_compressed_ = found.codec != BlockCodec::none;
    if (counter_size(setup_, value_) == value_.size())
      value_ = counter_as_kryo(setup_, text_of(value_.data(), value_.size()));
    source_.skip(after_newline(found.end));
    return true;
  }

  Bytes decode() override { return value_; }
  std::uint64_t line_number() const override { return std::max<std::uint64_t>(number_, 1); }

 private:
  struct Reply {
    Wrapping value;
    bool is_bare = false;
  };

  [[noreturn]] static void fail(std::string_view problem) {
    throw Error(ErrorKind::damaged, concat("cannot unwrap this value of Redisson's, as ", problem),
                "Fetch it again with redis-cli --raw, and leave missing keys out of an MGET.");
  }

  Reply reply_at(std::size_t offset) {
    const auto plain = [offset](std::size_t size) {
      return Wrapping{BlockCodec::none, offset, offset + size, size};
    };
    if (const std::size_t size = counter_size(setup_, line_at(source_, offset)); size > 0)
      return {plain(size)};
    if (const std::optional<Wrapping> found = wrapping_at(source_, offset);
        found && is_credible(*found, offset))
      return {*found};
    const bool is_null = ends_reply(source_, offset + 1);
    if (source_.peek(offset + 1)[offset] == 0 ? !is_null : was_compressed_ && !ends_reply(source_, offset))
      fail("it is damaged or is cut off");
    return {plain(bare_size(offset)), true};
  }

  // A short block of Snappy's must hold a value, and must not be two bare replies as well.
  bool is_credible(const Wrapping& found, std::size_t offset) {
    constexpr std::size_t least_sure_size = 16;
    if (found.codec != BlockCodec::snappy || found.plain_size >= least_sure_size || was_compressed_)
      return true;
    const bool holds_value = reads([&] {
      if (!unwrap(found)) return false;
      probe_.open(value_);
      return probe_.read(record_) && probe_.total() == value_.size();
    });
    return holds_value && (found.start > offset || !reads([&] {
                             const std::size_t second = after_newline(offset + bare_size(offset));
                             return second < found.end && bare_size(second) > 0;
                           }));
  }

  static bool reads(const auto& attempt) {
    try {
      return attempt();
    } catch (const Error& error) {
      if (error.kind() == ErrorKind::io) throw;
      return false;
    }
  }

  // Only reading it finds the end of a bare value.
  std::size_t bare_size(std::size_t offset) {
    ahead_.offset = offset;
    probe_.open(ahead_);
    RedisReplies(setup_, false).begin_reply(probe_);
    probe_.read(record_);
    const auto size = static_cast<std::size_t>(probe_.total());
    if (!ends_reply(source_, offset + size)) fail_after_value(size);
    return size;
  }

  bool unwrap(const Wrapping& found) {
    const Bytes stored = source_.peek(found.end).subspan(found.start, found.end - found.start);
    if (found.codec == BlockCodec::none) {
      value_.assign(stored.begin(), stored.end());
      return true;
    }
    unpacking_.spend(found.plain_size);
    value_.resize(found.plain_size);
    return unpack_lone_block(found.codec, stored, value_);
  }

  std::size_t after_newline(std::size_t offset) {
    for (const std::uint8_t mark : bytes_of("\r\n")) {
      const Bytes ahead = source_.peek(offset + 1);
      if (ahead.size() > offset && ahead[offset] == mark) ++offset;
    }
    return offset;
  }

  Lookahead& source_;
  Setup setup_;
  WorkQuota& unpacking_;
  BytesAhead ahead_;
  ValueReader probe_;
  Record record_;
  std::vector<std::uint8_t> value_;
  std::uint64_t number_ = 0;
  bool was_compressed_ = false;
};

}  // namespace

void refuse_failed_command(Lookahead& source, const Setup& setup) {
  if (source.at_end()) {
    throw Error(ErrorKind::truncated, "the input is empty, but redis-cli prints at least a newline",
                "Check that the command which fetches the values has succeeded. If an empty input is right, "
                "give --as-given.");
  }
  // Redis begins an error with its kind in capitals, and no such letter is a class unless many are
  // registered.
  const Bytes arrived = source.peek(1);
  std::string_view rest = text_of(arrived.data(), arrived.size());
  const std::string_view line = take_until(rest, '\n');
  const std::size_t kind = line.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
  if (kind < 3 || kind == std::string_view::npos || line[kind] != ' ' || is_class_id(setup, arrived[0]) ||
      !rest.starts_with('\n'))
    return;
  throw Error(ErrorKind::damaged, concat("Redis has answered with an error: ", excerpt(line)),
              "Correct the redis-cli command.");
}

std::unique_ptr<FramedValues> redisson_values(Lookahead& source, const Setup& setup, bool is_required,
                                              WorkQuota& unpacking) {
  auto values = std::make_unique<RedissonValues>(source, setup, unpacking);
  if (!is_required && values->begins_bare()) return nullptr;
  return values;
}

std::optional<std::vector<std::uint8_t>> unwrapped_redisson_value(Bytes stored, const Setup& setup,
                                                                  WorkQuota& unpacking) {
  BytesSource bytes(stored);
  Lookahead source(bytes);
  if (counter_size(setup, stored) == 0 && !wrapping_at(source, 0)) return std::nullopt;
  RedissonValues values(source, setup, unpacking);
  if (values.begins_bare() || !values.next() || !source.at_end()) return std::nullopt;
  return std::vector(values.decode().begin(), values.decode().end());
}

}  // namespace kryopp::detail
