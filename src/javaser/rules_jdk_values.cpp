// The JDK's values whose Java form is more than their fields.

#include <charconv>
#include <ranges>

#include "javaser/from_java.hpp"
#include "javaser/rules.hpp"
#include "javaser/to_java.hpp"
#include "runtime/clock_fields.hpp"
#include "wire/message.hpp"
#include "wire/unicode.hpp"

namespace kryopp::detail {
namespace {

void negate(std::vector<std::int8_t>& big_endian) {
  bool carries = true;
  for (std::int8_t& byte : std::views::reverse(big_endian)) {
    byte = static_cast<std::int8_t>(~byte + (carries ? 1 : 0));
    carries = carries && byte == 0;
  }
}

// Kryo has the shortest two's complement, and Java a sign and a magnitude.
void big_integer_from_java(FromJava& in) {
  const auto magnitude = in.numbers_in<std::int8_t>(in.field("magnitude"));
  std::vector<std::int8_t> bytes(magnitude.size() + 1);
  std::ranges::copy(magnitude, bytes.begin() + 1);
  if (in.field("signum").as_integer() < 0) negate(bytes);
  std::span<const std::int8_t> shortest = bytes;
  while (shortest.size() > 1 && shortest[0] == (shortest[1] < 0 ? -1 : 0)) shortest = shortest.subspan(1);
  in.become("BigIntegerSerializer", {in.make().primitives(shortest)});
}

void big_integer_to_java(ToJava& out) {
  const Bytes twos_complement = out.part("bytes").as_bytes();
  std::vector<std::int8_t> bytes(twos_complement.begin(), twos_complement.end());
  const bool is_negative = bytes.front() < 0;
  if (is_negative) negate(bytes);
  bytes.erase(bytes.begin(), std::ranges::find_if(bytes, [](std::int8_t byte) { return byte != 0; }));
  out.set("signum", number_value(is_negative ? -1 : bytes.empty() ? 0 : 1));
  out.set("magnitude", out.make().primitives<std::int8_t>(bytes));
  // These stand for "not yet computed".
  for (const char* cache : {"bitCount", "bitLength"}) out.set(cache, number_value(-1));
  for (const char* cache : {"lowestSetBit", "firstNonzeroByteNum"}) out.set(cache, number_value(-2));
}

void add_big_numbers(JavaRules& rules) {
  rules.from_java["java.math.BigInteger"] = {big_integer_from_java};
  rules.to_java["java.math.BigInteger"] = {big_integer_to_java};
  rules.from_java["java.math.BigDecimal"] = {[](FromJava& in) {
    const Node* unscaled = node_of(in.field("intVal"));
    in.require(unscaled != nullptr, "has no digits");
    in.become("BigDecimalSerializer", {part_of(*unscaled, "bytes"), in.field("scale")});
  }};
  rules.to_java["java.math.BigDecimal"] = {[](ToJava& out) {
    out.set("intVal",
            out.make().as_row("java.math.BigInteger", "BigIntegerSerializer", std::array{out.part("bytes")}));
  }};
}

// A Timestamp's Date has the whole seconds alone.
void add_dates(JavaRules& rules) {
  rules.from_java["java.util.Date"] = {[](FromJava& in) {
    const auto millis = in.number_at<std::int64_t>(0);
    const bool is_timestamp =
        std::ranges::count(in.object().descriptor->levels, "java.sql.Timestamp", &Descriptor::name) > 0;
    const std::optional<Value> own_nanos = is_timestamp ? find_field(in.object(), "nanos") : std::nullopt;
    const auto nanos = static_cast<std::int64_t>(own_nanos ? in.count_in(*own_nanos) : 0);
    const auto total = static_cast<std::int64_t>(static_cast<std::uint64_t>(millis) +
                                                 static_cast<std::uint64_t>(nanos / nanos_per_milli));
    const auto within_second = own_nanos ? nanos : floor_modulo(millis, 1000) * nanos_per_milli;
    in.become("DateSerializer",
              {number_value(total), number_value(static_cast<std::int32_t>(within_second))});
  }};
  rules.to_java["java.util.Date"] = {[](ToJava& out) { out.put_number(out.part("millis").as_integer()); }};
  rules.to_java["java.sql.Timestamp"] = {[](ToJava& out) {
    const std::int64_t millis = out.part("millis").as_integer();
    out.put_number(static_cast<std::uint64_t>(millis) -
                   static_cast<std::uint64_t>(floor_modulo(millis, 1000)));
  }};

  rules.from_java["java.util.TimeZone"] = {[](FromJava& in) { in.become_text(in.text_in(in.field("ID"))); }};
  rules.from_java["java.util.Calendar"] = {[](FromJava& in) {
    constexpr std::int64_t usual_cutover = -12'219'292'800'000;
    const Value zone = in.make().string(in.text_in(in.field("zone")));
    in.become("CalendarSerializer",
              {zone, in.field("time"), in.field("lenient"), in.field("firstDayOfWeek"),
               in.field("minimalDaysInFirstWeek"),
               find_field(in.object(), "gregorianCutover").value_or(number_value(usual_cutover))});
  }};
  rules.to_java["java.util.TimeZone"] = rules.to_java["java.util.Calendar"] = {
      [](ToJava& out) { out.refuse("its Java form holds the rules of its zone, which only the JVM has"); }};
}

void become_text_of_units(FromJava& in, Value array, std::size_t count) {
  const auto units = in.numbers_in<char16_t>(array);
  in.require(count <= units.size(), "has a size that its array does not bear out");
  std::string text;
  for (const char16_t unit : units.first(count)) append_unit(text, unit);
  in.become_text(text);
}

// With the spare room that the constructor leaves.
Value builder_array(ToJava& out, std::u16string units) {
  constexpr std::size_t spare = 16;
  units.append(spare, u'\0');
  return out.make().primitives<char16_t>(units);
}

void add_string_builders(JavaRules& rules) {
  rules.from_java["java.lang.StringBuilder"] = {[](FromJava& in) {
    become_text_of_units(in, in.counted_objects(1, 1).front(), in.number_at<std::uint32_t>(0));
  }};
  rules.to_java["java.lang.StringBuilder"] = {[](ToJava& out) {
    const std::u16string units = utf16_of(out.text());
    out.put_count(units.size());
    out.put(builder_array(out, units));
  }};
  rules.from_java["java.lang.StringBuffer"] = {
      [](FromJava& in) { become_text_of_units(in, in.field("value"), in.count_in(in.field("count"))); }};
  rules.to_java["java.lang.StringBuffer"] = {[](ToJava& out) {
    const std::u16string units = utf16_of(out.text());
    out.set("count", int_value(units.size()));
    out.set("value", builder_array(out, units));
  }};
}

void url_from_java(FromJava& in) {
  const auto piece = [&](const char* name, std::string_view before, bool may_be_empty) {
    const Value text = in.field(name);
    return text.is_null() || (!may_be_empty && in.text_in(text).empty()) ? ""
                                                                         : concat(before, in.text_in(text));
  };
  in.become_text(concat(piece("protocol", "", true), ':', piece("authority", "//", false),
                        piece("file", "", true), piece("ref", "#", true)));
}

// protocol:[//[user@]host[:port]]file[#ref]
void url_to_java(ToJava& out) {
  const std::string text = out.text();
  std::string_view rest = text;
  const auto set = [&](const char* name, std::string_view piece) { out.set(name, out.make().string(piece)); };
  const auto take = [&rest](std::size_t size) {
    const std::string_view piece = rest.substr(0, size);
    rest.remove_prefix(piece.size());
    return piece;
  };
  set("protocol", take(rest.find(':')));
  take(1);
  std::string_view host;
  std::int32_t port = -1;
  if (rest.starts_with("//")) {
    take(2);
    host = take(rest.find_first_of("/?#"));
    set("authority", host);
    host.remove_prefix(host.rfind('@') + 1);
    if (const std::size_t colon = host.find_last_of(":]");
        colon != std::string_view::npos && host[colon] == ':') {
      std::from_chars(host.data() + colon + 1, host.data() + host.size(), port);
      host = host.substr(0, colon);
    }
  }
  set("host", host);
  set("file", take(rest.find('#')));
  if (!rest.empty()) set("ref", rest.substr(1));
  out.set("port", number_value(port));
  out.set("hashCode", number_value(-1));
}

void locale_to_java(ToJava& out) {
  for (const char* name : {"language", "country", "variant", "script", "extensions"}) {
    const std::optional<Value> given = out.find_part(name);
    out.set(name, out.make().string(given ? given->as_string() : "", Origin::interned));
  }
  out.set("hashcode", number_value(-1));
}

void add_named_values(JavaRules& rules) {
  rules.from_java["java.net.URL"] = {url_from_java};
  rules.to_java["java.net.URL"] = {url_to_java};
  rules.to_java["java.util.Locale"] = {locale_to_java};
  rules.from_java["java.util.Currency"] = {
      [](FromJava& in) { in.become_text(in.text_in(in.field("currencyCode"))); }};
  rules.to_java["java.util.Currency"] = {
      [](ToJava& out) { out.set("currencyCode", out.make().string(out.text())); }};
  rules.to_java["java.net.URI"] = {[](ToJava& out) {
    if (out.part("string").is_null()) out.refuse("Kryo's bytes do not hold its text");
  }};
  // Its writeObject adds nothing.
  rules.to_java["java.lang.Throwable"] = {[](ToJava& /*out*/) {}};
}

}  // namespace

void add_jdk_value_rules(JavaRules& rules) {
  add_big_numbers(rules);
  add_dates(rules);
  add_string_builders(rules);
  add_named_values(rules);
}

}  // namespace kryopp::detail
