// Writes the structure of the Scala sequences that travel as arrays.

#include <algorithm>
#include <array>

#include <kryopp/detail/typed/sequences.hpp>

#include "model/class_names.hpp"
#include "plan/plan.hpp"
#include "typed/stepwise_writer.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

/// How many elements a full array of this many dimensions holds.
constexpr std::size_t capacity_of(std::size_t dimensions) {
  return dimensions == 0 ? 1 : vector_width * capacity_of(dimensions - 1);
}

/// A `Vector` as Scala 2.13's `VectorBuilder` leaves it: all its arrays are full, apart from those at the
/// end.
class BigVectorWriter {
 public:
  BigVectorWriter(Encoder<Stepwise>& encoder, std::size_t size, WriteElement write, void* elements)
      : encoder_(encoder), size_(size), write_(write), elements_(elements) {}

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
        continue;
      }
      try {
        write_(encoder_, index, elements_);
      } catch (...) {
        state.trail.add_element(index);
        throw;
      }
    }
  }

  Encoder<Stepwise>& encoder_;
  std::size_t size_;
  WriteElement write_;
  void* elements_;
};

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

void write_big_vector(Encoder<AnySettings>& encoder, const Registration& type, std::size_t size,
                      WriteElement write, void* elements) {
  encoder.state().check_stack();
  Encoder<Stepwise> stepwise(encoder);
  stepwise.enter_part({});
  BigVectorWriter writer(stepwise, size, write, elements);
  for (const Step& step : encoder.state().plan.layout(type).head) writer.write_field(step);
  stepwise.leave_part();
  encoder.resume(stepwise);
}

// A box has its primitive's registration, so a flag tells the two apart.
void write_class_object(Encoder<AnySettings>& encoder, std::string_view class_name) {
  static constexpr ClassKey key{"java.lang.Class", "ClassSerializer"};
  WriteState& state = encoder.state();
  const Registration& type = state.bind(key);
  const Registration& named = state.plan.registration(class_name);
  const bool is_primitive = is_primitive_name(class_name);
  const Identity identity{&type, reinterpret_cast<std::uintptr_t>(&named) + (is_primitive ? 1 : 0)};
  Encoder<Stepwise> stepwise(encoder);
  if (stepwise.begin_shared_body(Slot::sure, object_traits, identity)) {
    stepwise.write_class(named);
    if (has_primitive_flag(state.plan.dialect(), named.name)) stepwise.write_number(is_primitive);
  }
  encoder.resume(stepwise);
}

void fail_needs_scala_2_13(std::string_view class_name) {
  throw Error(ErrorKind::unsupported, concat("Scala 2.12 has no ", class_name),
              "Use scala::WrappedArray<> or scala::Vector<>.");
}

}  // namespace kryopp::detail
