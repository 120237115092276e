#include "arrow/cells.hpp"

#include <algorithm>
#include <array>

#include "runtime/native_rules.hpp"
#include "views/text_formats.hpp"
#include "views/views.hpp"
#include "views/zone_rules.hpp"
#include "wire/unicode.hpp"

namespace kryopp::detail::arrow {
namespace {

constexpr auto powers_of_ten = [] {
  std::array<Int128, most_decimal_digits + 1> powers{1};
  for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 10;
  return powers;
}();

bool has_part(const Form& form, std::string_view key) {
  return std::ranges::find(form.parts, key, &Part::key) != form.parts.end();
}

// A date and time with a place is a struct of its instant and that place, so that neither is lost.
Type type_of_date_time(const Form& form) {
  const bool has_date = has_part(form, "year");
  const bool has_clock = has_part(form, "nanoOfDay");
  if (has_part(form, "zone") || has_part(form, "totalSeconds"))
    return has_date && has_clock ? Type::structure : Type::string;
  return !has_clock ? Type::date : has_date ? Type::local_timestamp : Type::time;
}

Type type_of_formatted(const Form& form) {
  switch (form.text_format) {
    case TextFormat::instant:
    case TextFormat::legacy_date: return Type::timestamp;
    case TextFormat::duration: return Type::duration;
    case TextFormat::date_time: return type_of_date_time(form);
    case TextFormat::big_integer:
    case TextFormat::big_decimal:
    case TextFormat::big_or_long: return Type::decimal;
    default: return form.class_name.starts_with("scala.math.Big") ? Type::decimal : Type::string;
  }
}

Decimal stripped(Int128 digits, std::int64_t scale) {
  if (digits == 0) return {0, 0};
  // Dividing 128 bits is a call, and most numbers need only 64.
  for (; digits != static_cast<std::int64_t>(digits) && digits % 10 == 0; --scale) digits /= 10;
  auto narrow = static_cast<std::int64_t>(digits);
  if (narrow != digits) return {digits, scale};
  for (; narrow % 10 == 0; --scale) narrow /= 10;
  return {narrow, scale};
}

bool is_below_power(Int128 digits, std::int64_t exponent) {
  const Int128 power = powers_of_ten[static_cast<std::size_t>(exponent)];
  return digits < power && digits > -power;
}

Moment moment_of_date_time(const Node& node) {
  const Form& form = *node.form;
  const auto number = [&node](std::string_view key) { return part_of(node, key).as_integer(); };
  const std::int64_t clock = has_part(form, "nanoOfDay") ? number("nanoOfDay") : 0;
  const cctz::civil_second epoch;
  cctz::civil_second local =
      has_part(form, "year") ? cctz::civil_second(number("year"), number("month"), number("day")) : epoch;
  local += clock / nanos_per_second;
  if (has_part(form, "totalSeconds")) {
    local -= number("totalSeconds");
  } else if (has_part(form, "zone")) {
    const ZonedTime zoned = resolve_in_zone(local, part_of(node, "zone").as_string());
    local = zoned.local - zoned.offset;
  }
  return {local - epoch, clock % nanos_per_second};
}

}  // namespace

Value content_within(const Node& optional) {
  ChainGuard guard;
  for (const Node* node = &optional;;) {
    guard.visit(*node);
    const Value content = content_of(*node);
    node = node_of(content);
    if (node == nullptr || node->form->view != View::optional) return content;
  }
}

Type type_of(Kind primitive) {
  switch (primitive) {
    case Kind::boolean: return Type::boolean;
    case Kind::int8: return Type::int8;
    case Kind::int16: return Type::int16;
    case Kind::int32: return Type::int32;
    case Kind::int64: return Type::int64;
    case Kind::float32: return Type::float32;
    case Kind::float64: return Type::float64;
    case Kind::char16: return Type::string;
    default: return Type::unknown;
  }
}

Type type_of(const Form& form) {
  if (form.view == View::formatted) return type_of_formatted(form);
  if (form.view == View::tuple ||
      (form.view == View::gathered && form.gathering == Gathering::specialised_tuple))
    return Type::structure;
  switch (kind_of_form(form)) {
    case Kind::object: return Type::structure;
    case Kind::string: return Type::string;
    case Kind::bytes: return Type::binary;
    case Kind::sequence: return Type::list;
    case Kind::map: return Type::map;
    default: return Type::unknown;
  }
}

Type type_of(Value value) {
  const Node* node = node_of(value);
  if (node == nullptr) return type_of(ValueAccess::tag(value));
  if (node->form->view == View::formatted && !has_text(*node)) return Type::json;
  if (node->form->view != View::wrapper) return type_of(*node->form);
  const Kind kind = kind_of_node(*node);
  return kind == Kind::map ? Type::map : kind == Kind::sequence ? Type::list : Type::json;
}

std::string_view text_in(Value value, std::string& scratch) {
  const Node* node = node_of(value);
  if (node != nullptr && node->form->view == View::text) return node->text();
  if (node != nullptr && node->form->view == View::constant) return node->form->constants[node->size];
  scratch.clear();
  node != nullptr ? append_text_of(scratch, *node)
                  : append_unit(scratch, ValueAccess::number<char16_t>(value));
  return scratch;
}

bool is_long_text_unicode(std::string_view text) {
  for (text.remove_prefix(ascii_prefix(text)); !text.empty();) {
    const CodePoint point = decode(text);
    if (point.size == 0 || is_surrogate(point.value)) return false;
    text.remove_prefix(point.size);
  }
  return true;
}

std::int64_t Decimal::integer_digits() const {
  std::int64_t count = 0;
  while (count <= most_decimal_digits && !is_below_power(digits, count)) ++count;
  return count - scale;
}

std::optional<Int128> Decimal::as(const ColumnType& type) const {
  const std::int64_t shift = type.scale - scale;
  if (shift < 0 || shift > type.precision || !is_below_power(digits, type.precision - shift))
    return std::nullopt;
  return digits * powers_of_ten[static_cast<std::size_t>(shift)];
}

std::optional<Decimal> decimal_in(const Node& node) {
  const Node* number = &node;
  const TextFormat outer = node.form->text_format;
  if (outer == TextFormat::big_or_long && node.content().is_null())
    return stripped(node.content(1).as_integer(), 0);
  if (outer == TextFormat::content || outer == TextFormat::big_or_long) number = node_of(node.content());
  if (number == nullptr || number->form->view != View::formatted) return std::nullopt;
  const TextFormat format = number->form->text_format;
  if (format != TextFormat::big_integer && format != TextFormat::big_decimal) return std::nullopt;
  const Bytes bytes = part_of(*number, "bytes").as_bytes();
  if (bytes.empty() || bytes.size() > sizeof(Int128)) return std::nullopt;
  Int128 digits = bytes.front() < 0x80 ? 0 : -1;
  for (const std::uint8_t byte : bytes) digits = digits << 8 | byte;
  return stripped(digits, format == TextFormat::big_decimal ? part_of(*number, "scale").as_integer() : 0);
}

std::optional<std::int64_t> Moment::as(const ColumnType& type) const {
  constexpr std::int64_t seconds_per_day = 86'400;
  const bool is_date = type.kind == Type::date;
  if (!is_date && !type.has_nanos && nanos % 1000 != 0) return std::nullopt;
  const Int128 count = is_date          ? seconds / seconds_per_day
                       : type.has_nanos ? Int128{seconds} * nanos_per_second + nanos
                                        : Int128{seconds} * 1'000'000 + nanos / 1000;
  // pandas and DuckDB take the ends of the range for a missing time and for infinity.
  const std::int64_t end = is_date ? INT32_MAX : INT64_MAX;
  if (count >= end || count <= -end) return std::nullopt;
  return static_cast<std::int64_t>(count);
}

Moment moment_in(const Node& node) {
  const TextFormat format = node.form->text_format;
  if (format == TextFormat::date_time) return moment_of_date_time(node);
  const std::int64_t seconds = format == TextFormat::legacy_date
                                   ? floor_divide(part_of(node, "millis").as_integer(), 1000)
                                   : part_of(node, "seconds").as_integer();
  return {seconds, part_of(node, "nanos").as_integer()};
}

}  // namespace kryopp::detail::arrow
