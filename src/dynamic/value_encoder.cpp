#include "dynamic/value_encoder.hpp"

#include <ranges>
#include <utility>

#include <kryopp/dynamic.hpp>

#include "model/class_names.hpp"
#include "runtime/control_steps.hpp"
#include "runtime/item_path.hpp"
#include "runtime/native_writer.hpp"
#include "runtime/work_quota.hpp"
#include "views/enumerated.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

constexpr std::size_t longest_usual_string = 64;
// A class with its name, a mark, and a string whose characters may grow by half.
constexpr std::size_t longest_usual_step = FieldMapping::longest_usual_name + 2 * longest_usual_string;

constexpr IntegerForm varint_form(IntegerForm form) {
  return is_zigzag(form) ? IntegerForm::var_any_sign : IntegerForm::var_positive;
}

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
  given_serializers_.clear();
  alike_plan_ = nullptr;
  source_forms_ = storage->forms;
}

void ValueEncoder::write(WriteState& state, Value value, Slot slot) {
  frames_.clear();
  censuses_.clear();
  untracked_.clear();
  pages_.clear();
  calls_.clear();
  scratch_.clear();
  rearranged_.clear();
  maker_.begin_record(scratch_);
  bridge_.begin_record();
  generics_.leave(0);
  generics_.begin_record();
  chunks_.clear();
  record_start_ = encoder_.emplace(state).position();
  values_written_ = nodes_written_ = 0;
  try {
    if (state.quota != nullptr) state.quota->spend(1);
    write_object({slot}, value);
    while (!frames_.empty()) {
      if (state.auto_reset && state.weigher == nullptr && !chunks_.is_open()) write_usual_steps();
      if (!frames_.empty()) advance(frames_.top());
    }
    if (state.quota != nullptr) state.quota->spend(expansion());
    encoder_->end_record();
  } catch (...) {
    state.suspend_references(false);
    for (const Frame& frame : std::views::reverse(frames_)) {
      if (frame.is_page) continue;
      if (frame.taken > 0 && frame.next != frame.layout().loop.data() && frame.next[-1].has_value())
        add_item(state.error_path, frame.layout(), frame.taken - 1);
    }
    throw;
  }
}

// Takes one step of the innermost object. That may push a frame, so `frame` is not used afterwards.
void ValueEncoder::advance(Frame& frame) {
  if (frame.is_code) return repeat_call(frame);
  if (!frame.has_step()) return end_frame(frame);
  if (frame.next == frame.layout().loop.data()) {
    if (const Page* page = page_of(frame.items[frame.taken])) return open_page(frame, *page);
  }
  const Step& step = *frame.next++;
  if (encoder_->state().weigher != nullptr) weigh_item(frame, step);
  values_written_ += static_cast<std::uint64_t>(step.has_value());
  write_step(frame, step, step.has_value() ? frame.items[frame.taken++] : Value());
}

// As `UsualSteps` does for reading: with the cursor in registers, up to a step that `advance` must take. It
// also stops near a place where the JVM would flush, as that depends on each call.
void ValueEncoder::write_usual_steps() {
  Encoder<AnySettings> out = *encoder_;
  const std::uint64_t flush = chunks_.next_flush();
  const auto run_frame = [&](Frame& frame) KRYOPP_INLINE_LAMBDA {
    for (; frame.has_step(); out.settle()) {
      if (out.position() + longest_usual_step >= flush) return false;
      const Step& step = *frame.next;
      if (step.handler == Handler::size) {
        ++frame.next;
        out.write_size(frame.loops(), step.size_form());
      } else if (step.handler == Handler::flush && flush == UINT64_MAX) {
        ++frame.next;
      } else if (const Outcome outcome =
                     step.has_value() ? write_usual_item(out, frame, step) : Outcome::unusual;
                 outcome != Outcome::done) {
        out.settle();
        return outcome == Outcome::pushed;
      }
    }
    if (frame.is_code) return false;
    end_frame(frame);
    return true;
  };
  while (!frames_.empty() && run_frame(frames_.top())) continue;
  *encoder_ = out;
  took(Piece::bytes);
}

KRYOPP_INLINE ValueEncoder::Outcome ValueEncoder::write_usual_item(Encoder<AnySettings>& out, Frame& frame,
                                                                   const Step& step) {
  const Value value = frame.items[frame.taken];
  const auto begin = [&]() KRYOPP_INLINE_LAMBDA {
    ++frame.next;
    ++frame.taken;
    ++values_written_;
  };
  const auto write_field = [&]<class T>(T /*zero*/, IntegerForm form) KRYOPP_INLINE_LAMBDA {
    if (ValueAccess::tag(value) != kind_of<T>()) return Outcome::unusual;
    begin();
    out.write_number(ValueAccess::number<T>(value), form);
    return Outcome::done;
  };
  Placement place;
  switch (step.handler) {
    case Handler::boolean: return write_field(bool{}, IntegerForm::fixed);
    case Handler::int8: return write_field(std::int8_t{}, IntegerForm::fixed);
    case Handler::int16: return write_field(std::int16_t{}, IntegerForm::fixed);
    case Handler::int32: return write_field(std::int32_t{}, IntegerForm::fixed);
    case Handler::int64: return write_field(std::int64_t{}, IntegerForm::fixed);
    case Handler::char16: return write_field(char16_t{}, IntegerForm::fixed);
    case Handler::float32: return write_field(float{}, IntegerForm::fixed);
    case Handler::float64: return write_field(double{}, IntegerForm::fixed);
    case Handler::varint32: return write_field(std::int32_t{}, varint_form(step.form));
    case Handler::varint64: return write_field(std::int64_t{}, varint_form(step.form));
    case Handler::numbered_string:
    case Handler::bare_string:
    case Handler::object: place = GenericScope::place_as_declared(step); break;
    case Handler::element:
      if (censuses_.back().framing().is_all_null()) return Outcome::unusual;
      place = GenericScope::place_framed(frame.generic, step, censuses_.back().framing());
      break;
    case Handler::key_or_mapped:
      // This can only fail in the first turn.
      if (frame.generic != nullptr && frame.taken < frame.layout().form.parts.size() + 2)
        return Outcome::unusual;
      place = generics_.place_element(frame.generic, step);
      break;
    case Handler::size:
    case Handler::flush:
    case Handler::general: return Outcome::unusual;
  }
  const Node* node = node_of(value);
  if (const Kind kind = ValueAccess::tag(value);
      kind == Kind::int32 || kind == Kind::int64 || kind == Kind::float64) {
    const Registration& box = plan_.box(kind);
    if (!box.has_one_byte_id() || (place.slot != Slot::any && place.type != &box)) return Outcome::unusual;
    if (place.slot == Slot::any) out.write_class(box);
    out.begin_body(place.slot, box_traits);
    return kind == Kind::int32   ? write_field(std::int32_t{}, IntegerForm::any_sign)
           : kind == Kind::int64 ? write_field(std::int64_t{}, IntegerForm::any_sign)
                                 : write_field(double{}, IntegerForm::any_sign);
  }
  if (node == nullptr) {
    const bool has_plain_null =
        place.slot == Slot::any || (place.slot == Slot::known && out.references() && !place.type->is_refused);
    if (!value.is_null() || !has_plain_null) return Outcome::unusual;
    begin();
    out.write_null(Slot::any, object_traits);
    return Outcome::done;
  }
  const FieldMapping* mapping =
      node->is_shared || node->origin == Origin::page ? nullptr : mappings_.recent(*node->form);
  if (mapping == nullptr || !mapping->is_usual() ||
      (place.slot != Slot::any && place.type != &mapping->type()))
    return Outcome::unusual;
  const Layout& layout = mapping->layout();
  const bool is_string = layout.shape == Shape::string;
  if (is_string && node->size > longest_usual_string) return Outcome::unusual;
  begin();
  ++nodes_written_;
  if (place.slot == Slot::any) out.write_class(mapping->type());
  out.begin_body(place.slot, layout.traits);
  if (is_string) {
    out.write_string(node->text());
    return Outcome::done;
  }
  mapping->dropped().report(*node, losses_);
  push_frame(*mapping, place.generic, *node);
  return Outcome::pushed;
}

// Its frame has only the turns of the loop. What a reader would need is counted afresh, as it could have
// pages too.
void ValueEncoder::open_page(Frame& outer, const Page& page) {
  if (WorkQuota* quota = encoder_->state().quota) quota->spend(expansion());
  record_start_ = chunks_.position(*encoder_);
  values_written_ = nodes_written_ = 0;
  pages_.push_back({page.load(), rearranged_.mark(8 * page.bytes)});
  const std::span<const Value> elements = pages_.back().node->elements();
  outer.next = outer.stop;
  outer.taken += outer.layout().loop_width();
  frames_
      .push({outer.mapping, outer.generic, generics_.enter(outer.layout(), nullptr), outer.stop, outer.stop,
             elements})
      .is_page = true;
}

KRYOPP_INLINE void ValueEncoder::end_frame(Frame& frame) {
  if (frame.is_page) {
    rearranged_.release_to(pages_.back().mark);
    pages_.pop_back();
  }
  if (frame.is_weighed) stop_weighing(frame);
  if (frame.has_census) censuses_.pop_back();
  if (frame.is_untracked) {
    encoder_->state().leave_untracked(untracked_.back());
    untracked_.pop_back();
  }
  generics_.leave(frame.scope);
  frames_.pop();
}

void ValueEncoder::end_calls(Frame& frame) {
  calls_.pop_back();
  end_frame(frame);
}

void ValueEncoder::weigh_item(Frame& frame, const Step& step) {
  if (frame.is_weighed) stop_weighing(frame);
  const Form& form = frame.layout().form;
  if (!step.has_value() || form.view == View::optional) return;
  frame.is_weighed = true;
  WriteState& state = encoder_->state();
  const bool is_part = frame.taken < form.parts.size();
  const std::uint64_t position = chunks_.position(*encoder_);
  state.enter_weighed(is_part ? std::string_view(form.parts[frame.taken].key) : std::string_view(), position);
  if (!is_part && form.view == View::pairs)
    state.enter_weighed(entry_half(frame.taken - form.parts.size()), position);
}

void ValueEncoder::stop_weighing(Frame& frame) {
  frame.is_weighed = false;
  const Form& form = frame.layout().form;
  const std::uint64_t position = chunks_.position(*encoder_);
  encoder_->state().leave_weighed(position);
  if (frame.taken > form.parts.size() && form.view == View::pairs) encoder_->state().leave_weighed(position);
}

KRYOPP_INLINE void ValueEncoder::push_frame(const FieldMapping& mapping, const GenericType* generic,
                                            const Node& node) {
  const Layout& layout = mapping.layout();
  frames_.push({&mapping, generic, generics_.enter(layout, generic), layout.head.data(),
                std::to_address(layout.head.end()), mapping.items(node, maker_, rearranged_)});
}

void ValueEncoder::mark_untracked(Identity identity) {
  untracked_.push_back(identity);
  frames_.top().is_untracked = true;
}

void ValueEncoder::write_step(Frame& frame, const Step& step, Value value) {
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
      const ElementFraming& framing = censuses_.back().framing();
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
      return write_control(
          *encoder_, chunks_, step,
          {frame.layout(), nullptr, frame.loops(), frame.has_census ? &censuses_.back() : nullptr});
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
  ElementCensus& census =
      censuses_.emplace_back(elements.empty() ? nullptr : generics_.place_element(frame.generic, step).type,
                             step.slot == Slot::known);
  frame.has_census = true;
  all_paged(elements, 1, [&](Value element) {
    const CodeNode* code = code_node(node_of(element));
    if (code != nullptr && code->is_null) element = {};
    if (const Node* node = node_of(element)) {
      const FieldMapping& mapping = mapping_for(*node->form, step.serializer.get());
      census.add(&mapping.class_of(plan_, *node), mapping.body_class(*node));
    } else {
      census.add(element.is_null() ? nullptr : &plan_.box(ValueAccess::tag(element)), {});
    }
    return true;
  });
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
  const Node* node = node_of(value);
  if (node != nullptr && !is_null_here(place, *node)) return write_node(place, *node);
  if (node != nullptr || value.is_null()) {
    if (place.slot == Slot::sure) fail_value(value, "value");
    const bool body_may_say_null = place.slot == Slot::known && !state.references;
    const BodyTraits traits =
        body_may_say_null ? plan_.layout(plan_.under(place.serializer, *place.type)).traits : object_traits;
    if (traits.null_form == NullForm::in_body) {
      throw Error(ErrorKind::unsupported,
                  concat("with references off, only the serializer of ", place.type->name,
                         " knows how to write null"),
                  "Leave references on, or convert on the JVM.");
    }
    encoder_->write_null(place.slot, traits);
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
  if (node.origin == Origin::page) fail_paged();
  WriteState& state = encoder_->state();
  const FieldMapping& mapping = mapping_for(*node.form, place.serializer);
  const Layout& layout = mapping.layout();
  const std::optional<Identity> identity = identity_of(mapping, node);
  if (node.origin == Origin::borrowed && state.references && layout.traits.tracked)
    state.identities[*identity] = static_cast<std::uint32_t>(node.serial);
  const bool is_bare_reference = place.is_inferred && identity && state.references && layout.traits.tracked &&
                                 state.identities[*identity] != IdentityTable::absent;
  if (!is_bare_reference)
    begin_slot(place, place.type == &mapping.type() ? mapping.type() : mapping.class_of(plan_, node));
  if (!identity) encoder_->begin_body(place.slot, layout.traits);
  const bool is_new = !identity || encoder_->begin_shared_body(place.slot, layout.traits, *identity);
  took(Piece::whole);
  if (!is_new) return generics_.pass_reference(layout);
  ++nodes_written_;
  const bool may_repeat = node.is_shared && !state.references;
  const bool could_loop = may_repeat && (layout.shape == Shape::steps || layout.shape == Shape::code);
  if (may_repeat) check_expansion();
  if (could_loop) state.enter_untracked(*identity, node.form->class_name);
  if (mapping.writes_base()) {
    mapping.dropped().report(node, losses_);
    const Node& base = *node_of(node.content());
    write_body(mapping_for(*base.form, place.serializer), place.generic, base);
  } else {
    write_body(as_it_is_read(place, mapping, node), place.generic, node);
  }
  if (could_loop) mark_untracked(*identity);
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
  mark_untracked(identity);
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
    case Shape::code: return begin_calls(mapping, generic, node);
    case Shape::box:
    case Shape::steps: return push_frame(mapping, generic, node);
  }
}

void ValueEncoder::write_bare_body(const Placement& place, const GenericType* generic, Value value) {
  if (const Node* node = node_of(value))
    return write_body(mapping_for(*node->form, place.serializer), generic, *node);
  if (!value.is_null()) return write_number(ValueAccess::tag(value), IntegerForm::any_sign, value);
  encoder_->write_byte(
      null_byte(Slot::known, plan_.layout(plan_.under(place.serializer, *place.type)).traits, false));
  took(Piece::bytes);
}

KRYOPP_INLINE const FieldMapping& ValueEncoder::mapping_for(const Form& form,
                                                            const SerializerChoice* serializer) {
  if (serializer != nullptr)
    return step_mappings_.try_emplace({&form, serializer}, plan_, form, serializer).first->second;
  return mappings_.get(form, [&] { return FieldMapping(plan_, form); });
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
