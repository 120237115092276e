#pragma once

#include <gtest/gtest.h>

#include <optional>
#include <string_view>

#include <kryopp/error.hpp>

namespace kryopp::test {

template <class Action>
std::optional<Error> error_from(const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    return error;
  }
  return std::nullopt;
}

testing::AssertionResult contains(std::string_view text, std::string_view part);
testing::AssertionResult is_error(const std::optional<Error>& error, ErrorKind kind, std::string_view part);

}  // namespace kryopp::test

/// The statement throws an `Error` of this kind, with `part` in its message.
#define EXPECT_ERROR(kind, part, ...) \
  EXPECT_TRUE(                        \
      kryopp::test::is_error(kryopp::test::error_from([&] { __VA_ARGS__; }), kryopp::ErrorKind::kind, part))
