#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include <kryopp/detail/wire/compiler.hpp>

#include "dynamic/code/code_reader.hpp"
#include "dynamic/passed_over.hpp"
#include "javaser/bridge.hpp"
#include "model/node.hpp"
#include "model/stack.hpp"
#include "plan/layout.hpp"
#include "runtime/field_sequence.hpp"
#include "views/text_formats.hpp"
#include "wire/short_copy.hpp"

namespace kryopp::detail {

/// The sink that makes a `Value` of what a decoder finds. An object's items gather on a stack until it
/// ends, so memory follows the bytes that have arrived and not a length that was claimed.
class ValueBuilder {
 public:
  static constexpr bool keeps_nothing = false;

  ValueBuilder(const ReadState& state, StreamClasses& java_classes);

  /// The first `kept_objects` numbers stay valid, so their storage must be this one.
  void begin_record(ReadStorage& storage, std::size_t kept_objects);
  /// From now on a record throws `Oversized` if it takes more memory than this, but not more than its limit.
  void stop_at(std::size_t bytes) { memory_limit_ = std::min(bytes, record_limit_); }
  void end_record() const { check_memory(0); }
  Value root() const { return items_.top(); }

  KRYOPP_INLINE void null() { push(Value()); }
  template <class T>
  KRYOPP_INLINE void number(T value) {
    push(ValueAccess::of_number(value));
  }

  /// The node that comes next takes the next reference number.
  void number_next_object() { is_next_numbered_ = true; }
  void reference(std::uint32_t number) {
    numbered_[number]->is_shared = true;
    push(ValueAccess::of_node(*numbered_[number]));
  }

  KRYOPP_INLINE void text(const Form& form, std::string_view text) {
    copy_text(primitives<char>(form, text.size()), text);
  }
  KRYOPP_INLINE void constant(const Form& form, std::size_t ordinal) {
    add_node(form).size = static_cast<std::uint32_t>(ordinal);
  }

  /// Gives the room for the array's content.
  template <class T>
  KRYOPP_INLINE T* primitives(const Form& form, std::size_t count) {
    return give_data<T>(add_node(form), count);
  }

  /// Reads what Kryo's `JavaSerializer` wrote.
  void java_object(Decoder<AnySettings>& decoder, const Registration& type, const void* serializer,
                   ByteReporter<ByteObserver>& report) {
    if (observer != nullptr) observer->resume();
    take_node(bridge_.read(decoder, *arena_, type, serializer, report));
    check_memory(0);
  }

  /// An object that a hand-written serializer reads. `run_code` is called until it wants no more.
  void begin_code(const Registration& type, const Layout& layout);
  std::optional<WantedObject> run_code(Decoder<AnySettings>& decoder, ByteReporter<ByteObserver>& report);
  /// The walker's observer, if it has one.
  HeldObserver* observer = nullptr;

  KRYOPP_INLINE void begin_object(const Form& form) {
    Node& node = add_node(form);
    open_.push({&node, items_.size()});
  }

  /// For an object whose fields come in any order: gives each its default, until `keep_field`.
  void begin_fields(const Layout& layout) {
    for (const Part& part : layout.form.parts) push(ValueAccess::default_of(part.primitive));
    for (const InitialField& field : layout.initial_fields)
      field_of_open(field.part) = ValueAccess::of_node(unread_);
  }
  /// The field that the sequence is at is about to be read, and will not be kept.
  void unknown_field(const Layout& layout, const FieldSequence& fields);
  /// Gives the fields that the bytes lacked what the class's constructor puts there.
  void end_fields(const Layout& layout) {
    for (const InitialField& field : layout.initial_fields) {
      if (node_of(field_of_open(field.part)) == &unread_) initialise(layout.form, field);
    }
  }
  /// Makes the last value that part of the open object, or drops it if there is no such part.
  void keep_field(std::size_t part) {
    if (part < open_.top().node->form->parts.size()) field_of_open(part) = items_.top();
    items_.pop();
  }

  KRYOPP_INLINE void end_object() {
    const Open open = open_.top();
    open_.pop();
    const std::size_t count = items_.size() - open.first_item;
    const Value* from = items_.begin() + open.first_item;
    // Member by member, as they were stored, and without a call for a few of them.
    for (auto* to = give_data<Value>(*open.node, count); from != items_.end(); ++from, ++to)
      ValueAccess::copy(*to, *from);
    items_.truncate(open.first_item);
    if (open.node->form->view == View::formatted) check_formatted(*open.node);
  }

 protected:
  KRYOPP_INLINE void push(Value value) {
    if (items_.is_full()) [[unlikely]] {
      check_memory(items_.size() * 2 * sizeof(Value));
    }
    items_.push(value);
  }

  Stack<Node*>& numbered() { return numbered_; }

 private:
  struct Open {
    Node* node;
    std::size_t first_item;
  };

  Value& field_of_open(std::size_t part) { return items_[open_.top().first_item + part]; }
  void initialise(const Form& form, const InitialField& field);

  KRYOPP_INLINE Node& add_node(const Form& form) {
    return take_node(
        *std::construct_at(arena_->allocate<Node>(1), Node{&form, nullptr, ++last_serial_, 0, false}));
  }

  KRYOPP_INLINE Node& take_node(Node& node) {
    if (is_next_numbered_) numbered_.push(&node);
    is_next_numbered_ = false;
    push(ValueAccess::of_node(node));
    return node;
  }

  template <class T>
  KRYOPP_INLINE T* give_data(Node& node, std::size_t count) {
    // Until the record ends, only new memory is checked.
    if (!arena_->has_room(count * sizeof(T))) [[unlikely]] {
      check_memory(count * sizeof(T));
    }
    if (count > UINT32_MAX) fail_memory();
    T* data = arena_->allocate<T>(count);
    node.data = data;
    node.size = static_cast<std::uint32_t>(count);
    return data;
  }

  KRYOPP_INLINE void check_memory(std::size_t more) const {
    if (arena_->used() - used_before_ + more > memory_limit_) [[unlikely]] {
      fail_memory();
    }
  }
  [[noreturn]] KRYOPP_COLD void fail_memory() const;

  static constexpr Node unread_{nullptr, nullptr, Node::no_serial, 0, false};

  const Form& string_form_;
  Arena* arena_ = nullptr;
  std::vector<Loss>* passed_over_ = nullptr;
  std::size_t used_before_ = 0;
  std::size_t record_limit_;
  std::size_t memory_limit_ = record_limit_;
  std::uint64_t last_serial_;
  bool is_next_numbered_ = false;
  Stack<Value> items_;
  Stack<Open> open_;
  Stack<Node*> numbered_;
  StreamClasses& java_classes_;
  BridgeReader bridge_;
  std::unique_ptr<CodeReader> code_;
};

}  // namespace kryopp::detail
