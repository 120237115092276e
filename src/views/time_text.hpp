#pragma once

#include <string>

#include "model/node.hpp"

namespace kryopp::detail {

constexpr bool is_time(TextFormat format) { return format >= TextFormat::instant; }

/// Throws if the numbers of a date, time or duration are not ones that its class can hold.
void check_time(const Node& node);

/// What `toString()` gives for one that has passed `check_time`, but a time of day always has its seconds.
void append_time(std::string& text, const Node& node);

/// `ZoneOffset.toString()`.
std::string offset_text(std::int64_t seconds);

/// Of a `ZonedDateTime` that lacks it, by the zone's rules.
std::int64_t offset_in_zone(const Node& node);

}  // namespace kryopp::detail
