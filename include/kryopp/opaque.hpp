#pragma once

#include <memory>
#include <string_view>

#include <kryopp/value.hpp>

namespace kryopp {

namespace detail {
struct HeldRecord;
struct OpaqueAccess;
}  // namespace detail

/// A value of a class that the program has no type for, or null. It is written back as it was read, in any
/// place of any record, and it outlasts its reader and its setup. It cannot be changed, so copies are cheap
/// and may be shared among threads. Classes other than the JDK's, Scala's and Spark's must be on the setup's
/// classpath.
class Opaque {
 public:
  bool is_null() const noexcept { return value_.is_null(); }
  /// As `Class.getName()` gives it. Null has none.
  std::string_view class_name() const noexcept;

  /// Whether both have the same classes and content.
  bool operator==(const Opaque& other) const;

 private:
  friend struct detail::OpaqueAccess;

  std::shared_ptr<const detail::HeldRecord> record_;
  Value value_;
};

}  // namespace kryopp
