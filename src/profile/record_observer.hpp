#pragma once

#include <cstdint>
#include <string_view>

#include "profile/profile.hpp"

namespace kryopp::detail {

/// An observer that knows which record it is in: in a shuffle, one has two top-level objects.
class RecordObserver : public ByteObserver {
 public:
  virtual void begin_split(const RecordPlace& split, bool has_keys) {
    place_ = split;
    has_keys_ = has_keys;
    is_in_key_ = false;
  }

  /// Whether the next top-level object is a key.
  bool expects_key() const { return has_keys_ && !is_in_key_; }
  const RecordPlace& place() const { return place_; }

 protected:
  /// For `begin_root`. Returns whether a record begins.
  bool count_root() {
    const bool is_first = !is_in_key_;
    is_in_key_ = expects_key();
    place_.record += static_cast<std::uint64_t>(is_first);
    return is_first;
  }

  void count_keyless_root() { ++place_.record; }
  bool has_keys() const { return has_keys_; }
  bool is_in_key() const { return is_in_key_; }
  /// How paths begin. Empty if they begin with the record's class.
  std::string_view root_name() const { return is_in_key_ ? "key" : has_keys_ ? "value" : ""; }

 private:
  RecordPlace place_;
  bool has_keys_ = false;
  bool is_in_key_ = false;
};

}  // namespace kryopp::detail
