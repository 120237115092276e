#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <kryopp/limits.hpp>
#include <kryopp/stream.hpp>

namespace kryopp::detail {

class JsonTree;

/// A value within a `JsonTree`, or none.
class JsonValue {
 public:
  enum class Type : std::uint8_t { null, boolean, number, string, array, object };

  JsonValue() = default;
  JsonValue(const JsonTree& tree, std::uint32_t index) : tree_(&tree), index_(index) {}

  explicit operator bool() const { return tree_ != nullptr; }
  bool operator==(const JsonValue&) const = default;
  /// Values are numbered in the order of the text, with each key before its value.
  std::uint32_t index() const { return index_; }
  std::uint32_t end() const;
  JsonValue at(std::uint32_t index) const { return {*tree_, index}; }

  Type type() const;
  bool is(Type wanted) const { return type() == wanted; }
  /// Of a string; or of any other scalar as it is spelled.
  std::string_view text() const;
  /// Of an array or an object.
  std::size_t size() const;
  /// The first element or member's value, and then the one after this.
  JsonValue first() const;
  JsonValue next() const;
  JsonValue parent() const;
  /// Of a member's value.
  JsonValue key() const { return at(index_ - 1); }
  bool is_key() const;
  JsonValue find(std::string_view wanted) const;

  /// As `jq` spells it, such as `.lines[2].price`.
  std::string path() const;
  std::uint64_t line() const;
  /// Throws unless it is of this type.
  JsonValue expect(Type wanted) const;
  /// For a message, as in "found an array".
  std::string description() const;

 private:
  const JsonTree* tree_ = nullptr;
  std::uint32_t index_ = 0;
};

/// Parses the JSON values of a text one after another, on one line each or on many. Unlike the libraries, it
/// keeps the digits of numbers and takes lone surrogates, and its depth is not that of the call stack.
class JsonTree {
 public:
  JsonTree(Source& text, const Limits& limits);

  /// None at the end of the text. It lasts until the next call.
  JsonValue parse_next();
  /// Where parsing has got to, from 1.
  std::uint64_t line() const { return line_; }
  /// What a JSON Pointer into the last value names, or none.
  JsonValue resolve(std::string_view pointer);

 private:
  friend class JsonValue;

  struct Entry {
    JsonValue::Type type;
    bool is_key;
    std::uint32_t parent;
    std::uint32_t end;
    std::uint32_t line;  // After `first_line_`.
    std::uint32_t text_start;
    std::uint32_t size;  // Of its text, or its number of elements or members.
  };

  int peek();
  bool skip(char c);
  int skip_space();
  std::uint32_t add(JsonValue::Type type, std::uint32_t parent);
  void parse_key(std::uint32_t object);
  void parse_scalar(std::uint32_t parent);
  void parse_string(std::uint32_t parent);
  void parse_escape();
  void end_text();
  void check_size() const;
  [[noreturn]] void fail(std::string_view expected);

  Source& source_;
  std::size_t memory_limit_;
  std::vector<std::uint8_t> buffer_;
  Bytes unread_;
  bool has_ended_ = false;
  std::uint64_t line_ = 1;
  std::uint64_t first_line_ = 1;
  std::vector<Entry> entries_;
  std::string texts_;
  std::string string_;
  std::unordered_map<std::uint32_t, std::unordered_map<std::string, std::uint32_t>> children_;
};

}  // namespace kryopp::detail
