// Reads what no C++ type stands for, with the walker of the dynamic codec.

#include <algorithm>
#include <utility>

#include "runtime/record_walker.hpp"
#include "typed/held_value.hpp"
#include "typed/java_streams.hpp"
#include "typed/skipping.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

bool depends_on_arguments(const Layout& layout) {
  return layout.parameters.own_count > 0 || (!layout.loop.empty() && (layout.loop.front().op == Op::element ||
                                                                      layout.loop.front().op == Op::key));
}

/// The walker's sink. An object that another member has read comes as a reference, and is read again
/// afterwards.
class HeldBuilder {
 public:
  static constexpr bool keeps_nothing = false;

  explicit HeldBuilder(Decoder<AnySettings>& decoder)
      : decoder_(decoder),
        state_(typed_state(decoder)),
        held_(state_.held_objects()),
        record_(*held_.record),
        first_number_(decoder.object_count()) {}

  Opaque read(const Step& step) {
    const Value value = walk(step);
    while (!earlier_.empty()) {
      const auto [number, node] = earlier_.back();
      earlier_.pop_back();
      read_earlier(number, *node);
    }
    return value.is_null() ? Opaque() : OpaqueAccess::make(held_.record, value);
  }

  void null() { push({}); }
  void number(auto value) { push(ValueAccess::of_number(value)); }

  void number_next_object() {
    // The earlier object holds this very member.
    if (replayed_ && next_number_ == first_number_) state_.fail_cycle(*replayed_);
    is_next_numbered_ = true;
  }
  void reference(std::uint32_t number) {
    Node*& node = held_.numbered[number];
    if (node == nullptr) earlier_.emplace_back(number, node = &new_node());
    node->is_shared = true;
    push(ValueAccess::of_node(*node));
  }

  void text(const Form& form, std::string_view text) {
    text.copy(primitives<char>(form, text.size()), text.size());
  }
  void constant(const Form& form, std::size_t ordinal) {
    add_node(form).size = static_cast<std::uint32_t>(ordinal);
  }
  template <class T>
  T* primitives(const Form& form, std::size_t count) {
    return give_data<T>(add_node(form), count);
  }

  void java_object(Decoder<AnySettings>& decoder, const Registration& type, const void* serializer,
                   auto& /*report*/) {
    const JavaToken& token = read_java(decoder, serializer);
    record_.java_objects.emplace(&add_node(state_.plan.layout(type).form), &token);
  }
  [[noreturn]] static void begin_code(const Registration& type, const Layout& /*layout*/) {
    throw Error(ErrorKind::unsupported,
                concat("the serializer of ", type.name, " does more than copy its fields"),
                "Give the class a struct with a custom layout, or use the dynamic API.");
  }

  void begin_object(const Form& form) {
    Node& node = add_node(form);
    open_.push_back({&node, items_.size()});
  }
  void end_object() {
    const auto [node, first] = open_.back();
    open_.pop_back();
    const auto items = std::span(items_).subspan(first);
    std::uninitialized_copy_n(items.begin(), items.size(), give_data<Value>(*node, items.size()));
    items_.resize(first);
  }

  // An evolving class's fields come in any order, and the bytes may lack some.
  void begin_fields(const Layout& layout) {
    for (const Part& part : layout.form.parts) push(ValueAccess::default_of(part.primitive));
    for (const InitialField& field : layout.initial_fields)
      field_of_open(field.part) = field.value.value_or(ValueAccess::unknown());
  }
  void unknown_field(const Layout& /*layout*/, const FieldSequence& /*fields*/) {
    record_.incomplete.insert(open_.back().node);
  }
  void keep_field(std::size_t part) {
    if (part < open_.back().node->form->parts.size()) field_of_open(part) = items_.back();
    items_.pop_back();
  }
  void end_fields(const Layout& layout) {
    for (const InitialField& field : layout.initial_fields) {
      if (!ValueAccess::is_unknown(field_of_open(field.part))) continue;
      field_of_open(field.part) = ValueAccess::default_of(layout.form.parts[field.part].primitive);
      record_.incomplete.insert(open_.back().node);
    }
  }

 private:
  struct Open {
    Node* node;
    std::size_t first_item;
  };

  Value walk(const Step& step) {
    next_number_ = decoder_.object_count();
    RecordWalker<HeldBuilder, NoObserver, TypedContext>(decoder_, *this, {state_}).walk_step(decoder_, step);
    const Value value = items_.back();
    items_.clear();
    return value;
  }

  // The walker begins at the object's mark, which is the byte before its body.
  void read_earlier(std::uint32_t number, Node& node) {
    const Registration& type = *state_.objects[number].type;
    if (state_.has_kryo5_containers && depends_on_arguments(state_.plan.layout(type)))
      fail_shared_generic(type);
    const Bookmark resume = state_.begin_replay(decoder_, number);
    decoder_.jump(decoder_.position() - 1, number);
    replayed_ = number;
    unfilled_ = &node;
    walk({.op = Op::object, .slot = Slot::sure, .type = &type});
    state_.end_replay(decoder_, resume);
    if (unfilled_ != nullptr)
      decoder_.fail(ErrorKind::damaged, "the reference before this byte is to no object");
  }

  Value& field_of_open(std::size_t part) { return items_[open_.back().first_item + part]; }

  void push(Value value) {
    state_.charge(sizeof(Value));
    items_.push_back(value);
  }

  Node& new_node() {
    state_.charge(2 * sizeof(Node));
    return *std::construct_at(record_.allocate<Node>(1), Node{nullptr, nullptr, Node::no_serial, 0, false});
  }

  Node& add_node(const Form& form) {
    Node& node = unfilled_ != nullptr ? *std::exchange(unfilled_, nullptr) : new_node();
    node.form = &form;
    push(ValueAccess::of_node(node));
    if (!std::exchange(is_next_numbered_, false)) return node;
    const std::uint32_t number = next_number_++;
    node.serial = state_.id_of(number);
    held_.numbered.try_emplace(number, &node);
    if (state_.watches_copies() && !form.is_singleton && form.class_name != state_.string_class.name) {
      if (const Provenance provenance = state_.provenance_of(number); provenance.shared_id() != 0)
        record_.copies.emplace(&node, provenance);
    }
    return node;
  }

  template <class T>
  T* give_data(Node& node, std::size_t count) {
    state_.charge(count > UINT32_MAX ? SIZE_MAX : count * sizeof(T));
    T* data = record_.allocate<T>(count);
    node.data = data;
    node.size = static_cast<std::uint32_t>(count);
    return data;
  }

  Decoder<AnySettings>& decoder_;
  TypedReadState& state_;
  HeldObjects& held_;
  HeldRecord& record_;
  const std::uint32_t first_number_;
  std::uint32_t next_number_ = 0;
  bool is_next_numbered_ = false;
  std::vector<Value> items_;
  std::vector<Open> open_;
  std::vector<std::pair<std::uint32_t, Node*>> earlier_;  // Their nodes are still empty.
  std::optional<std::uint32_t> replayed_;
  Node* unfilled_ = nullptr;
};

}  // namespace

void HeldObjects::begin(const CodecState& state) {
  if (record && for_record_ == state.records) return;
  clear();
  record = std::make_shared<HeldRecord>(state);
  for_record_ = state.records;
}

void HeldObjects::clear() {
  numbered = {};
  java_streams.clear();
  java_objects.clear();
  record.reset();
}

Opaque read_held(Decoder<AnySettings>& decoder, const Step& step) {
  try {
    return HeldBuilder(decoder).read(step);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::unknown_class || decoder.state().plan.recipe().classes) throw;
    throw Error(error.kind(), error.problem(),
                "A value without a C++ type is read by its class file, so give the setup "
                ".classes(kryopp::classpath(\"app.jar\")).",
                error.where());
  }
}

void fail_shared_generic(const Registration& type) {
  throw Error(ErrorKind::unsupported,
              concat("two places share a ", type.name,
                     ", and its bytes depend on type arguments that Kryo 5 knew at only one of them"),
              "Give both places the same C++ type, or use the dynamic API.");
}

}  // namespace kryopp::detail
