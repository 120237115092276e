#pragma once

#include <cctz/civil_time.h>

#include <cstdint>
#include <string_view>

namespace kryopp::detail {

struct ZonedTime {
  cctz::civil_second local;
  std::int64_t offset;                 ///< In seconds.
  std::int64_t later_offset = offset;  ///< It differs in the hour that comes twice.
};

/// `ZonedDateTime.of`: a time in a gap moves later, and one in an overlap takes the earlier offset.
/// The rules of a region are the system's. Throws if there is no such zone.
ZonedTime resolve_in_zone(cctz::civil_second local, std::string_view zone_id);

}  // namespace kryopp::detail
