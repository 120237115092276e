#include "dynamic/value_encoder.hpp"

#include <ranges>

#include "dynamic/enumerated.hpp"
#include "dynamic/item_path.hpp"
#include "dynamic/native_writer.hpp"
#include "model/class_names.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

[[noreturn]] void fail_value(Value value, std::string_view expected) {
  throw Error(ErrorKind::mismatch,
              concat("the target needs a ", expected, " here, but the value is ",
                     value.is_null() ? "null" : "a ", value.class_name()),
              "Give the source and the target the same version of the class.");
}

std::string_view text_in(Value value) {
  const Node* node = node_of(value);
  if (node == nullptr || node->form->view != View::text) fail_value(value, "string");
  return node->text();
}

}  // namespace

void ValueEncoder::keep_forms_of(const Record& record) {
  const std::shared_ptr<RecordStorage>& storage = ValueAccess::storage(record);
  if (!storage || storage->forms == source_forms_) return;
  fittings_.clear();
  source_forms_ = storage->forms;
}

void ValueEncoder::write(WriteState& state, Value value, Slot slot) {
  frames_.clear();
  scratch_.clear();
  record_start_ = encoder_.emplace(state).position();
  values_written_ = 0;
  try {
    write_object(slot, nullptr, value);
    while (!frames_.empty()) advance(frames_.back());
    encoder_->end_record();
  } catch (...) {
    for (const Frame& frame : std::views::reverse(frames_)) {
      if (frame.is_in_item) add_item(state.trail, *frame.layout, frame.taken - 1);
    }
    throw;
  }
}

// Takes one step of the innermost object. That may push a frame, so `frame` is not used afterwards.
void ValueEncoder::advance(Frame& frame) {
  const Layout& layout = *frame.layout;
  leave_item(frame);
  encoder_->settle();
  if (frame.next == frame.stop) {
    if (frame.taken == frame.items.size()) {
      if (frame.untracked) encoder_->state().leave_untracked(*frame.untracked);
      return frames_.pop_back();
    }
    frame.next = layout.loop.data();
    frame.stop = frame.next + layout.loop.size();
  }
  const Step& step = *frame.next++;
  if (step.has_value()) {
    enter_item(frame);
    return write_step(step, frame.items[frame.taken - 1]);
  }
  if (step.op == Op::flush) return write_step(step, {});
  const std::size_t loops = (frame.items.size() - layout.form.parts.size()) / layout.loop_width();
  if (step.op == Op::size) encoder_->write_size(loops, {step.form, step.count});
  if (step.op == Op::fixed_size && loops != step.count) {
    throw Error(ErrorKind::mismatch,
                concat("a ", layout.form.class_name, " cannot have ", loops, " elements"), check_the_setup);
  }
}

void ValueEncoder::enter_item(Frame& frame) {
  const Form& form = frame.layout->form;
  const std::size_t item = frame.taken++;
  frame.is_in_item = true;
  if (form.view == View::optional) return;
  const bool is_part = item < form.parts.size();
  encoder_->enter_part(is_part ? std::string_view(form.parts[item].key) : std::string_view());
  if (!is_part && form.view == View::pairs) encoder_->enter_part(entry_half(item - form.parts.size()));
}

void ValueEncoder::leave_item(Frame& frame) {
  const Form& form = frame.layout->form;
  if (!std::exchange(frame.is_in_item, false) || form.view == View::optional) return;
  encoder_->leave_part();
  if (frame.taken > form.parts.size() && form.view == View::pairs) encoder_->leave_part();
}

void ValueEncoder::write_step(const Step& step, Value value) {
  ++values_written_;
  switch (step.op) {
    case Op::number: return write_number(step.kind, step.form, value);
    case Op::string:
      return encoder_->write_string_or_null(value.is_null() ? std::nullopt : std::optional(text_in(value)));
    case Op::class_name: return encoder_->write_class(encoder_->state().plan.registration(text_in(value)));
    case Op::unresolved:
      return value.is_null() ? encoder_->write_null(Slot::any, object_traits) : fail_unresolved(step);
    case Op::native:
      return write_native(step, value, *encoder_,
                          [this](const Step& inner, Value item) { write_step(inner, item); });
    case Op::flush: return;
    default: return write_object(step.slot, step.type, value);
  }
}

void ValueEncoder::write_number(Kind kind, IntegerForm form, Value value) {
  if (ValueAccess::tag(value) != kind) fail_value(value, primitive_of(kind).name);
  with_primitive_type(
      kind, [&]<class T>(T /*zero*/) { encoder_->write_number(ValueAccess::number<T>(value), form); });
}

// `declared` is null for a record, whose own class then counts.
void ValueEncoder::write_object(Slot slot, const Registration* declared, Value value) {
  WriteState& state = encoder_->state();
  if (declared != nullptr) state.require_usable(*declared);
  if (const Node* node = node_of(value)) return write_node(slot, declared, *node);
  if (value.is_null()) {
    if (slot == Slot::sure) fail_value(value, "value");
    const bool body_may_say_null = slot == Slot::known && !state.references;
    return encoder_->write_null(slot,
                                body_may_say_null ? state.plan.layout(*declared).traits : object_traits);
  }
  const Kind kind = ValueAccess::tag(value);
  begin_slot(slot, declared, state.plan.box(kind));
  encoder_->begin_body(slot, box_traits);
  write_number(kind, IntegerForm::any_sign, value);
}

void ValueEncoder::begin_slot(Slot slot, const Registration* declared, const Registration& actual) {
  if (slot == Slot::any) return encoder_->write_class(actual);
  if (declared == nullptr) return encoder_->state().require_usable(actual);
  if (!may_stand_for(actual, *declared)) {
    throw Error(ErrorKind::mismatch,
                concat("the target needs a ", declared->name, " here, but the value is a ", actual.name),
                "Give the source and the target the same version of the class.");
  }
}

void ValueEncoder::write_node(Slot slot, const Registration* declared, const Node& node) {
  WriteState& state = encoder_->state();
  const Fitting& fitting = fitting_for(*node.form);
  const Layout& layout = fitting.layout();
  const bool is_constant = layout.shape == Shape::enumeration;
  begin_slot(slot, declared,
             is_constant
                 ? state.plan.class_of_constant(fitting.type(), layout.body_classes[fitting.ordinal(node)])
                 : fitting.type());
  const std::optional<Identity> identity = identity_of(fitting, node);
  if (!identity) {
    encoder_->begin_body(slot, layout.traits);
  } else if (!encoder_->begin_shared_body(slot, layout.traits, *identity)) {
    return;
  }
  const bool may_repeat = node.is_shared && !state.references;
  const bool could_loop = may_repeat && layout.shape == Shape::steps;
  if (may_repeat) check_expansion();
  if (could_loop) state.enter_untracked(*identity, node.form->class_name);
  write_body(fitting, node);
  if (could_loop) frames_.back().untracked = identity;
}

// Singletons are shared even if the source had no references to say so.
std::optional<Identity> ValueEncoder::identity_of(const Fitting& fitting, const Node& node) const {
  const WriteState& state = encoder_->state();
  const Layout& layout = fitting.layout();
  if (layout.shape == Shape::class_object) {
    const auto named = reinterpret_cast<std::uintptr_t>(&state.plan.registration(node.text()));
    return Identity{&fitting.type(), named + (is_primitive_name(node.text()) ? 1 : 0)};
  }
  if (node.form->view == View::enumerated) return identity_of_enumerated(state.plan, node);
  if (layout.form.is_singleton)
    return Identity{&fitting.type(), layout.shape == Shape::enumeration ? fitting.ordinal(node) : 0};
  if (node.is_shared || !state.auto_reset) return Identity{nullptr, node.serial};
  return std::nullopt;
}

void ValueEncoder::write_body(const Fitting& fitting, const Node& node) {
  const Layout& layout = fitting.layout();
  switch (layout.shape) {
    case Shape::string: return encoder_->write_string(node.text());
    case Shape::char_sequence: return encoder_->write_char_sequence(node.text());
    case Shape::enumeration: return encoder_->write_size(fitting.ordinal(node), enum_ordinal);
    case Shape::class_object:
      encoder_->write_class(encoder_->state().plan.registration(node.text()));
      return encoder_->write_number(is_primitive_name(node.text()));
    case Shape::primitive_array:
      encoder_->write_size(node.size, array_length);
      return with_primitive_type(layout.form.primitive, [&]<class T>(T /*zero*/) {
        encoder_->write_numbers(static_cast<const T*>(node.data), node.size);
      });
    default:
      frames_.push_back({&layout, layout.head.data(), layout.head.data() + layout.head.size(),
                         fitting.items(node, scratch_), std::nullopt});
  }
}

const Fitting& ValueEncoder::fitting_for(const Form& form) {
  return fittings_.try_emplace(&form, encoder_->state().plan, form).first->second;
}

void ValueEncoder::check_expansion() const {
  const std::size_t limit = encoder_->state().limits.record_bytes;
  if (encoder_->position() - record_start_ + values_written_ * sizeof(Value) > limit) {
    throw Error(ErrorKind::limit,
                concat("with its shared objects repeated, the record would take over ", limit, " bytes"),
                "Keep reference tracking on, or raise Limits::record_bytes (--max-record-size).");
  }
}

}  // namespace kryopp::detail
