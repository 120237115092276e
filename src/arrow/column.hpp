#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kryopp::detail::arrow {

enum class Type : std::uint8_t {
  unknown,
  boolean,
  int8,
  int16,
  int32,
  int64,
  float32,
  float64,
  binary,
  // These are strings in the JSON view.
  string,
  decimal,
  date,
  time,
  local_timestamp,
  timestamp,
  duration,
  // These have children.
  list,
  map,
  entries,  ///< A map whose keys can be null or nested, as a list of its entries.
  structure,
  json,
};

constexpr bool is_integer(Type type) { return type >= Type::int8 && type <= Type::int64; }
constexpr bool is_floating(Type type) { return type == Type::float32 || type == Type::float64; }
constexpr bool is_textual(Type type) { return type >= Type::string && type <= Type::duration; }
constexpr bool is_temporal(Type type) { return type >= Type::date && type <= Type::duration; }
constexpr bool is_repeated(Type type) { return type >= Type::list && type <= Type::entries; }
constexpr bool is_scalar(Type type) { return type > Type::unknown && type < Type::list; }

/// Whether a column of numbers can hold every number of another type exactly.
constexpr bool includes(Type wider, Type other) {
  return other <= wider && (is_integer(wider) ? is_integer(other) : is_floating(wider) && is_floating(other));
}

inline constexpr int most_decimal_digits = 38;
/// Arrow's readers refuse much more.
inline constexpr int deepest_column = 32;

struct ColumnType {
  Type kind = Type::unknown;
  bool has_nanos = false;  ///< Else a time's unit is the microsecond.
  int precision = most_decimal_digits;
  int scale = 0;
};

/// The first child of a struct whose objects can be of several classes.
inline constexpr std::string_view class_column = "@class";

/// A list has one child, and so has a map: the struct of `key` and `value`. A table is a struct.
struct Column {
  std::string name;
  ColumnType type;
  std::string class_name = {};  ///< Of all objects of a struct that has no `class_column`.
  std::vector<Column> children = {};

  bool has_class_column() const {
    return type.kind == Type::structure && !children.empty() && children.front().name == class_column;
  }
};

/// Such as `items[].price`. The table's own path is empty.
std::string child_path(std::string_view path, Type parent, std::string_view name);

/// As `TableOptions::types` spells it.
std::string name_of(const ColumnType& type);
/// Throws unless it is a scalar type or `json`. A `timestamp` is in UTC.
ColumnType type_named(std::string_view name);

/// As Arrow's C interface spells it, in which `json` is a string and `entries` is a list.
std::string format_of(const ColumnType& type);
std::optional<ColumnType> type_of_format(std::string_view format);

}  // namespace kryopp::detail::arrow
