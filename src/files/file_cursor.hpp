#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "files/split_queue.hpp"
#include "files/split_reader.hpp"

namespace kryopp::detail {

/// The records of all inputs, in order. It is the inside of a `FileReader`.
class FileCursor {
 public:
  FileCursor(RecordFiles its_files, Setup its_setup)
      : files(std::move(its_files)),
        setup(std::move(its_setup)),
        reader(files, setup),
        queue(files, inputs_of(files)) {}
  FileCursor(const FileCursor&) = delete;
  FileCursor& operator=(const FileCursor&) = delete;

  /// Null at the end.
  const SplitRecord* next();

  RecordFiles files;
  const Setup setup;
  SplitReader reader;
  SplitQueue queue;

 private:
  bool open_next_split();

  std::vector<InputSplit> splits_;  // Of the current batch.
  std::size_t next_split_ = 0;
  bool is_open_ = false;
};

}  // namespace kryopp::detail
