#include <algorithm>

#include <kryopp/detail/typed/runtime.hpp>

#include "runtime/control_steps.hpp"
#include "runtime/field_sequence.hpp"
#include "runtime/skipped_objects.hpp"
#include "typed/described_layouts.hpp"
#include "typed/scoped_value.hpp"
#include "typed/skipping.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {

bool Decoder<Stepwise>::take_null(Slot slot, BodyTraits traits) {
  return Decoder<AnySettings>::take_null(slot, traits);
}

const Registration* Decoder<Stepwise>::read_class() { return Decoder<AnySettings>::read_class(); }

std::uint32_t Decoder<Stepwise>::begin_body(Slot slot, BodyTraits traits, const Registration& type) {
  if (typed_state(*this).may_shift_references()) [[unlikely]] {
    const SkippedObjects* skipped = typed_state(*this).skipped();
    if (skipped != nullptr && references() && traits.tracked && peek_byte() >= first_reference)
      return skipped->read_reference(*this, &type);
  }
  return Decoder<AnySettings>::begin_body(slot, traits, type);
}

std::size_t Decoder<Stepwise>::read_size(SizeForm form) { return Decoder<AnySettings>::read_size(form); }

void Decoder<Stepwise>::read_string(std::string& text) { Decoder<AnySettings>::read_string(text); }

const Registration* Decoder<Stepwise>::read_given_class(Slot slot, const Registration& given) {
  state().require_usable(given);
  return slot == Slot::known && take_null(slot, null_traits(state(), given)) ? nullptr : &given;
}

void read_record(TypedReadState& state, ReadMember read, Slot slot, void* address) {
  while (true) {
    Decoder<Stepwise> decoder{Decoder<AnySettings>(state)};
    state.begin_record();
    read(decoder, slot, nullptr, address);
    if (!state.end_record()) continue;
    if (slot != Slot::any) decoder.require_progress();
    return decoder.end_record();
  }
}

Bookmark replay(Decoder<AnySettings>& decoder, std::uint32_t number, ReadBody read, void* address) {
  TypedReadState& state = typed_state(decoder);
  Decoder<Stepwise> stepwise(decoder);
  const Bookmark resume = state.begin_replay(stepwise, number);
  read(stepwise, *state.objects[number].type, address);
  const Bookmark end = state.end_replay(stepwise, resume);
  decoder.resume(stepwise);
  return end;
}

namespace {

KRYOPP_NOINLINE FieldDrift read_by_layout(Decoder<Stepwise>& decoder, const Registration& type,
                                          const DescribedClass& described, MemberToRead* members) {
  TypedReadState& state = typed_state(decoder);
  const Layout& layout = state.layouts().of(type, described);
  FieldDrift drift;
  LoopHead no_loop;
  const auto read = [&](const Step& step, std::string_view name, bool is_known) {
    try {
      if (!step.has_value()) return read_control(decoder, step, no_loop, &state.chunks());
      if (!is_known) return skip_unknown_field(decoder, step);
      // A primitive that was a box, and null, keeps its default.
      if (described.fields[step.member].is_primitive && decoder.take_null(step.slot, box_traits)) return;
      members[step.member].read(decoder, step.slot, nullptr, members[step.member].address);
      members[step.member].is_missing = false;
    } catch (...) {
      state.error_path.add_field(excerpt(name), type.name);
      throw;
    }
  };
  if (layout.scheme == FieldScheme::fixed) {
    for (const Step& step : layout.head) read(step, described.fields[step.member].path.name, true);
  } else {
    FieldSequence sequence;
    for (sequence.begin(decoder, layout); sequence.next(decoder, layout);) {
      const EvolvingField* field = sequence.field();
      drift.has_unknown |= field == nullptr;
      for (const Step& step : field != nullptr ? field->row : layout.unknown_field)
        read(step, field != nullptr ? field->name : sequence.name(), field != nullptr);
    }
  }
  drift.has_missing = std::any_of(members, members + described.fields.size(),
                                  [](const MemberToRead& member) { return member.is_missing; });
  return drift;
}

}  // namespace

FieldDrift read_described(Decoder<Stepwise>& decoder, const Registration& type,
                          const DescribedClass& described, void* object, MemberToRead* members) {
  TypedReadState& state = typed_state(decoder);
  state.check_stack();
  const ScopedValue shown(state.hides_arguments, false);
  if (type.serializer.custom) {
    read_custom(decoder, type, *described.cpp_type, object);
  } else if (!type.is_unrolled) {
    return read_by_layout(decoder, type, described, members);
  } else {
    for (const DescribedField& field : described.fields) {
      PartGuard guard{state, &field.path};
      members->read(decoder, field.slots.under(state), nullptr, members->address);
      ++members;
      guard.name = nullptr;
    }
  }
  return {};
}

}  // namespace kryopp::detail
