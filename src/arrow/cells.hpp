#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "arrow/column.hpp"
#include "model/node.hpp"
#include "wire/short_copy.hpp"

// What one value is in a table.
namespace kryopp::detail::arrow {

__extension__ using Int128 = __int128;

Value content_within(const Node& optional);

/// An optional is its content, or null.
KRYOPP_INLINE Value without_optional(Value value) {
  const Node* node = node_of(value);
  return node != nullptr && node->form->view == View::optional ? content_within(*node) : value;
}

Type type_of(Kind primitive);
/// `unknown` for an optional.
Type type_of(const Form& form);
/// Of one that is neither null nor an optional.
Type type_of(Value value);

/// Of a value of a textual type. It may lie in `scratch`.
std::string_view text_in(Value value, std::string& scratch);

bool is_long_text_unicode(std::string_view text);
/// False if it has half of a surrogate pair, which Java allows and Arrow does not.
KRYOPP_INLINE bool is_unicode(std::string_view text) {
  return (ShortText::fits(text.size()) && ShortText(text).is_ascii()) || is_long_text_unicode(text);
}

/// A number without trailing zeros.
struct Decimal {
  Int128 digits;
  std::int64_t scale;

  /// Those before the point, which can be fewer than none.
  std::int64_t integer_digits() const;
  /// The digits at that type's scale. Nothing if it does not fit.
  std::optional<Int128> as(const ColumnType& type) const;
};

/// Of a node of `Type::decimal`. Nothing if it takes over 128 bits.
std::optional<Decimal> decimal_in(const Node& node);

/// Since the epoch or since midnight, or a duration.
struct Moment {
  std::int64_t seconds;
  std::int64_t nanos;

  /// In the unit of that type, which is the day for a date. Nothing if it is too fine or too large for that.
  std::optional<std::int64_t> as(const ColumnType& type) const;
};

/// Of a node of a temporal type, or of a date and time with an offset or a zone.
Moment moment_in(const Node& node);

}  // namespace kryopp::detail::arrow
