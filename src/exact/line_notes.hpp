#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <kryopp/loss.hpp>

#include "dynamic/json_text.hpp"
#include "exact/json_tree.hpp"
#include "javaser/local_classes.hpp"

// What a line of the exact view says after its value, so that the value itself can stay plain. A note on
// strings or on an order does no harm where an edit has outdated it.
namespace kryopp::detail {

inline constexpr std::int64_t exact_view_version = 1;

/// Whether this member of a line is about the line, and not about its value.
bool is_line_key(std::string_view key);

/// The key of what one class of an object's lineage wrote by code. It names the class if several have such
/// code.
std::string key_of_level(std::string_view key, const Descriptor& type, std::string_view owner);

/// Which object each `String` of one text is, in the order of the walk. The last number goes for all later
/// ones.
struct StringNote {
  static constexpr std::int64_t own_object = 0;
  static constexpr std::int64_t interned = -1;

  std::vector<std::int64_t> objects;
  std::size_t taken = 0;

  std::int64_t take() { return objects[std::min(taken++, objects.size() - 1)]; }
};

struct LineNotes {
  using Keys = std::vector<std::string>;

  std::map<std::string, StringNote, std::less<>> strings;
  /// The keys of maps in the order of the bytes, by the same keys when sorted.
  std::map<Keys, Keys> orders;
  /// Those of Java serialization that the classpath does not give, superclasses first.
  std::vector<const Descriptor*> classes;
  std::vector<Loss> losses;

  /// Each member has a comma before it.
  void write(JsonText& json) const;
  /// `at` follows the reading, for an error to name.
  void read(JsonValue line, DescriptorStore& store, LocalClasses& local, JsonValue& at);

  /// One of `classes` goes by its index, and any other by its name.
  void write_class(JsonText& json, const Descriptor& descriptor) const;
  const Descriptor& read_class(JsonValue json, LocalClasses& local) const;
};

}  // namespace kryopp::detail
