#include "typed/stepwise_writer.hpp"

#include <utility>

#include <kryopp/detail/typed/runtime.hpp>

#include "runtime/control_steps.hpp"
#include "typed/scoped_value.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {

using Piece = ChunkWriter::Piece;

namespace {

KRYOPP_INLINE void took(Encoder<Stepwise>& encoder, Piece piece) {
  encoder.settle();
  if (encoder.chunks().is_open()) [[unlikely]]
    encoder.chunks().take(encoder, piece);
}

}  // namespace

Encoder<Stepwise>::Encoder(const Encoder<AnySettings>& general)
    : Encoder<AnySettings>(general), chunks_(&StepwiseWriter::of(state()).chunks) {}

void Encoder<Stepwise>::write_null(Slot slot, BodyTraits traits) {
  Encoder<AnySettings>::write_null(slot, traits);
  took(*this, Piece::bytes);
}

void Encoder<Stepwise>::write_class(const Registration& type) {
  Encoder<AnySettings>::write_class(type);
  took(*this, Piece::class_id);
}

void Encoder<Stepwise>::begin_body(Slot slot, BodyTraits traits) {
  Encoder<AnySettings>::begin_body(slot, traits);
  took(*this, Piece::whole);
}

bool Encoder<Stepwise>::begin_shared_body(Slot slot, BodyTraits traits, Identity identity) {
  const bool is_new = Encoder<AnySettings>::begin_shared_body(slot, traits, identity);
  took(*this, Piece::whole);
  return is_new;
}

bool Encoder<Stepwise>::begin_any_body(Slot slot, BodyTraits traits, Identity identity) {
  if (identity.type != nullptr) return begin_shared_body(slot, traits, identity);
  begin_body(slot, traits);
  return true;
}

void Encoder<Stepwise>::write_size(std::size_t size, SizeForm form) {
  Encoder<AnySettings>::write_size(size, form);
  took(*this, Piece::whole);
}

void Encoder<Stepwise>::write_string(std::string_view text) {
  Encoder<AnySettings>::write_string(text);
  took(*this, Piece::string);
}

void Encoder<Stepwise>::write_string_or_null(std::optional<std::string_view> text) {
  Encoder<AnySettings>::write_string_or_null(text);
  took(*this, Piece::string);
}

void Encoder<Stepwise>::write_char_sequence(std::string_view text) {
  Encoder<AnySettings>::write_char_sequence(text);
  took(*this, Piece::string);
}

void Encoder<Stepwise>::flush() { chunks_->flush(); }

void Encoder<Stepwise>::enter_part(std::string_view name) {
  if (state().weigher != nullptr) state().enter_weighed(name, chunks_->position(*this));
}

void Encoder<Stepwise>::leave_part() {
  if (state().weigher != nullptr) state().leave_weighed(chunks_->position(*this));
}

void Encoder<Stepwise>::took_whole() { took(*this, Piece::whole); }

void Encoder<Stepwise>::took_array(Kind primitive) { chunks_->take_array(*this, primitive); }

bool Encoder<Stepwise>::try_write_identity(Identity identity) {
  if (!state().stepwise->is_comparing) return false;
  write_number(static_cast<std::int64_t>(reinterpret_cast<std::uintptr_t>(identity.type)));
  write_number(static_cast<std::int64_t>(identity.instance));
  return true;
}

void allow_loss(WriteState& state) { StepwiseWriter::of(state).allows_loss = true; }

void check_loss(WriteState& state, const Registration& type) {
  if (StepwiseWriter::of(state).allows_loss || state.weigher != nullptr) return;
  throw Error(
      ErrorKind::mismatch,
      concat("this ", type.name,
             " was read from bytes with a field that its struct lacks, which would be lost"),
      "Add the field, or generate the struct from the writer's jar. To drop it, call Writer::allow_loss() "
      "or clear the object's kryopp_provenance.");
}

void write_record(WriteState& state, WriteMember write, Slot slot, const void* address) {
  Encoder<Stepwise> encoder{Encoder<AnySettings>(state)};
  state.mark_stack();
  write(encoder, slot, address);
  encoder.end_record();
}

void fail_to_write(WriteState& state, WriteMember write, Slot slot, const void* address,
                   std::string_view class_name) {
  const MemberToWrite member{address, write};
  const std::pair record(member, slot);
  const WriteState::WriteRecord write_again = [](WriteState& to, const void* again) {
    const auto& [its_member, its_slot] = *static_cast<decltype(&record)>(again);
    write_record(to, its_member.write, its_slot, its_member.address);
  };
  state.fail_record(write_again, &record, class_name);
}

namespace {

KRYOPP_INLINE void write_field(Encoder<Stepwise>& encoder, std::string_view name, Slot slot,
                               const MemberToWrite& member) {
  const bool is_weighed = encoder.state().weigher != nullptr;
  if (is_weighed) encoder.enter_part(name);
  member.write(encoder, slot, member.address);
  if (is_weighed) encoder.leave_part();
  encoder.settle();
}

KRYOPP_NOINLINE void write_by_layout(Encoder<Stepwise>& encoder, const Registration& type,
                                     const DescribedClass& described, const MemberToWrite* members) {
  WriteState& state = encoder.state();
  const Layout& layout = StepwiseWriter::of(state).layouts.of(type, described);
  ChunkWriter& chunks = encoder.chunks();
  std::string_view field;
  try {
    encoder.settle();
    for (const Step& step : layout.head) {
      if (!step.has_value()) {
        write_control(encoder, chunks, step, {layout, &type});
        continue;
      }
      field = described.fields[step.member].path.name;
      write_field(encoder, field, step.slot, members[step.member]);
    }
  } catch (...) {
    chunks.clear();
    if (!field.empty()) state.error_path.add_field(field, type.name);
    throw;
  }
}

}  // namespace

void write_described(Encoder<Stepwise>& encoder, const Registration& type, const DescribedClass& described,
                     const void* object, const MemberToWrite* members) {
  WriteState& state = encoder.state();
  state.check_stack();
  const ScopedValue shown(state.stepwise->hides_arguments, false);
  if (type.serializer.custom) return write_custom(encoder, type, *described.cpp_type, object);
  if (!type.is_unrolled) return write_by_layout(encoder, type, described, members);
  for (const DescribedField& field : described.fields) {
    PartGuard guard{state, &field.path};
    write_field(encoder, field.path.name, field.slots.under(state), *members++);
    guard.name = nullptr;
  }
}

}  // namespace kryopp::detail
