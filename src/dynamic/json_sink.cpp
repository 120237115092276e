#include "dynamic/json_sink.hpp"

namespace kryopp::detail {

JsonSink::JsonSink(JsonView& view, const ReadState& state)
    : view_(view),
      text_(view.text()),
      quota_(state.quota),
      string_form_(state.plan.layout(state.string_class).form),
      java_classes_(Plan::share(state.setup)),
      builder_(state, java_classes_) {
  constexpr std::size_t largest_node = 16 << 20;
  builder_.stop_at(largest_node);
}

void JsonSink::reference(std::uint32_t number) {
  if (state_ == &states_.after_built) show_built();
  const Span span = spans_[number];
  if (span.size == 0 || is_building()) throw NeedsTree();
  if (begin_item(span.is_key)) text_.repeat(span.start, span.size);
}

// Makes the state one whose text can be written. Returns false if the item is hidden.
bool JsonSink::settle_state(bool is_key) {
  using enum JsonState::Role;
  if (state_ == &states_.after_built) show_built();
  if (state_->role == first_key) state_ = is_key ? state_->next : state_->other;
  if (state_->role == plain || (state_->role == named_key && is_key)) return true;
  if (state_->role != hidden) throw NeedsTree();
  state_ = state_->next;
  return false;
}

void JsonSink::begin_other_object(const Form& form, const JsonState* first) {
  if (state_ == &states_.after_built) show_built();
  if (state_->role == JsonState::Role::entry && form.view == View::tuple && form.parts.size() == 2) {
    levels_.push({nullptr, no_span, 0, true});
    span_ = no_span;
    state_ = state_->next;
  } else if (is_building() || first == nullptr) {
    // A String that a serializer writes in some other way is still a key.
    if (!is_building() && is_json_key(form.class_name)) throw NeedsTree();
    begin_built();
    builder_.begin_object(form);
  } else {
    if (!begin_item(false)) throw NeedsTree();
    open(first);
  }
}

void JsonSink::end_other_object() {
  if (is_building()) {
    builder_.end_object();
    return end_built();
  }
  if (state_ == &states_.after_built) show_built();
  levels_.top().is_entry ? levels_.pop() : close();
}

void JsonSink::begin_built() {
  if (!is_building()) {
    if (!begin_item(false)) throw NeedsTree();
    open(&states_.built);
    storage_.arena.clear();
    builder_.begin_record(storage_, 0);
    built_depth_ = 0;
  }
  span_ = no_span;
  ++built_depth_;
}

// An array is filled after the sink has heard of it, so a node is shown only when something else comes.
void JsonSink::end_built() {
  if (--built_depth_ == 0) state_ = &states_.after_built;
}

void JsonSink::show_built() {
  const Level level = levels_.top();
  levels_.pop();
  state_ = level.outer;
  const Node& node = *node_of(builder_.root());
  try {
    work_ += view_.write_value(builder_.root(), quota_);
    if (node.form->view == View::formatted ? has_text(node) : node.form->view == View::enumerated)
      note_span(level.span, level.start, false);
  } catch (const Error& error) {
    // The rest of the record may have an error that comes first.
    if (error.kind() == ErrorKind::io || error.kind() == ErrorKind::limit) throw;
    throw NeedsTree();
  }
}

}  // namespace kryopp::detail
