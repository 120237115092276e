#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace kryopp::detail {

/// Tells which packages a jar does not have, from the bytes of its directory. Opening all of Spark's jars
/// would take a third of a second, and most have nothing that is asked for.
class JarNames {
 public:
  explicit JarNames(const std::filesystem::path& jar);

  /// True in any doubt, so that it is libzip that judges a damaged jar.
  bool may_have(std::string_view member);

 private:
  std::optional<std::string> directory_;
  std::set<std::string, std::less<>> lacked_;
};

}  // namespace kryopp::detail
