#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <kryopp/detail/arrow/abi.hpp>
#include <kryopp/files.hpp>

// Records as a table, through Arrow's C interfaces. docs/tables.md says what each value becomes.
namespace kryopp {

struct TableOptions {
  /// The first records settle what the classes leave open, such as a shuffle's key or a decimal's scale. The
  /// sample ends at either limit. A pipe's sample is kept in memory.
  std::uint64_t sample_records = 20'000;
  std::uint64_t sample_bytes = std::uint64_t{16} << 20;
  /// Types by the column's path, such as `{"items[].price", "decimal(12, 2)"}` or `{"payload", "json"}`.
  std::map<std::string, std::string> types = {};
  /// If given, the schema of another table, which takes the place of the classes and the sample. It is only
  /// read, and only by the constructor.
  const ArrowSchema* schema = nullptr;
  /// A batch ends at either limit.
  std::size_t batch_records = 65'536;
  std::size_t batch_bytes = std::size_t{64} << 20;
  /// Called, if given, with a sentence about each column that has to be text.
  std::function<void(const std::string&)> warn = {};
  /// If given, what the bytes hold and the classes have no place for is left out, and this is told. Else it
  /// is an error.
  LossHandler on_loss = {};
  /// If given, it is called on any thread before the input is read again, to put new `sources` in the place
  /// of those that have been read. Files need none.
  std::function<void(InputFiles&)> renew = {};
};

/// Members of `InputFiles` that select a share of a table's records.
struct TablePart {
  std::vector<std::string> paths;
  std::optional<std::uint32_t> partition;
};

/// A table with a row for each record. It holds only the schema, and reads as its streams are read. It can be
/// shared among threads, and its streams and batches can outlive it.
class ArrowTable {
 public:
  /// Chooses the schema. Nothing must have been read from `input` yet.
  explicit ArrowTable(FileReader input, TableOptions options = {});

  /// The caller releases what these two give, as Arrow's specification says.
  void export_schema(ArrowSchema* out) const;
  /// Each stream has all records, and opens the files when its first batch is asked for. Only one can read a
  /// pipe. A value that its column cannot hold exactly fails the stream, as any `Error` does, with its
  /// message.
  void export_stream(ArrowArrayStream* out) const;

  /// Shares that other machines can read under this schema: each file, and each reduce partition of a
  /// shuffle.
  std::vector<TablePart> parts() const;

 private:
  struct State;
  class Stream;
  std::shared_ptr<State> state_;
};

}  // namespace kryopp
