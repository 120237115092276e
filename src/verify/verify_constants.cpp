#include "verify/verify_constants.hpp"

#include <algorithm>

#include "verify/words.hpp"
#include "wire/message.hpp"
#include "wire/text.hpp"

namespace kryopp::detail {
namespace {

/// The signature ends in `= Color::red]`.
std::string_view enumerator_of(const ConstantOutline& constant) {
  const std::string_view text = constant.signature.substr(0, constant.signature.rfind(']'));
  return text.substr(text.find_last_of(": )") + 1);
}

/// `DARK_RED`, `dark_red`, `DarkRed` and `kDarkRed` are one name.
bool is_named(const ConstantOutline& constant, std::string_view jvm_name) {
  const auto bare = [](std::string_view name) {
    std::vector<std::string> words = words_of(name);
    if (words.size() > 1 && lower_case(words[0]) == "k") words.erase(words.begin());
    std::string letters;
    for (const std::string& word : words) letters += lower_case(word);
    // No enumerator can begin with a digit, so `kryopp gen` puts a letter first.
    return !letters.empty() && is_digit(letters[0]) ? 'n' + letters : letters;
  };
  return bare(enumerator_of(constant)) == bare(jvm_name);
}

std::vector<std::string> of_enumeration(const ClassInfo& info, const DescriptionOutline& outline) {
  const auto has_namesake = [&](const ConstantOutline& constant) {
    return std::ranges::any_of(info.enumeration_values,
                               [&](auto& it) { return is_named(constant, it.name); });
  };
  std::vector<std::string> lines;
  for (const EnumerationValue& value : info.enumeration_values) {
    const auto is_renamed = [&](auto& it) { return it.value == value.id && !has_namesake(it); };
    const auto named =
        std::ranges::find_if(outline.constants, [&](auto& it) { return is_named(it, value.name); });
    if (named != outline.constants.end() && named->value != value.id) {
      lines.push_back(concat(info.name, '.', value.name, ": has the id ", value.id,
                             ", but is described with ", named->value));
    } else if (named == outline.constants.end() && std::ranges::none_of(outline.constants, is_renamed)) {
      lines.push_back(
          concat(info.name, '.', value.name, ": is missing from the description; its id is ", value.id));
    }
  }
  for (const ConstantOutline& constant : outline.constants) {
    const auto is_it = [&](auto& value) {
      return value.id == constant.value || is_named(constant, value.name);
    };
    if (!info.enumeration_values.empty() && std::ranges::none_of(info.enumeration_values, is_it))
      lines.push_back(
          concat(info.name, '.', enumerator_of(constant), ": is described, but no value has its id"));
  }
  return lines;
}

}  // namespace

// An enumerator that has no namesake on the JVM is taken for the constant in its place, under another name.
std::vector<std::string> constant_differences(const ClassInfo& info, const DescriptionOutline& outline) {
  if (outline.kind == ClassKind::scala_enumeration) return of_enumeration(info, outline);
  const std::vector<ConstantOutline>& described = outline.constants;
  const auto has_namesake = [&](const ConstantOutline& constant) {
    return std::ranges::any_of(info.constants, [&](auto& it) { return is_named(constant, it.name); });
  };
  std::vector<std::string> lines;
  std::vector<bool> is_matched(described.size());
  for (std::size_t ordinal = 0; ordinal < info.constants.size(); ++ordinal) {
    const EnumConstant& constant = info.constants[ordinal];
    const auto say = [&](const auto&... text) {
      lines.push_back(concat(info.name, '.', constant.name, ": ", text...));
    };
    const bool is_in_place = ordinal < described.size() && is_named(described[ordinal], constant.name);
    auto place = static_cast<std::size_t>(
        std::ranges::find_if(described, [&](auto& it) { return is_named(it, constant.name); }) -
        described.begin());
    const bool lacks_namesake = place == described.size() || is_matched[place];
    if (is_in_place || (lacks_namesake && ordinal < described.size() && !has_namesake(described[ordinal])))
      place = ordinal;
    if (place == described.size()) {
      say("is missing from the description; its ordinal is ", ordinal);
      continue;
    }
    is_matched[place] = true;
    if (place != ordinal) say("has the ordinal ", ordinal, ", but is described at ", place);
    if (described[place].body_class == constant.body_class) continue;
    constant.body_class.empty()
        ? say("has no body, but is described with_body")
        : say("has a body, so it needs with_body(..., \"", constant.body_class, "\")");
  }
  for (std::size_t place = 0; place < described.size(); ++place) {
    if (!is_matched[place])
      lines.push_back(concat(info.name, '.', enumerator_of(described[place]),
                             ": is described, but the enum has no such constant"));
  }
  return lines;
}

}  // namespace kryopp::detail
