#pragma once

#include <cstddef>
#include <string_view>

#include <kryopp/detail/runtime/codec_state.hpp>

// These add to a failure's path as its exception passes. A destructor is much less code than a handler.
namespace kryopp::detail {

KRYOPP_COLD void note_failed_field(CodecState& state, std::string_view name, std::string_view owner) noexcept;
KRYOPP_COLD void note_failed_element(CodecState& state, std::size_t index) noexcept;

struct FieldGuard {
  KRYOPP_INLINE ~FieldGuard() {
    if (!is_done) note_failed_field(state, name, owner);
  }

  CodecState& state;
  std::string_view owner;
  std::string_view name;
  bool is_done = false;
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
