#include "interp/lifting.hpp"

#include <algorithm>

#include "interp/fields.hpp"
#include "interp/models/values.hpp"
#include "interp/reading.hpp"
#include "model/class_names.hpp"
#include "plan/catalogue/catalogue.hpp"
#include "plan/native.hpp"

namespace kryopp::detail::interp {
namespace {

struct NotStraight {};

void require(bool condition) {
  if (!condition) throw NotStraight();
}

// `read` cannot tell which of three methods wrote a string, and a step writes it as the usual one does.
bool may_write_other_strings(const Class& type) {
  const std::string_view bytes(reinterpret_cast<const char*>(type.bytes.data()), type.bytes.size());
  return bytes.find("writeAscii") != std::string_view::npos ||
         bytes.find("(Ljava/lang/CharSequence;)V") != std::string_view::npos;
}

// Runs `read` once with an opaque value for each part, and then looks where those have gone.
class Lifter {
 public:
  Lifter(Reading& reading, Object& serializer, const Registration& type)
      : reading_(reading),
        heap_(reading.machine.heap),
        classes_(reading.machine.classes),
        serializer_(serializer),
        type_(type) {}

  Layout lift(Layout layout) {
    constexpr std::size_t most_parts = 1024;
    reading_.is_symbolic = true;
    reading_.begin_record();
    std::optional<Word> result = reading_.begin(serializer_, type_);
    while (!result) {
      require(steps_.size() < most_parts);
      steps_.push_back(step_for_wanted());
      Object* symbol = heap_.opaque("it depends on the bytes");
      symbol->tag = reading_.wanted_tag;
      result = reading_.answer(Word::of(symbol));
    }
    require(layout.traits.null_form == NullForm::none && !heap_.parts.depends_on_setup &&
            result->object != nullptr && result->object->type->name == type_.name);
    only_for_ = std::move(layout.form.only_for);
    Layout row = row_of(*result->object, 0);
    require(next_ == steps_.size());
    row.hand_written = layout.hand_written;
    return row;
  }

 private:
  Step step_for_wanted() {
    const WireCall& call = reading_.wanted;
    switch (call.method) {
      case WireCall::Method::number: return steps::number({}, call.kind, call.form);
      case WireCall::Method::string:
        require(reading_.machine.caller() != nullptr &&
                !may_write_other_strings(*reading_.machine.caller()) &&
                std::ranges::none_of(classes_.lineage(*serializer_.type),
                                     [](const Class* each) { return may_write_other_strings(*each); }));
        return steps::string({});
      case WireCall::Method::object: {
        require(reading_.given == nullptr || (reading_.given == &serializer_ && call.type == &type_));
        Step step = steps::object({}, call.slot, call.type != nullptr ? call.type->name : "");
        if (call.serializer != nullptr && reading_.given == nullptr) step.serializer = *call.serializer;
        return step;
      }
      case WireCall::Method::numbers: {
        const PartTag length = reading_.count.tag;
        require(call.kind == Kind::int8 && length && !length.is_derived && length.part == steps_.size() &&
                steps_.back().op == Op::number && steps_.back().kind == Kind::int32 &&
                heap_.parts[length].steerings == 1);
        return steps::sized({}, Native::sized_bytes, {steps_.back().form, 0});
      }
      default: throw NotStraight();
    }
  }

  // The number of the first part that a value holds, from 0.
  std::optional<std::size_t> first_part(Word value, int depth) {
    if (value.object == nullptr) return std::nullopt;
    if (value.any_tag()) return value.any_tag().part - 1;
    if (!value.object->is_new() || depth > deepest) return std::nullopt;
    reading_.machine.budget.spend(1 + value.object->items.size() + value.object->fields.size());
    std::optional<std::size_t> first;
    const auto note = [&](Word inner) {
      if (const auto own = first_part(inner, depth + 1)) first = std::min(first.value_or(*own), *own);
    };
    std::ranges::for_each(value.object->items, note);
    for (const auto& [field, inner] : value.object->fields) note(inner);
    return first;
  }

  Step take_step(Word value, std::string_view declared, bool may_be_used) {
    require(next_ < steps_.size());
    if (next_ + 1 < steps_.size() && steps_[next_ + 1].op == Op::native) {
      require(heap_.parts[{static_cast<std::uint32_t>(++next_)}].steerings == 1);
    }
    const PartTag tag = value.any_tag();
    const PartUse& use = heap_.parts[tag];
    require(tag.part == next_ + 1 && !tag.is_derived && use.steerings == 0 && (may_be_used || !use.is_used) &&
            use.lost_to == nullptr);
    const Step& step = steps_[next_++];
    // A narrower number can be kept in a field without any instruction.
    const Primitive* wanted = primitive_named(unboxed_name(declared));
    require(wanted == nullptr ||
            (step.op == Op::number ? wanted->kind == step.kind : step.type_name == wanted->name));
    return step;
  }

  Layout row_of_value(const Object& object, const LibraryValue& value) {
    const Layout& usual = *find_in_catalogue(value.row);
    Layout row;
    row.form = usual.form;
    if (!value.is_its_own) row.form.only_for = only_for_;
    for (const Word item : object.items) {
      const Step& part = usual.head.at(row.head.size());
      Step& step = row.head.emplace_back(
          take_step(item, part.kind == Kind::null ? "" : primitive_of(part.kind).name, true));
      require(step.op == (part.kind == Kind::null ? Op::native : Op::number));
      step = value.implies_nanos() ? steps::native({}, Native::remembered, step.kind, step.form) : step;
      step.name = part.name;
    }
    if (value.implies_nanos()) row.head.push_back(usual.head.back());
    return row;
  }

  Layout row_of(Object& object, int depth) {
    require(object.nature == Nature::instance && object.is_new() && object.is_exact &&
            object.lost == nullptr && depth <= deepest);
    const auto* value = std::any_cast<LibraryValue>(&object.state);
    Layout row = value != nullptr ? row_of_value(object, *value) : Layout();
    row.form.class_name = object.type->name;
    if (value != nullptr) return row;
    require(object.type->has_code());
    std::map<std::size_t, InstanceField> by_part;
    bool is_whole = !has_unknown_fields(classes_, *object.type);
    for (InstanceField& each : instance_fields(classes_, *object.type)) {
      const auto held = object.fields.find(each.field);
      const auto part = held != object.fields.end() ? first_part(held->second, depth) : std::nullopt;
      // What is not on the wire would not show, so it must be null or zero, as if it had not been read.
      require(part || each.is_transient || held == object.fields.end() ||
              (held->second.bits == 0 && held->second.object == nullptr));
      is_whole &= part || each.is_transient;
      if (part) require(by_part.emplace(*part, std::move(each)).second);
    }
    for (const auto& [part, each] : by_part) {
      const Word held = object.fields.at(each.field);
      Step step = held.any_tag()
                      ? take_step(held, each.info->type, false)
                      : Step{.op = Op::nested,
                             .nested = std::make_shared<const Layout>(row_of(*held.object, depth + 1))};
      step.name = each.key;
      row.head.push_back(std::move(step));
    }
    if (!is_whole) row.form.only_for = only_for_;
    return row;
  }

  static constexpr int deepest = 8;

  Reading& reading_;
  Heap& heap_;
  Classes& classes_;
  Object& serializer_;
  const Registration& type_;
  std::vector<Step> steps_;  // One for each part.
  std::size_t next_ = 0;
  std::string only_for_;
};

}  // namespace

std::shared_ptr<const Layout> layout_from_code(const Plan& plan, const Registration& type,
                                               const SerializerChoice& choice) {
  Reading reading(plan);
  Object* serializer = reading.serializer_for(type, choice);
  if (serializer == nullptr) return nullptr;
  const Layout interpreted = reading.layout_under(*serializer, choice);
  try {
    return std::make_shared<const Layout>(Lifter(reading, *serializer, type).lift(interpreted));
  } catch (const NotStraight&) {  // NOLINT(bugprone-empty-catch): it is interpreted then.
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): real values may get further, or else say why not.
  }
  return std::make_shared<const Layout>(interpreted);
}

}  // namespace kryopp::detail::interp
