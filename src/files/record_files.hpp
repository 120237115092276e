#pragma once

#include <functional>
#include <string>
#include <vector>

#include <kryopp/dynamic.hpp>

#include "files/encoded_lines.hpp"

namespace kryopp::detail {

/// Files of records, and how to read them.
struct RecordFiles {
  /// Files, `-` for standard input, and folders, which stand for their `part-*` files.
  std::vector<std::string> paths;
  Framing framing = Framing::none;
  /// The class of records that were written with `writeObject`; else empty.
  std::string root_class;
  /// Called, if given, when a pipe has no more bytes for now.
  std::function<void()> before_waiting;
};

/// Calls `use` with each record in order. An error, also one from `use`, names the file and the record.
void for_each_record(const RecordFiles& files, const Setup& setup,
                     const std::function<void(const Record&)>& use);

}  // namespace kryopp::detail
