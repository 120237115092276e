#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "dynamic/json_states.hpp"
#include "dynamic/json_view.hpp"
#include "dynamic/value_builder.hpp"

namespace kryopp::detail {

/// The sink that writes a record's JSON while it is walked. A value whose JSON depends on all of it, such as
/// a date or a `Vector`, is built as a node and shown by `JsonView`.
class JsonSink {
 public:
  /// Thrown where the JSON needs the tree of the whole record, as an `@ref` does.
  struct NeedsTree {};

  static constexpr bool keeps_nothing = false;

  JsonSink(JsonView& view, const ReadState& state);

  KRYOPP_INLINE void begin_record() {
    state_ = &states_.root;
    levels_.clear();
    spans_.clear();
    span_ = no_span;
    work_ = 0;
  }
  KRYOPP_INLINE void end_record() {
    if (state_ == &states_.after_built) show_built();
  }
  /// As `JsonView::write_value` gives it.
  std::uint64_t work() const { return work_; }

  KRYOPP_INLINE void null() {
    if (begin_item(false)) return text_.raw("null");
    if (is_building()) builder_.null();
  }
  KRYOPP_INLINE void number(auto value) {
    if (begin_item(false)) return text_.number(value);
    if (is_building()) builder_.number(value);
  }

  KRYOPP_INLINE void number_next_object() {
    span_ = spans_.size();
    spans_.push({});
  }
  void reference(std::uint32_t number);

  KRYOPP_INLINE void text(const Form& form, std::string_view text) {
    if (form.view != View::text) [[unlikely]] {
      std::ranges::copy(text, primitives<char>(form, text.size()));
    } else if (const bool is_key = &form == &string_form_ || is_json_key(form.class_name);
               begin_item(is_key)) {
      show_string(text, is_key);
    } else if (span_ = no_span; is_building()) {
      builder_.text(form, text);
    }
  }
  KRYOPP_INLINE void constant(const Form& form, std::size_t ordinal) {
    if (begin_item(false)) return show_string(form.constants[ordinal], false);
    span_ = no_span;
    if (is_building()) builder_.constant(form, ordinal);
  }
  template <class T>
  T* primitives(const Form& form, std::size_t count) {
    begin_built();
    end_built();
    return builder_.primitives<T>(form, count);
  }

  KRYOPP_INLINE void begin_object(const Form& form) {
    const JsonState* first = states_.first_of(form);
    if (state_->role != JsonState::Role::plain || first == nullptr) return begin_other_object(form, first);
    begin_item(false);
    open(first);
  }
  KRYOPP_INLINE void end_object() {
    if (state_->role >= JsonState::Role::built || levels_.top().is_entry) return end_other_object();
    close();
  }

  [[noreturn]] static void java_object(auto&&... /*place*/) { throw NeedsTree(); }
  [[noreturn]] static void begin_code(auto&&... /*type*/) { throw NeedsTree(); }
  [[noreturn]] static void begin_fields(const Layout& /*layout*/) { throw NeedsTree(); }
  static void unknown_field(const Layout& /*layout*/, const FieldSequence& /*fields*/) {}
  static void keep_field(std::size_t /*part*/) {}
  static void end_fields(const Layout& /*layout*/) {}

 private:
  static constexpr std::size_t no_span = SIZE_MAX;

  /// Where the line has the JSON of a numbered object, if a reference to that shows it again.
  struct Span {
    std::uint32_t start = 0;
    std::uint32_t size = 0;
    bool is_key = false;
  };

  struct Level {
    const JsonState* outer;
    std::size_t span;
    std::uint64_t start;
    bool is_entry;
  };

  // Writes what comes before an item. Returns false if the item itself is not to be written.
  KRYOPP_INLINE bool begin_item(bool is_key) {
    if (state_->role > (is_key ? JsonState::Role::named_key : JsonState::Role::plain)) [[unlikely]] {
      if (is_building() || !settle_state(is_key)) return false;
    }
    text_.raw(std::exchange(state_, state_->next)->before);
    return true;
  }
  KRYOPP_INLINE bool is_building() const { return state_ == &states_.built; }

  KRYOPP_INLINE void show_string(std::string_view text, bool is_key) {
    const std::uint64_t start = text_.line_size();
    text_.string(text);
    note_span(std::exchange(span_, no_span), start, is_key);
  }
  KRYOPP_INLINE void note_span(std::size_t span, std::uint64_t start, bool is_key) {
    if (span == no_span) return;
    spans_[span] = {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(text_.line_size() - start),
                    is_key};
  }

  KRYOPP_INLINE void open(const JsonState* first) {
    levels_.push({std::exchange(state_, first), std::exchange(span_, no_span), text_.line_size(), false});
  }
  KRYOPP_INLINE void close() {
    const Level& level = levels_.top();
    text_.raw(state_->end);
    if (state_->ends_empty) note_span(level.span, level.start, false);
    state_ = level.outer;
    levels_.pop();
  }

  bool settle_state(bool is_key);
  void begin_other_object(const Form& form, const JsonState* first);
  void end_other_object();
  void begin_built();
  void end_built();
  void show_built();

  JsonView& view_;
  JsonText& text_;
  WorkQuota* quota_;
  const Form& string_form_;
  JsonStates states_;
  const JsonState* state_ = nullptr;
  Stack<Level> levels_;
  Stack<Span> spans_;
  std::size_t span_ = no_span;  // Of the object that comes next.
  std::uint64_t work_ = 0;
  StreamClasses java_classes_;
  ValueBuilder builder_;
  ReadStorage storage_;
  std::size_t built_depth_ = 0;
};

}  // namespace kryopp::detail
