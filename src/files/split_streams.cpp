#include "files/split_streams.hpp"

#include <array>
#include <utility>

#include "files/checksums.hpp"
#include "files/encoded_lines.hpp"
#include "files/file_kinds.hpp"
#include "files/metered_source.hpp"
#include "files/object_file.hpp"
#include "files/redisson_values.hpp"
#include "files/stored_bytes.hpp"
#include "wire/message.hpp"
#include "wire/unicode.hpp"

namespace kryopp::detail {
namespace {

std::string start_of(Bytes bytes, std::size_t size) {
  return std::string(text_of(bytes.data(), std::min(bytes.size(), size)));
}

}  // namespace

class SplitStreams::State {
 public:
  State(const InputSplit& read_split, const RecordFiles& files, const Limits& limits, WorkQuotas& quotas)
      : split(read_split),
        stored(read_split, &files),
        files_(files),
        longest_value_(limits.record_bytes),
        granting_(stored,
                  [&quotas](std::size_t size) {
                    quotas.unpacking.grant(size);
                    quotas.expansion.grant(size);
                  }),
        unpacking_(quotas.unpacking) {}

  void open() {
    if (split.kind != SplitKind::lines) skip_header();
    unpacked.emplace(granting_);
    spending_.emplace(*unpacked, [this](std::size_t size) {
      unpacking_.spend(size);
      if (unpacked->is_joined() && may_be_shuffle())
        throw unnamed_shuffle("it is several compressed streams in a row");
    });
    plain_.emplace(*spending_);
    if (files_.redis_setup && !files_.is_as_given) refuse_failed_command(*plain_, *files_.redis_setup);
    if (split.kind == SplitKind::lines) {
      lines = files_.framing == Framing::length
                  ? length_prefixed_values(*plain_, longest_value_)
                  : std::make_unique<EncodedLines>(*plain_, files_.framing, longest_value_);
      return;
    }
    if (files_.redis_setup && split.kind == SplitKind::stream && files_.skipped_bytes == 0 &&
        files_.root_class.empty())
      lines = redisson_values(*plain_, *files_.redis_setup, files_.is_hash, unpacking_);
    start = start_of(plain_->peek(4), 512);
    if (split.kind == SplitKind::shuffle) {
      refuse_unsafe_rows(*plain_);
    } else if (ObjectFile::is_at(*plain_)) {
      object_file.emplace(*plain_);
    }
  }

  Source* next() {
    stream_offset_ = lines || unpacked->codec() == BlockCodec::none ? files_.skipped_bytes : 0;
    if (object_file) {
      if (!object_file->next()) return nullptr;
      stream_offset_ += plain_->position();
      return &*object_file;
    }
    if (!lines) return std::exchange(has_given_stream_, true) ? nullptr : &*plain_;
    for (start.clear(); lines->next(); start.clear()) {
      try {
        const Bytes line = lines->decode();
        if (line.size() <= files_.skipped_bytes) fail_within_header(line.size());
        value = line.subspan(files_.skipped_bytes);
        if (files_.redis_setup && split.kind == SplitKind::lines && files_.root_class.empty())
          unwrapped_ = unwrapped_redisson_value(value, *files_.redis_setup, unpacking_);
        value = value_.unread = unwrapped_ ? Bytes(*unwrapped_) : value;
        start = start_of(value, 64);
        return &value_;
      } catch (const Error& error) {
        if (!files_.on_bad_line) throw;
        files_.on_bad_line(explain(error));
      }
    }
    return nullptr;
  }

  bool may_be_shuffle() const {
    return split.kind == SplitKind::stream && unpacked->codec() != BlockCodec::none &&
           !files_.is_shuffle.has_value() && !files_.is_as_given;
  }

  std::string place() const {
    return concat(split.name, lines ? concat(':', lines->line_number()) : "",
                  split.partition ? concat(", partition ", *split.partition) : "");
  }

  // Random bytes may pass for a record or two.
  std::optional<Error> other_kind(std::uint64_t record) const {
    // An empty reply and some counters are text, and the reader's error says more.
    if (files_.redis_setup && start.starts_with('\n')) return std::nullopt;
    const bool is_encrypted =
        record <= 3 && unpacked && may_be_encrypted(split.kind, unpacked->codec()) && looks_random(start);
    const std::optional<Error> other =
        is_encrypted ? encrypted_block(split.kind, "it names no codec and its bytes look random")
                     : other_kind_of(start);
    return other ? std::optional(other->at({place(), std::nullopt, std::nullopt, {}, {}})) : std::nullopt;
  }

  Error explain(const Error& error) const {
    if (error.kind() == ErrorKind::io) return error;
    Location where = error.where();
    where.file = place();
    if (where.offset) *where.offset += stream_offset_;
    if (const std::optional<Error> other = other_kind(where.record.value_or(0))) return *other;
    if (error.kind() == ErrorKind::truncated && split.kind == SplitKind::broadcast &&
        split.name.find("_piece") != std::string::npos) {
      return {error.kind(), error.problem(),
              concat("Check that the broadcast has no piece", split.paths.size(), ". ", error.advice()),
              where};
    }
    return error.at(where);
  }

  const InputSplit& split;
  StoredBytes stored;
  std::optional<DecompressingSource> unpacked;
  std::unique_ptr<FramedValues> lines;
  std::optional<ObjectFile> object_file;
  std::string start;
  Bytes value;

 private:
  void skip_header() {
    std::array<std::uint8_t, 4096> header{};
    for (std::uint64_t skipped = 0; skipped < files_.skipped_bytes;) {
      const std::uint64_t wanted = std::min<std::uint64_t>(header.size(), files_.skipped_bytes - skipped);
      const std::size_t count = stored.read(std::span(header).first(wanted));
      if (count == 0) fail_within_header(skipped);
      skipped += count;
    }
  }

  [[noreturn]] void fail_within_header(std::uint64_t size) const {
    throw Error(ErrorKind::truncated,
                concat("it has only ", size, " bytes, so nothing follows a header of ", files_.skipped_bytes),
                "Check --skip-bytes.");
  }

  const RecordFiles& files_;
  std::size_t longest_value_;
  MeteredSource granting_;
  WorkQuota& unpacking_;
  std::optional<MeteredSource> spending_;
  std::optional<Lookahead> plain_;
  BytesSource value_;
  std::optional<std::vector<std::uint8_t>> unwrapped_;
  bool has_given_stream_ = false;
  std::uint64_t stream_offset_ = 0;
};

SplitStreams::SplitStreams(const InputSplit& split, const RecordFiles& files, const Limits& limits,
                           WorkQuotas& quotas)
    : state_(std::make_unique<State>(split, files, limits, quotas)) {
  try {
    verify_checksums(split, files);
    state_->open();
  } catch (const Error& error) {
    throw explain(error);
  }
}

SplitStreams::~SplitStreams() = default;

SplitKind SplitStreams::kind() const {
  return state_->object_file ? SplitKind::object_file : state_->lines ? SplitKind::lines : state_->split.kind;
}
BlockCodec SplitStreams::codec() const { return state_->unpacked->codec(); }
Source* SplitStreams::next() { return state_->next(); }

Bytes SplitStreams::line_value() const { return state_->value; }
bool SplitStreams::may_be_shuffle() const { return state_->may_be_shuffle(); }
std::string SplitStreams::place() const { return state_->place(); }
std::optional<Error> SplitStreams::other_kind() const { return state_->other_kind(0); }

std::uint64_t SplitStreams::framing_bytes() const {
  return state_->object_file ? state_->object_file->framing_bytes() : 0;
}

Error SplitStreams::explain(const Error& error) const { return state_->explain(error); }

}  // namespace kryopp::detail
