#pragma once

#include <kryopp/detail/typed/read_state.hpp>

#include "plan/plan.hpp"

// Passes over values that no C++ member takes, with the walker of the dynamic codec.
namespace kryopp::detail {

/// Lets a walker share the chunks and the skipped fields of a typed reader.
struct TypedContext {
  ChunkReader& chunks() const { return state.chunks(); }
  const SkippedObjects* skipped() const { return state.skipped(); }
  void note_skipped(Decoder<AnySettings>& decoder, bool is_whole) const {
    state.note_skipped(decoder, is_whole);
  }
  static bool can_read(const Plan& plan, const Registration& type);
  static const Layout& layout_of(const Plan& plan, const Registration& type) { return plan.layout(type); }

  TypedReadState& state;
};

/// Passes over the value of one step, and numbers the objects in it.
void skip_step(Decoder<AnySettings>& decoder, const Step& step);

/// Passes over a field that the C++ type does not have, which `step` of `Layout::unknown_field` stands for.
void skip_unknown_field(Decoder<AnySettings>& decoder, const Step& step);

}  // namespace kryopp::detail
