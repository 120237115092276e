#pragma once

#include <functional>
#include <memory>
#include <string>

#include <kryopp/error.hpp>
#include <kryopp/loss.hpp>
#include <kryopp/setup.hpp>
#include <kryopp/stream.hpp>
#include <kryopp/value.hpp>

// JSON that loses nothing, and the way from JSON back to records. docs/json.md describes both.
namespace kryopp {

namespace detail {
class ExactView;
}

/// Writes the exact view of records, one a line. It is for one thread at a time.
class ExactJsonWriter {
 public:
  /// The setup is the one that the records were read with. The sink must outlive this object.
  ExactJsonWriter(const Setup& setup, Sink& sink);
  ExactJsonWriter(ExactJsonWriter&&) noexcept;
  ExactJsonWriter& operator=(ExactJsonWriter&&) noexcept;
  ~ExactJsonWriter();

  /// Records that later ones may point into are held back until that is no longer so: those of Java
  /// serialization up to its next reset, and those of a Kryo without auto-reset.
  void write(const Record& record);
  /// Hands the sink all records so far. The destructor does too, but cannot report failure.
  void finish();

 private:
  std::unique_ptr<detail::ExactView> view_;
};

struct JsonReaderOptions {
  /// Of the text, for messages.
  std::string name = {};
  /// The class of a record that names none.
  std::string root_class = {};
  /// Records in the plain view are for Java serialization, although the setup does not ask for that.
  bool is_java = false;
  /// Told, if given, once of each thing that the plain view has left in doubt, such as the class of a `List`.
  std::function<void(const std::string&)> warn = {};
  /// If given, what the setup's serializers have no place for is left out, and this is told. Else it is an
  /// error.
  LossHandler on_loss = {};
};

/// Reads JSON values, in the plain view or the exact one, as records for a `ValueWriter` or a `JavaWriter`.
/// It is for one thread at a time. An error names the line and the path, and after one the reader cannot go
/// on.
class JsonReader {
 public:
  /// The text is UTF-8, and must outlive this object.
  JsonReader(const Setup& setup, Source& text, JsonReaderOptions options = {});
  JsonReader(JsonReader&&) noexcept;
  JsonReader& operator=(JsonReader&&) noexcept;
  ~JsonReader();

  /// Returns false after the last record. A line with a `"@key"` gives two: the key, and then the value.
  bool read(Record& record);
  /// Whether it has passed the line that `dump` writes for a stream without records.
  bool has_empty_stream() const;
  /// The error with the line of the record that was read last.
  Error locate(const Error& error) const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace kryopp
