#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <kryopp/dynamic.hpp>

#include "infer/trial.hpp"
#include "source/record_source.hpp"

namespace kryopp::detail {

/// Reads values that come one at a time, as out of a cache. Each is judged as `open_source` would judge it,
/// but that slow work is done only where a quick trial finds something new. It is for one thread at a time.
class LoneValues {
 public:
  struct Found {
    Record record;
    Setup setup;
    bool is_java = false;
    /// Redisson has compressed it, given it a header, or stored it as a counter.
    bool is_wrapped = false;
  };

  /// `given` is the setup that the options name, if they name one. Their paths do not count.
  LoneValues(InputOptions options, std::optional<Setup> given);

  /// The bytes must be exactly one value, after any header that the options skip.
  Found read(Bytes stored);

 private:
  Found read_judged(Bytes stored);
  Found read_under_given(Bytes stored, Bytes value);
  Found decode(ValueReader& reader, const Setup& setup, Bytes value) const;
  std::optional<std::vector<std::uint8_t>> unwrap(const Setup& setup, Bytes value) const;
  Setup judge(Bytes stored) const;

  InputOptions options_;
  bool is_named_;
  std::optional<Setup> setup_;  // If none is named, it is only for Java serialization.
  std::optional<ValueReader> reader_;
  std::optional<RunningTrial> trial_;
  /// By class, how many values with an oddity have been judged and have passed.
  std::map<std::string, std::size_t, std::less<>> acquittals_;
};

}  // namespace kryopp::detail
