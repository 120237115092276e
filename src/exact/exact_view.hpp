#pragma once

#include <deque>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "exact/implied_java.hpp"
#include "exact/line_notes.hpp"
#include "runtime/work_quota.hpp"

namespace kryopp::detail {

/// Writes the exact view that docs/json.md describes, with its own stack. `TreeWalker` is the inverse, and
/// must meet the values in the same order.
class ExactView {
 public:
  ExactView(const Setup& setup, Sink& sink);

  /// A key goes into the line of the record after it. Records that later ones may point into are held back.
  void add(const Record& record, bool is_key, WorkQuota* quota = nullptr);
  /// Writes those too.
  void end_scope();
  /// The line that tells a stream without records from a command that has failed.
  void write_empty_stream();
  void flush() { json_.flush(); }

 private:
  struct Held {
    Record record;
    bool is_key;
  };

  /// Some JSON, then a key if there is one, and then a value if there is a place.
  struct Task {
    std::string_view before;
    std::optional<std::string_view> key = {};
    Value value = {};
    const Place* place = nullptr;
  };

  void write_line(const Held& held, bool follows);
  void check_size() const;
  void show(Value value, const Place& place);
  void show_box(Value number, const Place& place);
  void show_node(const Node& node, const Place& place);
  bool show_as_text(const Node& node, const Place& place, const Body& body);
  bool show_as_enumerated(const Node& node, const Place& place);
  void show_optional(const Node& node, const Place& place, const Body& body);
  void show_container(const Node& node, const Place& place, const Body& body);
  void show_calls(const CodeNode& node, const Place& place);
  void show_tokens(const SerialObject& object, const Place& place);
  void show_primitives(const Node& node);
  void add_elements(const Node& node, const Body& body);
  bool add_named_entries(const Node& node, const Body& body);
  void add_array(std::span<const Value> items, std::span<const Place> places);
  void add_parts(const Node& node, const Body& body);
  void note_string(const Node& node);
  void note_class(const Descriptor& descriptor);

  bool is_made_of(const Node& node, Value made) const;
  bool needs_id(const Node& node) const;
  bool can_be_bare(const Place& place, std::string_view class_name, const PlainValue& plain) const;
  /// These write an object's members at once, or leave them as tasks.
  void open(const Place& place, std::string_view class_name, const Node* identity);
  void mark_misfit(const Place& place, std::string_view class_name);
  void mark_flaw();
  void write_key(std::string_view key);
  void add_member(std::string_view key, Value value = {}, const Place* place = nullptr);
  void close();

  Places places_;
  JsonText json_;
  NodeUses uses_;
  ImpliedJava implied_{places_, uses_};
  Arena scratch_;
  NodeMaker maker_{places_.plan(), places_.forms()};
  WorkQuota* quota_ = nullptr;
  std::vector<Held> held_;
  bool has_key_ = false;

  // Of the records that can point into each other.
  std::unordered_map<const Node*, std::int64_t> ids_;
  std::unordered_map<const Node*, std::int64_t> string_numbers_;
  std::unordered_map<std::string_view, std::int64_t> string_counts_;

  // Of the current line.
  LineNotes notes_;
  std::deque<std::string> made_keys_;
  std::vector<Task> tasks_;
  bool is_root_ = false;
  std::string_view separator_;
};

}  // namespace kryopp::detail
