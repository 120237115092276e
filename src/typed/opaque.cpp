#include <kryopp/detail/typed/opaque.hpp>

#include <algorithm>
#include <cstring>
#include <set>
#include <utility>
#include <vector>

#include "plan/plan.hpp"
#include "typed/held_value.hpp"
#include "wire/message.hpp"

namespace kryopp {
namespace detail {
namespace {

/// Null if the owner is not on the classpath.
std::optional<Step> step_of_field(const Plan& plan, Slot slot, const PartName& field) {
  if (plan.classes().find(field.owner) == nullptr) return std::nullopt;
  const std::vector<Step>& head = plan.layout(plan.registration(field.owner)).head;
  const auto found = std::ranges::find_if(
      head, [&](const Step& step) { return step.has_value() && step.name == field.name; });
  if (found == head.end()) {
    throw Error(ErrorKind::bad_setup, concat(field.owner, " writes no field ", field.name),
                "Generate the struct again from the jar that is on the classpath.");
  }
  Step step = *found;
  // The object may be of a subclass, whose serializer gives every field its class.
  if (slot == Slot::any) {
    step.op = step.op == Op::number ? Op::boxed : step.op;
    step.slot = Slot::any;
    step.may_narrow = false;
  }
  return step;
}

[[noreturn]] void fail_without_owner(const PartName& field) {
  throw Error(
      ErrorKind::unknown_class,
      concat("class ", field.owner, " is not on the classpath, and only it says how this field is written"),
      "Give the setup .classes(kryopp::classpath(\"app.jar\")).");
}

std::size_t bytes_in_leaf(const Node& node) {
  if (node.form->view == View::text) return node.size;
  return node.size * with_primitive_type(node.form->primitive, [](auto zero) { return sizeof zero; });
}

/// Compares two graphs, which may have cycles.
template <class T>
class PairQueue {
 public:
  void add(const T* left, const T* right) {
    if (left != right && seen_.emplace(left, right).second) pending_.emplace_back(left, right);
  }
  /// `is_alike` adds the pairs that it does not compare itself.
  bool all(auto is_alike) {
    while (!pending_.empty()) {
      const auto [left, right] = pending_.back();
      pending_.pop_back();
      if (left == nullptr || right == nullptr || !is_alike(*left, *right)) return false;
    }
    return true;
  }

 private:
  std::set<std::pair<const T*, const T*>> seen_;
  std::vector<std::pair<const T*, const T*>> pending_;
};

const JavaToken* token_of(const Opaque& opaque, const Node& node) {
  const auto& tokens = OpaqueAccess::record(opaque)->java_objects;
  const auto found = tokens.find(&node);
  return found != tokens.end() ? found->second : nullptr;
}

bool have_same_content(const Opaque& one, const Opaque& other) {
  PairQueue<Node> nodes;
  PairQueue<JavaToken> tokens;
  const auto is_alike = [&](Value left, Value right) {
    if (ValueAccess::tag(left) != ValueAccess::tag(right)) return false;
    nodes.add(node_of(left), node_of(right));
    return node_of(left) != nullptr ||
           ValueAccess::number<std::int64_t>(left) == ValueAccess::number<std::int64_t>(right);
  };
  const auto is_like_node = [&](const Node& left, const Node& right) {
    const View view = left.form->view;
    if (left.form->class_name != right.form->class_name || view != right.form->view ||
        left.size != right.size)
      return false;
    tokens.add(token_of(one, left), token_of(other, right));
    if (view == View::constant || left.size == 0) return true;
    if (view != View::text && view != View::primitives)
      return std::ranges::equal(left.items(), right.items(), is_alike);
    return std::memcmp(left.data, right.data, bytes_in_leaf(left)) == 0;
  };
  const auto is_like_item = [&](const JavaToken::Item& left, const JavaToken::Item& right) {
    tokens.add(left.token, right.token);
    return left.bytes == right.bytes;
  };
  const auto is_like_token = [&](const JavaToken& left, const JavaToken& right) {
    tokens.add(left.type, right.type);
    return left.code == right.code && std::ranges::equal(left.items, right.items, is_like_item);
  };
  return is_alike(OpaqueAccess::value(one), OpaqueAccess::value(other)) && nodes.all(is_like_node) &&
         tokens.all(is_like_token);
}

}  // namespace

// After its class, an object is framed as one that cannot be null.
void read_opaque(Decoder<Stepwise>& decoder, Slot slot, const Registration& type, Opaque& value) {
  value =
      read_held(decoder, {.op = Op::object, .slot = slot == Slot::any ? Slot::sure : slot, .type = &type});
}

void write_opaque(Encoder<Stepwise>& encoder, Slot slot, std::string_view final_class, const Opaque& value) {
  const WriteState& state = encoder.state();
  if (value.is_null() && slot != Slot::sure)
    return encoder.write_null(slot, slot == Slot::any ? object_traits : traits_for_null(state, final_class));
  if (value.is_null()) fail_null_object(final_class.empty() ? "value" : final_class);
  Step step{.op = Op::object, .slot = slot};
  if (slot != Slot::any)
    step.type = final_class.empty() ? class_of_opaque(state, value).type : &class_named(state, final_class);
  write_held(encoder, step, value);
}

RuntimeClass class_of_opaque(const CodecState& state, const Opaque& value) {
  return class_of_held(state.plan, OpaqueAccess::value(value));
}

void read_opaque_field(Decoder<Stepwise>& decoder, Slot slot, const PartName& field, Opaque& value) {
  value = {};
  if (const std::optional<Step> step = step_of_field(decoder.state().plan, slot, field)) {
    value = read_held(decoder, *step);
  } else if (!decoder.take_null(slot, object_traits)) {
    fail_without_owner(field);
  }
}

void write_opaque_field(Encoder<Stepwise>& encoder, Slot slot, const PartName& field, const Opaque& value) {
  if (const std::optional<Step> step = step_of_field(encoder.state().plan, slot, field))
    return write_held(encoder, *step, value);
  if (slot == Slot::sure || !value.is_null()) fail_without_owner(field);
  encoder.write_null(slot, object_traits);
}

BodyTraits traits_for_null(const CodecState& state, std::string_view class_name) {
  if (state.references || class_name.empty() || !state.plan.classes().finality(class_name))
    return object_traits;
  try {
    return traits_of_class(state, class_named(state, class_name));
  } catch (const Error&) {
    // Its serializer is unknown, which matters only for a value.
    return object_traits;
  }
}

}  // namespace detail

std::string_view Opaque::class_name() const noexcept {
  if (const detail::Node* node = detail::node_of(value_)) return node->form->class_name;
  return is_null() ? std::string_view() : detail::primitive_of(detail::ValueAccess::tag(value_)).box;
}

bool Opaque::operator==(const Opaque& other) const { return detail::have_same_content(*this, other); }

}  // namespace kryopp
