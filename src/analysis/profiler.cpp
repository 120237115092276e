#include "analysis/profiler.hpp"

#include <deque>
#include <filesystem>
#include <ranges>

#include "analysis/key_weights.hpp"
#include "analysis/kryo_trial.hpp"
#include "analysis/observed_reader.hpp"
#include "analysis/observer_pair.hpp"
#include "analysis/registrations.hpp"
#include "analysis/tally_shortcut.hpp"
#include "dynamic/json_view.hpp"
#include "plan/plan.hpp"
#include "wire/message.hpp"
#include "wire/unicode.hpp"

namespace kryopp::detail {
namespace {

/// The JSON of one value after another, in the same memory.
class KeyText final : private Sink {
 public:
  explicit KeyText(const Limits& limits) : json_(*this, limits) {}

  std::string_view of(Value key, Allowance* expansion) {
    line_.clear();
    json_.write_line(key, expansion);
    json_.flush();
    return std::string_view(line_).substr(0, line_.size() - 1);
  }

 private:
  void write(Bytes bytes) override { line_ += text_of(bytes.data(), bytes.size()); }

  std::string line_;
  JsonView json_;
};

/// One thread's share of a profile.
class ProfileWorker {
 public:
  ProfileWorker(const RecordFiles& files, const Setup& setup, RecordObserver* also)
      : setup_(setup),
        pair_(also != nullptr ? std::make_unique<ObserverPair>(tally_, *also) : nullptr),
        reader_(files, setup, pair_ ? static_cast<RecordObserver&>(*pair_) : tally_),
        skimmer_(pair_ ? nullptr : skim_into(tally_, reader_.values())),
        key_text_(setup.limits()) {
    if (skimmer_) reader_.take_shortcut(shortcut_);
  }

  void read(std::size_t index, ProfiledUnit& part, Workers& workers) {
    JobProgress progress(workers, index);
    const std::uint64_t start = tally_.total();
    std::uint64_t reported = start;
    RecordPlace before{index, part.unit.name, part.unit.partition};
    part.summary = reader_.read(index, part.unit, [&](const UnitRecord& record) {
      if (record.key != nullptr) weigh_key(record);
      if (tally_.serialization() == Serialization::java) {
        if (!trial_) trial_.emplace(setup_, *record.expansion);
        before.record = record.number - 1;
        trial_->add(before, record.key, *record.value);
      }
      return progress.advance(tally_.total() - std::exchange(reported, tally_.total()));
    });
    part.serialization = tally_.serialization();
    // What no decoder has seen, such as an object file's header.
    tally_.took(ByteKind::framing, 0, part.summary.bytes - (tally_.total() - start), {});
  }

  void add_to(Profile& profile, KeyWeights& keys) const {
    tally_.add_to(profile);
    if (trial_) profile.needs.add(trial_->needs());
    keys.add(keys_);
  }

 private:
  void weigh_key(const UnitRecord& record) {
    const std::string_view key = key_text_.of(record.key->value(), record.expansion);
    keys_.add(key, tally_.latest_size());
    if (LargeRecord* large = tally_.latest_if_large()) large->key = excerpt(key);
  }

  const Setup& setup_;
  Tally tally_;
  std::unique_ptr<ObserverPair> pair_;
  ObservedReader reader_;
  std::unique_ptr<Skimmer> skimmer_;
  TallyShortcut shortcut_{tally_};
  KeyText key_text_;
  KeyWeights keys_;
  std::optional<KryoTrial> trial_;
};

// The files of one shuffle differ in the map task's number: shuffle_3_17_0.data.
std::string shuffle_name(const std::string& file) {
  const std::string name = std::filesystem::path(file).stem();
  return name.starts_with("shuffle_") ? name.substr(0, name.find('_', name.find('_') + 1)) : name;
}

void add_unit(Profile& profile, const ProfiledUnit& part) {
  const auto& [unit, summary, serialization] = part;
  profile.records += summary.records;
  profile.bytes += summary.bytes;
  profile.file_kinds.emplace(name_of(summary.kind));
  const bool is_compressed = summary.codec != BlockCodec::none;
  if (is_compressed) profile.codecs.emplace(name_of(summary.codec));
  const std::optional<std::uint64_t> stored = is_compressed ? unit.stored_size : summary.bytes;
  if (!stored) profile.stored_bytes.reset();
  if (profile.stored_bytes) *profile.stored_bytes += *stored;
  if (!unit.partition) return;
  ShuffleBytes& shuffle = profile.shuffles[shuffle_name(unit.name)];
  shuffle.partition_count = std::max(shuffle.partition_count, unit.partition_count);
  shuffle.bytes += summary.bytes;
  PartitionBytes& partition = shuffle.partitions[*unit.partition];
  partition.records += summary.records;
  partition.bytes += summary.bytes;
  partition.stored_bytes += stored.value_or(0);
}

void add_up_paths(std::map<std::string, PathWeight>& paths) {
  // A parent's name is a prefix, so it sorts first.
  for (auto& [name, path] : std::views::reverse(paths)) {
    path.total.add(path.own);
    if (!path.parent.empty()) paths.at(path.parent).total.add(path.total);
  }
}

}  // namespace

ProfiledInputs profile_units(const RecordFiles& files, std::vector<Unit> units, const Setup& setup,
                             const WorkOptions& options, const ObserverMaker& also) {
  ProfiledInputs result;
  result.units.reserve(units.size());
  for (Unit& unit : units) result.units.push_back({std::move(unit)});
  Workers workers("reading", units.size(), options);
  std::deque<ProfileWorker> shares;
  while (shares.size() < workers.count()) shares.emplace_back(files, setup, also ? &also() : nullptr);
  workers.run(
      [&](std::size_t worker, std::size_t job) { shares[worker].read(job, result.units[job], workers); });

  Profile& profile = result.profile;
  profile.inputs = files.paths;
  profile.only_partition = files.partition;
  profile.stored_bytes = 0;
  std::set<std::string_view> names;
  for (const ProfiledUnit& part : result.units) {
    add_unit(profile, part);
    names.insert(part.unit.name);
  }
  profile.file_count = names.size();
  KeyWeights keys;
  for (const ProfileWorker& share : shares) share.add_to(profile, keys);
  keys.put_into(profile);
  keep_largest(profile.largest);
  add_up_paths(profile.paths);

  const Recipe& recipe = Plan::of(setup).recipe();
  profile.is_spark = !recipe.framework.spark_release.empty();
  profile.tracks_references = recipe.references || profile.serializations.contains(Serialization::java);
  profile.registrations = registration_list(recipe, profile.needs);
  return result;
}

}  // namespace kryopp::detail
