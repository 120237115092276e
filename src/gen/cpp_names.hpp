#pragma once

#include <set>
#include <string>
#include <string_view>

// From JVM names, which may hold almost any text, to C++ source.
namespace kryopp::detail {

/// For a member, an enumerator or a namespace: `userID` gives `user_id`, and `class` gives `class_`.
std::string snake_case(std::string_view jvm_name);

/// For a type: `Outer$Inner` gives `OuterInner`.
std::string pascal_case(std::string_view jvm_name);

/// `com.example.events` gives `com::example::events`.
std::string namespace_of(std::string_view package);

/// Whether generated code compiles within a namespace of this name, such as `app::model`.
bool is_safe_namespace(std::string_view name);

/// Text that stays text within a string literal or a `//` comment.
std::string escaped(std::string_view text);

/// The names of one C++ scope.
class NameScope {
 public:
  bool has(const std::string& name) const { return taken_.contains(name); }
  /// The name itself if it is free, or else with a number.
  std::string take(const std::string& name);

 private:
  std::set<std::string> taken_;
};

}  // namespace kryopp::detail
