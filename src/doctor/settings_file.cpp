#include "doctor/settings_file.hpp"

#include <kryopp/error.hpp>

#include "doctor/pattern.hpp"
#include "spark/properties.hpp"
#include "wire/message.hpp"
#include "wire/split.hpp"
#include "wire/text.hpp"

namespace kryopp::detail::doctor {
namespace {

void check_encoding(Encoding encoding, const std::vector<Property>& properties, const std::string& file,
                    Findings& findings) {
  if (encoding == Encoding::utf16) {
    findings.push_back({.rule = "settings.encoding",
                        .severity = Severity::error,
                        .message = "This file is UTF-16, in which Spark finds no settings.",
                        .fix = "Save it as UTF-8 without a byte-order mark.",
                        .place = {file}});
  } else if (encoding == Encoding::utf8_with_mark && !properties.empty() && properties.front().line == 1) {
    findings.push_back(
        {.rule = "settings.byte-order-mark",
         .severity = Severity::error,
         .message = concat("This file begins with a byte-order mark (BOM). Spark takes it for part of the "
                           "first key, and so ignores ",
                           excerpt(properties.front().key), '.'),
         .fix = "Save it as UTF-8 without the mark, or begin it with an empty line.",
         .place = {file, 1}});
  }
}

}  // namespace

bool looks_like_settings(std::string_view head) {
  static const Pattern spark_setting(R"((?i)^spark\.[\w.-]+(?:$|[\s=:]))");
  int settings = 0;
  int others = 0;
  for (bool is_continued = false; !head.empty();) {
    const std::string_view line = trimmed(take_until(head, '\n'));
    if (!is_continued && !line.empty() && line[0] != '#' && line[0] != '!')
      ++(spark_setting.is_in(line) ? settings : others);
    is_continued = line.ends_with('\\');
  }
  return settings > 0 && settings >= others;
}

JobSettings read_settings(LineReader& lines, const std::string& file, Findings& findings) {
  std::string text;
  while (const std::optional<std::string_view> line = lines.next(largest_properties_file)) {
    text.append(*line) += '\n';
    check_properties_size(text.size(), file);
  }
  const std::vector<Property> properties = parse_properties(text, file);
  check_encoding(lines.encoding(), properties, file, findings);
  JobSettings settings;
  for (const Property& property : properties) {
    const Setting* earlier = settings.find(property.key);
    if (earlier != nullptr && earlier->value != property.value) {
      findings.push_back({.rule = "settings.given-twice",
                          .severity = Severity::warning,
                          .message = concat(excerpt(property.key), " is given again, which replaces line ",
                                            earlier->place.line, '.'),
                          .fix = "Keep one of the two, or join lists with a comma.",
                          .place = {file, property.line}});
    }
    settings.set(property.key, {property.value, {file, property.line}});
  }
  return settings;
}

}  // namespace kryopp::detail::doctor
