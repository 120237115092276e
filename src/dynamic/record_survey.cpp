#include "dynamic/record_survey.hpp"

#include <algorithm>

namespace kryopp::detail {

RecordSurvey::RecordSurvey(const ReadState& state, std::uint64_t run_bytes) : run_bytes_(run_bytes) {
  const Layout& string = state.plan.layout(state.string_class);
  string_form_ = string.shape == Shape::string ? &string.form : nullptr;
}

void RecordSurvey::begin_object(const Form& form) {
  is_next_numbered_ = false;
  std::size_t level =
      open_.empty() ? 0 : open_.back().level + static_cast<std::size_t>(open_.back().may_have_runs);
  // These views look at all that they hold.
  if (form.view == View::gathered || form.view == View::formatted || form.view == View::enumerated)
    level = most_levels;
  const bool has_elements =
      form.view == View::elements || form.view == View::pairs || form.view == View::entries;
  open_.push_back(
      {level, has_elements && level < most_levels && !form.class_name.empty() && !form.is_singleton});
}

// The last turns of a container stay with it.
void RecordSurvey::begin_turn(Decoder<AnySettings>& decoder, WalkFrame& frame) {
  Open& open = open_.back();
  // The type variables of the objects around it would not be known again.
  if (!open.may_have_runs || frame.scope != 0) return;
  if (open.run && decoder.position() - open.run->start < run_bytes_) return;
  if (open.run) {
    open.run->frame.loop.count -= frame.loop.count;
    open.run->end = decoder.position();
    open.run->end_object = decoder.object_count();
    if (const auto [added, is_new] = runs.emplace(open.run->start, *open.run); is_new)
      by_level_[open.level].push_back(&added->second);
  }
  open.run = {.frame = frame, .start = decoder.position(), .first_object = decoder.object_count()};
}

void RecordSurvey::reference(std::uint32_t number) {
  is_shared[number] = true;
  if (is_string[number]) return;
  for (const std::vector<TurnRun*>& ended : by_level_) {
    const auto found = std::ranges::upper_bound(ended, number, {}, &TurnRun::end_object);
    if (found != ended.end() && (*found)->first_object <= number) (*found)->is_pinned = true;
  }
}

}  // namespace kryopp::detail
