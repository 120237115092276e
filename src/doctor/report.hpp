#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "doctor/diagnosis.hpp"
#include "json/json.hpp"

namespace kryopp::detail::doctor {

std::string report_text(const Diagnosis& diagnosis, std::size_t width);
std::string report_json(const Diagnosis& diagnosis);
std::string report_page(const Diagnosis& diagnosis);

// The findings alone, for a report that has more.
std::string findings_text(std::span<const Finding> findings, std::size_t width);
Json findings_json(std::span<const Finding> findings);
std::string findings_html(std::span<const Finding> findings);

inline constexpr std::string_view finding_style = R"css(
.finding { border-left: 4px solid currentColor; }
.finding p, .finding pre { color: var(--ink); }
.finding .faint { color: var(--faint); }
.finding pre { user-select: all; }
.finding h2 code { margin-left: 8px; color: var(--faint); font-weight: 400; }
)css";

}  // namespace kryopp::detail::doctor
