#include "views/text_formats.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "runtime/native_rules.hpp"
#include "views/big_numbers.hpp"
#include "views/time_text.hpp"
#include "views/views.hpp"
#include "wire/message.hpp"
#include "wire/unicode.hpp"

namespace kryopp::detail {
namespace {

Bytes bytes_part(const Node& node) { return part_of(node, "bytes").as_bytes(); }

// How many bytes Java's decoder replaces with one U+FFFD: the longest start of a valid sequence.
std::size_t malformed_size(std::string_view bytes) {
  const auto at = [&](std::size_t index) { return static_cast<std::uint8_t>(bytes[index]); };
  const std::uint8_t lead = at(0);
  if (lead < 0xe0 || lead > 0xf4 || bytes.size() < 2) return 1;
  const std::uint8_t least = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
  if (at(1) < least || at(1) > (lead == 0xf4 ? 0x8f : 0xbf)) return 1;
  return bytes.size() > 2 && (at(2) & 0xc0) == 0x80 ? 3 : 2;
}

std::string utf8_text(Bytes bytes) {
  std::string text;
  for (std::string_view rest = text_of(bytes.data(), bytes.size()); !rest.empty();) {
    const CodePoint point = decode(rest);
    const bool is_valid = point.size > 0 && !is_surrogate(point.value);
    const std::size_t size = is_valid ? std::max(point.size, ascii_prefix(rest)) : malformed_size(rest);
    text += is_valid ? rest.substr(0, size) : "\xef\xbf\xbd";
    rest.remove_prefix(size);
  }
  return text;
}

std::string uuid_text(const Node& node) {
  std::string text =
      fmt::format("{:016x}{:016x}", static_cast<std::uint64_t>(part_of(node, "mostSigBits").as_integer()),
                  static_cast<std::uint64_t>(part_of(node, "leastSigBits").as_integer()));
  for (const std::size_t dash : {8U, 13U, 18U, 23U}) text.insert(dash, 1, '-');
  return text;
}

// Only Java serialization has the script and the extensions.
std::string locale_text(const Node& node) {
  const bool is_whole = !node.form->content.empty();
  std::string text = part_of(node, "language").as_string();
  const std::string country = part_of(node, "country").as_string();
  const std::string variant = part_of(node, "variant").as_string();
  const std::string script = is_whole ? part_of(node, "script").as_string() : "";
  const std::string extensions = is_whole ? part_of(node, "extensions").as_string() : "";
  const std::string more = concat(script, script.empty() || extensions.empty() ? "" : "_", extensions);
  if (text.empty() && country.empty()) return text;
  if (!country.empty() || !variant.empty() || !more.empty()) text += concat('_', country);
  if (!variant.empty()) text += concat('_', variant);
  if (!more.empty()) text += concat("_#", more);
  // Locale's constructor gives these two an extension.
  if (text == "ja_JP_JP") text += "_#u-ca-japanese";
  if (text == "th_TH_TH") text += "_#u-nu-thai";
  return text;
}

std::string manifest_text(const Node& node) {
  // A class name that is written once can be repeated in two bytes.
  constexpr std::size_t longest_text = 1 << 20;
  const std::span<const Value> items = node_of(node.content())->elements();
  std::string text;
  std::vector<std::int64_t> arguments_left;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (text.size() > longest_text) fail_malformed(node, "is too long to be a type");
    const bool is_number = node_of(items[i]) == nullptr;
    if (is_number ? items[i].as_integer() < 1 || items[i].as_integer() > std::ssize(singleton_manifests)
                  : i + 1 == items.size())
      fail_malformed(node, "does not hold a type");
    if (is_number) {
      text += singleton_manifests[static_cast<std::size_t>(items[i].as_integer() - 1)];
    } else {
      const std::string name = items[i].as_string();
      text += name.starts_with('[') ? "Array" : name;
      if (const std::int64_t count = items[++i].as_integer(); count > 0) {
        text += '[';
        arguments_left.push_back(count);
        continue;
      }
    }
    for (; !arguments_left.empty() && --arguments_left.back() == 0; arguments_left.pop_back()) text += ']';
    if (!arguments_left.empty()) text += ", ";
  }
  return text;
}

bool passes_on(const Node& node) {
  const TextFormat format = node.form->text_format;
  return node.form->view == View::formatted &&
         (format == TextFormat::content || (format == TextFormat::big_or_long && !node.content().is_null()));
}

}  // namespace

void check_formatted(const Node& node) {
  const TextFormat format = node.form->text_format;
  if (is_time(format)) return check_time(node);
  if ((format == TextFormat::big_integer || format == TextFormat::big_decimal) && bytes_part(node).empty()) {
    fail_malformed(node, "has no digits");
  }
  if (format != TextFormat::locale) return;
  for (std::size_t i = 0; i < node.form->parts.size(); ++i) {
    const Node* part = node_of(node.parts()[i]);
    if (node.form->parts[i].primitive == Kind::null && (part == nullptr || part->form->view != View::text))
      fail_malformed(node, "has a null part, or one that is not a string");
  }
}

bool has_text(const Node& node) {
  return node.form->text_format != TextFormat::content || !node.content().is_null();
}

std::string format_as_text(const Node& node) {
  const Node* inner = &node;
  for (ChainGuard guard; passes_on(*inner);) {
    guard.visit(*inner);
    inner = node_of(inner->content());
    if (inner == nullptr || (inner->form->view != View::text && inner->form->view != View::formatted)) {
      fail_malformed(node, "does not hold the text or number that it stands for");
    }
  }
  if (inner->form->view == View::text) return std::string(inner->text());
  switch (inner->form->text_format) {
    case TextFormat::utf8: return utf8_text(bytes_part(*inner));
    case TextFormat::uuid: return uuid_text(*inner);
    case TextFormat::locale: return locale_text(*inner);
    case TextFormat::manifest: return manifest_text(*inner);
    case TextFormat::big_integer: return big_integer_text(bytes_part(*inner));
    case TextFormat::big_decimal:
      return big_decimal_text(bytes_part(*inner), part_of(*inner, "scale").as_integer());
    case TextFormat::big_or_long: return concat(inner->content(1).as_integer());
    default: {
      std::string text;
      append_time(text, *inner);
      return text;
    }
  }
}

}  // namespace kryopp::detail
