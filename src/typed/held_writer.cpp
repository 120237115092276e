// Writes what no C++ type stands for, by the layouts of the writer's setup. Unlike `ValueEncoder` it converts
// nothing: a class must have the same parts as where it was read.

#include <algorithm>
#include <optional>

#include "model/class_names.hpp"
#include "runtime/control_steps.hpp"
#include "runtime/generic_scope.hpp"
#include "runtime/item_path.hpp"
#include "runtime/native_writer.hpp"
#include "typed/held_value.hpp"
#include "typed/java_streams.hpp"
#include "typed/stepwise_writer.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

bool is_same_form(const Form& left, const Form& right) {
  const auto is_same_part = [](const Part& one, const Part& other) {
    return one.key == other.key && one.primitive == other.primitive;
  };
  return &left == &right ||
         (left.view == right.view && left.primitive == right.primitive && left.constants == right.constants &&
          left.only_for == right.only_for && std::ranges::equal(left.parts, right.parts, is_same_part));
}

[[noreturn]] void fail_other_form(std::string_view class_name) {
  throw Error(
      ErrorKind::unsupported,
      concat("a ", class_name, " is held as it was read, and this setup writes it in another way"),
      "Give the writer the reader's setup and classpath, or convert the record with the dynamic API. For a "
      "container's comparator, call the container's forget_origin().");
}

class HeldWriter {
 public:
  HeldWriter(Encoder<Stepwise>& encoder, const std::shared_ptr<const HeldRecord>& record)
      : encoder_(encoder), state_(encoder.state()), plan_(state_.plan), record_(record), generics_(plan_) {}

  /// `generic` and `census` are those of the object that has the step.
  void write_item(const Step& step, Value value, const GenericType* generic = nullptr,
                  const ElementCensus* census = nullptr) {
    switch (step.op) {
      case Op::boxed: encoder_.write_class(plan_.box(step.kind)); [[fallthrough]];
      case Op::number: return write_number(step.kind, step.form, value);
      case Op::string:
        return encoder_.write_string_or_null(value.is_null() ? std::nullopt : std::optional(text_in(value)));
      case Op::class_name: return encoder_.write_class(plan_.registration(text_in(value)));
      case Op::object: return write_object(generics_.place(step), value);
      case Op::unresolved: return value.is_null() ? write_object({}, value) : fail_unresolved(step);
      case Op::native:
        return write_native(step, value, pieces_of(encoder_),
                            [this](const Step& inner, Value item) { write_inner_step(inner, item); });
      case Op::nested: return write_body(*step.nested, nullptr, nullptr, node_in(value));
      case Op::element:
        if (census->framing().is_all_null()) return;
        return write_object(GenericScope::place_framed(generic, step, census->framing()), value);
      case Op::key:
      case Op::mapped: return write_object(generics_.place_element(generic, step), value);
      case Op::skip_chunks:
      case Op::flush:
      case Op::size:
      case Op::fixed_size:
      case Op::collection_size:
      case Op::element_class:
      case Op::field_names:
      case Op::constant:
      case Op::open_chunks:
      case Op::close_chunks: fail_unexpected(step);
    }
  }

 private:
  struct Copy {
    const std::shared_ptr<const HeldRecord>& record;
    const Layout& layout;
    const GenericType* generic;
    const Node& node;
  };

  [[noreturn]] void fail_unfit(Value value) const {
    const Registration* type = class_of_held(plan_, value).type;
    fail_other_form(type != nullptr ? boxed_name(type->name) : "null");
  }

  const Node& node_in(Value value) const {
    if (node_of(value) == nullptr) fail_unfit(value);
    return *node_of(value);
  }

  std::string_view text_in(Value value) const {
    if (node_in(value).form->view != View::text) fail_unfit(value);
    return node_of(value)->text();
  }

  void write_inner_step(const Step& step, Value value) {
    step.op == Op::flush ? encoder_.flush() : write_item(step, value);
  }

  // Only a primitive field that was never read is null.
  void write_number(Kind kind, IntegerForm form, Value value) {
    if (ValueAccess::tag(value) != kind && !value.is_null()) fail_unfit(value);
    with_primitive_type(
        kind, [&]<class T>(T /*zero*/) { encoder_.write_number(ValueAccess::number<T>(value), form); });
  }

  void write_null(const Placement& place) {
    if (place.slot == Slot::sure) fail_null_object(place.type->name);
    const bool is_by_body = place.slot == Slot::known && !state_.references;
    const BodyTraits traits =
        is_by_body ? plan_.layout(plan_.under(place.serializer, *place.type)).traits : object_traits;
    if (traits.null_form == NullForm::in_body) fail_other_form(place.type->name);
    encoder_.write_null(place.slot, traits);
  }

  void write_object(const Placement& place, Value value) {
    const bool has_class = place.slot == Slot::any;
    if (!has_class && !place.serializer) state_.require_usable(*place.type);
    if (value.is_null()) return write_null(place);
    const Registration& own = *class_of_held(plan_, value).type;
    if (has_class) encoder_.write_class(own);
    const Registration& type = plan_.under(place.serializer, has_class ? own : *place.type);
    const Layout& layout = plan_.layout(type);
    const Node* node = node_of(value);
    // A reference does not depend on the class that its slot implies.
    const bool fits = has_class || may_stand_for(own, *place.type);
    const Identity identity = node == nullptr ? Identity{} : identity_of(place, type, layout, *node, fits);
    if (!encoder_.begin_any_body(place.slot, layout.traits, identity)) return;
    if (!fits) {
      throw Error(ErrorKind::mismatch,
                  concat("this place needs a ", boxed_name(place.type->name), ", but the value is a ",
                         boxed_name(own.name)),
                  "Put an Opaque only where its class can be.");
    }
    if ((node == nullptr) != (layout.shape == Shape::box)) fail_unfit(value);
    if (node == nullptr) return write_number(layout.form.primitive, IntegerForm::any_sign, value);
    const bool could_loop = node->is_shared && !state_.references && identity.type != nullptr;
    if (could_loop) state_.enter_untracked(identity, own.name);
    write_body(layout, &type, place.generic, *node);
    if (could_loop) state_.leave_untracked(identity);
  }

  // What the JVM has only one of gets the identity that described types give it, and so do their copies.
  Identity identity_of(const Placement& place, const Registration& type, const Layout& layout,
                       const Node& node, bool fits) {
    const Form& form = *node.form;
    if (layout.shape == Shape::class_object && form.view == View::text) {
      return {&type, reinterpret_cast<std::uintptr_t>(&plan_.registration(node.text())) +
                         (is_primitive_name(node.text()) ? 1 : 0)};
    }
    if (form.is_singleton)
      return {&plan_.registration(form.class_name), form.view == View::constant ? node.size : 0};
    if (const auto copy = record_->copies.find(&node); copy != record_->copies.end() && fits) {
      const WriteBody write = [](Encoder<Stepwise>& encoder, const Registration& its_type,
                                 const void* address) {
        const Copy& it = *static_cast<const Copy*>(address);
        HeldWriter(encoder, it.record).write_body(it.layout, &its_type, it.generic, it.node);
      };
      const Copy compared{record_, layout, place.generic, node};
      if (const Identity same = identity_of_copy(state_, copy->second, type, write, &compared);
          same.type != nullptr)
        return same;
    }
    return node.serial != Node::no_serial ? Identity{&form, node.serial} : Identity{};
  }

  void write_body(const Layout& layout, const Registration* type, const GenericType* generic,
                  const Node& node) {
    state_.check_stack();
    const bool is_java = record_ && record_->java_objects.contains(&node);
    if (is_java != (layout.shape == Shape::java_stream) ||
        (!is_java && !is_same_form(*node.form, layout.form)))
      fail_other_form(node.form->class_name);
    switch (layout.shape) {
      case Shape::steps: return write_steps(layout, type, generic, node);
      case Shape::string: return encoder_.write_string(node.text());
      case Shape::char_sequence: return encoder_.write_char_sequence(node.text());
      case Shape::enumeration: return encoder_.write_size(node.size, enum_ordinal);
      case Shape::class_object: {
        const Registration& named = plan_.registration(node.text());
        encoder_.write_class(named);
        if (has_primitive_flag(plan_.dialect(), named.name))
          encoder_.write_number(is_primitive_name(node.text()));
        return;
      }
      case Shape::primitive_array:
        encoder_.write_size(node.size, array_length);
        with_primitive_type(layout.form.primitive, [&]<class T>(T /*zero*/) {
          encoder_.write_numbers(static_cast<const T*>(node.data), node.size);
        });
        return encoder_.took_array(layout.form.primitive);
      case Shape::java_stream: return write_java(layout, *record_->java_objects.at(&node));
      case Shape::box:
      case Shape::code: fail_other_form(node.form->class_name);
    }
  }

  // A Locale shares its strings with those that members of that type write.
  void write_java(const Layout& layout, const JavaToken& token) {
    JavaOutput& output = JavaOutput::of(state_);
    const std::optional<Locale> locale = locale_of(token);
    output.write(encoder_, layout.serializer_instance(), locale ? output.locale(state_, *locale) : token,
                 record_);
  }

  void write_steps(const Layout& layout, const Registration* type, const GenericType* generic,
                   const Node& node) {
    if (record_->incomplete.contains(&node) && !StepwiseWriter::of(state_).allows_loss &&
        state_.weigher == nullptr) {
      throw Error(
          ErrorKind::mismatch,
          concat("this ", node.form->class_name, " was read from bytes with other fields than its class has"),
          "Put the writer's jar on the classpath. To write it as the class is now, call "
          "Writer::allow_loss().");
    }
    const std::size_t width = layout.loop_width();
    const std::size_t loops = width == 0 ? 0 : node.elements().size() / width;
    if (loops * width != node.elements().size()) fail_other_form(node.form->class_name);
    const std::size_t scope = generics_.enter(layout, generic);
    ElementCensus census;
    std::size_t taken = 0;
    const auto run = [&](const std::vector<Step>& row) {
      for (const Step& step : row) {
        if (step.op == Op::collection_size) census = census_of(step, generic, node.elements());
        if (!step.has_value()) {
          write_control(encoder_, encoder_.chunks(), step, {layout, type, loops, &census});
          continue;
        }
        try {
          write_item(step, node.items()[taken], generic, &census);
        } catch (...) {
          encoder_.chunks().clear();
          add_item(state_.error_path, layout, taken);
          throw;
        }
        ++taken;
      }
    };
    run(layout.head);
    for (std::size_t turn = 0; turn < loops; ++turn) run(layout.loop);
    generics_.leave(scope);
  }

  // An empty collection does not depend on its element class, which may be missing.
  ElementCensus census_of(const Step& step, const GenericType* generic,
                          std::span<const Value> elements) const {
    ElementCensus census(elements.empty() ? nullptr : generics_.place_element(generic, step).type,
                         step.slot == Slot::known);
    for (const Value element : elements) {
      const RuntimeClass found = class_of_held(plan_, element);
      census.add(found.type, found.body_class);
    }
    return census;
  }

  Encoder<Stepwise>& encoder_;
  WriteState& state_;
  const Plan& plan_;
  const std::shared_ptr<const HeldRecord>& record_;  // Null only for a `Class` that was not read.
  GenericScope generics_;
};

}  // namespace

RuntimeClass class_of_held(const Plan& plan, Value value) {
  const Node* node = node_of(value);
  if (node == nullptr) return {value.is_null() ? nullptr : &plan.box(ValueAccess::tag(value))};
  const Registration& type = plan.registration(node->form->class_name);
  if (node->form->view != View::constant) return {&type};
  const std::vector<std::string>& bodies = plan.layout(type).body_classes;
  if (node->size >= bodies.size()) return {&type};
  return {&plan.class_of_constant(type, bodies[node->size]), bodies[node->size]};
}

void write_held(Encoder<Stepwise>& encoder, const Step& step, const Opaque& value) {
  HeldWriter(encoder, OpaqueAccess::record(value)).write_item(step, OpaqueAccess::value(value));
}

}  // namespace kryopp::detail
