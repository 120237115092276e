#include "arrow/column.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "wire/message.hpp"

namespace kryopp::detail::arrow {
namespace {

struct TypeRow {
  Type kind;
  std::string_view name;
  std::string_view format;
  bool has_nanos = false;
};

// The first row with a name or a format is the one that it stands for.
constexpr auto type_rows = std::to_array<TypeRow>({
    {Type::boolean, "bool", "b"},
    {Type::int8, "int8", "c"},
    {Type::int16, "int16", "s"},
    {Type::int32, "int32", "i"},
    {Type::int64, "int64", "l"},
    {Type::float32, "float32", "f"},
    {Type::float64, "float64", "g"},
    {Type::binary, "binary", "z"},
    {Type::string, "string", "u"},
    {Type::json, "json", "u"},
    {Type::date, "date", "tdD"},
    {Type::time, "time[us]", "ttu"},
    {Type::time, "time[ns]", "ttn", true},
    {Type::timestamp, "timestamp[us]", "tsu:UTC"},
    {Type::timestamp, "timestamp[ns]", "tsn:UTC", true},
    {Type::local_timestamp, "timestamp[us]", "tsu:"},
    {Type::local_timestamp, "timestamp[ns]", "tsn:", true},
    {Type::duration, "duration[us]", "tDu"},
    {Type::duration, "duration[ns]", "tDn", true},
    {Type::list, "list", "+l"},
    {Type::entries, "list of entries", "+l"},
    {Type::map, "map", "+m"},
    {Type::structure, "struct", "+s"},
});

const TypeRow& row_of(const ColumnType& type) {
  return *std::ranges::find_if(type_rows, [&](const TypeRow& row) {
    return row.kind == type.kind && row.has_nanos == type.has_nanos;
  });
}

/// Of a text such as `12,2` between these two ends.
std::optional<ColumnType> decimal_between(std::string_view text, std::string_view start,
                                          std::string_view end) {
  if (!text.starts_with(start)) return std::nullopt;
  ColumnType type{Type::decimal};
  const char* last = text.data() + text.size();
  const auto precision = std::from_chars(text.data() + start.size(), last, type.precision);
  if (precision.ec != std::errc() || precision.ptr == last || *precision.ptr != ',') return std::nullopt;
  const auto scale = std::from_chars(precision.ptr + 1, last, type.scale);
  const bool is_valid = scale.ec == std::errc() && std::string_view(scale.ptr, last) == end &&
                        type.precision >= 1 && type.precision <= most_decimal_digits && type.scale >= 0 &&
                        type.scale <= type.precision;
  return is_valid ? std::optional(type) : std::nullopt;
}

}  // namespace

std::string child_path(std::string_view path, Type parent, std::string_view name) {
  return is_repeated(parent) ? concat(path, "[]") : concat(path, path.empty() ? "" : ".", name);
}

std::string name_of(const ColumnType& type) {
  if (type.kind == Type::decimal) return concat("decimal(", type.precision, ", ", type.scale, ')');
  return std::string(row_of(type).name);
}

ColumnType type_named(std::string_view name) {
  std::string packed(name);
  std::erase(packed, ' ');
  if (const std::optional<ColumnType> decimal = decimal_between(packed, "decimal(", ")")) return *decimal;
  const auto* row = std::ranges::find(type_rows, packed, &TypeRow::name);
  if (row != type_rows.end() && (is_scalar(row->kind) || row->kind == Type::json))
    return {row->kind, row->has_nanos};
  throw Error(
      ErrorKind::bad_setup, concat("'", excerpt(name), "' is not a type of column"),
      "Give json, string, binary, bool, int8 to int64, float32, float64, date, decimal(DIGITS, SCALE) "
      "with at most 38 digits, or one of timestamp, time and duration followed by [us] or [ns].");
}

std::string format_of(const ColumnType& type) {
  if (type.kind == Type::decimal) return concat("d:", type.precision, ',', type.scale);
  return std::string(row_of(type).format);
}

std::optional<ColumnType> type_of_format(std::string_view format) {
  const auto* row = std::ranges::find(type_rows, format, &TypeRow::format);
  if (row != type_rows.end()) return ColumnType{row->kind, row->has_nanos};
  return decimal_between(format, "d:", format.ends_with(",128") ? ",128" : "");
}

}  // namespace kryopp::detail::arrow
