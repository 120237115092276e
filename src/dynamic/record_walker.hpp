#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <kryopp/detail/plan/decoder.hpp>

#include "dynamic/item_path.hpp"
#include "dynamic/native_reader.hpp"
#include "model/class_names.hpp"
#include "plan/plan.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {

/// The dynamic decoder: follows layouts through one record, with its own stack, and tells a sink what it
/// finds. `ValueBuilder` shows what a sink has.
template <class Sink>
class RecordWalker {
 public:
  RecordWalker(ReadState& state, Sink& sink)
      : state_(state),
        sink_(sink),
        decoder_(state),
        string_form_(state.plan.layout(state.string_class).form) {}

  /// `root` is the record's class, or null if the record has it.
  void walk(const Registration* root) {
    frames_.clear();
    decoder_ = Decoder<AnySettings>(state_);
    try {
      read_object(root != nullptr ? Slot::sure : Slot::any, root);
      while (!frames_.empty()) advance(frames_.back());
      decoder_.require_progress();
      decoder_.end_record();
    } catch (...) {
      for (auto frame = frames_.rbegin(); frame != frames_.rend(); ++frame) {
        if (frame->is_in_item) add_item(state_.trail, *frame->layout, frame->items - 1);
      }
      if (!frames_.empty()) state_.trail.add_class(frames_.back().layout->form.class_name);
      state_.fail_record(decoder_.position());
    }
  }

 private:
  struct Frame {
    const Layout* layout;
    const Step* next;
    const Step* stop;
    std::size_t loops_left = 0;
    std::size_t items = 0;
    bool is_in_item = false;
  };

  // Takes one step of the innermost object. That may push a frame, so `frame` is not used afterwards.
  void advance(Frame& frame) {
    if (frame.next == frame.stop) {
      if (frame.loops_left == 0) {
        frames_.pop_back();
        return sink_.end_object();
      }
      --frame.loops_left;
      frame.next = frame.layout->loop.data();
      frame.stop = frame.next + frame.layout->loop.size();
    }
    const Step& step = *frame.next++;
    frame.is_in_item = step.has_value();
    frame.items += static_cast<std::size_t>(frame.is_in_item);
    switch (step.op) {
      case Op::number: return read_number(step.kind, step.form);
      case Op::string:
        return decoder_.read_string_or_null(text_) ? sink_.text(string_form_, text_) : sink_.null();
      case Op::object: return read_object(step.slot, step.type);
      case Op::unresolved:
        return decoder_.take_null(Slot::any, object_traits) ? sink_.null() : fail_unresolved(step);
      case Op::class_name: return sink_.text(string_form_, read_some_class().name);
      case Op::native:
        return natives_.read(step, decoder_, sink_, [&] { read_object(step.slot, step.type); });
      case Op::flush: return;
      case Op::size: frame.loops_left = decoder_.read_size({step.form, step.count}); return;
      case Op::fixed_size: frame.loops_left = step.count; return;
    }
  }

  void read_number(Kind kind, IntegerForm form) {
    with_primitive_type(kind,
                        [&]<class T>(T /*zero*/) { sink_.number(decoder_.template read_number<T>(form)); });
  }

  const Registration& read_some_class() {
    const Registration* type = decoder_.read_class();
    if (type == nullptr) decoder_.fail(ErrorKind::damaged, "found null where a class is needed", 1);
    return *type;
  }

  void read_object(Slot slot, const Registration* type) {
    if (slot == Slot::any) {
      type = decoder_.read_class();
      if (type == nullptr) return sink_.null();
    } else {
      state_.require_usable(*type);
      // A 0 is null under nearly every serializer, also under those whose layout is unknown.
      if (slot == Slot::known && state_.references && decoder_.take_null(slot, object_traits))
        return sink_.null();
    }
    const Layout& layout = state_.plan.layout(*type);
    if (slot == Slot::known && !state_.references && decoder_.take_null(slot, layout.traits))
      return sink_.null();
    const std::uint32_t number = decoder_.begin_body(slot, layout.traits, *type);
    if (number != Decoder<AnySettings>::new_object) return sink_.reference(number);
    if (state_.references && layout.traits.tracked) sink_.number_next_object();
    read_body(*type, layout);
  }

  void read_body(const Registration& type, const Layout& layout) {
    const Form& form = layout.form;
    switch (layout.shape) {
      case Shape::box: return read_number(form.primitive, IntegerForm::any_sign);
      case Shape::string:
      case Shape::char_sequence: decoder_.read_string(text_); return sink_.text(form, text_);
      case Shape::enumeration:
        return sink_.constant(form, decoder_.read_ordinal(form.constants.size(), type));
      case Shape::class_object: return read_class_object(form);
      case Shape::primitive_array:
        return with_primitive_type(form.primitive, [&]<class T>(T /*zero*/) {
          const std::size_t count = decoder_.read_size(array_length);
          decoder_.template require_numbers<T>(count);
          decoder_.read_numbers(sink_.template primitives<T>(form, count), count);
        });
      case Shape::steps:
        if (frames_.size() >= state_.limits.depth) {
          throw Error(ErrorKind::limit, concat("objects are nested over ", state_.limits.depth, " deep"),
                      "If the record really is this deep, raise Limits::depth (--max-depth).");
        }
        sink_.begin_object(form);
        frames_.push_back({&layout, layout.head.data(), layout.head.data() + layout.head.size()});
    }
  }

  // A box has its primitive's registration, so a flag tells the two apart.
  void read_class_object(const Form& form) {
    const std::string& name = read_some_class().name;
    sink_.text(form, decoder_.template read_number<bool>() ? std::string_view(name) : boxed_name(name));
  }

  ReadState& state_;
  Sink& sink_;
  Decoder<AnySettings> decoder_;
  const Form& string_form_;
  std::vector<Frame> frames_;
  std::string text_;
  NativeReader<Sink> natives_;
};

}  // namespace kryopp::detail
