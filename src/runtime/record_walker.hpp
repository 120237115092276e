#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

#include <kryopp/detail/runtime/collection_head.hpp>

#include "model/class_names.hpp"
#include "plan/plan.hpp"
#include "runtime/byte_reporter.hpp"
#include "runtime/chunk_reader.hpp"
#include "runtime/control_steps.hpp"
#include "runtime/field_sequence.hpp"
#include "runtime/generic_scope.hpp"
#include "runtime/item_path.hpp"
#include "runtime/native_reader.hpp"
#include "runtime/skipped_objects.hpp"
#include "runtime/usual_steps.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {

/// What a walker of whole records keeps for itself, and how it finds a class's layout.
struct WalkContext {
  ChunkReader& chunks() { return chunk_reader; }
  /// Null if references mean what they say.
  const SkippedObjects* skipped() const { return skipped_objects.is_empty() ? nullptr : &skipped_objects; }
  void note_skipped(Decoder<AnySettings>& decoder, bool is_whole) { skipped_objects.note(decoder, is_whole); }
  static bool can_read(const Plan& plan, const Registration& type) {
    return plan.classes().finality(type.name).has_value();
  }
  static const Layout& layout_of(const Plan& plan, const Registration& type) { return plan.layout(type); }

  ChunkReader chunk_reader;
  SkippedObjects skipped_objects;
};

/// The reader of steps: follows layouts through one record, with its own stack, and tells a sink what it
/// finds. `ValueBuilder` shows what a sink has. An observer is told what each byte is for.
template <class Sink, class Observer = NoObserver, class Context = WalkContext>
class RecordWalker {
 public:
  RecordWalker(const Decoder<AnySettings>& decoder, Sink& sink, Context context = Context())
      : walk_(decoder, sink), context_(std::move(context)) {}
  RecordWalker(const RecordWalker&) = delete;
  RecordWalker& operator=(const RecordWalker&) = delete;

  void observe(Observer& observer) { report_.attach(&observer); }

  /// `root` is the record's class, or null if the record has it. If this throws, nothing of it is consumed.
  /// See `UsualSteps::run_record` for `more_records`.
  KRYOPP_INLINE void walk(const Registration* root, std::uint64_t* more_records = nullptr) {
    Decoder<AnySettings>& decoder = walk_.decoder = Decoder<AnySettings>(state_);
    empty_elements_ = 0;
    if (generics_.may_keep()) [[unlikely]] {
      generics_.begin_record();
      more_records = nullptr;
    }
    if (context_.skipped() != nullptr) context_.skipped_objects.begin_record(decoder.object_count());
    walk_.report.begin_root(Serialization::kryo, decoder);
    try {
      bool has_begun = false;
      if constexpr (has_usual_steps)
        has_begun = UsualSteps<Sink, Observer>::run_record(walk_, pending_, root, more_records);
      if (!has_begun) read_object({root != nullptr ? Slot::sure : Slot::any, root});
      if (pending_.type != nullptr || !walk_.frames.empty()) run();
      decoder.require_progress();
      walk_.sink.end_record();
      walk_.report.end_root();
      decoder.end_record();
    } catch (...) {
      fail();
    }
  }

  /// Reads the last record again, whose bytes must have been kept.
  void walk_again(std::uint64_t start, const Registration* root) {
    revisit(start, 0, [&] { read_object({root != nullptr ? Slot::sure : Slot::any, root}); });
  }
  /// Likewise some turns of a loop in it, as a container that has only those, and nulls for its parts.
  void walk_turns(std::uint64_t start, std::uint32_t first_object, const WalkFrame& frame) {
    revisit(start, first_object, [&] {
      walk_.begin_steps(*frame.layout, frame.generic);
      frames_.top() = frame;
      for (std::size_t left = frame.layout->form.parts.size(); left > 0; --left) sink_.null();
    });
  }

  /// Reads the value of one step within a record, for another reader, and moves that one's decoder on.
  void walk_step(Decoder<AnySettings>& decoder, const Step& step) {
    static const Layout no_layout;
    try {
      Frame frame{&no_layout, nullptr, 0, &step, &step + 1};
      advance(frame);
      run();
    } catch (...) {
      note_error_path();
      decoder.resume(decoder_);
      throw;
    }
    decoder.resume(decoder_);
  }

 private:
  using Frame = WalkFrame;

  // Any other observer is told of each byte in turn, and another context has layouts of its own.
  static constexpr bool has_usual_steps =
      !std::is_same_v<Observer, ByteObserver> && std::is_same_v<Context, WalkContext>;

  /// Of a frame whose fields may come in any order.
  struct EvolvingFrame {
    FieldSequence fields = {};
    std::size_t part = 0;  // Past the parts for a field that is not kept.
    bool is_in_field = false;
  };

  void revisit(std::uint64_t start, std::uint32_t first_object, auto begin) {
    // The class names of the record must not be forgotten.
    state_.is_dirty = false;
    decoder_ = Decoder<AnySettings>(state_);
    state_.is_dirty = true;
    decoder_.jump(start, first_object);
    empty_elements_ = 0;
    try {
      begin();
      run();
      sink_.end_record();
    } catch (...) {
      fail();
    }
  }

  // Called in a handler. It leaves the walker ready for another record.
  [[noreturn]] KRYOPP_COLD void fail() {
    report_.stop();
    note_error_path();
    frames_.clear();
    evolving_.clear();
    generics_.leave(0);
    context_.chunks().clear();
    pending_ = {};
    state_.suspend_references(false);
    state_.fail_record(decoder_.position());
  }

  void note_error_path() {
    std::size_t evolving = evolving_.size();
    for (const Frame& frame : std::views::reverse(frames_)) {
      if (frame.layout->scheme == FieldScheme::by_code) continue;
      if (frame.layout->scheme != FieldScheme::fixed) {
        const EvolvingFrame& fields = evolving_[--evolving];
        if (fields.is_in_field) add_item(state_.error_path, *frame.layout, fields.part);
      } else if (frame.items > 0 && frame.next[-1].has_value()) {
        add_item(state_.error_path, *frame.layout, frame.items - 1);
      }
    }
    if (!frames_.empty()) state_.error_path.add_class(frames_.top().layout->form.class_name);
  }

  KRYOPP_NOINLINE void run() {
    while (pending_.type != nullptr || !frames_.empty()) {
      if (const auto [type, generic] = std::exchange(pending_, {}); type != nullptr) {
        read_body(*type, state_.plan.layout(*type), generic);
      } else {
        advance(frames_.top());
      }
      if constexpr (has_usual_steps) {
        if (!frames_.empty()) UsualSteps<Sink, Observer>::run(walk_, pending_);
      }
    }
  }

  // Takes one step of the innermost object. That may push a frame, so `frame` is not used afterwards.
  void advance(Frame& frame) {
    if (frame.layout->scheme == FieldScheme::by_code) return advance_code(frame);
    const bool is_fixed = frame.layout->scheme == FieldScheme::fixed;
    if (frame.next == frame.stop && !(is_fixed ? begin_loop(frame) : begin_field(frame)))
      return walk_.end_steps();
    const Step& step = *frame.next++;
    frame.items += static_cast<std::size_t>(step.has_value());
    if (report_.is_on()) {
      step.has_value() || !is_fixed
          ? report_.begin_item(item_of(*frame.layout, is_fixed ? frame.items - 1 : evolving_.back().part))
          : report_.end_item();
    }
    switch (step.op) {
      case Op::number: return read_number(step.kind, step.form);
      case Op::string:
        return decoder_.skip_if(null_string) ? found_null() : read_text(walk_.string_layout.form);
      case Op::object: return read_object(generics_.place(step));
      case Op::unresolved:
        return decoder_.take_null(Slot::any, object_traits) ? found_null() : fail_unresolved(step);
      case Op::class_name: return sink_.text(walk_.string_layout.form, read_some_class().name);
      case Op::boxed: return read_boxed(step.kind, step.form);
      case Op::nested: report_.begin_value(step.nested.get(), {}); return begin_steps(*step.nested, nullptr);
      case Op::element:
        if (frame.loop.elements.is_all_null()) return sink_.null();
        return read_object(GenericScope::place_framed(frame.generic, step, frame.loop.elements));
      case Op::key:
      case Op::mapped: return read_object(generics_.place_element(frame.generic, step));
      case Op::skip_chunks: return skip_field(step.has_class);
      case Op::native:
        natives_.read(step, decoder_, sink_, report_, [&] { read_object({step.slot, step.type}); });
        return report_.took(ByteKind::data, decoder_);
      case Op::collection_size:
        // An empty one does not depend on its element class, which may be missing.
        if (decoder_.peek_byte() != 1)
          frame.loop.elements.type = generics_.place_element(frame.generic, step).type;
        [[fallthrough]];
      case Op::size:
        read_control(decoder_, step, frame.loop);
        return report_.took_length(frame.loop.count, decoder_);
      case Op::element_class:
        read_control(decoder_, step, frame.loop);
        return frame.loop.elements.type == nullptr ? report_.took_null(decoder_)
                                                   : report_.took_class(*frame.loop.elements.type, decoder_);
      case Op::open_chunks:
        read_control(decoder_, step, frame.loop, &context_.chunks());
        return report_.opened(context_.chunks(), decoder_.position());
      case Op::close_chunks:
        read_control(decoder_, step, frame.loop, &context_.chunks());
        return report_.closed(decoder_.position());
      case Op::fixed_size:
      case Op::flush:
      case Op::field_names:
      case Op::constant: return read_control(decoder_, step, frame.loop);
    }
  }

  KRYOPP_NOINLINE void advance_code(const Frame& frame) {
    if constexpr (RunsCode<Sink>) {
      std::optional<WantedObject> wanted;
      report_.lend([&](auto& report) { wanted = sink_.run_code(decoder_, report); });
      if (!wanted) return walk_.pop_frame();
      if (!wanted->is_body) return read_object(wanted->place);
      const Layout& layout = layout_in(wanted->place);
      const bool has_null =
          layout.traits.null_form == NullForm::zero || layout.traits.null_form == NullForm::string;
      if (has_null && decoder_.skip_if(null_byte(Slot::known, layout.traits, false))) return found_null();
      report_.begin_value(&layout, {});
      read_body(*wanted->place.type, layout, frame.generic);
    }
  }

  bool begin_loop(Frame& frame) {
    if (frame.loop.count == 0) return false;
    if constexpr (WatchesTurns<Sink>) sink_.begin_turn(decoder_, frame);
    --frame.loop.count;
    const bool took_no_bytes = std::exchange(frame.loop_start, decoder_.position()) == decoder_.position();
    if (took_no_bytes) state_.check_empty_elements(++empty_elements_ + frame.loop.count);
    // There is nothing to count in the rest of them.
    if (Sink::keeps_nothing && took_no_bytes && frame.layout->loop.front().op == Op::element &&
        frame.loop.elements.is_all_null())
      empty_elements_ += std::exchange(frame.loop.count, 0);
    frame.follow(frame.layout->loop);
    return true;
  }

  bool begin_field(Frame& frame) {
    const Layout& layout = *frame.layout;
    EvolvingFrame& open = evolving_.back();
    if (std::exchange(open.is_in_field, false)) {
      sink_.keep_field(open.part);
      report_.end_item();
    } else {
      sink_.begin_fields(layout);
      open.fields.begin(decoder_, layout);
      report_.took(layout.scheme == FieldScheme::by_name ? ByteKind::class_name : ByteKind::framing, decoder_,
                   {{}, "which fields follow"});
    }
    if (!open.fields.next(decoder_, layout)) {
      sink_.end_fields(layout);
      evolving_.pop_back();
      return false;
    }
    report_.took(ByteKind::framing, decoder_, {{}, "a field's tag"});
    const EvolvingField* field = open.fields.field();
    const std::size_t part = field != nullptr ? field->part : EvolvingField::removed;
    if (part == EvolvingField::removed) sink_.unknown_field(layout, open.fields);
    open.part = std::min(part, layout.form.parts.size());
    open.is_in_field = true;
    frame.follow(field != nullptr ? field->row : layout.unknown_field);
    return true;
  }

  void skip_field(bool has_class) {
    const Registration* type = has_class ? decoder_.read_class() : nullptr;
    // Reading it keeps the numbers of later objects right.
    if (type != nullptr && context_.can_read(state_.plan, *type)) return read_after_class({Slot::any, type});
    context_.note_skipped(decoder_, !has_class);
    ChunkReader::skip_rest(decoder_);
    report_.took(ByteKind::data, decoder_);
    sink_.null();
  }

  void read_boxed(Kind kind, IntegerForm form) {
    const Registration* type = decoder_.read_class();
    type == nullptr ? report_.took_null(decoder_) : report_.took_class(*type, decoder_);
    if (type == nullptr) return with_primitive_type(kind, [this](auto zero) { sink_.number(zero); });
    if (type != &state_.plan.box(kind)) {
      throw Error(
          ErrorKind::mismatch,
          concat("the bytes hold a ", type->name, ", but the field is now a ", primitive_of(kind).name),
          "Put the class that wrote them on the classpath.");
    }
    read_number(kind, form);
  }

  void read_number(Kind kind, IntegerForm form) {
    with_primitive_type(kind, [&]<class T>(T /*zero*/) {
      const T number = decoder_.template read_number<T>(form);
      report_.took(ByteKind::data, decoder_, {ValueAccess::of_number(number)});
      sink_.number(number);
    });
  }

  void read_text(const Form& form) {
    const std::uint64_t start = decoder_.position();
    if (report_.is_on() && has_length(decoder_.peek_byte())) {
      const std::size_t length = decoder_.read_flagged_size().size;
      report_.took_length(length, decoder_);
      decoder_.seek(start);
    }
    const std::string_view text = decoder_.read_text(walk_.text_room);
    report_.took(ByteKind::data, decoder_, {{}, text});
    sink_.text(form, text);
  }

  void found_null() {
    report_.took_null(decoder_);
    sink_.null();
  }

  const Registration& read_some_class() {
    const Registration* type = decoder_.read_class();
    if (type == nullptr) decoder_.fail(ErrorKind::damaged, "found null where a class is needed", 1);
    report_.took_class(*type, decoder_);
    return *type;
  }

  void read_object(Placement place) {
    if (place.slot == Slot::any) {
      place.type = decoder_.read_class();
      if (place.type == nullptr) return found_null();
    } else if (place.serializer == nullptr) {
      state_.require_usable(*place.type);
      report_.uses(*place.type);
    }
    // With references on, null does not depend on the serializer, whose layout may be unknown.
    if (place.slot == Slot::known &&
        decoder_.take_null(place.slot, state_.references ? object_traits : layout_in(place).traits)) {
      return found_null();
    }
    read_after_class(place);
  }

  const Layout& layout_in(const Placement& place) const {
    return context_.layout_of(state_.plan, state_.plan.under(place.serializer, *place.type));
  }

  void read_after_class(const Placement& place) {
    const Layout& layout = layout_in(place);
    report_.begin_value(&layout, layout.form.class_name);
    if (place.slot == Slot::any) report_.took_class(*place.type, decoder_);
    const std::uint32_t number = place.is_inferred || context_.skipped() != nullptr
                                     ? begin_unusual_body(place, layout)
                                     : decoder_.begin_body(place.slot, layout.traits, *place.type);
    if (number != Decoder<AnySettings>::new_object) {
      generics_.pass_reference(layout);
      const bool is_constant = layout.form.is_singleton || layout.shape == Shape::string;
      report_.took_reference(number, is_constant ? Referent::constant : Referent::object, decoder_);
      report_.end_value();
      return sink_.reference(number);
    }
    if (state_.references && layout.traits.tracked) {
      sink_.number_next_object();
      report_.numbered(decoder_.object_count() - 1);
    }
    report_.took(ByteKind::reference_mark, decoder_, {{}, "not null"});
    read_body(*place.type, layout, place.generic);
  }

  // Here a reference may be to an object of another class, or have another number.
  std::uint32_t begin_unusual_body(const Placement& place, const Layout& layout) {
    const Registration* type = place.type;
    if (state_.references && layout.traits.tracked && decoder_.peek_byte() >= first_reference) {
      if (const SkippedObjects* skipped = context_.skipped())
        return skipped->read_reference(decoder_, place.is_inferred ? nullptr : type);
      const std::uint64_t start = decoder_.position();
      const std::uint32_t number = decoder_.read_varint() - first_reference;
      if (number < decoder_.object_count()) type = state_.objects[number].type;
      decoder_.seek(start);
    }
    return decoder_.begin_body(place.slot, layout.traits, *type);
  }

  void read_body(const Registration& type, const Layout& layout, const GenericType* generic) {
    if (layout.shape == Shape::steps) return begin_steps(layout, generic);
    if (layout.shape == Shape::code) {
      sink_.begin_code(type, layout);
      return walk_.push_frame(layout, generic);
    }
    read_leaf(type, layout);
    report_.end_value();
  }

  void read_leaf(const Registration& type, const Layout& layout) {
    const Form& form = layout.form;
    switch (layout.shape) {
      case Shape::box: return read_number(form.primitive, IntegerForm::any_sign);
      case Shape::string:
      case Shape::char_sequence: return read_text(form);
      case Shape::enumeration: {
        const std::size_t ordinal = decoder_.read_ordinal(form.constants.size(), type);
        report_.took(ByteKind::data, decoder_, {{}, form.constants[ordinal]});
        return sink_.constant(form, ordinal);
      }
      case Shape::class_object: return read_class_object(form);
      case Shape::java_stream:
        return report_.lend(
            [&](auto& report) { sink_.java_object(decoder_, type, layout.serializer_instance(), report); });
      case Shape::primitive_array:
        return with_primitive_type(form.primitive, [&]<class T>(T /*zero*/) {
          const std::size_t count = decoder_.read_size(array_length);
          report_.took_length(count, decoder_);
          decoder_.template require_numbers<T>(count);
          decoder_.read_numbers(sink_.template primitives<T>(form, count), count);
          report_.took(ByteKind::data, decoder_);
        });
      case Shape::code:
      case Shape::steps: return;
    }
  }

  void begin_steps(const Layout& layout, const GenericType* generic) {
    if (layout.scheme == FieldScheme::fixed) return walk_.begin_steps(layout, generic);
    // The two stacks must agree before the sink can throw.
    walk_.push_frame(layout, generic);
    evolving_.emplace_back();
    frames_.top().next = frames_.top().stop;
    sink_.begin_object(layout.form);
  }

  // A box has its primitive's registration, so a flag tells the two apart.
  void read_class_object(const Form& form) {
    const std::string& name = read_some_class().name;
    const bool is_primitive =
        has_primitive_flag(state_.plan.dialect(), name) && decoder_.template read_number<bool>();
    report_.took(ByteKind::data, decoder_);
    sink_.text(form, is_primitive ? std::string_view(name) : boxed_name(name));
  }

  WalkState<Sink, Observer> walk_;
  ReadState& state_ = walk_.state;
  Sink& sink_ = walk_.sink;
  Decoder<AnySettings>& decoder_ = walk_.decoder;
  GenericScope& generics_ = walk_.generics;
  Stack<Frame>& frames_ = walk_.frames;
  ByteReporter<Observer>& report_ = walk_.report;
  Context context_;
  PendingBody pending_;
  std::size_t empty_elements_ = 0;
  std::vector<EvolvingFrame> evolving_;
  NativeReader<Sink, Observer> natives_;
};

}  // namespace kryopp::detail
