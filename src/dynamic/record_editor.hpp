#pragma once

#include <span>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include <kryopp/record_builder.hpp>

#include "views/node_maker.hpp"

namespace kryopp::detail {

/// Whether both are the same number of the same type, or one object.
bool is_identical(Value left, Value right);

/// The class of the constants that an `EnumSet` may hold. It is empty for any other collection.
std::string_view enum_class_in(Value collection);

/// Changes what the containers of a `RecordBuilder` hold, and finds its copies of values that were read. A
/// container keeps its identity and its other parts, such as a comparator. One that is given what it already
/// holds is not touched, and so is written as it came.
class RecordEditor {
 public:
  RecordEditor(const Setup& setup, RecordBuilder& builder);

  /// The builder's copy of a value within the record, which must outlive `clear()`. It is made once.
  Value copy_of(const Record& record, Value original);
  /// A new node of the same form, with the copies of the same parts. A collection has no elements yet.
  Value another_like(const Record& record, Value original);
  Value empty_enum_set(std::string_view class_name, std::string_view enum_class);
  /// A `ZonedDateTime` with its offset, as Java serialization has it.
  Value zoned_time(std::string_view text);

  /// All these values must be the builder's. Each throws if the class cannot be made to hold them.
  void assign(Value sequence, std::span<const Value> elements);
  void assign(Value map, std::span<const RecordBuilder::Entry> entries);
  /// Of a node that has just been made, for a part that `RecordBuilder::set` does not reach.
  void set_part(Value made, std::size_t index, Value part);

  /// Call it when the builder begins another record.
  void clear();

 private:
  void copy_all(const Record& record, Value original);
  Value node_of_items(const Form& form, std::span<const Value> items);
  void assign_row(Node& node, std::span<const Value> elements);
  void assign_gathered(Node& node, std::span<const Value> elements);
  void note_change(const Node& node);

  RecordBuilder& builder_;
  FormStore forms_;
  Arena scratch_;
  NodeMaker maker_;
  std::unordered_map<const Node*, Value> copies_;
  std::unordered_set<const Record*> begun_;
  // Of the copies: what holds each, and those that a Java stream or a serializer's calls write.
  std::unordered_map<const Node*, const Node*> holders_;
  std::unordered_set<const Node*> written_apart_;
};

}  // namespace kryopp::detail
