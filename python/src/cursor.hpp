#pragma once

#include <memory>
#include <set>

#include <kryopp/files.hpp>

#include "to_python.hpp"

namespace kryopp::python {

/// Warns of what the bytes hold and the classes have no place for, once for each.
class LossWarnings {
 public:
  void tell_of(const Record& record);

 private:
  std::set<Loss> told_;
};

/// One pass over the records of some inputs.
class Cursor {
 public:
  /// Judges or detects the setup. The arguments are as for `input_files`.
  Cursor(nb::dict options, const nb::list& inputs);

  /// Throws `StopIteration` at the end.
  nb::object next();
  /// Hands the rest of the pass to code that reads it without Python. The reader takes the GIL if it needs
  /// it.
  FileReader take_reader();

  const StreamingFlag is_streaming = std::make_shared<std::atomic<bool>>(false);

 private:
  nb::dict options_;
  std::string root_class_;
  std::unique_ptr<FileReader> reader_;  // Null while it is in use, and after an error.
  bool has_ended_ = false;
  LossWarnings losses_;
  ToPython values_;
};

}  // namespace kryopp::python
