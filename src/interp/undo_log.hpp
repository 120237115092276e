#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "interp/classes.hpp"

namespace kryopp::detail::interp {

/// What reading one record has changed in a serializer or a static field. Records are read in any order and
/// on any thread, so each must begin from the same state. A cache is put back as it was. Whatever could carry
/// something over to the next record becomes `stale`, so that code which depends on it is not followed.
class UndoLog {
 public:
  void note(Object& object, const Field& field);
  void note(Field& field) { statics_.try_emplace(&field, field.value); }
  /// Gives the number of items that it had to copy.
  std::size_t note_items(Object& object);
  void note_views(Object& object) { viewed_.push_back(&object); }

  bool is_empty() const { return fields_.empty() && statics_.empty() && contents_.empty(); }
  void undo();

  Object* stale = nullptr;

 private:
  struct Content {
    Words items;
    std::string text;
    std::any state;
  };

  std::optional<Word> settled(const Field& field, std::optional<Word> before, Word after) const;
  void settle(Object& object, Content before) const;

  std::map<std::pair<Object*, const Field*>, std::optional<Word>> fields_;
  std::map<Field*, std::optional<Word>> statics_;
  std::map<Object*, Content> contents_;
  std::vector<Object*> viewed_;
};

}  // namespace kryopp::detail::interp
