#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <tuple>

#include <kryopp/detail/typed/stepwise.hpp>

#include "wire/text_sink.hpp"

namespace kryopp::detail {

/// Finds the copies of a shared object that are still equal. It compares their bytes, which works for every
/// type and counts just what would be written.
class CopyTable {
 public:
  /// Nothing if the value cannot be written.
  Identity identity_of(WriteState& state, std::uint64_t shared_id, const Registration& type, WriteBody write,
                       const void* value);

 private:
  using Copies = std::set<std::tuple<std::uint64_t, const Registration*, std::string>>;

  TextSink sink_;
  std::unique_ptr<WriteState> scratch_;
  std::weak_ptr<Copies> copies_;  // The writer owns them, and drops them with its other identities.
};

}  // namespace kryopp::detail
