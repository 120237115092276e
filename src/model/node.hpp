#pragma once

#include <atomic>
#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <kryopp/detail/model/primitives.hpp>
#include <kryopp/detail/wire/numbers.hpp>
#include <kryopp/value.hpp>

#include "model/arena.hpp"

namespace kryopp::detail {

/// What a node's content means.
enum class View : std::uint8_t {
  object,      ///< Named parts.
  text,        ///< UTF-8 data.
  formatted,   ///< Text that `Form::text_format` makes of the content.
  constant,    ///< An enum's ordinal, in `Node::size`.
  primitives,  ///< An array of `Form::primitive`, as data.
  tuple,       ///< The parts, as a sequence.
  elements,    ///< The elements.
  gathered,    ///< A sequence that `Form::gathering` finds in the parts.
  pairs,       ///< A map: the elements are key, value, key, value.
  entries,     ///< A map: each element is a tuple of two.
  optional,    ///< The last item, if there is one.
  wrapper,     ///< `Node::content` is the array, collection or map that this one stands for.
  enumerated,  ///< A value of a Scala `Enumeration`: `Node::content` is its owner, and then its id.
};

/// Whose `toString()` a `View::formatted` node imitates.
enum class TextFormat : std::uint8_t {
  content,  ///< That of `Node::content`, which is a text itself.
  utf8,
  uuid,
  locale,
  manifest,
  big_integer,
  big_decimal,
  big_or_long,  ///< Scala 2.13's `BigInt`: `Node::content` is a `BigInteger`, or null and then a `long`.
  // Only times follow.
  instant,
  legacy_date,
  duration,
  period,
  year,
  year_month,
  month_day,
  date_time,  ///< Whichever of a date, a time of day, an offset and a zone the parts hold.
};

/// How a `View::gathered` node keeps its elements in `Node::content`.
enum class Gathering : std::uint8_t {
  compact_buffer,     ///< The size, two elements, and an array of the rest.
  counted_array,      ///< An array with room to spare, and the size.
  linked_list,        ///< The head and the tail.
  two_lists,          ///< The front, and the back in reverse.
  vector,             ///< Nested arrays, from the first prefix to the last suffix.
  bit_words,          ///< Words, or an array of them.
  roaring,            ///< The bytes of a Roaring bitmap's portable format.
  characters,         ///< A string.
  map_keys,           ///< A map.
  specialised_tuple,  ///< The parts that are primitives.
};

struct Part {
  std::string key;              ///< In the JSON view and in paths.
  Kind primitive = Kind::null;  ///< Null if the part is an object.
};

/// How the nodes of one class hold their content: named parts first, then any number of elements.
struct Form {
  std::string class_name;  ///< Empty for the values that one turn of a hand-written loop writes.
  View view = View::object;
  std::vector<Part> parts;
  Kind primitive = Kind::null;
  std::vector<std::string> constants;
  /// The JVM has one instance of each value: Scala objects, enum constants, `Class` objects.
  bool is_singleton = false;
  TextFormat text_format = TextFormat::instant;
  Gathering gathering = Gathering::compact_buffer;
  /// The parts that the view draws on, by index. If there are none, it is the last part.
  std::vector<std::uint32_t> content;
  /// If Java serialization has left parts that are not the class's fields, why Kryo cannot write them.
  const char* unfit_for_kryo = nullptr;
  /// If the parts are not just the class's fields: the hand-written serializer that alone can write them.
  std::string only_for;
};

/// What a writer needs, to write a node again as it came.
enum class Origin : std::uint8_t {
  other,
  java_object,  ///< The node is a `SerialObject`.
  java_block,   ///< Bytes that a `writeObject` method wrote.
  page,         ///< It stands for a run of a container's elements; see `model/page.hpp`.
  borrowed,     ///< In a sample, a reference to a string that was left out. Its serial ends with its number.
  interned,     ///< A string of which the JVM has one instance, such as an enum constant's name.
  code,         ///< The node is a `CodeNode`; see `plan/wire_call.hpp`.
};

/// An object. Its address is its identity within a record, and `serial` is across records.
struct Node {
  /// Of one that is made up on the way out, and that nothing can point to.
  static constexpr std::uint64_t no_serial = 0;

  const Form* form;
  const void* data;
  std::uint64_t serial;
  std::uint32_t size;  ///< Of `data`, in values, primitives or bytes of text.
  bool is_shared;      ///< Whether more than one value may point here.
  Origin origin = Origin::other;

  std::span<const Value> items() const { return {static_cast<const Value*>(data), size}; }
  std::span<const Value> parts() const { return items().first(form->parts.size()); }
  std::span<const Value> elements() const { return items().subspan(form->parts.size()); }
  Value content(std::size_t index = 0) const {
    return form->content.empty() ? parts().back() : parts()[form->content[index]];
  }
  std::string_view text() const { return {static_cast<const char*>(data), size}; }
};

/// Where a reader's serials start. Each has a range, so that a writer can take records from several.
inline std::uint64_t take_serial_range() {
  static std::atomic<std::uint64_t> readers{0};
  return readers.fetch_add(1, std::memory_order_relaxed) << 40;
}

struct RecordStorage {
  Arena arena;
  std::shared_ptr<const void> forms;  ///< Keeps alive what `Node::form` points to.
};

/// The library's way into `Value` and `Record`.
struct ValueAccess {
  template <class T>
  static Value of_number(T number) {
    Value value;
    value.tag_ = kind_of<T>();
    value.bits_ = std::bit_cast<BitsOf<T>>(number);
    return value;
  }

  static Value of_node(const Node& node) {
    Value value;
    value.tag_ = Kind::object;
    value.node_ = &node;
    return value;
  }

  /// Null, zero or false.
  static Value default_of(Kind primitive) {
    Value value;
    value.tag_ = primitive;
    return value;
  }

  /// Of a field that the bytes lack and only a JVM could fill. It is null, but JSON leaves the field out.
  static Value unknown() {
    Value value;
    value.bits_ = 1;
    return value;
  }
  static bool is_unknown(Value value) { return value.tag_ == Kind::null && value.bits_ == 1; }

  /// The caller knows from `tag` that the value is a T.
  template <class T>
  static T number(Value value) {
    return std::bit_cast<T>(static_cast<BitsOf<T>>(value.bits_));
  }

  static void copy(Value& to, const Value& from) {
    to.tag_ = from.tag_;
    to.bits_ = from.bits_;
  }

  static Kind tag(Value value) { return value.tag_; }
  static const Node* node(Value value) { return value.tag_ == Kind::object ? value.node_ : nullptr; }
  static Value& root(Record& record) { return record.value_; }
  static std::optional<Value>& origin(Record& record) { return record.origin_; }
  static std::optional<Value> origin(const Record& record) { return record.origin_; }
  static std::shared_ptr<RecordStorage>& storage(Record& record) { return record.storage_; }
  static const std::shared_ptr<RecordStorage>& storage(const Record& record) { return record.storage_; }
};

inline const Node* node_of(Value value) { return ValueAccess::node(value); }

}  // namespace kryopp::detail
