#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include <kryopp/record_builder.hpp>

#include "class_choice.hpp"

namespace kryopp::python {

/// Makes records of Python values. What was read is copied and then changed only where Python's value
/// differs, so all else is written as it came. It has its own queue, as a value can be a long linked list.
class FromPython {
 public:
  /// `is_for_java` is whether Java serialization will write the records.
  FromPython(const Setup& setup, bool is_for_java)
      : builder_(setup, is_for_java), classes_(setup, comparison_) {}

  /// `root_class` may be empty.
  Record convert(nb::handle value, std::string_view root_class);

 private:
  /// A field, or else an element, of a queued container.
  struct Position {
    std::size_t holder = SIZE_MAX;
    std::string_view field = {};
    std::size_t number = 0;  ///< Of an element, from 1.
  };

  /// A container that has its node, and is yet to be filled.
  struct Task {
    nb::object value;
    Value node;
    DeclaredType type;
    std::string named;
    Old old;
    bool is_moved;
    Position position;
  };

  /// What a task's collection is to hold, where that is not what it holds.
  struct Change {
    std::size_t task;
    std::vector<Value> elements;
    std::vector<RecordBuilder::Entry> entries;
  };

  Value make(nb::handle value, Place place);
  Value make_optional(nb::handle value, Place place);
  Value make_scalar(nb::handle value, Place place);
  Value make_container(nb::handle value, const Place& place);
  Value make_enumerated(nb::handle value, Old old);
  Value make_empty(const std::string& class_name, std::size_t size, DeclaredType type);
  const Task* task_of(nb::handle value, const Place& place, Old own) const;
  bool may_change(Old own, nb::handle value);

  void fill_object(const Task& task);
  void fill_sequence(const Task& task);
  void fill_map(const Task& task);
  void apply_changes();

  Value copy_of(Old old) { return builder_.copy_of(old.origin->record, old.value); }
  Location location() const;
  void clear();

  const PythonTypes& types_ = PythonTypes::get();
  RecordBuilder builder_;
  Comparison comparison_;
  ClassChoice classes_;
  std::deque<Task> tasks_;
  std::vector<Change> changes_;
  std::vector<nb::object> held_;  // So that no address is used again, whatever other threads change.
  std::unordered_multimap<PyObject*, std::size_t> begun_;  // Their tasks.
  std::set<std::pair<const void*, std::size_t>> claimed_;
  Position position_;
};

}  // namespace kryopp::python
