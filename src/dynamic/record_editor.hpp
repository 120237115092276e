#pragma once

#include <span>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include <kryopp/record_builder.hpp>

#include "plan/class_library.hpp"
#include "views/collection_flaws.hpp"

namespace kryopp::detail {

/// What a `RecordBuilder` knows of where its nodes have come from.
struct EditHistory {
  /// What was read from Java serialization or by code is written as it came, until it shows something else.
  void note_change(const Node& node);

  std::unordered_map<const Node*, Value> copies;  ///< Of `copy_of`, by their originals.
  std::unordered_set<const Record*> begun;
  /// For a node that no token or call leads to, the one whose tokens or calls it is a mere view of.
  std::unordered_map<const Node*, const Node*> shown_by;
  /// For a collection of `another_like`, the original that it is like.
  std::unordered_map<const Node*, Value> models;
};

/// The members of `RecordBuilder` that have these names.
class RecordEditor {
 public:
  RecordEditor(RecordBuilder& builder, EditHistory& history, const ClassLibrary& classes, ReadBy reader)
      : builder_(builder), history_(history), classes_(classes), reader_(reader) {}

  Value copy_of(const Record& record, Value original);
  Value another_like(const Record& record, Value original);
  Value enumerated(const Record& record, Value original, std::int64_t id);
  Value enum_set(std::string_view enum_class, std::span<const Value> constants);
  /// The collection and what it is given must be the builder's.
  void assign(Value sequence, std::span<const Value> elements);
  void assign(Value map, std::span<const RecordBuilder::Entry> entries);
  /// Throws if the sequence would be out of order with this element in that place.
  void require_order(Value sequence, std::size_t index, Value element) const;

 private:
  void copy_all(const Record& record, Value original);
  Value node_of_items(const Form& form, std::span<const Value> items);
  bool needs_order(Value collection) const;
  Value model_of(Value collection) const;
  void require_order(Value collection, std::span<const Value> keys) const;
  void assign_row(Node& node, std::span<const Value> elements);
  void assign_gathered(Node& node, std::span<const Value> elements);

  RecordBuilder& builder_;
  EditHistory& history_;
  const ClassLibrary& classes_;
  ReadBy reader_;
};

}  // namespace kryopp::detail
