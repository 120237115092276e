#include "views/zone_rules.hpp"

#include <cctz/time_zone.h>

#include <algorithm>
#include <optional>
#include <string>

#include "runtime/native_rules.hpp"
#include "wire/message.hpp"
#include "wire/text.hpp"

namespace kryopp::detail {
namespace {

bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }

// What ZoneId.getId() gives for a fixed offset: Z, or UTC, GMT, UT or nothing and then +hh:mm[:ss].
std::optional<std::int64_t> fixed_offset(std::string_view id) {
  if (id == "Z") return 0;
  for (const std::string_view prefix : {"UTC", "GMT", "UT"}) {
    if (id == prefix) return 0;
    if (!id.starts_with(prefix)) continue;
    id.remove_prefix(prefix.size());
    break;
  }
  if ((id.size() != 6 && id.size() != 9) || (id[0] != '+' && id[0] != '-')) return std::nullopt;
  std::string_view rest = id.substr(1);
  std::int64_t seconds = 0;
  for (std::int64_t unit = 3600; !rest.empty(); unit /= 60) {
    const std::string_view digits = take_until(rest, ':');
    if (digits.size() != 2 || !std::ranges::all_of(digits, is_digit) || digits[0] > '5') return std::nullopt;
    seconds += ((digits[0] - '0') * 10 + (digits[1] - '0')) * unit;
  }
  if (seconds > largest_offset) return std::nullopt;
  return id[0] == '-' ? -seconds : seconds;
}

// cctz takes the id as a path. With no dot, no colon and a capital first, it stays within the zone
// folder, and clear of `localtime` and the other files there that are not zones.
bool is_region_id(std::string_view id) {
  constexpr std::size_t longest_id = 64;
  const auto is_allowed = [](char c) {
    return is_capital(c) || is_digit(c) || (c >= 'a' && c <= 'z') || c == '/' || c == '_' || c == '+' ||
           c == '-';
  };
  return !id.empty() && id.size() <= longest_id && is_capital(id.front()) &&
         id.find("//") == std::string_view::npos && std::ranges::all_of(id, is_allowed);
}

}  // namespace

ZonedTime resolve_in_zone(cctz::civil_second local, std::string_view zone_id) {
  if (const std::optional<std::int64_t> offset = fixed_offset(zone_id)) return {local, *offset};
  if (!is_region_id(zone_id)) {
    throw Error(ErrorKind::damaged, concat("'", excerpt(zone_id), "' is not the id of a time zone"),
                check_the_setup);
  }
  cctz::time_zone zone;
  if (!cctz::load_time_zone(std::string(zone_id), &zone)) {
    throw Error(ErrorKind::unsupported, concat("this system has no rules for the time zone ", zone_id),
                "Install or update its tzdata package, or set TZDIR to a folder of zone files.");
  }
  const cctz::time_zone::civil_lookup times = zone.lookup(local);
  const cctz::time_zone::absolute_lookup found = zone.lookup(times.pre);
  const bool is_repeated = times.kind == cctz::time_zone::civil_lookup::REPEATED;
  return {found.cs, found.offset, is_repeated ? zone.lookup(times.post).offset : found.offset};
}

}  // namespace kryopp::detail
