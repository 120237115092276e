#include <kryopp/error.hpp>

#include <utility>

#include "wire/message.hpp"
#include "wire/unicode.hpp"

namespace kryopp {
namespace {

using detail::concat;

std::string compose(const std::string& problem, const std::string& advice, const Location& where) {
  std::string place;
  const auto add = [&place](const std::string& part) { place += (place.empty() ? "" : ", ") + part; };
  if (where.record) add(concat("record ", *where.record));
  if (where.offset) add(concat("offset ", *where.offset));
  if (!where.path.empty()) add("field " + where.path);
  if (!where.class_name.empty()) add("in " + detail::excerpt(where.class_name));
  return printable(concat(where.file, where.file.empty() ? "" : ": ", place, place.empty() ? "" : ": ",
                          problem, advice.empty() ? "" : ". ", advice));
}

}  // namespace

Error::Error(ErrorKind kind, std::string problem, std::string advice, Location where)
    : std::runtime_error(compose(problem, advice, where)),
      parts_(std::make_shared<Parts>(Parts{kind, std::move(problem), std::move(advice), std::move(where)})) {}

void detail::fail_at(std::uint64_t offset, ErrorKind kind, std::string problem, std::string advice) {
  Location where;
  where.offset = offset;
  throw Error(kind, std::move(problem), std::move(advice), where);
}

void detail::fail_nested_over(std::size_t depth) {
  throw Error(ErrorKind::limit, concat("objects are nested over ", depth, " deep"),
              "If the record really is this deep, raise Limits::depth (--max-depth).");
}

void detail::fail_in(std::string file, ErrorKind kind, std::string problem, std::string advice) {
  Location where;
  where.file = std::move(file);
  throw Error(kind, std::move(problem), std::move(advice), where);
}

std::string detail::excerpt(std::string_view text) {
  constexpr std::size_t longest = 200;
  return concat(text.substr(0, longest), text.size() > longest ? "..." : "");
}

std::string join_path(const std::vector<std::string>& segments) {
  constexpr std::size_t shown_at_each_end = 8;
  std::string path;
  for (std::size_t i = 0; i < segments.size(); ++i) {
    if (i == shown_at_each_end && segments.size() > 2 * shown_at_each_end + 1) {
      path += concat(".(", segments.size() - 2 * shown_at_each_end, " more)");
      i = segments.size() - shown_at_each_end;
    }
    if (!path.empty() && !segments[i].starts_with('[')) path += '.';
    path += segments[i];
  }
  return path;
}

std::string printable(std::string_view text) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string shown;
  while (!text.empty()) {
    const detail::CodePoint point = detail::decode(text);
    const bool is_control = point.value < 0x20 || (point.value >= 0x7f && point.value < 0xa0);
    if (is_control || detail::is_surrogate(point.value)) {
      const auto byte = static_cast<std::uint8_t>(text[0]);
      shown += concat("\\x", digits[byte >> 4U], digits[byte & 15U]);
      text.remove_prefix(1);
    } else {
      shown += text.substr(0, point.size);
      text.remove_prefix(point.size);
    }
  }
  return shown;
}

}  // namespace kryopp
