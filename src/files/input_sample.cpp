#include "files/input_sample.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <kryopp/dynamic.hpp>

#include "files/file_kinds.hpp"
#include "files/split_streams.hpp"
#include "files/started_pipe.hpp"
#include "infer/trial.hpp"
#include "plan/plan.hpp"

namespace kryopp::detail {
namespace {

// More than a compressed block of any codec at its default size.
constexpr std::size_t most_from_a_pipe = std::size_t{512} << 10;
constexpr std::size_t most_splits = 64;
constexpr std::size_t most_lines = 1000;

Excerpt::Holds content_of_kind(SplitKind kind) {
  if (kind == SplitKind::shuffle) return Excerpt::Holds::pairs;
  const bool is_one_value = kind == SplitKind::broadcast || kind == SplitKind::lines;
  return is_one_value ? Excerpt::Holds::one_value : Excerpt::Holds::records;
}

class Sampler {
 public:
  Sampler(RecordFiles& files, std::size_t size) : files_(files), quotas_(files), room_(size) {
    sample_.kryo.root_class = files.root_class;
    sample_.kryo.may_have_bad_lines = static_cast<bool>(files.on_bad_line);
  }

  InputSample take() {
    try {
      sample_.kryo.is_whole &= take_inputs();
    } catch (const Error& error) {
      if (error.kind() == ErrorKind::unsupported) throw;
      sample_.kryo.is_whole = false;
    }
    // Among lines of Java serialization, the others are the bad ones.
    if (files_.on_bad_line && java_streams_ > sample_.kryo.excerpts.size()) sample_.kryo.excerpts.clear();
    return std::move(sample_);
  }

 private:
  // Each returns false once the sample is full.
  bool take_inputs() {
    std::size_t splits = 0;
    for (const InputSplit& input : inputs_of(files_)) {
      // The writer of several pipes may not open the next before this one has been read to its end.
      if (!input.stored_size) return take_pipe(input) && files_.paths.size() == 1;
      for (InputSplit& split : splits_of(input, files_)) {
        // Verifying a large file is left to the reader.
        if (*split.stored_size > most_from_a_pipe) {
          split.checksum.reset();
          split.hadoop_crc_path.clear();
        }
        if (++splits > most_splits || !take_split(split, true)) return false;
      }
    }
    return true;
  }

  bool take_pipe(InputSplit split) {
    if (!split.pipe) split.pipe = files_.pipe = std::make_shared<StartedPipe>(split, most_from_a_pipe);
    split.paths.clear();
    return take_split(split, split.pipe->has_ended) && split.pipe->has_ended;
  }

  bool take_split(const InputSplit& split, bool is_all_there) {
    SplitStreams streams(split, files_, {}, quotas_);
    const SplitKind kind = streams.kind();
    sample_.has_java |= kind == SplitKind::object_file;
    if (kind == SplitKind::object_file) return true;
    for (std::size_t lines = 0; Source* stream = streams.next(); ++lines) {
      if (room_ == 0 || lines == most_lines) return false;
      Excerpt excerpt{streams.place(), {}, content_of_kind(kind)};
      const bool has_ended = fill(excerpt, *stream, streams);
      // The last line of a pipe's start may be only half there, so none is held to its end.
      excerpt.is_whole = has_ended && is_all_there;
      sample_.kryo.is_whole &= excerpt.is_whole;
      if (!excerpt.bytes.empty()) add(std::move(excerpt), streams);
      if (!has_ended && kind != SplitKind::lines) break;
    }
    return room_ > 0;
  }

  bool fill(Excerpt& excerpt, Source& stream, const SplitStreams& streams) const {
    std::array<std::uint8_t, 4096> piece{};
    try {
      while (excerpt.bytes.size() <= room_) {
        const std::size_t count = stream.read(piece);
        if (count == 0) return true;
        excerpt.bytes.insert(excerpt.bytes.end(), piece.begin(), piece.begin() + count);
      }
    } catch (const Error& error) {
      if (error.kind() == ErrorKind::unsupported) throw streams.explain(error);
    }
    return false;
  }

  void add(Excerpt excerpt, const SplitStreams& streams) {
    if (streams.may_be_shuffle()) sample_.possible_shuffles.push_back(excerpt);
    if (files_.root_class.empty() && is_java_stream(excerpt.bytes)) {
      sample_.has_java = true;
      ++java_streams_;
      return;
    }
    if (sample_.kryo.excerpts.empty()) sample_.other_kind = streams.other_kind();
    sample_.kryo.is_from_spark |= streams.codec() != BlockCodec::none ||
                                  (streams.kind() != SplitKind::stream && streams.kind() != SplitKind::lines);
    room_ -= std::min(room_, excerpt.bytes.size());
    sample_.kryo.excerpts.push_back(std::move(excerpt));
  }

  RecordFiles& files_;
  WorkQuotas quotas_;
  std::size_t room_;
  std::size_t java_streams_ = 0;
  InputSample sample_;
};

// Keys and values of one class cannot be told apart.
bool has_keys_and_values(const Excerpt& excerpt, const Setup& setup) {
  constexpr std::size_t enough = 64;
  std::array<std::set<std::string>, 2> classes;
  std::size_t count = 0;
  ValueReader reader(setup, excerpt.bytes);
  try {
    for (Record record; count < enough && reader.read(record); ++count) {
      const std::string name(record.value().class_name());
      if (!name.empty() && classes[1 - count % 2].contains(name)) return false;
      classes[count % 2].insert(name);
    }
  } catch (const Error&) {
    if (excerpt.is_whole) return false;
  }
  return count >= 2 && (count % 2 == 0 || !excerpt.is_whole) && classes[0] != classes[1];
}

}  // namespace

InputSample sample_inputs(RecordFiles& files, std::size_t size) {
  RecordFiles quiet = read_again(files);
  // Only the given setup could tell keys from values, and others are to be tried too.
  quiet.is_hash = false;
  InputSample sample = Sampler(quiet, size).take();
  files.pipe = quiet.pipe;
  return sample;
}

void refuse_unnamed_shuffles(const InputSample& sample, const Setup& setup) {
  for (const Excerpt& excerpt : sample.possible_shuffles) {
    if (!has_keys_and_values(excerpt, with_trial_limits(Plan::of(setup).recipe()))) continue;
    throw unnamed_shuffle("its objects are of two kinds by turns").at({excerpt.place, {}, {}, {}, {}});
  }
}

}  // namespace kryopp::detail
