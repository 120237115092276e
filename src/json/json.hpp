#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kryopp::detail {

/// A JSON value whose members keep their order. The JSON library is slow to compile, so only json.cpp sees
/// it.
struct Json {
  enum class Type : std::uint8_t { null, boolean, integer, fraction, string, array, object };

  Type type = Type::null;
  std::int64_t number = 0;  ///< Also of a boolean.
  std::string text = {};
  std::vector<Json> items = {};
  std::string key = {};  ///< Of a member of an object.

  static Json flag(bool on) { return {Type::boolean, on ? 1 : 0}; }
  static Json integer(std::int64_t number) { return {Type::integer, number}; }
  static Json string(std::string_view text) { return {Type::string, 0, std::string(text)}; }
  static Json array() { return {Type::array}; }
  static Json strings(std::span<const std::string> texts);
  static Json object() { return {Type::object}; }

  Json& set(std::string_view name, Json value);
  /// Leaves out an empty string, array or object.
  Json& set_unless_empty(std::string_view name, Json value);
};

/// Takes comments and a byte-order mark too. `origin` names the text in errors.
Json parse_json(std::string_view text, std::string_view origin);

/// With each value on one line if it fits, and a final newline.
std::string format_json(const Json& value);
std::string json_line(const Json& value);

/// A value in a file that is being read. Whatever is not as expected is an error that names its place.
class JsonPlace {
 public:
  using Keys = std::vector<std::string_view>;

  /// `manual` is the page that describes the file.
  JsonPlace(const Json& root, std::string_view origin, std::string_view manual = "docs/setup-file.md")
      : value_(&root), origin_(origin), manual_(manual) {}

  bool is_null() const { return value_->type == Json::Type::null; }
  bool is_string() const { return value_->type == Json::Type::string; }
  bool is_object() const { return value_->type == Json::Type::object; }
  bool is_integer() const { return value_->type == Json::Type::integer; }
  const std::string& key() const { return value_->key; }

  bool flag() const;
  std::int64_t integer(std::int64_t least, std::int64_t most) const;
  const std::string& text() const;
  /// Of any number.
  std::string number_text() const;
  /// A text that `Class.getName()` could give.
  std::string class_name() const { return checked_class(text()); }
  std::string key_as_class_name() const { return checked_class(key()); }
  std::vector<JsonPlace> elements() const { return children(Json::Type::array); }
  std::vector<JsonPlace> members() const { return children(Json::Type::object); }

  std::optional<JsonPlace> find(std::string_view name) const;
  JsonPlace require(std::string_view name) const;
  /// These give nothing for a member that is absent.
  std::optional<bool> flag_in(std::string_view name) const;
  std::vector<JsonPlace> elements_in(std::string_view name) const;
  std::vector<JsonPlace> members_in(std::string_view name) const;
  void allow_only(const Keys& keys) const;

  [[noreturn]] void fail(std::string_view problem, std::string advice = {}) const;

 private:
  const Json& expect(Json::Type type) const;
  JsonPlace child(std::size_t index) const;
  std::vector<JsonPlace> children(Json::Type type) const;
  std::string checked_class(const std::string& name) const;

  const Json* value_;
  std::string_view origin_;
  std::string_view manual_;
  std::string path_;
};

}  // namespace kryopp::detail
