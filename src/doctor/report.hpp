#pragma once

#include <cstddef>
#include <string>

#include "doctor/diagnosis.hpp"

namespace kryopp::detail::doctor {

std::string report_text(const Diagnosis& diagnosis, std::size_t width);
std::string report_json(const Diagnosis& diagnosis);
std::string report_page(const Diagnosis& diagnosis);

}  // namespace kryopp::detail::doctor
