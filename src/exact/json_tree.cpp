#include "exact/json_tree.hpp"

#include <algorithm>
#include <array>

#include <kryopp/error.hpp>

#include "wire/message.hpp"
#include "wire/text.hpp"
#include "wire/unicode.hpp"

namespace kryopp::detail {
namespace {

constexpr int end_of_text = -1;
constexpr auto json_type_names =
    std::to_array<std::string_view>({"null", "a boolean", "a number", "a string", "an array", "an object"});

bool is_word_character(int c) {
  const auto letter = static_cast<char>(c);
  return is_digit(letter) || is_lower(letter) || is_upper(letter) || c == '-' || c == '+' || c == '.';
}

bool is_json_number(std::string_view text) {
  const auto skip_one_of = [&text](std::string_view marks) {
    const bool is_there = !text.empty() && marks.find(text.front()) != std::string_view::npos;
    if (is_there) text.remove_prefix(1);
    return is_there;
  };
  const auto skip_digits = [&] {
    const std::size_t size = text.size();
    while (skip_one_of("0123456789")) continue;
    return text.size() < size;
  };
  skip_one_of("-");
  if (!skip_one_of("0") && !skip_digits()) return false;
  if (skip_one_of(".") && !skip_digits()) return false;
  if (!skip_one_of("eE")) return text.empty();
  skip_one_of("+-");
  return skip_digits() && text.empty();
}

std::string path_step(JsonValue value) {
  const JsonValue parent = value.parent();
  if (parent.is(JsonValue::Type::array)) {
    std::size_t index = 0;
    for (JsonValue each = parent.first(); each != value; each = each.next()) ++index;
    return concat('[', index, ']');
  }
  const std::string_view key = (value.is_key() ? value : value.key()).text();
  const bool is_name = !key.empty() && !is_digit(key.front()) && std::ranges::all_of(key, [](char c) {
    return is_lower(c) || is_upper(c) || is_digit(c) || c == '_';
  });
  return is_name ? concat('.', excerpt(key)) : concat(".\"", excerpt(key), '"');
}

}  // namespace

std::uint32_t JsonValue::end() const { return tree_->entries_[index_].end; }
JsonValue::Type JsonValue::type() const { return tree_->entries_[index_].type; }
bool JsonValue::is_key() const { return tree_->entries_[index_].is_key; }
std::size_t JsonValue::size() const { return type() >= Type::array ? tree_->entries_[index_].size : 0; }
std::uint64_t JsonValue::line() const { return tree_->first_line_ + tree_->entries_[index_].line; }
JsonValue JsonValue::parent() const { return index_ == 0 ? JsonValue() : at(tree_->entries_[index_].parent); }
JsonValue JsonValue::first() const {
  return size() == 0 ? JsonValue() : at(index_ + (is(Type::object) ? 2 : 1));
}

std::string_view JsonValue::text() const {
  const JsonTree::Entry& entry = tree_->entries_[index_];
  return entry.type >= Type::array ? std::string_view()
                                   : std::string_view(tree_->texts_).substr(entry.text_start, entry.size);
}

JsonValue JsonValue::next() const {
  const JsonValue holder = parent();
  return end() == holder.end() ? JsonValue() : at(end() + (holder.is(Type::object) ? 1 : 0));
}

JsonValue JsonValue::find(std::string_view wanted) const {
  JsonValue member = is(Type::object) ? first() : JsonValue();
  while (member && member.key().text() != wanted) member = member.next();
  return member;
}

std::string JsonValue::path() const {
  constexpr int most_steps = 24;
  std::string text;
  JsonValue value = *this;
  for (int steps = 0; value.parent() && steps < most_steps; ++steps, value = value.parent())
    text.insert(0, path_step(value));
  return value.parent() ? ".." + text : text.starts_with('[') ? '.' + text : text;
}

JsonValue JsonValue::expect(Type wanted) const {
  if (is(wanted)) return *this;
  throw Error(ErrorKind::mismatch, concat("expected ", json_type_names[static_cast<std::size_t>(wanted)],
                                          ", found ", description()));
}

std::string JsonValue::description() const {
  if (type() >= Type::array) return std::string(json_type_names[static_cast<std::size_t>(type())]);
  return is(Type::string) ? concat('"', excerpt(text()), '"') : excerpt(text());
}

JsonTree::JsonTree(Source& text, const Limits& limits)
    : source_(text),
      memory_limit_(std::min<std::size_t>(limits.record_bytes, UINT32_MAX)),
      buffer_(std::size_t{64} << 10) {}

int JsonTree::peek() {
  if (unread_.empty() && !has_ended_) {
    unread_ = Bytes(buffer_).first(source_.read(buffer_));
    has_ended_ = unread_.empty();
  }
  return unread_.empty() ? end_of_text : unread_.front();
}

bool JsonTree::skip(char c) {
  if (peek() != static_cast<std::uint8_t>(c)) return false;
  unread_ = unread_.subspan(1);
  return true;
}

int JsonTree::skip_space() {
  for (;; unread_ = unread_.subspan(1)) {
    const int c = peek();
    if (c != ' ' && c != '\n' && c != '\r' && c != '\t') return c;
    if (c == '\n') ++line_;
  }
}

void JsonTree::fail(std::string_view expected) {
  if (peek() == end_of_text) {
    throw Error(ErrorKind::truncated, concat("the JSON that begins in line ", first_line_, " is cut off"),
                "Check the command that wrote it.");
  }
  throw Error(ErrorKind::damaged,
              concat("this is not JSON: expected ", expected, ", found '", static_cast<char>(peek()), "'"));
}

void JsonTree::check_size() const {
  if (entries_.size() * sizeof(Entry) + texts_.size() + string_.size() <= memory_limit_) return;
  throw Error(ErrorKind::limit, concat("the record's JSON takes over ", memory_limit_, " bytes of memory"),
              "If it really is this large, raise Limits::record_bytes (--max-record-size), up to 4g.");
}

std::uint32_t JsonTree::add(JsonValue::Type type, std::uint32_t parent) {
  const auto index = static_cast<std::uint32_t>(entries_.size());
  entries_.push_back({type, false, parent, index + 1, static_cast<std::uint32_t>(line_ - first_line_),
                      static_cast<std::uint32_t>(texts_.size()), 0});
  check_size();
  return index;
}

void JsonTree::end_text() {
  check_size();
  entries_.back().size = static_cast<std::uint32_t>(string_.size());
  texts_ += string_;
  string_.clear();
}

void JsonTree::parse_escape() {
  constexpr std::string_view letters = "\"\\/bfnrt";
  constexpr std::string_view meanings = "\"\\/\b\f\n\r\t";
  if (!skip('u')) {
    const std::size_t found = letters.find(static_cast<char>(peek()));
    if (found == std::string_view::npos) fail("an escape");
    skip(letters[found]);
    string_ += meanings[found];
    return;
  }
  char32_t unit = 0;
  for (int i = 0; i < 4; ++i) {
    const auto digit = static_cast<char>(peek());
    const std::optional<std::uint8_t> value = parse_number<std::uint8_t>({&digit, 1}, 16);
    if (!value) fail("a hex digit");
    skip(digit);
    unit = unit * 16 + *value;
  }
  append_unit(string_, unit);
}

void JsonTree::parse_string(std::uint32_t parent) {
  add(JsonValue::Type::string, parent);
  while (!skip('"')) {
    if (peek() < ' ') fail("the end of a string");
    if (skip('\\')) {
      parse_escape();
    } else {
      const auto stop =
          std::ranges::find_if(unread_, [](std::uint8_t c) { return c < ' ' || c == '"' || c == '\\'; });
      string_.append(unread_.begin(), stop);
      unread_ = {stop, unread_.end()};
    }
    check_size();
  }
  for (std::string_view rest = std::string_view(string_).substr(ascii_prefix(string_)); !rest.empty();) {
    const std::size_t size = decode(rest).size;
    if (size == 0) throw Error(ErrorKind::damaged, "a string is not UTF-8", "Save the JSON as UTF-8.");
    rest.remove_prefix(size);
  }
  end_text();
}

void JsonTree::parse_scalar(std::uint32_t parent) {
  using enum JsonValue::Type;
  if (skip('"')) return parse_string(parent);
  if (!is_word_character(peek())) fail("a value");
  for (; is_word_character(peek()); check_size()) {
    string_ += static_cast<char>(peek());
    skip(string_.back());
  }
  const JsonValue::Type type = string_ == "null"                         ? null
                               : string_ == "true" || string_ == "false" ? boolean
                                                                         : number;
  if (type == number && !is_json_number(string_))
    throw Error(ErrorKind::damaged,
                concat("this is not JSON: expected a value, found '", excerpt(string_), "'"));
  add(type, parent);
  end_text();
}

void JsonTree::parse_key(std::uint32_t object) {
  skip_space();
  if (!skip('"')) fail("a key");
  parse_string(object);
  entries_.back().is_key = true;
  skip_space();
  if (!skip(':')) fail("':'");
}

JsonValue JsonTree::parse_next() {
  using enum JsonValue::Type;
  entries_.clear();
  texts_.clear();
  string_.clear();
  if (!children_.empty()) children_.clear();
  // Files that were joined have a byte-order mark each.
  while (skip_space() == 0xef) {
    if (!skip('\xef') || !skip('\xbb') || !skip('\xbf')) fail("a value");
  }
  if (peek() == end_of_text) return {};
  first_line_ = line_;
  constexpr std::uint32_t nothing = UINT32_MAX;
  std::uint32_t open = nothing;
  const auto closer = [&] { return entries_[open].type == array ? ']' : '}'; };
  while (true) {
    if (open != nothing) {
      ++entries_[open].size;
      if (entries_[open].type == object) parse_key(open);
    }
    const int c = skip_space();
    if (skip('[') || skip('{')) {
      open = add(c == '[' ? array : object, open);
      if (skip_space() != closer()) continue;
    } else {
      parse_scalar(open);
    }
    for (; open != nothing; open = entries_[open].parent) {
      skip_space();
      if (skip(',')) break;
      if (!skip(closer())) fail(concat("',' or '", closer(), "'"));
      entries_[open].end = static_cast<std::uint32_t>(entries_.size());
    }
    if (open == nothing) return {*this, 0};
  }
}

JsonValue JsonTree::resolve(std::string_view pointer) {
  JsonValue value(*this, 0);
  while (pointer.starts_with('/')) {
    std::string token(pointer.substr(1, pointer.find('/', 1) - 1));
    pointer.remove_prefix(token.size() + 1);
    for (std::size_t at = 0; (at = token.find('~', at)) != std::string::npos; ++at)
      token.replace(at, 2, 1, token[at + 1] == '1' ? '/' : '~');
    const auto [children, is_new] = children_.try_emplace(value.index());
    for (JsonValue child = is_new ? value.first() : JsonValue(); child; child = child.next()) {
      children->second.emplace(value.is(JsonValue::Type::array) ? concat(children->second.size())
                                                                : std::string(child.key().text()),
                               child.index());
    }
    const auto found = children->second.find(token);
    if (found == children->second.end()) return {};
    value = value.at(found->second);
  }
  return pointer.empty() ? value : JsonValue();
}

}  // namespace kryopp::detail
