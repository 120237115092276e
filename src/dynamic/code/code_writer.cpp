// The part of `ValueEncoder` that writes what a hand-written serializer has read. It repeats the calls, and
// never runs `write`.

#include "dynamic/code/wire_calls.hpp"
#include "dynamic/value_encoder.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

bool gives_same_answers(const Plan& source, const Plan& target) {
  const auto is_same = [](const auto& left, const auto& right) {
    return left.first == right.first && left.second->name == right.second->name;
  };
  return source.recipe().references == target.recipe().references &&
         std::ranges::equal(source.by_id(), target.by_id(), is_same);
}

[[noreturn]] void fail_to_repeat(std::string_view class_name, std::string_view problem,
                                 const char* advice = "Convert it on the JVM.") {
  throw Error(ErrorKind::unsupported, concat("cannot convert a ", class_name, ": ", problem), advice);
}

}  // namespace

// A serializer that accepts null is asked to write one only in such a place.
bool ValueEncoder::is_null_here(const Placement& place, const Node& node) const {
  const CodeNode* code = code_node(&node);
  if (code == nullptr || !code->is_null || place.slot == Slot::sure) return false;
  return place.slot == Slot::any || encoder_->references() ||
         plan_.layout(plan_.under(place.serializer, *place.type)).shape != Shape::code;
}

void ValueEncoder::begin_calls(const FieldMapping& mapping, const GenericType* generic, const Node& node) {
  const Layout& layout = mapping.layout();
  const CodeNode* code = code_node(&node);
  const std::string& serializer = layout.form.only_for;
  if (code == nullptr || code->layout->form.only_for != serializer) {
    fail_to_repeat(node.form->class_name,
                   concat("kryopp can write it for ", serializer.substr(0, serializer.find('(')),
                          " only as that serializer has read it"),
                   "Give the source and the target the same serializer for it, or convert on the JVM.");
  }
  if (code->only_under != nullptr && code->only_under != alike_plan_) {
    if (!gives_same_answers(*code->only_under, plan_))
      fail_to_repeat(node.form->class_name,
                     "its serializer depends on the ids or on whether references are on");
    alike_plan_ = code->only_under;
  }
  calls_.push_back(code->calls);
  frames_.push({&mapping, generic, generics_.enter(layout, generic), nullptr, nullptr, {}}).is_code = true;
}

void ValueEncoder::repeat_call(Frame& frame) {
  using Wire = WireCall::Method;
  if (calls_.back().empty()) return end_calls(frame);
  const MadeCall& made = calls_.back().front();
  calls_.back() = calls_.back().subspan(1);
  const auto& [call, value] = made;
  const std::string& class_name = frame.layout().form.class_name;
  ++values_written_;
  switch (call.method) {
    case Wire::object:
    case Wire::body: {
      Placement place{call.slot, call.type != nullptr ? &plan_.registration(call.type->name) : nullptr};
      if (call.serializer != nullptr) {
        const SerializerChoice*& own = given_serializers_[call.serializer];
        if (own == nullptr)
          own = plan_.keep(concat(reinterpret_cast<std::uintptr_t>(call.serializer->get())), *call.serializer)
                    .get();
        place.serializer = own;
      }
      return call.method == Wire::object ? write_object(place, value)
                                         : write_bare_body(place, frame.generic, value);
    }
    case Wire::java_header: pieces().write_bytes(bridge_.begin_stream(stream_of(call))); return;
    case Wire::java_object:
      pieces().write_bytes(
          bridge_.write(value, source_forms_, stream_of(call), encoder_->state().error_path));
      return chunks_.flush();
    case Wire::enable_references:
      if (!plan_.recipe().references)
        fail_to_repeat(class_name, "its serializer turns references on", "Leave references on.");
      [[fallthrough]];
    case Wire::suspend_references:
      if (call.flag && plan_.recipe().references && &plan_.dialect() != &kryo4_dialect)
        fail_to_repeat(class_name,
                       "its serializer turns references off, which makes Kryo 5 forget its objects",
                       "Leave references off.");
      return encoder_->state().suspend_references(call.flag);
    case Wire::has_more:
      if (!call.flag)
        fail_to_repeat(
            class_name,
            "its serializer stops at the end of the input, and would read on into the next record");
      return;
    default: return write_call(made, *encoder_, chunks_);
  }
}

}  // namespace kryopp::detail
