#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>

#include <kryopp/dynamic.hpp>

#include "files/split_streams.hpp"
#include "infer/redis_replies.hpp"
#include "model/page.hpp"
#include "views/views.hpp"

namespace kryopp::detail {

/// That of a shuffle's record: the tuple of its key and its value.
const Form& pair_form();

/// One record of a split. It lasts until the next is read.
struct SplitRecord {
  const Record* key = nullptr;  ///< Only in a shuffle or a hash.
  const Record* value = nullptr;
  /// `[key, value]` where there is a key, and else the value.
  Value whole = {};
  std::uint64_t number = 0;  ///< In its split, counted from 1.
  /// Uncompressed. An object file's batch is counted with its first element.
  std::uint64_t key_bytes = 0;
  std::uint64_t value_bytes = 0;
  /// For whatever is made of the record to draw on. It lasts as long as the reader.
  WorkQuota* expansion = nullptr;
};

/// What a split turned out to be, as far as it was read.
struct SplitSummary {
  SplitKind kind = SplitKind::stream;
  BlockCodec codec = BlockCodec::none;
  std::uint64_t records = 0;
  std::uint64_t bytes = 0;          ///< Uncompressed: those of the records, and `framing_bytes`.
  std::uint64_t framing_bytes = 0;  ///< Those in no record.
};

/// A place in a split from which it can be read without what comes before.
struct RestartPoint {
  std::uint64_t records = 0;  ///< Before it.
  std::uint64_t offset = 0;
};

/// Returns whether to go on.
using RecordUser = std::function<bool(const SplitRecord&)>;

/// Reads splits as values, one after another. It is for one thread at a time.
class SplitReader {
 public:
  /// `files` must outlive this object.
  SplitReader(const RecordFiles& files, const Setup& setup);

  /// The split must live while it is read.
  SplitKind open(const InputSplit& split);
  void close() { streams_.reset(); }
  /// Null at the end of the split. An error names the file and the record.
  const SplitRecord* next();
  /// The error, at the record that was last asked for.
  Error locate(const Error& error) const;
  /// Calls `use` with each remaining record of the open split, and locates its errors.
  SplitSummary read_rest(const RecordUser& use);

  BlockCodec codec() const { return summary_.codec; }
  SplitKind kind() const { return summary_.kind; }
  /// Whether a record is two objects, a key and a value.
  bool has_keys() const {
    return summary_.kind == SplitKind::shuffle || (files_.is_hash && summary_.kind == SplitKind::lines);
  }
  /// The latest one that is not after the start of the current record.
  const RestartPoint& restart_point() const { return restart_; }
  /// Goes on at a point of this split, if that is ahead, without decoding the records in between.
  void pass_to(const RestartPoint& point);

  /// The records so far that a skimmer has taken without their being given out.
  std::uint64_t skimmed() const { return skimmed_; }
  /// Lets very large values have pages, or not.
  void set_paging(std::optional<Paging> paging) { paging_ = paging; }
  /// The reader that all records come through.
  ValueReader& values() { return reader_; }

 private:
  void count_record();
  void note_restart();
  bool open_stream();
  // Each returns false at the end of the stream.
  bool read_record();
  bool read_pair();
  bool read_hash_entry();
  bool give_pair(std::uint64_t key_size, std::uint64_t value_size);
  bool read_batch_element();
  bool read_reply();
  bool read_broadcast();
  bool read_line();
  bool read_value();
  bool is_good_line();
  void read_whole_line(ValueReader& reader, Record& record) const;
  bool read_from(ValueReader& reader, Record& record) const;
  /// The size of the next top-level object; nothing at the end of the stream.
  std::optional<std::uint64_t> read(Record& record);

  const RecordFiles& files_;
  Setup setup_;
  WorkQuotas quotas_;
  ValueReader reader_;
  std::optional<Paging> paging_;
  std::optional<ValueReader> line_checker_;
  std::optional<SplitStreams> streams_;
  std::optional<RedisReplies> replies_;
  std::optional<Elements> batch_;
  SplitSummary summary_;
  RestartPoint restart_;
  SplitRecord record_;
  Record key_;
  Record value_;
  Record element_;
  std::array<Value, 2> pair_;
  Node pair_node_{};
  std::uint64_t skimmed_ = 0;
  bool is_in_stream_ = false;
  bool has_record_ = false;
  std::size_t taken_ = 0;                // Of the stream's records, or of the batch's.
  std::uint64_t stream_bytes_ = 0;       // Of the streams that have ended.
  std::optional<std::uint64_t> offset_;  // Of the object that was last asked for.
};

}  // namespace kryopp::detail
