// Writes the structure of the Scala sequences that travel as arrays.

#include <algorithm>
#include <array>
#include <bit>

#include <kryopp/detail/typed/sequences.hpp>

#include "model/class_names.hpp"
#include "plan/plan.hpp"
#include "typed/array_elements.hpp"
#include "typed/held_value.hpp"
#include "typed/stepwise_writer.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

/// How many elements a full array of this many dimensions holds.
constexpr std::size_t capacity_of(std::size_t dimensions) {
  return dimensions == 0 ? 1 : vector_width * capacity_of(dimensions - 1);
}

void write_element(Encoder<Stepwise>& encoder, const ElementSource& source, const Step& step,
                   std::size_t index) {
  try {
    source.write(encoder, step.slot, step.type, index, source.elements);
  } catch (...) {
    encoder.state().error_path.add_element(index);
    throw;
  }
}

/// A `Vector` as Scala 2.13's `VectorBuilder` leaves it: all its arrays are full, apart from those at the
/// end.
class BigVectorWriter {
 public:
  BigVectorWriter(Encoder<Stepwise>& encoder, const ElementSource& source)
      : encoder_(encoder), size_(source.size), source_(source) {}

  // The name of a field with an array ends in its dimensions. `len1`, `len12` and so on count the prefixes.
  void write_field(const Step& step) {
    const std::string_view name = step.name;
    const auto dimensions = static_cast<std::size_t>(name.back() - '0');
    if (step.op == Op::number) {
      const std::size_t count = name == "length0" ? size_ : capacity_of(dimensions);
      return encoder_.write_number(static_cast<std::int32_t>(count), step.form);
    }
    const Registration& type = encoder_.state().plan.registration(array_of("java.lang.Object", dimensions));
    encoder_.write_class(type);
    const std::size_t after_prefixes = dimensions == 1 ? 0 : capacity_of(dimensions - 1);
    const std::size_t before_suffixes = dimensions == 1 ? size_ : last_start(dimensions - 1);
    write_array(Slot::any, type, dimensions,
                name.starts_with("suffix") ? last_start(dimensions) : after_prefixes,
                name.starts_with("prefix") ? capacity_of(dimensions) : before_suffixes);
  }

 private:
  /// Where the last array of this many dimensions begins.
  std::size_t last_start(std::size_t dimensions) const {
    return (size_ - 1) / capacity_of(dimensions) * capacity_of(dimensions);
  }

  void write_array(Slot slot, const Registration& type, std::size_t dimensions, std::size_t first,
                   std::size_t end) {
    WriteState& state = encoder_.state();
    const std::size_t stride = capacity_of(dimensions - 1);
    state.require_usable(type);
    encoder_.begin_body(slot, array_traits);
    encoder_.write_size((end - first) / stride, array_length);
    const Step& inner = state.plan.layout(type).loop.front();
    for (std::size_t index = first; index < end; index += stride) {
      if (dimensions > 1) {
        write_array(inner.slot, *inner.type, dimensions - 1, index, index + stride);
      } else {
        write_element(encoder_, source_, {Op::object}, index);
      }
    }
  }

  Encoder<Stepwise>& encoder_;
  std::size_t size_;
  const ElementSource& source_;
};

/// The elements from `first` on, in an array of `length`. Its spare slots are null or zero.
void write_flat_array(Encoder<Stepwise>& encoder, const Step& step, std::string_view array_class,
                      const ElementSource& source, std::size_t first, std::size_t length) {
  WriteState& state = encoder.state();
  const Registration& type = step.slot == Slot::any ? state.plan.registration(array_class) : *step.type;
  step.slot == Slot::any ? encoder.write_class(type) : state.require_usable(type);
  encoder.begin_body(step.slot, array_traits);
  encoder.write_size(length, array_length);
  const Step element = element_of_array(state, type, source.element_type);
  for (std::size_t index = first; index < first + length; ++index) {
    if (index < source.size) {
      write_element(encoder, source, element, index);
    } else if (element.op == Op::number) {
      with_primitive_type(element.kind, [&](auto zero) { encoder.write_number(zero); });
    } else {
      encoder.write_null(element.slot, null_traits_of(state, element));
    }
  }
}

// A WrappedArray's ClassTag and a CompactBuffer's are the only other parts that these classes have.
void write_class_tag(Encoder<Stepwise>& encoder, const Registration& type, const Step& step,
                     const ClassForm& form) {
  if (form.parts.size() != 1) fail_unpreserved(type.name, "fields");
  write_held(encoder, step, form.parts.front());
}

// A buffer that was read with under three elements had no array yet. Its ClassTag says which it would make.
std::string array_of_buffer(const ClassForm& form) {
  if (!form.array_class.empty()) return form.array_class;
  for (const Opaque& tag : form.parts) {
    const Node* node = OpaqueAccess::node(tag);
    const Node* first =
        node != nullptr && !node->form->parts.empty() ? node_of(node->parts().front()) : nullptr;
    if (first != nullptr && first->form->class_name == "java.lang.Class" && first->form->view == View::text)
      return array_of(first->text(), 1);
    for (const Primitive& primitive : jvm_primitives) {
      if (tag.class_name() == concat("scala.reflect.ManifestFactory$", primitive.title, "Manifest"))
        return array_of(primitive.name, 1);
    }
  }
  return array_of("java.lang.Object", 1);
}

// CompactBuffer.growToSize makes an array of 8, and doubles it.
void write_compact_buffer(Encoder<Stepwise>& encoder, const Registration& type, const ClassForm& form,
                          const ElementSource& source) {
  const Layout& layout = encoder.state().plan.layout(type);
  const std::vector<std::uint32_t>& content = layout.form.content;
  if (source.size > longest_array) fail_too_long(source.size);
  for (std::size_t part = 0; part < layout.head.size(); ++part) {
    const Step& step = layout.head[part];
    const auto role = static_cast<std::size_t>(std::ranges::find(content, part) - content.begin());
    if (role == content.size()) {
      write_class_tag(encoder, type, step, form);
    } else if (role == 0) {
      encoder.write_number(static_cast<std::int32_t>(source.size), step.form);
    } else if (role > source.size) {
      encoder.write_null(Slot::any, object_traits);
    } else if (role < 3) {
      write_element(encoder, source, {Op::object}, role - 1);
    } else {
      write_flat_array(encoder, step, array_of_buffer(form), source, 2,
                       std::bit_ceil(std::max<std::size_t>(8, source.size - 2)));
    }
  }
}

}  // namespace

const Registration& class_of_big_vector(CodecState& state, std::size_t size) {
  static constexpr std::array classes{ClassKey("scala.collection.immutable.Vector2", "FieldSerializer"),
                                      ClassKey("scala.collection.immutable.Vector3", "FieldSerializer"),
                                      ClassKey("scala.collection.immutable.Vector4", "FieldSerializer"),
                                      ClassKey("scala.collection.immutable.Vector5", "FieldSerializer"),
                                      ClassKey("scala.collection.immutable.Vector6", "FieldSerializer")};
  if (size > longest_array) fail_too_long(size);
  // This one is chill's, and so fails with the right advice in a setup without Scala.
  state.bind(ScalaVector::classes.back());
  std::size_t index = 0;
  while (index + 1 < classes.size() && size > capacity_of(index + 2)) ++index;
  return state.bind(classes[index]);
}

void write_array_backed(Encoder<AnySettings>& encoder, const Registration& type, const ClassForm& form,
                        const ElementSource& source) {
  encoder.state().check_stack();
  const Layout& layout = encoder.state().plan.layout(type);
  Encoder<Stepwise> stepwise(encoder);
  stepwise.settle();
  stepwise.enter_part({});
  if (layout.form.view == View::wrapper) {
    if (layout.head.size() > 1) write_class_tag(stepwise, type, layout.head.front(), form);
    write_flat_array(stepwise, layout.head.back(), form.array_class, source, 0, source.size);
  } else if (layout.form.gathering == Gathering::vector) {
    BigVectorWriter writer(stepwise, source);
    for (const Step& step : layout.head) writer.write_field(step);
  } else {
    write_compact_buffer(stepwise, type, form, source);
  }
  stepwise.leave_part();
  encoder.resume(stepwise);
}

void fail_array_element(const Registration& expected, const Registration& found) {
  throw Error(
      ErrorKind::bad_value,
      concat("the sequence was read as an array of ", expected.name, ", which cannot hold a ", found.name),
      "Call its forget_origin(), to write it as its tag says.");
}

void write_class_object(Encoder<AnySettings>& encoder, std::string_view class_name) {
  static constexpr ClassKey key{"java.lang.Class", "ClassSerializer"};
  const Registration& type = encoder.state().bind(key);
  const Node node{&encoder.state().plan.layout(type).form, class_name.data(), Node::no_serial,
                  static_cast<std::uint32_t>(class_name.size()), false};
  Encoder<Stepwise> stepwise(encoder);
  write_held(stepwise, {.op = Op::object, .slot = Slot::sure, .type = &type},
             OpaqueAccess::make(nullptr, ValueAccess::of_node(node)));
  encoder.resume(stepwise);
}

void fail_needs_scala_2_13(std::string_view class_name) {
  throw Error(ErrorKind::unsupported, concat("Scala 2.12 has no ", class_name),
              "Use scala::WrappedArray<> or scala::Vector<>.");
}

}  // namespace kryopp::detail
