#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace kryopp::detail {

/// A field or a method, as its class file has it.
struct Member {
  std::string name;
  std::string descriptor;
  std::uint16_t modifiers = 0;
};

struct ClassOutline {
  std::string name;
  std::uint16_t modifiers = 0;
  std::vector<std::string> interfaces = {};
  std::vector<Member> fields = {};
  std::vector<Member> methods = {};
};

/// The `serialVersionUID` of a class that declares none, after section 4.6 of the Java Object Serialization
/// Specification.
std::int64_t computed_serial_version(ClassOutline outline);

}  // namespace kryopp::detail
