#include "views/natural_order.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

#include "views/views.hpp"
#include "wire/text.hpp"
#include "wire/unicode.hpp"

namespace kryopp::detail {
namespace {

constexpr std::partial_ordering unordered = std::partial_ordering::unordered;

// Rounding never swaps two numbers, but it may make them equal.
std::partial_ordering of_rounded(double left, double right) {
  return left == right ? unordered : left <=> right;
}

double rounded(const Node& big_number) {
  const std::string text = text_of_node(big_number);
  double number = std::numeric_limits<double>::quiet_NaN();
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

// Their ISO texts sort as they do, unless a year has a sign.
std::partial_ordering of_times(const Node& left, const Node& right) {
  std::string first = text_of_node(left);
  std::string second = text_of_node(right);
  if (!is_digit(first.front()) || !is_digit(second.front())) return unordered;
  std::erase(first, 'Z');
  std::erase(second, 'Z');
  return first <=> second;
}

// Java compares its two halves as signed numbers.
std::string sortable_uuid(const Node& uuid) {
  constexpr std::size_t second_half = 19;
  std::string text = text_of_node(uuid);
  for (const std::size_t sign : {second_half, std::size_t{0}})
    text.insert(sign, text[sign] < '8' ? "1" : "0");
  return text;
}

std::partial_ordering of_formatted(const Node& left, const Node& right) {
  switch (left.form->text_format) {
    case TextFormat::uuid: return sortable_uuid(left) <=> sortable_uuid(right);
    case TextFormat::big_integer:
    case TextFormat::big_decimal:
    case TextFormat::big_or_long:
    case TextFormat::year: return of_rounded(rounded(left), rounded(right));
    case TextFormat::instant:
    case TextFormat::legacy_date:
    case TextFormat::year_month: return of_times(left, right);
    case TextFormat::date_time:
      return left.form->class_name.starts_with("java.time.Local") ? of_times(left, right) : unordered;
    default: return unordered;
  }
}

// Java serialization has only the names, so the class must give their order.
std::partial_ordering of_constants(const ClassLibrary& classes, Value left, Value right) {
  const ClassInfo* info = classes.find(left.class_name());
  if (info == nullptr) return unordered;
  const auto first = std::ranges::find(info->constants, left.as_string_view(), &EnumConstant::name);
  const auto second = std::ranges::find(info->constants, right.as_string_view(), &EnumConstant::name);
  if (first == info->constants.end() || second == info->constants.end()) return unordered;
  return first <=> second;
}

bool is_whole(const Node& node) { return node.origin != Origin::page && node.origin != Origin::borrowed; }

}  // namespace

std::partial_ordering natural_order(const ClassLibrary& classes, Value left, Value right) {
  const Kind kind = ValueAccess::tag(left);
  if (kind != ValueAccess::tag(right) || kind == Kind::null) return unordered;
  if (kind == Kind::boolean) return left.as_boolean() <=> right.as_boolean();
  if (kind == Kind::float32 || kind == Kind::float64) return of_rounded(left.as_double(), right.as_double());
  if (kind != Kind::object) return left.as_integer() <=> right.as_integer();
  const Node& first = *node_of(left);
  const Node& second = *node_of(right);
  if (!is_whole(first) || !is_whole(second) || left.class_name() != right.class_name() ||
      first.form->view != second.form->view)
    return unordered;
  if (first.form->view == View::constant) return of_constants(classes, left, right);
  if (first.form->view == View::formatted) return of_formatted(first, second);
  if (first.form->view != View::text || left.class_name() != "java.lang.String") return unordered;
  return utf16_of(first.text()) <=> utf16_of(second.text());
}

}  // namespace kryopp::detail
