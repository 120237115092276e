#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "files/file_cursor.hpp"

namespace kryopp::detail {

/// Makes bytes of the records of one `SplitReader`.
class RecordPrinter {
 public:
  virtual ~RecordPrinter() = default;
  virtual void print(const SplitRecord& record) = 0;
  virtual void flush() = 0;
  /// Whether its records may have pages.
  virtual bool takes_pages() const { return true; }
  /// After a failure to read or to print, in place of `flush`.
  virtual void give_up() { flush(); }
};

using PrinterMaker = std::function<std::unique_ptr<RecordPrinter>(SplitReader& reader, Sink& output)>;

/// Prints the cursor's remaining records, or `most_records` of them, and gives their number. With several
/// threads each has a printer, whose bytes for a split must not depend on other splits.
std::uint64_t print_records(FileCursor& cursor, Sink& output, const PrinterMaker& make_printer,
                            std::size_t threads, std::uint64_t most_records = UINT64_MAX);

/// Lets any thread call a handler, which hears of each loss once. An empty one stays so.
LossHandler shared_among_threads(LossHandler handler);

}  // namespace kryopp::detail
