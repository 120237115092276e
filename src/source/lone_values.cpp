#include "source/lone_values.hpp"

#include <utility>

#include <kryopp/compression.hpp>

#include "compression/lookahead.hpp"
#include "dynamic/access.hpp"
#include "files/redisson_values.hpp"
#include "infer/redis_replies.hpp"
#include "infer/stream_ends.hpp"

namespace kryopp::detail {
namespace {

// After so many, oddities are taken to be usual in a class, such as a hash that is kept in a double.
constexpr std::size_t enough_acquittals = 8;

/// A value as `Framing::length` has it.
class FramedValue final : public Source {
 public:
  explicit FramedValue(Bytes value) : length_(std::size_t{4}), value_(value) {
    for (std::size_t i = 0; i < length_.size(); ++i)
      length_[i] = static_cast<std::uint8_t>(value.size() >> (24 - 8 * i));
  }

  std::size_t read(std::span<std::uint8_t> into) override {
    return hand_over(unread_length_.empty() ? value_ : unread_length_, into);
  }

 private:
  std::vector<std::uint8_t> length_;
  Bytes unread_length_ = length_;
  Bytes value_;
};

void refuse_compressed(Bytes stored) {
  BytesSource bytes(stored);
  if (const BlockCodec codec = DecompressingSource(bytes).codec(); codec != BlockCodec::none) {
    throw Error(ErrorKind::mismatch, concat("this is a stream under ", name_of(codec), ", and not one value"),
                "Read it as a file.");
  }
}

}  // namespace

LoneValues::LoneValues(InputOptions options, std::optional<Setup> given)
    : options_(std::move(options)), given_(std::move(given)), setup_(given_) {}

StoredValue LoneValues::read(Bytes stored) try {
  StoredValue found = read_judged(stored);
  found.header.assign(stored.begin(),
                      stored.begin() + static_cast<std::ptrdiff_t>(options_.files.skipped_bytes));
  return found;
} catch (const Error& error) {
  trial_.reset();
  refuse_compressed(stored);
  if (error.kind() == ErrorKind::io) throw;
  Location where = error.where();
  where.file.clear();
  if (where.offset) *where.offset += options_.files.skipped_bytes;
  throw error.at(where);
} catch (...) {
  trial_.reset();
  throw;
}

StoredValue LoneValues::read_judged(Bytes stored) {
  const std::uint64_t header = options_.files.skipped_bytes;
  if (stored.size() <= header) {
    throw Error(ErrorKind::truncated, header == 0 ? "there are no bytes" : "nothing follows the header",
                "Check that the value has been fetched.");
  }
  const Bytes value = stored.subspan(header);
  const bool is_java = options_.files.root_class.empty() && is_java_stream(value);
  if (!given_ && !is_java) {
    const Setup detected = judge(stored);
    ValueReader reader(detected, Bytes());
    return decode(reader, detected, value);
  }
  if (!setup_) setup_ = judge(stored);
  if (!reader_) reader_.emplace(*setup_, Bytes());
  return is_java ? decode(*reader_, *setup_, value) : read_under_given(stored, value);
}

StoredValue LoneValues::read_under_given(Bytes stored, Bytes value) {
  using enum RunningTrial::Finding;
  if (!trial_) trial_.emplace(*setup_, options_.files.root_class);
  RunningTrial::Finding finding = trial_->try_value(value);
  std::optional<std::vector<std::uint8_t>> unwrapped;
  if (finding != nothing) unwrapped = unwrap(*setup_, value);
  if (unwrapped) finding = trial_->try_value(*unwrapped);
  if (options_.files.is_as_given) finding = nothing;
  if (finding == failure || finding == new_class) judge(stored);
  StoredValue found = decode(*reader_, *setup_, unwrapped ? Bytes(*unwrapped) : value);
  found.is_wrapped = unwrapped.has_value();
  if (finding != oddity) return found;
  std::size_t& acquittals = acquittals_[std::string(found.record.value().class_name())];
  if (acquittals < enough_acquittals) {
    judge(stored);
    ++acquittals;
  }
  return found;
}

StoredValue LoneValues::decode(ValueReader& reader, const Setup& setup, Bytes value) const {
  const std::string& root = options_.files.root_class;
  StoredValue found{{}, setup, root};
  reader.open(value);
  if (!(root.empty() ? reader.read(found.record) : reader.read_object(root, found.record)))
    fail_at(reader.total(), ErrorKind::truncated, "the bytes end before a value begins", check_the_setup);
  found.is_java = ReaderAccess::is_java(reader);
  const std::uint64_t end = reader.total();
  if (found.is_java && is_unused_buffer(value.subspan(end))) return found;
  // Java serialization may end with a reset.
  if (Record next; end < value.size() && (!found.is_java || reader.read(next))) fail_after_value(end);
  return found;
}

std::optional<std::vector<std::uint8_t>> LoneValues::unwrap(const Setup& setup, Bytes value) const {
  if (!is_redis_preset(setup) || !options_.files.root_class.empty()) return std::nullopt;
  WorkQuota unpacking(WorkQuota::unpacking, options_.files.unpacked_bytes);
  unpacking.grant(value.size());
  return unwrapped_redisson_value(value, setup, unpacking);
}

Setup LoneValues::judge(Bytes stored) const {
  constexpr const char* name = "the value";
  InputOptions options = options_;
  options.files.paths = {name};
  options.files.sources = {{name, std::make_shared<FramedValue>(stored)}};
  options.files.framing = Framing::length;
  return open_source_aloud(std::move(options)).setup;
}

}  // namespace kryopp::detail
