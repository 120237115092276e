#pragma once

#include <memory>
#include <optional>

#include <kryopp/error.hpp>
#include <kryopp/setup.hpp>

#include "infer/evidence.hpp"
#include "infer/sample.hpp"

namespace kryopp::detail {

/// How one setup fares on a sample.
struct Trial {
  Evidence evidence;
  std::size_t records = 0;  ///< Top-level objects that were read to their end.
  std::optional<Error> failure;
  /// The failure is one that reading alone does not meet, as it rests on a field's declared type.
  bool has_misplaced_object = false;
};

/// With limits so low that a misread length costs little.
Setup with_trial_limits(Recipe recipe);

/// Java serialization reads under any setup, so it is no evidence for one.
bool is_java_stream(Bytes start);

/// Reads the sample, writes each record back, and weighs what it finds. Its work is bounded by the sample's
/// size, whatever the bytes claim.
Trial try_setup(Recipe recipe, const Sample& sample);

/// The same trial for one value after another. It keeps its setup and its reader, so a small value takes
/// about a microsecond.
class RunningTrial {
 public:
  enum class Finding : std::uint8_t { nothing, oddity, new_class, failure };

  RunningTrial(const Setup& setup, std::string root_class);
  ~RunningTrial();

  /// A class or a misplaced object is found only in the first value that has it.
  Finding try_value(Bytes value);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace kryopp::detail
