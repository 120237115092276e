#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include <kryopp/detail/runtime/decoder.hpp>

#include "javaser/meanings.hpp"
#include "model/page.hpp"

namespace kryopp::detail {

/// A Kryo record whose long containers have `Page`s in place of most elements, so that it takes little more
/// memory than its bytes. It is read twice: first to find where it can be divided, and then piece by piece.
/// It lasts until its reader's next read.
class PagedRecord {
 public:
  /// Consumes the record. Gives null, with nothing consumed, if it cannot be divided.
  static std::unique_ptr<PagedRecord> read(ReadState& state, StreamClasses& java_classes,
                                           const Registration* root, const Paging& paging);

  virtual ~PagedRecord() = default;
  virtual Value value() const = 0;
  /// Those that a sample has left out.
  virtual std::uint64_t omitted_bytes() const = 0;
};

}  // namespace kryopp::detail
