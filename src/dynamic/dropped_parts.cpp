#include "dynamic/dropped_parts.hpp"

#include <algorithm>
#include <array>

#include "dynamic/passed_over.hpp"
#include "javaser/from_java.hpp"
#include "javaser/meanings.hpp"
#include "model/class_names.hpp"
#include "plan/declared_types.hpp"
#include "plan/initial_fields.hpp"
#include "plan/native.hpp"
#include "runtime/clock_fields.hpp"
#include "views/time_text.hpp"
#include "views/views.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

bool is_given(const Node& /*owner*/, Value part) {
  switch (part.kind()) {
    case Kind::null: return false;
    case Kind::int32: return part.as_integer() != 0;
    case Kind::string: return !part.as_string().empty();
    case Kind::sequence: return Elements(*node_of(part)).size() > 0;
    default: return true;
  }
}

// The constructor gives ja_JP_JP and th_TH_TH their extensions again.
bool is_other_than_implied_extension(const Node& locale, Value extensions) {
  if (!is_given(locale, extensions)) return false;
  const std::string name = concat(part_of(locale, "variant").as_string(), ' ', extensions.as_string());
  return name != "JP u-ca-japanese" && name != "TH u-nu-thai";
}

bool is_finer_than_millis(const Node& date, Value nanos) {
  return nanos.as_integer() != floor_modulo(part_of(date, "millis").as_integer(), 1000) * nanos_per_milli;
}

bool is_other_than_decimal128(const Node& /*number*/, Value context) {
  return !context.is_null() &&
         (context["precision"].as_integer() != 34 || context["roundingMode"].as_string() != "HALF_EVEN");
}

// When clocks go back, an hour comes twice, and without its offset a reader takes the first.
bool is_other_than_zones_offset(const Node& time, Value offset) {
  try {
    return offset.as_integer() != offset_in_zone(time);
  } catch (const Error&) {
    return false;  // This machine has no rules for the zone.
  }
}

/// A part of a library class that some serializer leaves out, and when its reader would not get it back.
/// Any other part that such a serializer leaves out is a cache, or follows from the rest.
struct LibraryPart {
  std::string_view name;
  bool (*matters)(const Node& owner, Value part);
};

constexpr auto library_parts = std::to_array<LibraryPart>({
    {"comparator", is_given},                         // PriorityQueue
    {"script", is_given},                             // Locale
    {"extensions", is_other_than_implied_extension},  // Locale
    {"flags", is_given},                              // Pattern
    {"groupNames", is_given},                         // Regex
    {"nanos", is_finer_than_millis},                  // Timestamp
    {"mc", is_other_than_decimal128},                 // Scala's BigDecimal
    {"totalSeconds", is_other_than_zones_offset},     // ZonedDateTime
});

bool is_set(const Node& /*owner*/, Value flag) { return flag.kind() == Kind::boolean && flag.as_boolean(); }

bool has_comparator(const Node& /*owner*/, Value map) {
  const SerialObject* object = serial_object(map);
  return object != nullptr && !find_field(*object, "comparator").value_or(Value()).is_null();
}

/// A field of a JDK class that Java serialization writes, and that is no part of the value that shows.
struct UnshownField {
  std::string_view owner;
  std::string_view field;
  std::string_view meaning;
  bool (*matters)(const Node& owner, Value field);
};

constexpr auto unshown_fields = std::to_array<UnshownField>({
    {"java.util.LinkedHashMap", "accessOrder", "accessOrder", is_set},
    {"java.util.concurrent.ConcurrentSkipListSet", "m", "comparator", has_comparator},
    {"java.util.SimpleTimeZone", "rawOffset", "rawOffset", is_given},
    {"java.util.SimpleTimeZone", "useDaylight", "useDaylight", is_set},
});

bool writes_part(const Layout& layout, std::string_view key) {
  return std::ranges::any_of(layout.head, [&](const Step& step) {
    const bool is_implied = step.op == Op::native &&
                            (step.native == Native::implied_nanos || step.native == Native::implied_zero);
    return step.has_value() && !is_implied && step.name == key;
  });
}

}  // namespace

void DroppedParts::report_conditional(const Node& node, LossGuard& guard) const {
  const SerialObject* object = serial_object(ValueAccess::of_node(node));
  for (const Conditional& part : conditional_) {
    const std::optional<Value> value = part.java_field.empty() ? node.parts()[part.index]
                                       : object != nullptr     ? find_field(*object, part.java_field)
                                                               : std::nullopt;
    if (value && part.matters(node, *value)) guard.report(part.loss);
  }
}

DroppedParts::DroppedParts(const Plan& target_plan, const Form& source, const Layout& target) {
  using enum Loss::Cause;
  initial_ = initial_fields_beyond(target_plan, target, source);
  for (const InitialField& field : initial_) {
    if (!field.value)
      add_field(constructed_, constructed_field, source.class_name, target.form.parts[field.part].key);
  }
  const bool has_base = extends_library_value(source);
  const std::vector<std::string> lineage = target_plan.classes().known_lineage(source.class_name);
  for (const UnshownField& known : unshown_fields) {
    if (std::ranges::count(lineage, known.owner) > 0) {
      conditional_.push_back({0,
                              known.matters,
                              {unwritten_field, source.class_name, {std::string(known.meaning)}},
                              known.field});
    }
  }
  const bool are_all_data =
      source.view == View::object && (has_base || target.is_by_field || !is_library_class(source.class_name));
  for (std::size_t i = 0; i < source.parts.size(); ++i) {
    const std::string& key = source.parts[i].key;
    if (has_base ? i == source.content.front() : writes_part(target, key)) continue;
    if (key == added_data_key) {
      always_.push_back({write_object, source.class_name, {}});
    } else if (are_all_data) {
      const bool is_unknown =
          target.is_by_field && declared_field(target_plan.classes(), target.form.class_name, key) == nullptr;
      add_field(always_, is_unknown ? unknown_field : unwritten_field, source.class_name, key);
    } else {
      for (const LibraryPart& known : library_parts) {
        if (is_field_named(key, known.name))
          conditional_.push_back(
              {i, known.matters, {unwritten_field, source.class_name, {std::string(known.name)}}});
      }
    }
  }
}

}  // namespace kryopp::detail
