#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <kryopp/detail/wire/compiler.hpp>
#include <kryopp/error.hpp>

namespace kryopp::detail {

/// The path to a failure. It is gathered innermost first while the exception passes, so it costs
/// nothing until then.
class ErrorPath {
 public:
  /// Of the owning classes that are given, the first is kept: the innermost.
  KRYOPP_COLD void add_field(std::string_view name, std::string_view owner);
  KRYOPP_COLD void add_element(std::size_t index);
  KRYOPP_COLD void add_class(std::string_view name);

  /// Fills in the path and the class, and starts afresh.
  void move_into(Location& where);

 private:
  std::vector<std::string> segments_;
  std::string class_name_;
};

}  // namespace kryopp::detail
