#include <kryopp/basic_writer.hpp>

#include <utility>

#include "runtime/weigher.hpp"
#include "wire/message.hpp"
#include "wire/sizes.hpp"

namespace kryopp {
namespace detail {
namespace {

/// Drops the bytes, and gives up on a record that sharing makes endless.
class MeasuringSink final : public Sink {
 public:
  explicit MeasuringSink(std::uint64_t limit) : room_(limit) {}

  void write(Bytes bytes) override {
    if (bytes.size() > room_) throw Error(ErrorKind::overflow, "too large to measure");
    room_ -= bytes.size();
  }

 private:
  std::uint64_t room_;
};

Error describe_overflow(const WriteState& failed, WriteState::WriteRecord write_again, const void* record,
                        std::string_view class_name) {
  constexpr std::uint64_t most_measured = std::uint64_t{4} << 30;
  const BufferSizes sizes = failed.setup.buffer();
  const std::size_t maximum = std::max(sizes.initial, sizes.max);
  MeasuringSink sink(most_measured);
  Weigher weigher;
  WriteState measuring(failed.setup, &sink, {.max = 0});
  measuring.weigher = &weigher;
  try {
    write_again(measuring, record);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::overflow) return error;
    return {ErrorKind::overflow, concat("buffer overflow: this ", class_name, " takes over 4 GiB"),
            "With references off, a shared object is written each time. Turn them on, or split the value."};
  }
  const std::uint64_t size = measuring.output.total();
  std::string problem = concat("buffer overflow: this ", class_name, " takes ", size, " bytes");
  const Weigher::Heaviest heaviest = weigher.heaviest(size);
  if (!heaviest.path.empty()) problem += concat(", ", heaviest.bytes, " of them in ", heaviest.path);
  problem += concat(", and the buffer's maximum is ", maximum);
  if (size <= maximum) {
    return {ErrorKind::overflow,
            concat(problem, ", of which earlier records fill ", failed.output.bytes().size()),
            "Take the bytes and call clear() between records, or write to a sink."};
  }
  return {ErrorKind::overflow, problem,
          concat("Make the value smaller, write to a sink, or raise the maximum "
                 "(spark.kryoserializer.buffer.max) to ",
                 mebibytes_to_hold(size), "m.")};
}

}  // namespace

WriteState::WriteState(const Setup& shared_setup, Sink* sink, BufferSizes sizes)
    : CodecState(shared_setup),
      output(sink != nullptr ? Output(*sink, setup.format(), sizes) : Output(setup.format(), sizes)) {}

void WriteState::reset() {
  identities.clear();
  kept_alive.clear();
  name_numbers_.clear();
  name_count_ = 0;
  carried_objects = 0;
  is_broken_ = false;
  is_dirty = output.torn();
}

void WriteState::begin_after_dirty_record() {
  if (output.torn()) {
    throw Error(ErrorKind::io, "an earlier record failed after part of it had gone to the sink",
                "The stream is damaged from there on: write it again.");
  }
  if (is_broken_) {
    throw Error(ErrorKind::bad_setup,
                "an earlier record failed, and with auto-reset off this one could refer to it",
                "Call reset() here, and on the reader at the same record.");
  }
  if (auto_reset) {
    reset();
  } else if (!references) {
    identities.clear();
  }
}

void WriteState::fail_record(WriteRecord write_again, const void* record, std::string_view class_name) {
  is_dirty = true;
  is_broken_ = !auto_reset;
  Location where;
  where.record = records + 1;
  error_path.move_into(where);
  try {
    throw;
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::overflow || weigher != nullptr) throw error.at(where);
    const Error described = describe_overflow(*this, write_again, record, class_name);
    where = described.where();
    where.record = records + 1;
    throw described.at(where);
  }
}

// DefaultClassResolver.writeName.
void WriteState::write_class_by_name(WriteCursor<RuntimeFormat>& cursor, const Registration& type) {
  require_usable(type);
  is_dirty = true;
  std::uint32_t& number = name_numbers_[{&type, 0}];
  const bool is_new = number == IdentityTable::absent;
  if (is_new) number = name_count_++;
  cursor.write_varint(named_class);
  cursor.write_varint(number);
  is_new ? cursor.write_bytes(type.encoded_name) : cursor.settle();
}

bool WriteState::take_first_use(const Registration& type) {
  is_dirty = true;
  return std::exchange(name_numbers_[{&type, 1}], 0) == IdentityTable::absent;
}

void WriteState::enter_untracked(Identity identity, std::string_view class_name) {
  is_dirty = true;
  std::uint32_t& is_open = identities[identity];
  if (is_open == 1) {
    throw Error(
        ErrorKind::cycle, concat("a ", class_name, " contains itself, and reference tracking is off"),
        "Turn it on (spark.kryo.referenceTracking, --to-references, SetupBuilder::references): without it "
        "a cycle has no end.");
  }
  is_open = 1;
}

void WriteState::leave_untracked(Identity identity) { identities[identity] = 0; }

void WriteState::enter_weighed(std::string_view name, std::uint64_t position) {
  weigher->enter(name, position);
}

void WriteState::leave_weighed(std::uint64_t position) { weigher->leave(position); }

}  // namespace detail

BasicWriter::BasicWriter(const Setup& setup, Sink* sink)
    : state_(std::make_unique<detail::WriteState>(setup, sink, setup.buffer())) {}

void BasicWriter::clear() {
  state_->output.clear();
  state_->records = 0;
  state_->reset();
}

}  // namespace kryopp
