#include "views/text_parsing.hpp"

#include <algorithm>

#include "model/class_names.hpp"
#include "views/big_numbers.hpp"
#include "views/text_formats.hpp"
#include "views/time_parsing.hpp"
#include "views/time_text.hpp"
#include "views/zone_rules.hpp"
#include "wire/message.hpp"
#include "wire/text.hpp"
#include "wire/unicode.hpp"

namespace kryopp::detail {
namespace {

using TextParts = std::vector<NamedValue>;

void require_unicode(std::string_view text, bool allows_surrogates) {
  for (text.remove_prefix(ascii_prefix(text)); !text.empty();) {
    const CodePoint point = decode(text);
    if (point.size == 0 || (is_surrogate(point.value) && !allows_surrogates))
      throw Error(ErrorKind::bad_value, "the text is not UTF-8");
    text.remove_prefix(point.size);
  }
}

// The bytes hold any text, but the JVM would fail to read these.
void check_stored_text(const Form& form, std::string_view text, const ClassLibrary& classes) {
  const std::string& name = form.class_name;
  if (name == "java.lang.String") return;
  if (name == "java.lang.Class" && !is_primitive_name(text) && !is_valid_class_name(text))
    fail_text(form, text, "java.util.Map$Entry");
  if (name == "java.time.ZoneRegion" || name == "java.time.ZoneId") resolve_in_zone({}, text);
  if (name == "java.util.Currency" && (text.size() != 3 || !std::ranges::all_of(text, is_upper)))
    fail_text(form, text, "EUR");
  if ((name == "java.net.URL" && text.find(':') == std::string_view::npos) ||
      (name == "java.net.URI" && text.find_first_of(" \t\r\n\"<>\\^`{|}") != std::string_view::npos))
    fail_text(form, text, "https://example.com/a%20b");
  const ClassInfo* info = classes.find(name);
  if (info != nullptr && !info->constants.empty() &&
      std::ranges::count(info->constants, text, &EnumConstant::name) == 0)
    fail_text(form, text, info->constants.front().name);
}

Value parse_constant(NodeMaker& maker, const Form& form, std::string_view name) {
  const auto found = std::ranges::find(form.constants, name);
  if (found == form.constants.end()) {
    throw Error(ErrorKind::mismatch, concat(form.class_name, " has no constant '", excerpt(name), "'"),
                concat("It has ", listed(form.constants, " and ", 32), '.'));
  }
  Node& node = maker.node(form, std::span<const char>());
  node.size = static_cast<std::uint32_t>(found - form.constants.begin());
  return ValueAccess::of_node(node);
}

TextParts big_number_parts(NodeMaker& maker, const Form& form, std::string_view text) {
  const bool is_whole = form.text_format == TextFormat::big_integer;
  const std::optional<DecimalDigits> number = parse_decimal(text);
  if (!number || (is_whole && number->scale != 0)) fail_text(form, text, is_whole ? "-1234" : "-12.50");
  return {{"bytes", maker.primitives<std::uint8_t>(twos_complement_of(*number))},
          {"scale", number_value(number->scale)}};
}

TextParts uuid_parts(const Form& form, std::string_view text) {
  constexpr std::string_view example = "123e4567-e89b-12d3-a456-426614174000";
  std::string digits(text);
  std::erase(digits, '-');
  const auto has_dash = [](char c) { return c == '-'; };
  if (std::ranges::equal(text, example, {}, has_dash, has_dash)) {
    const auto high = parse_number<std::uint64_t>(digits.substr(0, 16), 16);
    const auto low = parse_number<std::uint64_t>(digits.substr(16), 16);
    if (high && low) {
      return {{"mostSigBits", number_value(static_cast<std::int64_t>(*high))},
              {"leastSigBits", number_value(static_cast<std::int64_t>(*low))}};
    }
  }
  fail_text(form, text, example);
}

// language_COUNTRY_variant_#Script_extensions
TextParts locale_parts(NodeMaker& maker, const Form& form, std::string_view text) {
  const std::size_t mark = std::min(text.find("_#"), text.size());
  std::string_view names = text.substr(0, mark);
  std::string_view more = text.substr(std::min(mark + 2, text.size()));
  const std::string_view language = take_until(names, '_');
  const std::string_view country = take_until(names, '_');
  const bool has_script = !more.empty() && is_upper(more.front());
  const std::string_view script = has_script ? take_until(more, '_') : std::string_view();
  if (!std::ranges::all_of(language, is_lower) || std::ranges::any_of(country, is_lower))
    fail_text(form, text, "en_US");
  return {{"language", maker.string(language)},
          {"country", maker.string(country)},
          {"variant", maker.string(names)},
          {"script", maker.string(script)},
          {"extensions", maker.string(more)}};
}

// It is `Long.MinValue` that stands for a number which is not a `long`.
TextParts big_or_long_parts(NodeMaker& maker, std::string_view text, const FormOfClass& form_of) {
  const std::int64_t small = parse_number<std::int64_t>(text).value_or(INT64_MIN);
  return {{"_long", number_value(small)},
          {"_bigInteger",
           small != INT64_MIN ? Value() : parse_text(maker, form_of("java.math.BigInteger"), text, form_of)}};
}

TextParts content_parts(NodeMaker& maker, const Form& form, std::string_view text,
                        const FormOfClass& form_of) {
  check_stored_text(form, text, maker.plan().classes());
  const std::string& key = (form.content.empty() ? form.parts.back() : form.parts[form.content[0]]).key;
  const auto inner = [&](const char* class_name, std::string_view its_text) {
    return parse_text(maker, form_of(class_name), its_text, form_of);
  };
  if (is_field_named(key, "bigInteger")) return {{key, inner("java.math.BigInteger", text)}};
  if (is_field_named(key, "underlying")) return {{key, inner("java.lang.StringBuilder", text)}};
  if (!is_field_named(key, "bigDecimal")) return {{key, maker.string(text)}};
  TextParts parts{{key, inner("java.math.BigDecimal", text)}};
  if (form.parts.size() == 1) return parts;
  // Field by field, Scala's has its default context, and the mark of a hash that is not yet computed.
  parts.push_back({"computedHashCode", number_value(std::int32_t{1565550863})});
  parts.push_back({"mc", maker.object("java.math.MathContext",
                                      {{"precision", number_value(std::int32_t{34})},
                                       {"roundingMode", inner("java.math.RoundingMode", "HALF_EVEN")}})});
  return parts;
}

TextParts parts_of_text(NodeMaker& maker, const Form& form, std::string_view text,
                        const FormOfClass& form_of) {
  switch (form.text_format) {
    case TextFormat::content: return content_parts(maker, form, text, form_of);
    case TextFormat::utf8:
      require_unicode(text, false);
      return {{"sizeInBytes", int_value(text.size())}, {"bytes", maker.primitives(bytes_of(text))}};
    case TextFormat::uuid: return uuid_parts(form, text);
    case TextFormat::locale: return locale_parts(maker, form, text);
    case TextFormat::manifest: return {};
    case TextFormat::big_integer:
    case TextFormat::big_decimal: return big_number_parts(maker, form, text);
    case TextFormat::big_or_long: return big_or_long_parts(maker, text, form_of);
    default: return parse_time(maker, form, text);
  }
}

[[noreturn]] void fail_beyond_range(const Form& form, std::string_view text) {
  throw Error(ErrorKind::mismatch, concat("a ", form.class_name, " cannot hold '", excerpt(text), "'"));
}

Value parse_formatted(NodeMaker& maker, const Form& form, std::string_view text, const FormOfClass& form_of) {
  const TextParts given = parts_of_text(maker, form, text, form_of);
  Values items;
  for (const Part& part : form.parts) {
    const auto found = std::ranges::find_if(
        given, [&](const NamedValue& each) { return is_field_named(part.key, each.name); });
    if (part.primitive != Kind::null) {
      const std::int64_t wide = found != given.end() ? found->value.as_integer() : 0;
      items.push_back(with_primitive_type(
          part.primitive, [wide]<class T>(T /*zero*/) { return number_value(static_cast<T>(wide)); }));
      if (wide != 0 && items.back().as_integer() != wide) fail_beyond_range(form, text);
    } else if (found != given.end()) {
      items.push_back(found->value);
    } else {
      throw Error(ErrorKind::mismatch,
                  concat("the text of a ", form.class_name, " does not give its ", part.key),
                  "Make it of its fields.");
    }
  }
  const Node& node = maker.node<Value>(form, items);
  try {
    check_formatted(node);
  } catch (const Error&) {
    fail_beyond_range(form, text);
  }
  // Kryo's own serializer has no place for a script.
  if (form.text_format == TextFormat::locale && format_as_text(node) != text) fail_beyond_range(form, text);
  return ValueAccess::of_node(node);
}

}  // namespace

Value parse_text(NodeMaker& maker, const Form& form, std::string_view text, const FormOfClass& form_of) {
  require_unicode(text, true);
  if (form.view == View::constant) return parse_constant(maker, form, text);
  if (form.view == View::formatted) return parse_formatted(maker, form, text, form_of);
  if (form.view == View::primitives && form.primitive == Kind::char16)
    return ValueAccess::of_node(maker.node<char16_t>(form, utf16_of(text)));
  if (form.view != View::text)
    throw Error(ErrorKind::mismatch, concat("a ", boxed_name(form.class_name), " is not made of text"));
  check_stored_text(form, text, maker.plan().classes());
  return ValueAccess::of_node(maker.node(form, std::span(text)));
}

Value parse_character(std::string_view text) {
  require_unicode(text, true);
  const std::u16string units = utf16_of(text);
  if (units.size() != 1)
    throw Error(ErrorKind::mismatch, concat("'", excerpt(text), "' is not one char, which has 16 bits"));
  return number_value(units.front());
}

std::string class_of_text(std::string_view declared, std::string_view text) {
  if (declared == "java.time.ZoneId") {
    const bool is_offset = text == "Z" || text.starts_with('+') || text.starts_with('-');
    return is_offset ? "java.time.ZoneOffset" : "java.time.ZoneRegion";
  }
  if (declared == "java.util.TimeZone") return "sun.util.calendar.ZoneInfo";
  if (declared != "java.nio.charset.Charset") return std::string(declared);
  constexpr std::string_view windows = "windows-";
  std::string name =
      text.starts_with(windows) ? concat("MS", text.substr(windows.size())) : std::string(text);
  std::ranges::replace(name, '-', '_');
  return "sun.nio.cs." + name;
}

}  // namespace kryopp::detail
