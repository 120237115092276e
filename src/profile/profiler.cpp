#include "profile/profiler.hpp"

#include <mutex>
#include <ranges>

#include "dynamic/json_view.hpp"
#include "files/split_queue.hpp"
#include "plan/plan.hpp"
#include "profile/key_weights.hpp"
#include "profile/kryo_trial.hpp"
#include "profile/observed_reader.hpp"
#include "profile/observer_pair.hpp"
#include "profile/part_names.hpp"
#include "profile/pickles.hpp"
#include "wire/message.hpp"
#include "wire/text_sink.hpp"
#include "wire/unicode.hpp"

namespace kryopp::detail {
namespace {

/// One thread's share of one part of a profile.
class ProfileWorker {
 public:
  ProfileWorker(const RecordFiles& files, const Setup& setup, RecordObserver* also)
      : setup_(setup),
        pair_(also != nullptr ? std::make_unique<ObserverPair>(tally_, *also) : nullptr),
        reader_(files, setup, pair_ ? static_cast<RecordObserver&>(*pair_) : tally_),
        skimmer_(pair_ ? nullptr : skim_into(tally_, reader_.values())),
        key_json_(key_text_, setup.limits()) {}

  std::vector<Window> read(ProfiledSplit& part, const WindowSample& sample, JobProgress& progress) {
    const std::uint64_t start = tally_.total();
    std::uint64_t window_start = start;
    std::vector<Window> windows(1);
    RecordPlace before{part.index, part.split.name, part.split.partition};
    part.summary = reader_.read(part.index, part.split, [&](const SplitRecord& record) {
      if (record.key != nullptr) weigh_key(record);
      if (tally_.serialization() == Serialization::java) {
        if (!trial_) trial_.emplace(setup_, *record.expansion);
        before.record = record.number - 1;
        trial_->add(before, record.key, *record.value);
      }
      // An object file's batch is counted with its first element.
      const std::uint64_t size = record.key_bytes + record.value_bytes;
      const std::uint64_t bytes = tally_.total() - size - window_start;
      const bool begins_window =
          size > 0 && tally_.total() >= window_start + size + sample.window_bytes(reader_.splits().codec());
      windows.back().extra_weight += tally_.take_large_weight();
      if (begins_window) {
        const double own_weight = std::min(windows.back().extra_weight, Tally::large_weight(size));
        windows.back().extra_weight -= own_weight;
        windows.back().bytes = bytes;
        windows.back().records = record.number - windows.back().first_record;
        windows.push_back({reader_.splits().restart_point(), record.number});
        windows.back().extra_weight = own_weight;
        window_start += bytes;
      }
      return !begins_window || progress.advance(bytes);
    });
    reader_.close();
    if (trial_) trial_->tally_written();
    part.serialization = tally_.serialization();
    // What no decoder has seen, such as an object file's header.
    tally_.took(ByteKind::framing, 0, part.summary.bytes - (tally_.total() - start), {});
    windows.back().bytes = tally_.total() - window_start;
    windows.back().records = part.summary.records + 1 - windows.back().first_record;
    windows.back().extra_weight += tally_.take_large_weight();
    progress.advance(windows.back().bytes);
    if (part.summary.records == 0) windows.clear();
    return windows;
  }

  void add_to(Profile& profile) const {
    tally_.add_to(profile);
    if (trial_) profile.needs.add(trial_->needs());
  }

  const KeyWeights& keys() const { return keys_; }

 private:
  void weigh_key(const SplitRecord& record) {
    std::string& key = key_text_.text;
    key.clear();
    key_json_.write_line(record.key->value(), record.expansion);
    key_json_.flush();
    key.pop_back();
    keys_.add(key, tally_.latest_size());
    if (LargeRecord* large = tally_.latest_if_large()) large->key = excerpt(key);
  }

  const Setup& setup_;
  Tally tally_;
  std::unique_ptr<ObserverPair> pair_;
  ObservedReader reader_;
  std::unique_ptr<Skimmer> skimmer_;
  TextSink key_text_;
  JsonView key_json_;
  KeyWeights keys_;
  std::optional<KryoTrial> trial_;
};

void add_split(Profile& profile, const ProfiledSplit& part, const std::string& part_name) {
  const auto& [index, split, summary, serialization] = part;
  profile.records += summary.records;
  profile.bytes += summary.bytes;
  profile.file_kinds.emplace(name_of(summary.kind));
  const bool is_compressed = summary.codec != BlockCodec::none;
  if (is_compressed) profile.codecs.emplace(name_of(summary.codec));
  const std::optional<std::uint64_t> stored = is_compressed ? split.stored_size : summary.bytes;
  if (!stored) profile.stored_bytes.reset();
  if (profile.stored_bytes) *profile.stored_bytes += *stored;
  if (!split.partition) return;
  ShuffleBytes& shuffle = profile.shuffles[part_name];
  shuffle.partition_count = std::max(shuffle.partition_count, split.partition_count);
  shuffle.bytes += summary.bytes;
  PartitionBytes& partition = shuffle.partitions[*split.partition];
  partition.records += summary.records;
  partition.bytes += summary.bytes;
  partition.stored_bytes += stored.value_or(0);
}

/// Gathers the threads' shares of each part. Keys take much memory, so a part keeps only its heaviest once
/// its last split has been read.
class PartCollector {
 public:
  struct Part {
    Profile profile;
    KeyWeights keys;
    std::size_t batches_left = 0;  // With one for each input that has more to come.
    std::set<std::string> files;
    std::optional<ProfiledSplit> first_split;
  };

  PartCollector(const std::vector<std::string>& part_names, WindowSample* sample) : sample_(sample) {
    whole.stored_bytes = 0;
    for (const std::string& name : part_names) {
      ++parts[name].batches_left;
      parts[name].profile.stored_bytes = 0;
    }
  }

  void expect_more(const std::string& name) {
    const std::lock_guard lock(mutex_);
    ++parts.at(name).batches_left;
  }

  void add(const std::string& name, const ProfiledSplit& split, std::vector<Window> windows) {
    const std::lock_guard lock(mutex_);
    Part& part = parts.at(name);
    add_split(whole, split, name);
    add_split(part.profile, split, name);
    part.files.insert(split.split.name);
    if (!part.first_split || split.index < part.first_split->index) part.first_split = split;
    if (sample_ != nullptr) sample_->add(split, std::move(windows));
  }

  void add(const std::string& name, const ProfileWorker& share, std::size_t batches) {
    const std::lock_guard lock(mutex_);
    Part& part = parts.at(name);
    share.add_to(whole);
    share.add_to(part.profile);
    part.keys.add(share.keys());
    part.batches_left -= batches;
    if (part.batches_left == 0) std::exchange(part.keys, {}).put_into(part.profile);
  }

  Profile whole;
  std::map<std::string, Part> parts;

 private:
  WindowSample* sample_;
  std::mutex mutex_;
};

/// What one thread is reading.
struct CurrentShare {
  std::string part;
  std::unique_ptr<ProfileWorker> worker;
  std::size_t batches = 0;

  void hand_in(PartCollector& collector) {
    if (worker) collector.add(part, *std::exchange(worker, nullptr), std::exchange(batches, 0));
  }
};

void add_up_paths(std::map<std::string, PathWeight>& paths) {
  // A parent's name is a prefix, so it sorts first.
  for (auto& [name, path] : std::views::reverse(paths)) {
    path.total.add(path.own);
    if (!path.parent.empty()) paths.at(path.parent).total.add(path.total);
  }
}

// Equal keys of two shuffles have nothing to do with each other, so they are not added up.
void set_parts(Profile& whole, std::vector<Profile> parts) {
  std::erase_if(parts, [](const Profile& part) { return part.records == 0; });
  std::ranges::stable_sort(parts, std::greater(), &Profile::bytes);
  for (const Profile& part : parts) {
    whole.keys_are_exact &= part.keys_are_exact;
    for (const KeyBytes& key : part.heaviest_keys)
      whole.heaviest_keys.emplace_back(key).shuffle = parts.size() > 1 ? part.name : "";
  }
  std::ranges::stable_sort(whole.heaviest_keys, std::greater(), &KeyBytes::bytes);
  whole.heaviest_keys.resize(std::min(whole.heaviest_keys.size(), Profile::most_keys));
  whole.holds_pickles = !parts.empty() && parts.front().holds_pickles;
  if (parts.size() > 1) whole.parts = std::move(parts);
}

void add_job(Profile& profile, const Setup& setup) {
  const Recipe& recipe = Plan::of(setup).recipe();
  profile.job = {.is_spark = !recipe.framework.spark_release.empty(),
                 .is_unsafe = recipe.unsafe,
                 .tracks_references = recipe.references,
                 .requires_registration = recipe.registration_required,
                 .buffer_max = recipe.buffer.max};
  const KryoNeeds& needs = profile.needs;
  std::vector<NamedBytes> missing;
  missing.reserve(needs.unregistered.size());
  for (const auto& [name, uses] : needs.unregistered) missing.push_back({name, uses.count});
  // The lower ids take one byte.
  sort_by_weight(missing);
  std::vector<std::string> classes;
  classes.reserve(missing.size());
  for (NamedBytes& type : missing) classes.push_back(std::move(type.name));
  // Java serialization has classes of its own, such as proxies, which Kryo never meets.
  std::vector<std::string> records;
  std::ranges::copy_if(needs.record_classes, std::back_inserter(records), [&](const std::string& name) {
    return needs.unregistered.contains(name) || Plan::of(setup).find_registered(name) != nullptr;
  });
  std::ranges::move(spill_and_result_classes(setup, records), std::back_inserter(classes));
  profile.registrations = registration_list(setup, classes, needs.classes_for_java_serializer());
}

}  // namespace

Profile profile_inputs(const RecordFiles& files, std::vector<InputSplit> inputs, const Setup& setup,
                       const WorkOptions& options, const ObserverMaker& also, WindowSample* sample) {
  const std::vector<std::string> part_names = part_names_of(inputs);
  SplitQueue queue(files, std::move(inputs));
  PartCollector collector(part_names, sample);
  ParallelJobs jobs("reading", part_names.size(), queue.most_batches(), options);
  std::vector<CurrentShare> shares(jobs.count());
  const WindowSample no_sample(UINT64_MAX);
  std::mutex maker_mutex;
  const auto new_observer = [&] {
    const std::lock_guard lock(maker_mutex);
    return also ? &also() : nullptr;
  };
  const auto read = [&](const SplitBatch& batch, std::size_t job, CurrentShare& share) {
    const std::string& name = part_names[batch.input];
    if (share.part != name) share.hand_in(collector);
    share.part = name;
    if (!share.worker) share.worker = std::make_unique<ProfileWorker>(files, setup, new_observer());
    JobProgress progress(jobs, job);
    for (std::size_t index = batch.first_split; const InputSplit& split : batch.splits) {
      ProfiledSplit part{index++, split};
      std::vector<Window> windows =
          share.worker->read(part, sample != nullptr ? *sample : no_sample, progress);
      collector.add(name, part, std::move(windows));
    }
    ++share.batches;
    if (batch.ends_input) jobs.finish_part();
  };
  jobs.run([&](std::size_t job) -> ParallelJobs::Job {
    std::optional<SplitBatch> batch = queue.next();
    if (!batch) return {};
    if (!batch->ends_input) collector.expect_more(part_names[batch->input]);
    return [&, job, taken = std::move(*batch)](std::size_t thread) { read(taken, job, shares[thread]); };
  });
  for (CurrentShare& share : shares) share.hand_in(collector);
  if (sample != nullptr) sample->finish();

  Profile whole = std::move(collector.whole);
  keep_largest(whole.largest);
  add_up_paths(whole.paths);
  std::vector<Profile> parts;
  for (auto& [name, collected] : collector.parts) {
    if (!collected.first_split) continue;
    Profile& part = parts.emplace_back(std::move(collected.profile));
    part.name = name;
    part.only_partition = files.partition;
    part.file_count = collected.files.size();
    whole.file_count += part.file_count;
    keep_largest(part.largest);
    add_up_paths(part.paths);
    part.holds_pickles = holds_pickles(part, read_again(files), collected.first_split->split, setup);
  }
  set_parts(whole, std::move(parts));
  whole.inputs = files.paths;
  whole.only_partition = files.partition;
  add_job(whole, setup);
  return whole;
}

}  // namespace kryopp::detail
