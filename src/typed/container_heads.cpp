// What comes before the elements of a collection or a map.

#include "typed/container_heads.hpp"

#include <algorithm>
#include <array>

#include "model/class_names.hpp"
#include "plan/catalogue/catalogue.hpp"
#include "plan/plan.hpp"
#include "runtime/control_steps.hpp"
#include "typed/held_value.hpp"
#include "typed/stepwise_writer.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

// A plain C++ container has no place for a comparator. A tag of an unsorted class asks for the elements
// alone.
void read_ordering(Decoder<AnySettings>& decoder, const Step& step, ClassForm* form, bool is_natural) {
  const std::uint64_t offset = decoder.position();
  if (decoder.take_null(Slot::any, object_traits)) return;
  Opaque ordering = read_held(decoder, step);
  if (form != nullptr) return form->parts.push_back(std::move(ordering));
  const Node* node = OpaqueAccess::node(ordering);
  if (!is_natural && node != nullptr && (node->size == 0 || node->form->is_singleton)) return;
  fail_at(offset, ErrorKind::mismatch,
          concat("the container is ordered by a ", ordering.class_name(),
                 is_natural ? ", but its tag stands for the natural order" : ", which has state"),
          "Hold it in a kryopp::Preserved, which keeps its comparator.");
}

ContainerHead read_head(Decoder<AnySettings>& decoder, const Layout& layout, ElementFraming told,
                        ClassForm* form, bool is_natural) {
  ContainerHead head;
  if (layout.loop.front().op == Op::element) head.elements = told;
  if (layout.loop.front().op == Op::key) head.implied_slot = layout.loop.front().slot;
  for (const Step& step : layout.head) {
    if (step.op == Op::object) {
      read_ordering(decoder, step, form, is_natural);
    } else if (step.op == Op::class_name) {
      const Registration* component = decoder.read_class();
      if (form != nullptr && component != nullptr)
        form->array_class = array_of(boxed_name(component->name), 1);
    } else {
      read_control(decoder, step, head);
    }
  }
  if (head.elements.is_all_null()) decoder.state().check_empty_elements(head.count);
  return head;
}

// The row of a class that compiled code has bound, which it has checked to have this serializer.
const Layout& bound_row(const CodecState& state, bool is_map, bool has_comparator) {
  static const auto rows = [] {
    std::array<const Layout*, 8> found{};
    std::size_t index = 0;
    for (const char* version : {"", "kryo5."}) {
      for (const char* name : {"Collection", "TreeSet", "Map", "TreeMap"})
        found.at(index++) = find_in_catalogue(concat(version, name, "Serializer"));
    }
    return found;
  }();
  return *rows[(state.has_kryo5_containers ? 4U : 0U) + (is_map ? 2U : 0U) + (has_comparator ? 1U : 0U)];
}

}  // namespace

bool has_ordering(const Layout& layout) {
  return !layout.loop.empty() && std::ranges::count(layout.head, Op::object, &Step::op) > 0;
}

ContainerHead read_container_head(Decoder<AnySettings>& decoder, const Registration& type,
                                  const Registration* implied, ClassForm* form, bool is_natural) {
  return read_head(decoder, decoder.state().plan.layout(type), {implied}, form,
                   is_natural && type.name.starts_with("java."));
}

ContainerHead write_container_head(Encoder<Stepwise>& encoder, const Registration& type,
                                   const ClassForm& form, std::size_t size, const ElementCensus& census) {
  const Plan& plan = encoder.state().plan;
  const Layout& layout = plan.layout(type);
  ContainerHead head;
  head.count = size;
  head.flushes = layout.loop.back().op == Op::flush;
  if (layout.loop.front().op == Op::element) head.elements = census.framing();
  if (layout.loop.front().op == Op::key) head.implied_slot = layout.loop.front().slot;
  if (!form.parts.empty() && !has_ordering(layout)) fail_unpreserved(type.name, "comparator");
  encoder.settle();
  for (const Step& step : layout.head) {
    if (step.op == Op::object) {
      write_held(encoder, step, form.parts.empty() ? Opaque() : form.parts.front());
    } else if (step.op == Op::class_name) {
      encoder.write_class(
          plan.registration(form.array_class.empty() ? "java.lang.Object" : component_of(form.array_class)));
    } else {
      write_control(encoder, encoder.chunks(), step, {layout, nullptr, size, &census});
    }
  }
  return head;
}

ContainerHead read_bound_head(Decoder<AnySettings>& decoder, ElementFraming told, bool is_map,
                              bool has_comparator) {
  return read_head(decoder, bound_row(decoder.state(), is_map, has_comparator), told, nullptr, true);
}

void write_bound_head(Encoder<AnySettings>& encoder, std::size_t size, const ElementCensus* census,
                      bool has_comparator) {
  const Layout& layout = bound_row(encoder.state(), census == nullptr, has_comparator);
  ChunkWriter& chunks = StepwiseWriter::of(encoder.state()).chunks;
  for (const Step& step : layout.head) {
    if (step.op == Op::object) {
      encoder.write_null(Slot::any, object_traits);
      took_piece(encoder, ChunkWriter::Piece::bytes);
    } else {
      write_control(encoder, chunks, step, {layout, nullptr, size, census});
    }
  }
}

}  // namespace kryopp::detail
