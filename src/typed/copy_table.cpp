#include "typed/copy_table.hpp"

#include <utility>

#include "typed/stepwise_writer.hpp"

namespace kryopp::detail {

Identity CopyTable::identity_of(WriteState& state, std::uint64_t shared_id, const Registration& type,
                                WriteBody write, const void* value) {
  if (!scratch_) {
    scratch_ = std::make_unique<WriteState>(state.setup, &sink_, BufferSizes{.max = 0});
    StepwiseWriter::of(*scratch_).is_comparing = true;
    allow_loss(*scratch_);
  }
  sink_.text.clear();
  scratch_->output.clear();
  scratch_->reset();
  scratch_->mark_stack();
  try {
    Encoder<Stepwise> encoder{Encoder<AnySettings>(*scratch_)};
    write(encoder, type, value);
    encoder.end_record();
    scratch_->output.flush();
  } catch (const Error&) {
    // The real write meets the same error, and knows its path.
    scratch_.reset();
    return {};
  }
  std::shared_ptr<Copies> copies = copies_.lock();
  if (!copies) {
    copies_ = copies = std::make_shared<Copies>();
    state.kept_alive.push_back(copies);
  }
  return Identity{&*copies->emplace(shared_id, &type, std::move(sink_.text)).first, 0};
}

Identity identity_of_copy(WriteState& state, Provenance provenance, const Registration& type, WriteBody write,
                          const void* value) {
  StepwiseWriter& writer = StepwiseWriter::of(state);
  if (provenance.shared_id() == 0 || !state.references || writer.is_comparing) return {};
  if (provenance.has_lost_field()) check_loss(state, type);
  return writer.copies.identity_of(state, provenance.shared_id(), type, write, value);
}

}  // namespace kryopp::detail
