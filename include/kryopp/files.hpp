#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <kryopp/error.hpp>
#include <kryopp/loss.hpp>
#include <kryopp/setup.hpp>
#include <kryopp/source_options.hpp>
#include <kryopp/value.hpp>

// Spark's files and plain streams, under any of its codecs, as the program reads them.
namespace kryopp {

namespace detail {
class FileCursor;
struct FileReaderAccess;
}  // namespace detail

/// How values are spelled in text that has one on each line; or `length`, in four big-endian bytes before
/// each.
enum class Framing : std::uint8_t { none, hex, base64, length };

/// Files of records, and how to read them. Most members are options of the program.
struct InputFiles {
  /// Files, folders, and `-` for standard input.
  std::vector<std::string> paths;
  Framing framing = Framing::none;
  /// The class of records that were written with `writeObject`; else empty.
  std::string root_class = {};
  /// Only this reduce partition of each shuffle file.
  std::optional<std::uint32_t> partition = {};
  /// The size of a header before the stream, or before the value of each line.
  std::uint64_t skipped_bytes = 0;
  /// Whether a file whose name does not say so is a shuffle's.
  std::optional<bool> is_shuffle = {};
  /// Read on where the bytes only suggest that the setup is wrong.
  bool is_as_given = false;
  /// What compressed input may unpack to, beyond 1024 times its size.
  std::uint64_t unpacked_bytes = std::uint64_t{64} << 20;
  /// What the records may expand to, beyond 8192 times the input's size.
  std::uint64_t expansion_bytes = std::uint64_t{256} << 20;
  /// Called, if given, with a sentence about a file that is passed over or may be missing.
  std::function<void(const std::string&)> warn = {};
  /// If given, a line of text that is not one whole value is passed over, and this is told why. Several
  /// threads may call it at once.
  std::function<void(const Error&)> on_bad_line = {};
  /// The input is what `HGETALL` gives of Redisson's map, so a record is a key with its value.
  bool is_hash = false;
  /// A path that is a key here is no file, but the name of this source. It is read once, as a pipe is.
  std::map<std::string, std::shared_ptr<Source>> sources = {};
  /// Called, if given, before each piece of input is read, on the thread that reads it. It may throw, to
  /// stop the work.
  std::function<void()> before_reading = {};
};

/// Reads the records of all inputs in order, and verifies their checksums. It is for one thread at a time.
/// An error names the file and the record, and after one the reader cannot go on.
class FileReader {
 public:
  /// Throws if other settings clearly fit the start of the files better.
  FileReader(const Setup& setup, InputFiles files);
  /// Detects the setup, or throws `ErrorKind::bad_setup`. `class_path` is as for `classpath()`.
  FileReader(const std::string& class_path, InputFiles files);
  /// Checks the setup that the options name, or detects one.
  static FileReader open(const SourceOptions& source, InputFiles files);
  FileReader(FileReader&&) noexcept;
  FileReader& operator=(FileReader&&) noexcept;
  ~FileReader();

  /// Returns false after the last record. A shuffle's record is the tuple of its key and its value.
  bool read(Record& record);
  /// The same with the key of a shuffle or a hash apart. In any other file the key is null.
  bool read(Record& key, Record& value);

  const Setup& setup() const;
  /// Whether the record that was read last is in Java serialization.
  bool is_java() const;
  /// The error with the file and the number of the record that was read last.
  Error locate(const Error& error) const;

 private:
  friend struct detail::FileReaderAccess;
  explicit FileReader(std::unique_ptr<detail::FileCursor> cursor);

  std::unique_ptr<detail::FileCursor> cursor_;
};

struct DumpOptions {
  /// Of records.
  std::uint64_t limit = UINT64_MAX;
  /// How many files and partitions are read at once. The output is the same for any number.
  std::size_t threads = 1;
  /// Told, if given, of what the bytes hold and the classes have no place for.
  LossHandler on_loss = {};
  /// The exact view, which `encode` turns into what `convert` writes. One thread writes it.
  bool is_exact = false;
};

/// Writes each of the remaining records as a line of JSON, and returns their number. After an error the
/// output has the records before it.
std::uint64_t dump(FileReader& input, Sink& output, const DumpOptions& options = {});

struct ConvertOptions {
  /// If not empty, every record must be of this class, and is written with `writeObject`.
  std::string root_class = {};
  /// Java serialization stays so, as one `ObjectOutputStream`, although the target is Kryo.
  bool keeps_java = false;
  /// If given, what the target has no place for is left out, and this is told. Else it is an error.
  LossHandler on_loss = {};
  /// As for `dump`. Java serialization, and Kryo with auto-reset off, are written by one thread.
  std::size_t threads = 1;
};

/// Writes the remaining records as one uncompressed stream, as the JVM would under `target`: in Java
/// serialization if its settings ask for that. Of a shuffle it writes key, value, key, value. Returns the
/// number of records.
std::uint64_t convert(FileReader& input, const Setup& target, Sink& output,
                      const ConvertOptions& options = {});

struct EncodeOptions {
  /// If not empty, every record must be of this class, and is written with `writeObject`.
  std::string root_class = {};
  /// Unless it is `none`, each record is a stream of its own, on a line of text or after its length.
  Framing framing = Framing::none;
  /// As for `convert`.
  bool keeps_java = false;
  /// All records are written as one `ObjectOutputStream`, although the target is Kryo.
  bool is_java = false;
  /// The output gets nothing until all records are done, which keeps their bytes in memory.
  bool holds_output = false;
  /// These two are as in `JsonReaderOptions`.
  std::function<void(const std::string&)> warn = {};
  LossHandler on_loss = {};
};

/// Writes the JSON values of these files, or for `-` of standard input, as `convert` would write their
/// records. Returns their number, in which a key counts as a record. Input without JSON is an error, as that
/// is what a command leaves that has failed.
std::uint64_t encode(const std::vector<std::string>& paths, const Setup& target, Sink& output,
                     const EncodeOptions& options = {});

}  // namespace kryopp
