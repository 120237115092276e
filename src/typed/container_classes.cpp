// Containers of any class: those with a loop of elements, views of other containers, and EnumSet.

#include <utility>

#include <kryopp/detail/typed/wrappers.hpp>

#include "model/class_names.hpp"
#include "plan/plan.hpp"
#include "runtime/integer_steps.hpp"
#include "runtime/native_rules.hpp"
#include "typed/container_heads.hpp"
#include "typed/held_value.hpp"
#include "typed/java_containers.hpp"
#include "typed/scoped_value.hpp"
#include "typed/stepwise_writer.hpp"

namespace kryopp::detail {
namespace {

/// Whether all that it writes is the container behind it.
bool is_view(const Layout& layout) {
  return layout.form.view == View::wrapper && layout.form.class_name.starts_with("java.util.Collections$") &&
         layout.head.size() == 1 && layout.head[0].op == Op::object && layout.head[0].slot == Slot::any;
}

bool is_enum_set(const Layout& layout) {
  return layout.head.size() == 1 && is_native(layout.head[0], Native::enum_set);
}

/// An EnumSet's elements are bare ordinals, as they are in a slot without class or null if references are
/// off.
class WithoutReferences {
 public:
  explicit WithoutReferences(CodecState& state) : state_(state) { state.suspend_references(true); }
  WithoutReferences(const WithoutReferences&) = delete;
  WithoutReferences& operator=(const WithoutReferences&) = delete;
  ~WithoutReferences() { state_.suspend_references(false); }

 private:
  CodecState& state_;
};

ContainerHead head_of_constants(const Registration& type, std::size_t count) {
  ContainerHead head;
  head.count = count;
  head.elements = {.type = &type};
  return head;
}

void read_enum_set(Decoder<Stepwise>& decoder, const ContainerSink& sink, ClassForm* form) {
  const Registration* type = decoder.read_class();
  if (type == nullptr) decoder.fail(ErrorKind::damaged, "an EnumSet has no class", 1);
  if (form != nullptr) form->array_class = type->name;
  const WithoutReferences scope(decoder.state());
  sink.read(decoder, head_of_constants(*type, decoder.read_size(enum_set_size)), sink.container);
}

void write_enum_set(Encoder<Stepwise>& encoder, const Registration& type, const ClassForm& form,
                    const ContainerSource& source) {
  WriteState& state = encoder.state();
  if (source.constant_class == nullptr) fail_unpreserved(type.name, "elements");
  const Registration* first = source.size == 0 && !form.array_class.empty()
                                  ? &class_named(state, form.array_class)
                                  : source.constant_class(state, source.container);
  if (first == nullptr) fail_null_object("constant");
  encoder.write_class(*first);
  encoder.write_size(source.size, enum_set_size);
  const WithoutReferences scope(state);
  source.write(encoder, head_of_constants(*first, source.size), source.container);
}

struct ViewedRead {
  const ContainerSink& sink;
  ClassForm* form;
};

void read_viewed(Decoder<Stepwise>& decoder, const Registration& type, void* address) {
  const auto [sink, form] = *static_cast<const ViewedRead*>(address);
  TypedReadState& state = typed_state(decoder);
  if (form != nullptr) {
    form->class_name = type.name;
    if (state.watches_copies() && !has_one_instance(state, type))
      form->provenance = state.provenance_of(decoder.object_count() - 1);
  }
  const ScopedValue hidden(state.hides_arguments, true);
  read_container(decoder, type, sink, form);
}

void read_view(Decoder<Stepwise>& decoder, const ContainerSink& sink, ClassForm* form) {
  TypedReadState& state = typed_state(decoder);
  state.check_stack();
  const Registration* type = decoder.read_class();
  if (type == nullptr || !is_container(state, *type, sink.width))
    fail_other_class(decoder.position() - 1, type, sink.width == 1 ? "collection" : "map");
  std::shared_ptr<ClassForm> wrapped;
  if (form != nullptr) {
    state.charge(sizeof(ClassForm) + type->name.size());
    form->wrapped = wrapped = std::make_shared<ClassForm>();
  }
  ViewedRead job{sink, wrapped.get()};
  const std::uint32_t number = decoder.begin_body(Slot::any, traits_of_class(state, *type), *type);
  if (number == Decoder<Stepwise>::new_object) return read_viewed(decoder, *type, &job);
  if (state.has_kryo5_containers && !has_one_instance(state, *type)) fail_shared_generic(*type);
  replay(decoder, number, read_viewed, &job);
}

struct ViewedWrite {
  const ClassForm& form;
  const ContainerSource& source;
};

void write_viewed(Encoder<Stepwise>& encoder, const Registration& type, const void* address) {
  const auto [form, source] = *static_cast<const ViewedWrite*>(address);
  const ScopedValue hidden(StepwiseWriter::of(encoder.state()).hides_arguments, true);
  write_container(encoder, type, form, source);
}

void write_view(Encoder<Stepwise>& encoder, const Registration& view, const ClassForm& form,
                const ContainerSource& source) {
  WriteState& state = encoder.state();
  state.check_stack();
  if (!form.wrapped) fail_unpreserved(view.name, "content");
  const Registration& type = class_for_size(state, *form.wrapped, source.size);
  const ViewedWrite job{*form.wrapped, source};
  const Identity identity = has_one_instance(state, type)
                                ? Identity{&type, 0}
                                : identity_of_copy(state, form.wrapped->provenance, type, write_viewed, &job);
  encoder.write_class(type);
  if (encoder.begin_any_body(Slot::any, traits_of_class(state, type), identity))
    write_viewed(encoder, type, &job);
}

bool is_java_container(const Layout& layout) {
  return layout.shape == Shape::java_stream && !flat_serializer(layout.form.class_name).empty();
}

bool has_loop_of_objects(const Layout& layout) {
  return !layout.is_configured && !layout.loop.empty() && layout.loop[0].op != Op::number &&
         layout.loop[0].type == nullptr;
}

}  // namespace

bool is_container(const CodecState& state, const Registration& type, std::size_t width) {
  const bool is_linked = type.layout.load(std::memory_order_acquire) != nullptr;
  if (is_array(type.name) || (!is_linked && state.plan.classes().find(type.name) == nullptr)) return false;
  const Layout& layout = state.plan.layout(type);
  if (has_loop_of_objects(layout)) return layout.loop_width() == width;
  const bool is_indirect = is_view(layout) || is_enum_set(layout) || is_java_container(layout);
  return is_indirect && width == (type.name.ends_with("Map") ? 2 : 1);
}

void read_container(Decoder<Stepwise>& decoder, const Registration& type, const ContainerSink& sink,
                    ClassForm* form) {
  TypedReadState& state = typed_state(decoder);
  const Layout& layout = state.plan.layout(type);
  if (layout.loop.empty()) {
    if (is_java_container(layout)) return read_java_container(decoder, type, sink, form);
    if (is_enum_set(layout)) return read_enum_set(decoder, sink, form);
    if (is_view(layout)) return read_view(decoder, sink, form);
    fail_other_class(decoder.position(), &type, "container");
  }
  const bool is_told = shows_arguments(state);
  if (const std::uint32_t number = decoder.object_count() - 1;
      state.has_kryo5_containers && state.is_replaying(number) && !layout.form.is_singleton &&
      state.held_objects().numbered.contains(number))
    fail_shared_generic(type);
  ContainerHead head =
      read_container_head(decoder, type, is_told ? sink.implied : nullptr, form, sink.is_natural);
  if (!is_told) head.implied_slot = Slot::any;
  sink.read(decoder, head, sink.container);
}

void write_container(Encoder<Stepwise>& encoder, const Registration& type, const ClassForm& form,
                     const ContainerSource& source) {
  WriteState& state = encoder.state();
  const Layout& layout = state.plan.layout(type);
  if (layout.loop.empty()) {
    if (is_java_container(layout)) return write_java_container(encoder, type, form, source);
    if (is_enum_set(layout)) return write_enum_set(encoder, type, form, source);
    if (is_view(layout)) return write_view(encoder, type, form, source);
    fail_unpreserved(type.name, "class");
  }
  const bool is_told = shows_arguments(state);
  const Step& size = layout.head.front();
  const bool takes_null = size.op != Op::collection_size || size.slot == Slot::known;
  const ElementCensus census = state.has_kryo5_containers
                                   ? source.census(state, source.container, takes_null, is_told)
                                   : ElementCensus();
  ContainerHead head = write_container_head(encoder, type, form, source.size, census);
  if (!is_told) head.implied_slot = Slot::any;
  source.write(encoder, head, source.container);
}

bool sorts_keys(const CodecState& state, const Registration& type) {
  const Layout& layout = state.plan.layout(type);
  return has_ordering(layout) || is_enum_set(layout) || type.name == "java.util.EnumMap" ||
         type.name.find("$UnmodifiableSorted") != std::string::npos;
}

bool shows_arguments(WriteState& state) { return !StepwiseWriter::of(state).hides_arguments; }

bool shows_arguments(const ReadState& state) {
  return !static_cast<const TypedReadState&>(state).hides_arguments;
}

bool binds_argument(const CodecState& state, const Registration& type) {
  return state.has_kryo5_containers && state.plan.layout(type).is_by_field;
}

}  // namespace kryopp::detail
