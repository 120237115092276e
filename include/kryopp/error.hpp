#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace kryopp {

enum class ErrorKind {
  truncated,       ///< The input ends inside a record.
  damaged,         ///< The bytes make no sense under this setup.
  unknown_class,   ///< An id that is not registered, or a class that is not on the classpath.
  not_registered,  ///< Registration is required, and this class has none.
  unsupported,     ///< A serializer or format whose layout kryopp does not know.
  mismatch,        ///< The bytes are sound, but do not fit the C++ type or the target.
  cycle,           ///< An object contains itself where that cannot be expressed.
  overflow,        ///< A value outgrew the buffer's maximum.
  limit,           ///< One of `Limits` was passed.
  bad_value,       ///< A C++ value that has no JVM counterpart, such as invalid UTF-8.
  bad_setup,       ///< Settings or registrations that the JVM would refuse too.
  io,              ///< A source or sink failed.
};

/// Where an error arose. What does not apply is empty.
struct Location {
  std::string file;
  std::optional<std::uint64_t> record;  ///< Counted from 1.
  std::optional<std::uint64_t> offset;  ///< In uncompressed bytes, counted from 0.
  std::string path;                     ///< Such as `clicks[2].page`.
  std::string class_name;               ///< The innermost class that was being read or written.
};

/// Joins field names and `[index]` segments, outermost first. The middle of a long path is left out.
std::string join_path(const std::vector<std::string>& segments);

/// Escapes control characters and invalid UTF-8, which a terminal would act on. A warning may quote the
/// input, so pass it through this before you print it.
std::string printable(std::string_view text);

/// The one exception that kryopp throws. `what()` joins place, problem and advice, with control
/// characters escaped, so that it is safe to print whatever the input held.
class Error : public std::runtime_error {
 public:
  Error(ErrorKind kind, std::string problem, std::string advice = {}, Location where = {});

  ErrorKind kind() const noexcept { return parts_->kind; }
  const std::string& problem() const noexcept { return parts_->problem; }
  const std::string& advice() const noexcept { return parts_->advice; }
  const Location& where() const noexcept { return parts_->where; }

  /// The same error at another place.
  Error at(Location where) const { return {kind(), problem(), advice(), std::move(where)}; }

 private:
  struct Parts {
    ErrorKind kind;
    std::string problem;
    std::string advice;
    Location where;
  };
  std::shared_ptr<const Parts> parts_;  // Shared, so that copying an exception cannot throw.
};

}  // namespace kryopp
