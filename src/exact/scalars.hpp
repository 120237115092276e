#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "dynamic/json_text.hpp"
#include "exact/json_tree.hpp"

// Numbers, text and bytes, spelled so that they pass through a program that has only doubles and Unicode.
// The readers take the plain view's spellings too, and throw if a value does not fit.
namespace kryopp::detail {

void write_exact_number(JsonText& json, Value number);
Value read_json_number(JsonValue json, Kind kind);
inline std::int64_t read_json_integer(JsonValue json, Kind kind = Kind::int32) {
  return read_json_number(json, kind).as_integer();
}
/// Whether this `long` is a JSON number as `jq` prints one that it has rounded.
bool may_be_rounded(JsonValue json, Value number);
/// Whether this JSON number has more digits than are sure to pass through a `double`, with the zeros at the
/// end of a whole number.
bool is_finer_than_a_double(JsonValue json);

bool has_lone_surrogate(std::string_view text);
void write_exact_text(JsonText& json, std::string_view text);
bool is_json_text(JsonValue json);
std::string read_json_text(JsonValue json);

std::vector<std::uint8_t> read_json_bytes(JsonValue json);

}  // namespace kryopp::detail
