#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <kryopp/setup.hpp>
#include <kryopp/stream.hpp>

// The folder that kryopp.exchange.WriteStreams filled, which the environment names; see CMakeLists.txt.
namespace exchange {

/// What the JVM wrote for one case under one setting.
struct JvmStream {
  kryopp::Setup setup;
  std::filesystem::path file;
  std::string contents;

  kryopp::Bytes bytes() const { return kryopp::bytes_of(contents); }
  void expect_same_bytes(kryopp::Bytes written, std::string_view written_from) const;
  /// Leaves bytes for kryopp.exchange.ReadStreams to check.
  void reply(kryopp::Bytes written) const;
};

std::string spark_release();
std::vector<std::string> case_names();

/// Checks a case under each setting that the JVM wrote it with, up to the first that fails.
void for_each_setting(std::string_view case_name, const std::function<void(const JvmStream&)>& check);

}  // namespace exchange
