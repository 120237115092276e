#include "plan/step_handlers.hpp"

#include <ranges>

#include "plan/items.hpp"

namespace kryopp::detail {
namespace {

Handler number_handler(const Step& step, WireFormat format) {
  if (step.kind == Kind::int32 && !is_fixed_width(step.form, format)) return Handler::varint32;
  if (step.kind == Kind::int64 && !is_fixed_width(step.form, format)) return Handler::varint64;
  // In the order of `Kind`.
  static_assert(static_cast<int>(Handler::boolean) == static_cast<int>(Kind::boolean) &&
                static_cast<int>(Handler::float64) == static_cast<int>(Kind::float64));
  return step.kind >= Kind::boolean && step.kind <= Kind::float64 ? static_cast<Handler>(step.kind)
                                                                  : Handler::general;
}

Handler handler_of(const Step& step, WireFormat format, bool references) {
  if (step.serializer || step.may_narrow) return Handler::general;
  if (step.op == Op::number) return number_handler(step, format);
  if (step.op == Op::object) {
    const bool is_string = step.slot == Slot::known && step.type_name == "java.lang.String";
    return !is_string ? Handler::object : references ? Handler::numbered_string : Handler::bare_string;
  }
  if (step.op == Op::element) return Handler::element;
  if (step.op == Op::key || step.op == Op::mapped) return Handler::key_or_mapped;
  if (step.op == Op::size) return Handler::size;
  return step.op == Op::flush ? Handler::flush : Handler::general;
}

void find_runs(std::vector<Step>& row) {
  constexpr int longest_run = 8;
  int run = 0;
  for (Step& step : std::views::reverse(row)) {
    // A boolean must be looked at, as most bytes are not one.
    const bool is_fixed = step.handler > Handler::boolean && step.handler <= Handler::float64;
    run = is_fixed ? std::min(run + 1, longest_run) : 0;
    step.run = static_cast<std::uint8_t>(run);
    if (is_fixed)
      step.width = with_primitive_type(step.kind, [](auto zero) { return std::uint8_t{sizeof zero}; });
  }
}

UsualForm::Body body_of(const Layout& layout, WireFormat format) {
  using Body = UsualForm::Body;
  if (layout.shape == Shape::string) return Body::string;
  if (layout.shape == Shape::enumeration) return Body::ordinal;
  if (layout.shape == Shape::steps) return layout.scheme == FieldScheme::fixed ? Body::steps : Body::other;
  if (layout.shape != Shape::box) return Body::other;
  const bool is_fixed = is_fixed_width(IntegerForm::any_sign, format);
  if (layout.form.primitive == Kind::int32) return is_fixed ? Body::int32 : Body::varint32;
  if (layout.form.primitive == Kind::int64) return is_fixed ? Body::int64 : Body::varint64;
  return layout.form.primitive == Kind::float64 ? Body::float64 : Body::other;
}

}  // namespace

void compile_steps(Layout& layout, WireFormat format, bool references) {
  layout.usual = {body_of(layout, format), references && layout.traits.tracked,
                  null_byte(Slot::known, layout.traits, references),
                  has_mark(Slot::known, layout.traits, references),
                  static_cast<std::uint32_t>(layout.form.parts.size() + 2)};
  const auto compile = [&](Step& step, std::size_t item) {
    step.handler = handler_of(step, format, references);
    if (step.has_value()) step.item = static_cast<std::uint32_t>(item_of(layout, item).index);
  };
  std::size_t items = 0;
  for (std::vector<Step>* row : {&layout.head, &layout.loop}) {
    for (Step& step : *row) compile(step, step.has_value() ? items++ : 0);
    find_runs(*row);
  }
  for (EvolvingField& field : layout.fields) {
    for (Step& step : field.row) {
      if (step.has_value()) compile(step, std::min(field.part, layout.form.parts.size()));
    }
    find_runs(field.row);
  }
}

}  // namespace kryopp::detail
