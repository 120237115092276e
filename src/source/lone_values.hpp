#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <kryopp/dynamic.hpp>
#include <kryopp/stored_value.hpp>

#include "infer/trial.hpp"
#include "source/record_source.hpp"

namespace kryopp::detail {

/// Reads values that come one at a time, as out of a cache. Each is judged as `open_source` would judge it,
/// but that slow work is done only where a quick trial finds something new. It is for one thread at a time.
class LoneValues {
 public:
  /// `given` is the setup that the options name, if they name one. Their paths do not count.
  LoneValues(InputOptions options, std::optional<Setup> given);

  const InputOptions& options() const { return options_; }
  const std::optional<Setup>& given() const { return given_; }
  StoredValue read(Bytes stored);

 private:
  StoredValue read_judged(Bytes stored);
  StoredValue read_under_given(Bytes stored, Bytes value);
  StoredValue decode(ValueReader& reader, const Setup& setup, Bytes value) const;
  std::optional<std::vector<std::uint8_t>> unwrap(const Setup& setup, Bytes value) const;
  Setup judge(Bytes stored) const;

  InputOptions options_;
  std::optional<Setup> given_;
  std::optional<Setup> setup_;  // If none is named, it is only for Java serialization.
  std::optional<ValueReader> reader_;
  std::optional<RunningTrial> trial_;
  /// By class, how many values with an oddity have been judged and have passed.
  std::map<std::string, std::size_t, std::less<>> acquittals_;
};

}  // namespace kryopp::detail
