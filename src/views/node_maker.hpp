#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "views/form_store.hpp"
#include "wire/short_copy.hpp"

namespace kryopp::detail {

using Values = std::vector<Value>;

struct NamedValue {
  std::string_view name;
  Value value;
};

template <class T>
Value number_value(T number) {
  return ValueAccess::of_number(number);
}
inline Value int_value(std::size_t count) { return number_value(static_cast<std::int32_t>(count)); }

/// Makes the nodes that one serializer has and the other lacks, within a limit on a record's memory.
class NodeMaker {
 public:
  NodeMaker(const Plan& plan, FormStore& forms) : plan_(plan), forms_(forms) {}

  void begin_record(Arena& arena) {
    arena_ = &arena;
    used_before_ = arena.used();
  }

  const Plan& plan() const { return plan_; }
  FormStore& forms() const { return forms_; }
  /// Throws if the record cannot have this many more bytes.
  KRYOPP_INLINE void check_memory(std::size_t more) const {
    if (arena_->used() - used_before_ + more > memory_limit_) [[unlikely]] {
      fail_memory();
    }
  }

  template <class T>
  KRYOPP_INLINE T* allocate(std::size_t count) {
    check_memory(count * sizeof(T));
    return arena_->allocate<T>(count);
  }
  template <class T>
  std::span<const T> keep(std::span<const T> items) {
    T* kept = allocate<T>(items.size());
    return {kept, std::uninitialized_copy(items.begin(), items.end(), kept)};
  }
  template <class T>
  void fill(Node& node, const Form& form, std::span<const T> items) {
    node.data = keep(items).data();
    if (items.size() > UINT32_MAX) fail_memory();
    node.size = static_cast<std::uint32_t>(items.size());
    node.form = &form;
  }
  template <class T>
  Node& node(const Form& form, std::span<const T> items) {
    Node& made = *std::construct_at(allocate<Node>(1), Node{&form, nullptr, Node::no_serial, 0, false});
    fill(made, form, items);
    return made;
  }

  KRYOPP_INLINE Node& text_node(const Form& form, std::string_view text, std::uint64_t serial) {
    if (text.size() > UINT32_MAX) fail_memory();
    char* bytes = allocate<char>(sizeof(Node) + text.size());
    copy_text(bytes + sizeof(Node), text);
    return *::new (bytes)
        Node{&form, bytes + sizeof(Node), serial, static_cast<std::uint32_t>(text.size()), false};
  }

  Value string(std::string_view text, Origin origin = Origin::other);
  Value class_object(std::string_view name);
  Value module(std::string_view class_name);
  Value tuple(Value first, Value second);
  Value array(std::string_view class_name, std::span<const Value> elements);
  template <class T>
  Value primitives(std::span<const T> numbers) {
    const std::array<char, 2> name{'[', primitive_of(kind_of<T>()).letter};
    return ValueAccess::of_node(node(forms_.of_array({name.data(), name.size()}), numbers));
  }
  /// As `row` of the catalogue would read it.
  Value as_row(std::string_view class_name, std::string_view row, std::span<const Value> items);
  /// An object that goes by its fields. All calls for one class must name the same ones.
  Value object(std::string_view class_name, std::span<const NamedValue> fields);
  Value object(std::string_view class_name, std::initializer_list<NamedValue> fields) {
    return object(class_name, std::span(fields));
  }
  /// The same with an identity, so that it can stand in several places.
  Value shared(Value made);

 private:
  [[noreturn]] KRYOPP_COLD void fail_memory() const;

  const Plan& plan_;
  FormStore& forms_;
  Arena* arena_ = nullptr;
  std::size_t memory_limit_ = plan_.recipe().limits.record_bytes;
  std::size_t used_before_ = 0;
  std::uint64_t last_serial_ = take_serial_range();
};

}  // namespace kryopp::detail
