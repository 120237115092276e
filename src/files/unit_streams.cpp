#include "files/unit_streams.hpp"

#include <utility>

#include "files/file_kinds.hpp"
#include "files/metered_source.hpp"
#include "files/object_file.hpp"
#include "files/shuffle_files.hpp"
#include "files/stored_bytes.hpp"
#include "wire/message.hpp"
#include "wire/unicode.hpp"

namespace kryopp::detail {
namespace {

std::string start_of(Bytes bytes, std::size_t size) {
  return std::string(text_of(bytes.data(), std::min(bytes.size(), size)));
}

}  // namespace

class UnitStreams::State {
  struct ValueSource final : Source {
    std::size_t read(std::span<std::uint8_t> into) override { return hand_over(unread, into); }

    Bytes unread;
  };

 public:
  State(const Unit& read_unit, const RecordFiles& files, const Limits& limits, Allowances& allowances)
      : unit(read_unit),
        stored(read_unit, files.before_waiting),
        framing_(files.framing),
        longest_value_(limits.record_bytes),
        granting_(stored,
                  [&allowances](std::size_t size) {
                    allowances.unpacking.grant(size);
                    allowances.expansion.grant(size);
                  }),
        unpacking_(allowances.unpacking) {}

  void open() {
    lines.reset();
    object_file.reset();
    unpacked.emplace(granting_);
    spending_.emplace(*unpacked, [this](std::size_t size) { unpacking_.spend(size); });
    plain_.emplace(*spending_);
    has_given_stream_ = false;
    if (unit.kind == UnitKind::lines) {
      lines.emplace(*plain_, framing_, longest_value_);
      return;
    }
    start = start_of(plain_->peek(4), 512);
    if (unit.kind == UnitKind::shuffle) {
      refuse_unsafe_rows(*plain_);
    } else if (ObjectFile::is_at(*plain_)) {
      object_file.emplace(*plain_);
    }
  }

  Source* next() {
    stream_offset_ = 0;
    if (object_file) {
      if (!object_file->next()) return nullptr;
      stream_offset_ = plain_->position();
      return &*object_file;
    }
    if (!lines) return std::exchange(has_given_stream_, true) ? nullptr : &*plain_;
    start.clear();
    if (!lines->next()) return nullptr;
    value_.unread = lines->value();
    start = start_of(value_.unread, 64);
    return &value_;
  }

  Error explain(const Error& error) const {
    Location where = error.where();
    if (error.kind() == ErrorKind::io && !where.file.empty()) return error;
    where.file = unit.name;
    if (lines) where.file += concat(':', lines->line_number());
    if (unit.partition) where.file += concat(", partition ", *unit.partition);
    if (where.offset) *where.offset += stream_offset_;
    if (error.kind() == ErrorKind::io) return error.at(where);
    if (const std::optional<Error> other = other_kind(where.record.value_or(0)))
      return other->at({where.file, std::nullopt, std::nullopt, {}, {}});
    if (error.kind() == ErrorKind::truncated && unit.kind == UnitKind::broadcast &&
        unit.name.find("_piece") != std::string::npos) {
      return {error.kind(), error.problem(),
              concat("Check that the broadcast has no piece", unit.paths.size(), ". ", error.advice()),
              where};
    }
    return error.at(where);
  }

  const Unit& unit;
  StoredBytes stored;
  std::optional<DecompressingSource> unpacked;
  std::optional<EncodedLines> lines;
  std::optional<ObjectFile> object_file;
  std::string start;

 private:
  // Random bytes may pass for a record or two.
  std::optional<Error> other_kind(std::uint64_t record) const {
    if (record <= 3 && unpacked && may_be_encrypted(unit.kind, unpacked->codec()) && looks_random(start))
      return encrypted_block(unit.kind, "it names no codec and its bytes look random");
    return other_kind_of(start);
  }

  Framing framing_;
  std::size_t longest_value_;
  MeteredSource granting_;
  Allowance& unpacking_;
  std::optional<MeteredSource> spending_;
  std::optional<Lookahead> plain_;
  ValueSource value_;
  bool has_given_stream_ = false;
  std::uint64_t stream_offset_ = 0;
};

UnitStreams::UnitStreams(const Unit& unit, const RecordFiles& files, const Limits& limits,
                         Allowances& allowances)
    : state_(std::make_unique<State>(unit, files, limits, allowances)) {
  try {
    if (unit.checksum) verify_checksum(unit);
    state_->open();
  } catch (const Error& error) {
    throw explain(error);
  }
}

UnitStreams::~UnitStreams() = default;

UnitKind UnitStreams::kind() const { return state_->object_file ? UnitKind::object_file : state_->unit.kind; }
BlockCodec UnitStreams::codec() const { return state_->unpacked->codec(); }
Source* UnitStreams::next() { return state_->next(); }

std::optional<std::size_t> UnitStreams::value_size() const {
  return state_->lines ? std::optional(state_->lines->value().size()) : std::nullopt;
}

std::string_view UnitStreams::start() const { return state_->start; }

void UnitStreams::rewind() {
  state_->stored.rewind();
  state_->open();
}

std::uint64_t UnitStreams::framing_bytes() const {
  return state_->object_file ? state_->object_file->framing_bytes() : 0;
}

Error UnitStreams::explain(const Error& error) const { return state_->explain(error); }

}  // namespace kryopp::detail
