#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include <kryopp/setup.hpp>

namespace kryopp::fuzz {

/// The jars of tests/data, for that Spark release's Scala.
std::shared_ptr<const ClassSource> test_classes(std::string_view release = "4.1");

/// A writer's setup, with the classes of tests/data, in one byte of a fuzzer's input.
struct Job {
  enum System : std::uint8_t { spark41, spark35, kryo4, kryo5 };
  static constexpr std::uint8_t unsafe = 4, references = 8, never_reset = 16;
  /// The three highest bits choose which classes are registered, and with which serializers.
  static constexpr int registrations_shift = 5;

  SetupBuilder builder() const;
  /// These two are built once, and have `tight_limits` and `roomy_limits`.
  const Setup& tight() const;
  const Setup& roomy() const;

  std::uint8_t bits;
};

}  // namespace kryopp::fuzz
