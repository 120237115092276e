#pragma once

#include <cstddef>
#include <string_view>

#include <kryopp/detail/runtime/codec_state.hpp>

// These add to a failure's path as its exception passes. A destructor is much less code than a handler.
namespace kryopp::detail {

/// A field, with its class if it has one.
struct PartName {
  std::string_view owner;
  std::string_view name;
};

KRYOPP_COLD void note_failed_part(CodecState& state, const PartName& part) noexcept;
KRYOPP_COLD void note_failed_element(CodecState& state, std::size_t index) noexcept;

struct PartGuard {
  KRYOPP_INLINE ~PartGuard() {
    if (name != nullptr) note_failed_part(state, *name);
  }

  CodecState& state;
  const PartName* name;  ///< Null once the part is done.
};

struct ElementGuard {
  KRYOPP_INLINE ~ElementGuard() {
    if (!is_done) note_failed_element(state, index);
  }

  CodecState& state;
  std::size_t index = 0;
  bool is_done = false;
};

}  // namespace kryopp::detail
