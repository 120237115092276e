#include "infer/trial.hpp"

#include <algorithm>
#include <set>

#include <kryopp/detail/runtime/decoder.hpp>

#include "dynamic/access.hpp"
#include "dynamic/json_view.hpp"
#include "infer/redis_replies.hpp"
#include "infer/stream_ends.hpp"
#include "javaser/java_decoder.hpp"
#include "plan/declared_types.hpp"
#include "wire/message.hpp"
#include "wire/text_sink.hpp"
#include "wire/unicode.hpp"

namespace kryopp::detail {
namespace {

constexpr std::size_t trial_work_bytes = std::size_t{8} << 20;
// An input that ends exactly where a record does.
constexpr double exact_end_bits = 3;
constexpr double newline_bits = 6;
constexpr double other_bytes_cost = 16;
constexpr double bad_line_cost = 16;
constexpr double unread_rest_cost = 4;
constexpr double other_scala_cost = 24;
constexpr double scala_without_chill_cost = 4;

void weigh_scala_version(const Plan& plan, Evidence& evidence) {
  const std::string_view expected = plan.recipe().framework.scala_version;
  for (const std::string& name : evidence.classes) {
    const std::string_view found = scala_version_of(plan.classes(), name);
    if (found.empty() || found == expected) continue;
    evidence.bits -= expected.empty() ? scala_without_chill_cost : other_scala_cost;
    evidence.has_other_scala = !expected.empty();
    return;
  }
}

}  // namespace

class TrialRun {
 public:
  TrialRun(const Setup& setup, const Sample& sample, Trial& trial)
      : setup_(setup),
        sample_(sample),
        trial_(trial),
        gatherer_(Plan::of(setup), trial.evidence),
        reader_(setup, Bytes()),
        writer_(setup, written_),
        json_(shown_, setup.limits()) {
    ReaderAccess::observe(reader_, gatherer_);
    ReaderAccess::state(reader_).quota = &work_;
    WriterAccess::draw_on(writer_, work_);
  }

  /// For a trial that is compared with no other, and has no end.
  void begin_lone_value() {
    needs_fingerprint_ = false;
    work_ = {WorkQuota::expansion, trial_work_bytes};
    writer_.clear();
  }

  /// Returns whether to go on with the next excerpt.
  bool read(const Excerpt& excerpt) {
    gatherer_.begin_excerpt(excerpt);
    reader_.open(excerpt.bytes);
    writer_.reset();
    try {
      read_records(excerpt);
      if (excerpt.is_whole) trial_.evidence.bits += exact_end_bits;
      return true;
    } catch (const Error& error) {
      // The limits here are far below the user's.
      const bool is_cut_short =
          error.kind() == ErrorKind::limit || (error.kind() == ErrorKind::truncated && !excerpt.is_whole);
      if (is_cut_short) {
        // A misread length claims more than there is.
        if (gatherer_.position() < excerpt.bytes.size() / 2) trial_.evidence.add_oddity(unread_rest_cost);
        return error.kind() != ErrorKind::limit;
      }
      Location where = error.where();
      where.file = excerpt.place;
      where.record = excerpt.holds == Excerpt::Holds::pairs ? count_ / 2 + 1 : count_ + 1;
      trial_.failure = error.at(where);
      trial_.has_misplaced_object = gatherer_.has_misplaced_object();
      return false;
    }
  }

 private:
  void read_records(const Excerpt& excerpt) {
    std::optional<RedisReplies> replies;
    if (is_redis_preset(setup_) && excerpt.holds == Excerpt::Holds::records)
      replies.emplace(setup_, !sample_.root_class.empty());
    for (count_ = 0; reader_.total() < excerpt.bytes.size(); ++count_, ++trial_.records) {
      const std::uint64_t start = reader_.total();
      if (replies) replies->begin_reply(reader_);
      sample_.root_class.empty() ? reader_.read(record_) : reader_.read_object(sample_.root_class, record_);
      const std::uint64_t end = reader_.total();
      if (excerpt.holds == Excerpt::Holds::one_value && end < excerpt.bytes.size()) fail_after_value(end);
      if (replies) replies->end_reply(reader_);
      if (reader_.total() > end) trial_.evidence.bits += newline_bits;
      weigh_record(text_of(excerpt.bytes.data() + start, end - start));
    }
    if (excerpt.holds == Excerpt::Holds::pairs && count_ % 2 != 0) fail_key_without_value();
  }

  void weigh_record(std::string_view bytes) {
    try {
      if (needs_fingerprint_) {
        json_.write_line(record_.value(), &work_);
        json_.flush();
        trial_.evidence.add_to_fingerprint(std::exchange(shown_.text, {}));
      }
      if (gatherer_.has_evolving_class() || !setup_.auto_reset()) return;
      sample_.root_class.empty() ? writer_.write(record_) : writer_.write_object(record_);
      writer_.flush();
      if (std::exchange(written_.text, {}) != bytes) trial_.evidence.add_oddity(other_bytes_cost);
    } catch (const Error& error) {
      // What can be read but not shown or written says nothing about the setup.
      if (error.kind() == ErrorKind::damaged || error.kind() == ErrorKind::limit) throw;
    }
  }

  const Setup& setup_;
  const Sample& sample_;
  Trial& trial_;
  WorkQuota work_{WorkQuota::expansion, trial_work_bytes};
  EvidenceGatherer gatherer_;
  ValueReader reader_;
  Record record_;
  std::uint64_t count_ = 0;
  bool needs_fingerprint_ = true;
  TextSink written_;
  TextSink shown_;
  ValueWriter writer_;
  JsonView json_;
};

Setup with_trial_limits(Recipe recipe) {
  recipe.limits.record_bytes = std::min(recipe.limits.record_bytes, trial_work_bytes);
  recipe.limits.empty_elements = std::min<std::size_t>(recipe.limits.empty_elements, 1 << 16);
  return builder_of(std::move(recipe)).build();
}

bool is_java_stream(Bytes start) {
  constexpr std::size_t signature_size = 3;
  Input input(start, kryo4_safe);
  return start.size() >= signature_size && begins_java_stream(input);
}

Trial try_setup(Recipe recipe, const Sample& sample) {
  const Setup setup = with_trial_limits(std::move(recipe));
  constexpr std::size_t most_bad_lines = 32;
  const std::size_t allowed =
      sample.may_have_bad_lines ? std::min(most_bad_lines, sample.excerpts.size() / 2) : 0;
  // What a bad line has begun to show is no evidence, so the trial starts again without it.
  for (std::set<const Excerpt*> bad;;) {
    Trial trial;
    TrialRun run(setup, sample, trial);
    const auto last = std::ranges::find_if(sample.excerpts, [&](const Excerpt& excerpt) {
      return !bad.contains(&excerpt) && !run.read(excerpt);
    });
    if (trial.failure && bad.size() < allowed) {
      bad.insert(&*last);
      continue;
    }
    trial.evidence.bits -= bad_line_cost * static_cast<double>(bad.size());
    weigh_scala_version(Plan::of(setup), trial.evidence);
    return trial;
  }
}

struct RunningTrial::State {
  State(const Setup& given, std::string root_class)
      : setup(with_trial_limits(Plan::of(given).recipe())),
        sample{.excerpts = {{.place = {}, .bytes = {}, .holds = Excerpt::Holds::one_value}},
               .root_class = std::move(root_class)} {}

  Setup setup;
  Sample sample;
  Trial trial;
  TrialRun run{setup, sample, trial};
};

RunningTrial::RunningTrial(const Setup& setup, std::string root_class)
    : state_(std::make_unique<State>(setup, std::move(root_class))) {}
RunningTrial::~RunningTrial() = default;

RunningTrial::Finding RunningTrial::try_value(Bytes value) {
  Excerpt& excerpt = state_->sample.excerpts.front();
  const Bytes start = value.first(std::min(value.size(), check_sample_bytes));
  excerpt.bytes.assign(start.begin(), start.end());
  excerpt.is_whole = start.size() == value.size();
  Trial& trial = state_->trial;
  const std::size_t known_classes = trial.evidence.classes.size();
  trial.evidence.oddities = 0;
  trial.failure.reset();
  state_->run.begin_lone_value();
  state_->run.read(excerpt);
  if (trial.failure) return Finding::failure;
  if (trial.evidence.classes.size() > known_classes) return Finding::new_class;
  return trial.evidence.oddities > 0 ? Finding::oddity : Finding::nothing;
}

}  // namespace kryopp::detail
