#include "dynamic/json_lines.hpp"

#include "dynamic/json_sink.hpp"
#include "runtime/record_walker.hpp"

namespace kryopp::detail {

struct JsonLines::Walk {
  Walk(JsonView& view, ReadState& state) : sink(view, state), walker(Decoder<AnySettings>(state), sink) {}

  JsonSink sink;
  RecordWalker<JsonSink> walker;
};

JsonLines::JsonLines(ValueReader& reader, Sink& sink)
    : reader_(reader),
      quota_(ReaderAccess::state(reader).quota),
      view_(sink, ReaderAccess::state(reader).limits) {
  ReadState& state = ReaderAccess::state(reader);
  // A line of the sink's has at most a few MiB, so it need not count towards a limit above this.
  constexpr std::size_t roomy_limit = 64 << 20;
  if (!state.auto_reset || state.limits.record_bytes < roomy_limit) return;
  walk_ = std::make_unique<Walk>(view_, state);
  ReaderAccess::skim_with(reader, this);
}

JsonLines::~JsonLines() { ReaderAccess::skim_with(reader_, nullptr); }

bool JsonLines::skim(const Registration* root) {
  // A wasted attempt costs as much as many trees, so input that mostly needs them is seldom tried.
  constexpr std::size_t attempt_cost = 64, most_debt = 4 * attempt_cost;
  if (offered_++ == 0) {
    is_pair_ = has_keys();
    debt_ -= static_cast<std::size_t>(debt_ > 0);
  }
  if (written_ + 1 != offered_ || debt_ > most_debt) return false;
  JsonText& text = view_.text();
  const std::uint64_t start = text.line_size();
  text.hold_line(true);
  try {
    if (is_pair_) text.raw(written_ == 0 ? '[' : ',');
    walk_->sink.begin_record();
    walk_->walker.walk(root);
    work_ += walk_->sink.work();
    ++written_;
  } catch (const JsonSink::NeedsTree&) {
    debt_ += attempt_cost;
  } catch (const Oversized&) {
    debt_ += attempt_cost;
  }
  text.hold_line(false);
  if (written_ != offered_) text.shorten_line(start);
  return written_ == offered_;
}

void JsonLines::skim_more(const Registration* root, std::uint64_t& records) {
  Input& input = ReaderAccess::input(reader_);
  const std::uint64_t stop = input.total() + ReadCursor<RuntimeFormat>(input).available();
  for (; may_run_ahead && debt_ == 0 && input.total() < stop && skim(root); ++records) end_record({}, {});
  offered_ = 0;
}

void JsonLines::end_record(Value whole, Value value) {
  JsonText& text = view_.text();
  if (written_ == 0) {
    work_ = view_.write_value(whole, quota_);
  } else if (is_pair_) {
    if (written_ == 1) {
      text.raw(',');
      work_ += view_.write_value(value, quota_, 1);
    }
    text.raw(']');
  }
  view_.end_line(quota_, work_);
  offered_ = written_ = work_ = 0;
}

void JsonLines::drop_record() {
  view_.text().hold_line(false);
  view_.text().drop_line();
  offered_ = written_ = work_ = 0;
}

}  // namespace kryopp::detail
