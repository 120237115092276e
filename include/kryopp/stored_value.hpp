#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include <kryopp/files.hpp>
#include <kryopp/source_options.hpp>

// Values that are stored one at a time, as in a cache or a column of a database.
namespace kryopp {

namespace detail {
class LoneValues;
}

/// A record with all that it takes to write it as it came.
struct StoredValue {
  Record record;
  Setup setup;
  /// If it goes by `writeObject`, its class; else empty.
  std::string root_class = {};
  /// The bytes that come before it.
  std::string header = {};
  bool is_java = false;
  /// Redisson has compressed it, put it in an `RMapCache`, or stored it as a counter.
  bool is_wrapped = false;
};

/// The members of `InputFiles` that apply to one value.
struct StoredOptions {
  std::string root_class = {};
  std::uint64_t skipped_bytes = 0;
  bool is_as_given = false;
  std::uint64_t unpacked_bytes = InputFiles().unpacked_bytes;
  /// It is called only for a value that is judged in full, which takes milliseconds.
  std::function<void()> before_reading = {};
};

/// It judges the setup against each value, as a `FileReader` does against a file. That is slow for the first
/// value of a class, and for all if the options name no system. It is for one thread at a time.
class StoredValueReader {
 public:
  explicit StoredValueReader(const SourceOptions& source, const StoredOptions& options = {});
  StoredValueReader(StoredValueReader&&) noexcept;
  StoredValueReader& operator=(StoredValueReader&&) noexcept;
  ~StoredValueReader();

  /// One with the same options for another thread. It does not build the setup again.
  StoredValueReader clone() const;
  /// Nothing if the options name no system.
  const std::optional<Setup>& named_setup() const;

  /// The bytes must be exactly one value, after any header that the options skip.
  StoredValue read(Bytes stored);

 private:
  explicit StoredValueReader(std::unique_ptr<detail::LoneValues> values);

  std::unique_ptr<detail::LoneValues> values_;
};

/// It is quickest while the setup stays the same. It is for one thread at a time.
class StoredValueWriter {
 public:
  StoredValueWriter();
  StoredValueWriter(StoredValueWriter&&) noexcept;
  StoredValueWriter& operator=(StoredValueWriter&&) noexcept;
  ~StoredValueWriter();

  /// With `on_loss`, what the setup has no place for is left out, and a wrapped value is written bare.
  /// Without it, both are errors.
  std::string write(const StoredValue& value, const LossHandler& on_loss = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace kryopp
