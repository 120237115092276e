#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace kryopp::detail {

/// The release that `SPARK_HOME` holds, or nothing if `home` is empty. Throws if kryopp has no table for it.
std::optional<std::string> spark_home_release(const std::string& home);
/// Whether it holds a release that kryopp has no table for.
bool spark_home_lacks_table(const std::string& home);

/// Its jars as a classpath entry, if they are of this release. Those of another would misdescribe classes.
std::optional<std::string> spark_home_jars(const std::string& home, std::string_view release);

}  // namespace kryopp::detail
