#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <kryopp/stream.hpp>

#include "model/class_info.hpp"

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

/// Gives the `serialVersionUID` of a class that declares none. That takes SHA-1, which Kryo has no use for.
using VersionMaker = std::int64_t (*)(ClassOutline);

/// Reads a `.class` file, after chapter 4 of the JVM specification. Throws if it is damaged.
ClassInfo parse_class_file(Bytes bytes, VersionMaker make_version = nullptr);

}  // namespace kryopp::detail
