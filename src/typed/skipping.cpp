#include "typed/skipping.hpp"

#include <algorithm>

#include "runtime/discarder.hpp"
#include "runtime/record_walker.hpp"
#include "typed/described_layouts.hpp"

namespace kryopp::detail {
namespace {

bool is_plain_compatible(const Registration& type) {
  return type.serializer.name.starts_with("CompatibleFieldSerializer") && !type.serializer.options;
}

struct SkippingContext : TypedContext {
  static bool can_read(const Plan& plan, const Registration& type) {
    return is_plain_compatible(type) || TypedContext::can_read(plan, type);
  }

  // The bytes of a compatible class describe themselves, so the class need not be known. They do not show
  // that a number has a fixed width.
  const Layout& layout_of(const Plan& plan, const Registration& type) const {
    static constexpr DescribedClass without_fields{nullptr, {}};
    const auto has_width = [](const Step& step) {
      return step.op == Op::boxed && step.form == IntegerForm::fixed;
    };
    if (!is_plain_compatible(type) ||
        (plan.classes().find(type.name) != nullptr && std::ranges::any_of(plan.layout(type).head, has_width)))
      return plan.layout(type);
    plan.leave_rolled(type, object_traits);
    return state.layouts().of(type, without_fields);
  }
};

// The JVM reads such a field if it can, which keeps the numbers of later objects right, and else lets it go.
void try_to_skip_in_chunks(Decoder<AnySettings>& decoder) {
  TypedReadState& state = typed_state(decoder);
  ChunkReader& chunks = state.chunks();
  const std::size_t depth = chunks.depth();
  const std::uint64_t start = decoder.position();
  try {
    skip_step(decoder, {Op::object});
    if (decoder.available() == 0) return;
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::limit) throw;
    state.error_path = {};
    while (chunks.depth() > depth) {
      ChunkReader::skip_rest(decoder);
      chunks.close(decoder);
    }
  }
  // What has been read was perhaps misread, so the whole field counts.
  const std::uint64_t stop = decoder.position();
  decoder.seek(start);
  state.note_skipped(decoder, false);
  decoder.seek(stop);
}

}  // namespace

bool TypedContext::can_read(const Plan& plan, const Registration& type) {
  return WalkContext::can_read(plan, type);
}

void skip_step(Decoder<AnySettings>& decoder, const Step& step) {
  Discarder sink;
  RecordWalker<Discarder, NoObserver, SkippingContext>(decoder, sink, {{typed_state(decoder)}})
      .walk_step(decoder, step);
}

void skip_unknown_field(Decoder<AnySettings>& decoder, const Step& step) {
  if (step.op == Op::skip_chunks) {
    step.has_class ? try_to_skip_in_chunks(decoder) : typed_state(decoder).note_skipped(decoder, true);
    return ChunkReader::skip_rest(decoder);
  }
  try {
    skip_step(decoder, step);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::unknown_class && error.kind() != ErrorKind::unsupported) throw;
    throw Error(
        error.kind(), error.problem(),
        "The C++ type has no such field, and without chunks one can be passed over only by reading it. Add "
        "it to the description, or give the setup its classes with SetupBuilder::classes.",
        error.where());
  }
}

}  // namespace kryopp::detail
