#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <kryopp/setup.hpp>

namespace kryopp::detail {

/// What a change does to bytes that were stored before it.
enum class Impact : std::uint8_t {
  breaks,  ///< Those that it concerns fail to read, or misread.
  check,   ///< That depends on the data, or on classes that are not at hand.
  harmless,
};

struct Change {
  Impact impact;
  std::string class_name;  ///< Empty if it is not about one class.
  std::string text;
};

/// What keeps `after` from reading the bytes of `before`, and what else has moved, with the worst first.
std::vector<Change> compare_setups(const Setup& before, const Setup& after);

}  // namespace kryopp::detail
