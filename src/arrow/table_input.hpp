#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include <kryopp/arrow.hpp>

#include "arrow/struct_shape.hpp"
#include "files/file_cursor.hpp"

namespace kryopp::detail::arrow {

/// One reading of a table's records, which can go back to its start even in a pipe.
class TableInput {
 public:
  explicit TableInput(FileReader reader);

  const RecordFiles& files() const { return cursor_.files; }
  const Setup& setup() const { return cursor_.setup; }
  /// Whether another reader of the same files would get the same records.
  bool can_be_reopened() const;

  /// For a reading of records that will be read again.
  void silence() { cursor_.files = read_again(cursor_.files); }
  /// From now until `rewind()`, the records that are read stay in memory.
  void hold() { is_holding_ = true; }
  void rewind() { is_holding_ = false; }

  /// Null at the end. It lasts until the next call.
  const SplitRecord* next();
  /// The error, at the last record.
  Error locate(const Error& error) const;

 private:
  struct Held {
    std::optional<Record> key;
    Record value;
    SplitRecord record;
  };

  FileReader reader_;
  FileCursor& cursor_;
  bool is_holding_ = false;
  std::deque<Held> held_;
  std::optional<Held> replayed_;
  std::optional<PairNode> pair_;
};

std::vector<TablePart> parts_of(const RecordFiles& files);

}  // namespace kryopp::detail::arrow
