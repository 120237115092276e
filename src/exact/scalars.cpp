#include "exact/scalars.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

#include "model/node.hpp"
#include "views/big_numbers.hpp"
#include "views/text_parsing.hpp"
#include "wire/message.hpp"
#include "wire/text.hpp"
#include "wire/unicode.hpp"

namespace kryopp::detail {
namespace {

constexpr std::int64_t largest_safe_integer = std::int64_t{1} << 53;
constexpr std::string_view pieces_key = "@text";
constexpr std::string_view nan_with_bits = "NaN:";

bool is_safe_integer(std::int64_t number) {
  return number > -largest_safe_integer && number < largest_safe_integer;
}

template <class T>
void write_exact_real(JsonText& json, T number) {
  const auto bits = std::bit_cast<BitsOf<T>>(number);
  if (number == 0 && std::signbit(number)) return json.string("-0.0");
  if (!std::isnan(number) || bits == std::bit_cast<BitsOf<T>>(std::numeric_limits<T>::quiet_NaN()))
    return json.number(number);
  std::array<char, 16> digits{};
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), bits, 16).ptr;
  json.string(concat(nan_with_bits, std::string_view(digits.data(), end)));
}

[[noreturn]] void fail_number(JsonValue json, Kind kind, std::string_view problem, std::string advice = {}) {
  throw Error(ErrorKind::mismatch, concat(json.description(), problem, " the type ", primitive_of(kind).name),
              std::move(advice));
}

DecimalDigits without_last_zeros(DecimalDigits number) {
  for (; number.digits.ends_with('0'); --number.scale) number.digits.pop_back();
  return number;
}

DecimalDigits decimal_in(JsonValue json, Kind kind) {
  const std::optional<DecimalDigits> number = parse_decimal(json.text());
  if (!number) fail_number(json, kind, " is not a number, as is needed for");
  return without_last_zeros(*number);
}

// `jq` prints some whole numbers with an exponent.
std::optional<std::int64_t> whole_number_in(JsonValue json, Kind kind) {
  constexpr std::int64_t most_digits = 19;
  if (const std::optional<std::int64_t> number = parse_number<std::int64_t>(json.text())) return number;
  const DecimalDigits number = decimal_in(json, kind);
  if (number.digits.empty()) return 0;
  if (number.scale > 0) fail_number(json, kind, " is not a whole number, as is needed for");
  if (-number.scale > most_digits) return std::nullopt;
  return parse_number<std::int64_t>(concat(number.is_negative ? "-" : "", number.digits,
                                           std::string(static_cast<std::size_t>(-number.scale), '0')));
}

template <class T>
T integer_in(JsonValue json) {
  constexpr std::int64_t least =
      std::numeric_limits<T>::min();  // NOLINT(*-signed-char-misuse): it is a number.
  constexpr std::int64_t most = std::numeric_limits<T>::max();
  const std::optional<std::int64_t> number = whole_number_in(json, kind_of<T>());
  if (!number || *number < least || *number > most)
    fail_number(json, kind_of<T>(), " is out of range for",
                concat("That goes from ", least, " to ", most, '.'));
  return static_cast<T>(*number);
}

template <class T>
T real_in(JsonValue json) {
  const std::string_view text = json.text();
  if (text == "NaN") return std::numeric_limits<T>::quiet_NaN();
  if (text == "Infinity") return std::numeric_limits<T>::infinity();
  if (text == "-Infinity") return -std::numeric_limits<T>::infinity();
  if (text.starts_with(nan_with_bits)) {
    const T number =
        std::bit_cast<T>(parse_number<BitsOf<T>>(text.substr(nan_with_bits.size()), 16).value_or(0));
    if (std::isnan(number)) return number;
  }
  const bool is_zero = decimal_in(json, kind_of<T>()).digits.empty();
  const T number = parse_number<T>(text).value_or(0);
  if (std::isinf(number) || (number == 0 && !is_zero))
    fail_number(json, kind_of<T>(), " is out of range for");
  return number;
}

// A surrogate's three bytes begin so, and no other character's do.
std::size_t find_surrogate(std::string_view text) {
  std::size_t at = text.find('\xed');
  while (at != std::string_view::npos && !is_surrogate(decode(text.substr(at)).value))
    at = text.find('\xed', at + 1);
  return at;
}

}  // namespace

void write_exact_number(JsonText& json, Value number) {
  const Kind kind = ValueAccess::tag(number);
  if (kind == Kind::float32) return write_exact_real(json, ValueAccess::number<float>(number));
  if (kind == Kind::float64) return write_exact_real(json, ValueAccess::number<double>(number));
  if (kind == Kind::int64 && !is_safe_integer(number.as_integer()))
    return json.string(concat(number.as_integer()));
  if (kind == Kind::char16 && is_surrogate(ValueAccess::number<char16_t>(number)))
    return json.number(number.as_integer());
  json.primitive(number);
}

Value read_json_number(JsonValue json, Kind kind) {
  if (kind == Kind::char16 && is_json_text(json)) return parse_character(read_json_text(json));
  return with_primitive_type(kind, [json]<class T>(T /*zero*/) {
    if constexpr (std::is_same_v<T, bool>) {
      return ValueAccess::of_number(json.expect(JsonValue::Type::boolean).text() == "true");
    } else if constexpr (std::is_floating_point_v<T>) {
      return ValueAccess::of_number(real_in<T>(json));
    } else {
      return ValueAccess::of_number(integer_in<T>(json));
    }
  });
}

bool may_be_rounded(JsonValue json, Value number) {
  if (ValueAccess::tag(number) != Kind::int64 || !json.is(JsonValue::Type::number) ||
      is_safe_integer(number.as_integer()))
    return false;
  std::array<char, 32> shortest{};
  const char* end = std::to_chars(shortest.data(), shortest.data() + shortest.size(),
                                  static_cast<double>(number.as_integer()), std::chars_format::scientific)
                        .ptr;
  return without_last_zeros(*parse_decimal({shortest.data(), end})).digits ==
         decimal_in(json, Kind::int64).digits;
}

bool is_finer_than_a_double(JsonValue json) {
  const std::optional<DecimalDigits> number = parse_decimal(json.text());
  const std::size_t first = number ? number->digits.find_first_not_of('0') : std::string::npos;
  if (first == std::string::npos) return false;
  const auto digits = static_cast<std::int64_t>(number->digits.size() - first);
  return digits - std::min<std::int64_t>(number->scale, 0) > std::numeric_limits<double>::digits10;
}

bool has_lone_surrogate(std::string_view text) { return find_surrogate(text) != std::string_view::npos; }

void write_exact_text(JsonText& json, std::string_view text) {
  if (!has_lone_surrogate(text)) return json.string(text);
  json.raw(concat("{\"", pieces_key, "\":"));
  for (char separator = '['; !text.empty(); separator = ',') {
    json.raw(separator);
    const std::string_view piece = text.substr(0, find_surrogate(text));
    piece.empty() ? json.number(std::int64_t{decode(text).value}) : json.string(piece);
    text.remove_prefix(piece.empty() ? decode(text).size : piece.size());
  }
  json.raw("]}");
}

bool is_json_text(JsonValue json) {
  return json.is(JsonValue::Type::string) || (json.size() == 1 && json.find(pieces_key));
}

std::string read_json_text(JsonValue json) {
  using enum JsonValue::Type;
  if (!json.is(object) || !is_json_text(json)) return std::string(json.expect(string).text());
  std::string text;
  for (JsonValue piece = json.first().expect(array).first(); piece; piece = piece.next())
    piece.is(number) ? append_unit(text, integer_in<char16_t>(piece))
                     : void(text += piece.expect(string).text());
  return text;
}

std::vector<std::uint8_t> read_json_bytes(JsonValue json) {
  std::string_view digits = json.expect(JsonValue::Type::string).text();
  while (digits.ends_with('=')) digits.remove_suffix(1);
  if (digits.size() % 4 == 1 || digits.find_first_not_of(base64_digits) != std::string_view::npos)
    throw Error(ErrorKind::mismatch, concat(json.description(), " is not base64, as is needed for bytes"));
  std::vector<std::uint8_t> bytes;
  std::size_t bits = 0;
  for (std::size_t i = 0; i < digits.size(); ++i) {
    bits = bits << 6 | base64_digits.find(digits[i]);
    if (i % 4 > 0) bytes.push_back(static_cast<std::uint8_t>(bits >> (6 - 2 * (i % 4))));
  }
  return bytes;
}

}  // namespace kryopp::detail
