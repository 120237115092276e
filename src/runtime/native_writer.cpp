#include "runtime/native_writer.hpp"

#include <algorithm>
#include <span>

#include "plan/catalogue/catalogue.hpp"
#include "plan/plan.hpp"
#include "runtime/native_rules.hpp"
#include "runtime/roaring_format.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

using Out = const PieceEncoder;

[[noreturn]] void fail_unfit(std::string problem) {
  throw Error(ErrorKind::mismatch, std::move(problem),
              "Give the source and the target the same version of the class, with the same serializer.");
}

[[noreturn]] void fail_needed(std::string_view needed, Value value) {
  const Node* node = node_of(value);
  fail_unfit(concat("the target needs a ", needed, " here, but the value is ",
                    value.is_null() ? "null" : "a ",
                    value.is_null()   ? ""
                    : node != nullptr ? std::string_view(node->form->class_name)
                                      : primitive_of(ValueAccess::tag(value)).box));
}

const Node& node_like(const Form& form, Value value) {
  const Node* node = node_of(value);
  if (node == nullptr || node->form->class_name != form.class_name || node->form->view != form.view)
    fail_needed(form.class_name, value);
  return *node;
}

std::int64_t integer_in(Value value) {
  const Kind kind = ValueAccess::tag(value);
  if (kind < Kind::int8 || kind > Kind::int64) fail_needed("whole number", value);
  return with_primitive_type(
      kind, [&]<class T>(T /*zero*/) { return static_cast<std::int64_t>(ValueAccess::number<T>(value)); });
}

template <class T>
std::span<const T> numbers_in(const Form& form, Value value) {
  const Node& node = node_like(form, value);
  return {static_cast<const T*>(node.data), node.size};
}

Bytes bytes_in(Value value) { return numbers_in<std::uint8_t>(NativeForms::get().bytes, value); }

template <class T>
void put(Out& out, T number, IntegerForm form = IntegerForm::fixed) {
  out.write_number(number, form);
}

void write_sized_bytes(Out& out, Value value, SizeForm size) {
  out.write_size(bytes_in(value).size(), size);
  out.write_bytes(bytes_in(value));
}

void write_byte_lists(Out& out, Value value, SizeForm size) {
  const std::span<const Value> lists = node_like(NativeForms::get().byte_lists, value).elements();
  out.write_size(lists.size(), size);
  for (const Value list : lists) write_sized_bytes(out, list, size);
}

// The class is that of the first member, or of the enum's first constant if there is none.
void write_enum_set(Out& out, Value value) {
  const Node& set = node_like(NativeForms::get().constants, value);
  const Plan& plan = out.state().plan;
  const Registration& type = plan.registration(node_of(set.parts().front())->text());
  const Layout& layout = plan.layout(type);
  const std::vector<std::string>& constants = layout.form.constants;
  if (constants.empty())
    fail_unfit(concat("the target does not write ", type.name, " as an enum with constants"));
  std::vector<std::size_t> ordinals;
  for (const Value member : set.elements()) {
    const Node& constant = *node_of(member);
    const std::string& name = constant.form->constants[constant.size];
    const auto found = std::ranges::find(constants, name);
    if (found == constants.end()) fail_unfit(concat("the target's ", type.name, " has no constant ", name));
    ordinals.push_back(static_cast<std::size_t>(found - constants.begin()));
  }
  out.write_class(plan.class_of_constant(type, layout.body_classes[ordinals.empty() ? 0 : ordinals.front()]));
  out.write_size(ordinals.size(), enum_set_size);
  for (const std::size_t ordinal : ordinals) out.write_size(ordinal, enum_ordinal);
}

void write_words(Out& out, Value value, SizeForm size) {
  const auto words = numbers_in<std::int64_t>(NativeForms::get().longs, value);
  out.write_size(words.size(), size);
  for (const std::int64_t word : words) put(out, word);
}

void write_bit_gaps(Out& out, Value value) {
  const auto members = numbers_in<std::int32_t>(NativeForms::get().ints, value);
  out.write_size(members.size(), scala_collection_size);
  if (!members.empty()) put(out, members.back(), scala_collection_size.form);
  std::int32_t previous = 0;
  for (const std::int32_t member : members) {
    put(out, member - std::exchange(previous, member), scala_collection_size.form);
  }
}

void write_memory_words(Out& out, Value value) {
  put(out, static_cast<std::int64_t>(bytes_in(value).size() / sizeof(std::int64_t)));
  out.write_bytes(bytes_in(value));
}

void write_hashed_rows(Out& out, Value value) {
  const std::span<const Value> rows = node_like(NativeForms::get().rows, value).elements();
  put(out, static_cast<std::int64_t>(rows.size() / 2));
  for (std::size_t i = 0; i < rows.size(); i += 2) {
    for (const Value row : rows.subspan(i, 2)) put(out, static_cast<std::int32_t>(bytes_in(row).size()));
    for (const Value row : rows.subspan(i, 2)) out.write_bytes(bytes_in(row));
  }
}

void write_roaring(Out& out, Value value) {
  PortableRoaring portable(node_like(NativeForms::get().bytes, value).text());
  const auto next = [&]<class T>(T zero) {
    const T number = portable(zero);
    put(out, static_cast<std::make_signed_t<T>>(reversed(number)));
    return number;
  };
  walk_roaring(next, [](std::uint32_t /*first*/, std::uint32_t /*count*/) {});
}

void write_manifest(Out& out, const Step& step, Value value, const TakeStep& take_step) {
  bool follows_class = false;
  for (const Value item : node_like(NativeForms::get().items, value).elements()) {
    const bool is_class = node_of(item) != nullptr;
    out.write_size(is_class ? 0 : static_cast<std::size_t>(integer_in(item)), scala_collection_size);
    if (is_class) take_step({.op = Op::object, .slot = step.slot, .type = step.type}, item);
    if (std::exchange(follows_class, is_class)) take_step(steps::flush(), {});
  }
}

}  // namespace

void write_native(const Step& step, Value value, Out& encoder, const TakeStep& take_step) {
  const SizeForm size = step.size_form();
  switch (step.native) {
    case Native::sized_bytes: return write_sized_bytes(encoder, value, size);
    case Native::sized_byte_lists: return write_byte_lists(encoder, value, size);
    case Native::optional_number:
      put(encoder, !value.is_null());
      if (value.is_null()) return;
      [[fallthrough]];
    case Native::remembered: return take_step(steps::number({}, step.kind, step.form), value);
    case Native::remembered_bytes: return encoder.write_bytes(bytes_in(value));
    case Native::implied_nanos:
    case Native::implied_zero: return;
    case Native::time_of_day: return write_time_of_day(encoder, integer_in(value));
    case Native::zone_offset: return write_zone_offset(encoder, integer_in(value));
    case Native::enum_set: return write_enum_set(encoder, value);
    case Native::words: return write_words(encoder, value, size);
    case Native::bit_gaps: return write_bit_gaps(encoder, value);
    case Native::memory_words: return write_memory_words(encoder, value);
    case Native::hashed_rows: return write_hashed_rows(encoder, value);
    case Native::roaring: return write_roaring(encoder, value);
    case Native::manifest: return write_manifest(encoder, step, value, take_step);
  }
}

}  // namespace kryopp::detail
