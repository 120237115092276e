#include "dynamic/value_encoder.hpp"

#include <ranges>
#include <utility>

#include <kryopp/dynamic.hpp>

#include "dynamic/native_writer.hpp"
#include "model/class_names.hpp"
#include "runtime/control_steps.hpp"
#include "runtime/item_path.hpp"
#include "runtime/work_quota.hpp"
#include "views/enumerated.hpp"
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

void ValueEncoder::write_record(WriteState& state, const Record& record, Slot slot) {
  struct Job {
    ValueEncoder* encoder;
    Value value;
    Slot slot;
  };
  constexpr auto run = [](WriteState& target, const void* erased) {
    const Job& job = *static_cast<const Job*>(erased);
    job.encoder->write(target, job.value, job.slot);
  };
  keep_forms_of(record);
  const Job job{this, record.value(), slot};
  try {
    if (is_block(ValueAccess::origin(record).value_or(Value())))
      return losses_.report(Loss{Loss::Cause::outside_objects, {}, {}});
    losses_.report(passed_over(record));
    run(state, &job);
  } catch (...) {
    note_flushes(nullptr);
    state.fail_record(run, &job, job.value.class_name());
  }
}

void ValueEncoder::keep_forms_of(const Record& record) {
  const std::shared_ptr<RecordStorage>& storage = ValueAccess::storage(record);
  if (!storage || storage->forms == source_forms_) return;
  mappings_.clear();
  step_mappings_.clear();
  source_forms_ = storage->forms;
}

void ValueEncoder::write(WriteState& state, Value value, Slot slot) {
  frames_.clear();
  scratch_.clear();
  maker_.begin_record(scratch_);
  bridge_.begin_record();
  generics_.leave(0);
  chunks_.clear();
  record_start_ = encoder_.emplace(state).position();
  values_written_ = nodes_written_ = 0;
  try {
    if (state.quota != nullptr) state.quota->spend(1);
    write_object({slot}, value);
    while (!frames_.empty()) advance(frames_.back());
    if (state.quota != nullptr) state.quota->spend(expansion());
    encoder_->end_record();
  } catch (...) {
    for (const Frame& frame : std::views::reverse(frames_)) {
      if (frame.is_in_item) add_item(state.error_path, frame.layout(), frame.taken - 1);
    }
    throw;
  }
}

// Takes one step of the innermost object. That may push a frame, so `frame` is not used afterwards.
void ValueEncoder::advance(Frame& frame) {
  leave_item(frame);
  if (frame.next == frame.stop) {
    if (frame.taken == frame.items.size()) {
      if (frame.untracked) encoder_->state().leave_untracked(*frame.untracked);
      generics_.leave(frame.scope);
      return frames_.pop_back();
    }
    frame.next = frame.layout().loop.data();
    frame.stop = frame.next + frame.layout().loop.size();
  }
  const Step& step = *frame.next++;
  if (step.has_value()) enter_item(frame);
  write_step(frame, step, step.has_value() ? frame.items[frame.taken - 1] : Value());
}

void ValueEncoder::enter_item(Frame& frame) {
  const Form& form = frame.layout().form;
  const std::size_t item = frame.taken++;
  frame.is_in_item = true;
  WriteState& state = encoder_->state();
  if (state.weigher == nullptr || form.view == View::optional) return;
  const bool is_part = item < form.parts.size();
  const std::uint64_t position = chunks_.position(*encoder_);
  state.enter_weighed(is_part ? std::string_view(form.parts[item].key) : std::string_view(), position);
  if (!is_part && form.view == View::pairs)
    state.enter_weighed(entry_half(item - form.parts.size()), position);
}

void ValueEncoder::leave_item(Frame& frame) {
  const Form& form = frame.layout().form;
  WriteState& state = encoder_->state();
  if (!std::exchange(frame.is_in_item, false) || state.weigher == nullptr || form.view == View::optional)
    return;
  const std::uint64_t position = chunks_.position(*encoder_);
  state.leave_weighed(position);
  if (frame.taken > form.parts.size() && form.view == View::pairs) state.leave_weighed(position);
}

void ValueEncoder::write_step(Frame& frame, const Step& step, Value value) {
  values_written_ += static_cast<std::uint64_t>(step.has_value());
  switch (step.op) {
    case Op::number: return write_number(step.kind, step.form, value);
    case Op::string:
      encoder_->write_string_or_null(value.is_null() ? std::nullopt : std::optional(text_in(value)));
      return took(Piece::string);
    case Op::class_name: return pieces().write_class(plan_.registration(text_in(value)));
    case Op::unresolved: return value.is_null() ? write_object({}, value) : fail_unresolved(step);
    case Op::native:
      return write_native(step, value, pieces(),
                          [&](const Step& inner, Value item) { write_step(frame, inner, item); });
    case Op::boxed:
      pieces().write_class(plan_.box(step.kind));
      return write_number(step.kind, step.form, value);
    case Op::nested: return write_nested(*step.nested, value);
    case Op::element: {
      const ElementFraming& framing = frame.census.framing();
      if (framing.is_all_null()) return;
      return write_object(GenericScope::place_framed(frame.generic, step, framing), value);
    }
    case Op::key:
    case Op::mapped: return write_object(generics_.place_element(frame.generic, step), value);
    case Op::object: return write_object(generics_.place(step), value);
    case Op::skip_chunks: fail_unexpected(step);
    case Op::collection_size: take_census(frame, step); [[fallthrough]];
    case Op::size:
    case Op::fixed_size:
    case Op::element_class:
      return write_control(*encoder_, chunks_, step, {frame.layout(), nullptr, frame.loops(), &frame.census});
    case Op::flush:
    case Op::constant:
    case Op::open_chunks: return write_control(*encoder_, chunks_, step, {frame.layout()});
    case Op::field_names:
      return write_control(*encoder_, chunks_, step, {frame.layout(), &frame.mapping->body_type()});
    case Op::close_chunks:
      write_control(*encoder_, chunks_, step, {frame.layout()});
      return check_expansion();
  }
}

void ValueEncoder::take_census(Frame& frame, const Step& step) {
  const std::span<const Value> elements = frame.loop_items();
  // An empty one does not depend on its element class, which may be missing.
  frame.census = {elements.empty() ? nullptr : generics_.place_element(frame.generic, step).type,
                  step.slot == Slot::known};
  for (const Value element : elements) {
    if (const Node* node = node_of(element)) {
      const FieldMapping& mapping = mapping_for(*node->form, step.serializer.get());
      frame.census.add(&mapping.class_of(plan_, *node), mapping.body_class(*node));
    } else {
      frame.census.add(element.is_null() ? nullptr : &plan_.box(ValueAccess::tag(element)), {});
    }
  }
}

void ValueEncoder::write_number(Kind kind, IntegerForm form, Value value) {
  if (ValueAccess::tag(value) != kind) {
    if (!ValueAccess::is_unknown(value)) fail_value(value, primitive_of(kind).name);
    value = ValueAccess::default_of(kind);
  }
  with_primitive_type(
      kind, [&]<class T>(T /*zero*/) { pieces().write_number(ValueAccess::number<T>(value), form); });
}

// A record has no type in its placement, and its own class then counts.
void ValueEncoder::write_object(const Placement& place, Value value) {
  WriteState& state = encoder_->state();
  if (place.type != nullptr && place.serializer == nullptr) state.require_usable(*place.type);
  if (const Node* node = node_of(value)) return write_node(place, *node);
  if (value.is_null()) {
    if (place.slot == Slot::sure) fail_value(value, "value");
    const bool body_may_say_null = place.slot == Slot::known && !state.references;
    encoder_->write_null(place.slot, body_may_say_null
                                         ? plan_.layout(plan_.under(place.serializer, *place.type)).traits
                                         : object_traits);
    return took(Piece::bytes);
  }
  const Kind kind = ValueAccess::tag(value);
  if (place.serializer != nullptr &&
      plan_.layout(plan_.under(place.serializer, plan_.box(kind))).form.primitive != kind)
    fail_value(value, "value that its own serializer has read");
  begin_slot(place, plan_.box(kind));
  encoder_->begin_body(place.slot, box_traits);
  took(Piece::whole);
  write_number(kind, IntegerForm::any_sign, value);
}

void ValueEncoder::begin_slot(const Placement& place, const Registration& actual) {
  if (place.slot == Slot::any) return pieces().write_class(actual);
  if (place.type == nullptr) return encoder_->state().require_usable(actual);
  if (!may_stand_for(actual, *place.type)) {
    throw Error(ErrorKind::mismatch,
                concat("the target needs a ", place.type->name, " here, but the value is a ", actual.name),
                "Give the source and the target the same version of the class.");
  }
}

void ValueEncoder::write_node(const Placement& place, const Node& node) {
  WriteState& state = encoder_->state();
  const FieldMapping& mapping = mapping_for(*node.form, place.serializer);
  const Layout& layout = mapping.layout();
  const std::optional<Identity> identity = identity_of(mapping, node);
  const bool is_bare_reference = place.is_inferred && identity && state.references && layout.traits.tracked &&
                                 state.identities[*identity] != IdentityTable::absent;
  if (!is_bare_reference)
    begin_slot(place, place.type == &mapping.type() ? mapping.type() : mapping.class_of(plan_, node));
  if (!identity) encoder_->begin_body(place.slot, layout.traits);
  const bool is_new = !identity || encoder_->begin_shared_body(place.slot, layout.traits, *identity);
  took(Piece::whole);
  if (!is_new) return;
  ++nodes_written_;
  const bool may_repeat = node.is_shared && !state.references;
  const bool could_loop = may_repeat && layout.shape == Shape::steps;
  if (may_repeat) check_expansion();
  if (could_loop) state.enter_untracked(*identity, node.form->class_name);
  if (mapping.writes_base()) {
    mapping.dropped().report(node, losses_);
    const Node& base = *node_of(node.content());
    write_body(mapping_for(*base.form, place.serializer), place.generic, base);
  } else {
    write_body(as_it_is_read(place, mapping, node), place.generic, node);
  }
  if (could_loop) frames_.back().untracked = identity;
}

// A row of a Shape[][] is read as a Shape[]. Kryo would write a Rect[] there without the class of its final
// elements, and fail to read that.
const FieldMapping& ValueEncoder::as_it_is_read(const Placement& place, const FieldMapping& own,
                                                const Node& node) {
  if (place.slot == Slot::any || place.type == nullptr || place.type == &own.type() ||
      !is_array(place.type->name))
    return own;
  const Layout& implied = plan_.layout(plan_.under(place.serializer, *place.type));
  if (implied.form.view != View::elements || own.layout().form.view != View::elements) return own;
  return step_mappings_.try_emplace({node.form, &implied}, plan_, *node.form, implied).first->second;
}

// What a loop runs over has no identity on the wire, so a shared one is repeated.
void ValueEncoder::write_nested(const Layout& layout, Value value) {
  const Node* node = node_of(value);
  if (node == nullptr) fail_value(value, "sequence of values");
  const FieldMapping& mapping =
      step_mappings_.try_emplace({node->form, &layout}, plan_, *node->form, layout).first->second;
  write_body(mapping, nullptr, *node);
  if (!node->is_shared) return;
  check_expansion();
  const Identity identity{&layout, node->serial};
  encoder_->state().enter_untracked(identity, node->form->class_name);
  frames_.back().untracked = identity;
}

// Singletons are shared even if the source had no references to say so.
std::optional<Identity> ValueEncoder::identity_of(const FieldMapping& mapping, const Node& node) const {
  const WriteState& state = encoder_->state();
  const Layout& layout = mapping.layout();
  if (layout.shape == Shape::class_object) {
    const auto named = reinterpret_cast<std::uintptr_t>(&plan_.registration(node.text()));
    return Identity{&mapping.type(), named + (is_primitive_name(node.text()) ? 1 : 0)};
  }
  if (node.form->view == View::enumerated) return identity_of_enumerated(plan_, node);
  if (layout.form.is_singleton)
    return Identity{&mapping.type(), layout.shape == Shape::enumeration ? mapping.ordinal(node) : 0};
  if (node.is_shared || (!state.auto_reset && node.serial != Node::no_serial))
    return Identity{nullptr, node.serial};
  return std::nullopt;
}

void ValueEncoder::write_body(const FieldMapping& mapping, const GenericType* generic, const Node& node) {
  const Layout& layout = mapping.layout();
  mapping.dropped().report(node, losses_);
  switch (layout.shape) {
    case Shape::string:
      node.form->view == View::text ? encoder_->write_string(node.text())
                                    : encoder_->write_string(text_of_node(node));
      return took(Piece::string);
    case Shape::java_stream:
      pieces().write_bytes(bridge_.write(ValueAccess::of_node(node), source_forms_,
                                         layout.serializer_instance(), encoder_->state().error_path));
      return chunks_.flush();
    case Shape::char_sequence: encoder_->write_char_sequence(node.text()); return took(Piece::string);
    case Shape::enumeration: return pieces().write_size(mapping.ordinal(node), enum_ordinal);
    case Shape::class_object: {
      const Registration& named = plan_.registration(node.text());
      pieces().write_class(named);
      encoder_->write_byte_if(has_primitive_flag(plan_.dialect(), named.name),
                              is_primitive_name(node.text()) ? 1 : 0);
      return took(Piece::whole);
    }
    case Shape::primitive_array:
      pieces().write_size(node.size, array_length);
      with_primitive_type(layout.form.primitive, [&]<class T>(T /*zero*/) {
        encoder_->write_numbers(static_cast<const T*>(node.data), node.size);
      });
      return chunks_.take_array(*encoder_, layout.form.primitive);
    case Shape::box:
    case Shape::steps:
      frames_.push_back({&mapping, generic, generics_.enter(layout, generic), layout.head.data(),
                         layout.head.data() + layout.head.size(), mapping.items(node, maker_)});
  }
}

const FieldMapping& ValueEncoder::mapping_for(const Form& form, const SerializerChoice* serializer) {
  if (serializer != nullptr)
    return step_mappings_.try_emplace({&form, serializer}, plan_, form, serializer).first->second;
  return mappings_.try_emplace(&form, plan_, form).first->second;
}

// Repeats count with the memory that a reader would need for them.
std::uint64_t ValueEncoder::expansion() const {
  const std::uint64_t memory = values_written_ * sizeof(Value) + nodes_written_ * sizeof(Node);
  return chunks_.position(*encoder_) - record_start_ + memory;
}

void ValueEncoder::check_expansion() const {
  if (WorkQuota* quota = encoder_->state().quota) quota->require(expansion());
  const std::size_t limit = encoder_->state().limits.record_bytes;
  if (expansion() > limit) {
    throw Error(ErrorKind::limit, concat("the record would take over ", limit, " bytes"),
                "With references off, shared objects are repeated: turn them on, or raise "
                "Limits::record_bytes (--max-record-size).");
  }
}

}  // namespace kryopp::detail
