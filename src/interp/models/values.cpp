// The values of the JDK that serializers often make of what they have read. Any other is opaque.

#include "interp/models/values.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <chrono>

#include "interp/models/model.hpp"
#include "model/node.hpp"
#include "wire/text.hpp"
#include "wire/unicode.hpp"

namespace kryopp::detail::interp {
namespace {

// A constructor has its object, and a factory has none.
Action make_value(const Call& call, LibraryValue value, Words parts) {
  Reading* const reading = call.machine().reading;
  if (reading == nullptr) call.give_up();
  Object& made = call.method().name == "<init>" ? call.object(0, Nature::instance)
                                                : *call.heap().make(Nature::instance, call.method().result);
  if (!made.type->is_library) call.give_up();
  made.items = std::move(parts);
  made.state = value;
  if (!value.implies_nanos() || !value.is_its_own) made.access = Access::immutable;
  return give(&made);
}

Action instant_of_seconds(const Call& call) {
  const Word nanos = call.size() > 1 ? call[1] : Word();
  if (!is_valid_instant(call.integer(0), call.size() > 1 ? call.integer(1) : 0)) call.give_up();
  return make_value(call, {"InstantSerializer"}, {call[0], nanos});
}

Action date_of_fields(const Call& call) {
  constexpr std::int64_t most_days = 31;
  if (call.integer(1) < 1 || call.integer(1) > most_days || call.integer(2) < 1 ||
      call.integer(2) > most_days)
    call.give_up();
  return make_value(call, {"LocalDateSerializer"}, call.from(0));
}

Action date_of_day(const Call& call) {
  constexpr std::int64_t farthest = 10'000'000;  // The years of std::chrono end soon after.
  if (call.integer(0) < -farthest || call.integer(0) > farthest) call.give_up();
  const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(call.integer(0)))};
  const auto part = [&](std::int64_t number) {
    return Word::of_integer(number).derived_from(call[0].any_tag());
  };
  return make_value(call, {"LocalDateSerializer"},
                    {part(int{date.year()}), part(unsigned{date.month()}), part(unsigned{date.day()})});
}

Action big_decimal(const Call& call) {
  if (call.type(1) != "java.math.BigInteger") call.give_up();
  const Object& unscaled = call.object(1, Nature::instance);
  if (unscaled.state.type() != typeid(LibraryValue)) call.give_up();
  return make_value(call, {"BigDecimalSerializer"}, {unscaled.items.at(0), call[2]});
}

Action decimal_of_long(const Call& call) {
  if (call.type(0) != "long") call.give_up();
  const std::int64_t unscaled = call.integer(0);
  const auto magnitude = static_cast<std::uint64_t>(unscaled < 0 ? ~unscaled : unscaled);
  Words bytes;
  for (int shift = static_cast<int>(std::bit_width(magnitude)) / 8 * 8; shift >= 0; shift -= 8)
    bytes.push_back(
        Word::of_integer(static_cast<std::int8_t>(unscaled >> shift)).derived_from(call[0].any_tag()));
  return make_value(call, {"BigDecimalSerializer"},
                    {Word::of(call.heap().make(Nature::array, "[B", std::move(bytes))),
                     call.size() > 1 ? call[1] : Word()});
}

template <std::int64_t seconds, std::int64_t divisor = 1>
Action duration_of(const Call& call) {
  const std::int64_t count = call.integer(0);
  if (call.size() > 1 || count > INT64_MAX / seconds || count < INT64_MIN / seconds) call.give_up();
  const std::int64_t rest = count % divisor;
  const auto part = [&](std::int64_t number) {
    return Word::of_integer(number).derived_from(call[0].any_tag());
  };
  return make_value(call, {"DurationSerializer"},
                    {part((count / divisor - (rest < 0 ? 1 : 0)) * seconds),
                     part((rest < 0 ? rest + divisor : rest) * (1'000'000'000 / divisor))});
}

// A charset that is not named is the reader's default, which agrees with all others on ASCII.
Action string_of_bytes(const Call& call) {
  const Object* array = call[1].object;
  if (array == nullptr || array->type->name != "[B" || call.heap().is_lost(*array))
    call.give_up(call.doubt(1));
  const bool has_range = call.size() > 3;
  const std::int64_t start = has_range ? call.integer(2) : 0;
  const std::int64_t size = has_range ? call.integer(3) : length_of(*array);
  if (start < 0 || size < 0 || size > length_of(*array) - start) call.give_up();
  call.machine().budget.allocate(static_cast<std::size_t>(size));
  std::string text;
  PartTag tag = array->tag;
  if (array->node != nullptr && !array->is_changed) {
    text = array->node->text().substr(static_cast<std::size_t>(start), static_cast<std::size_t>(size));
  } else {
    for (const Word byte : std::span(call.object(1, Nature::array).items)
                               .subspan(static_cast<std::size_t>(start), static_cast<std::size_t>(size))) {
      if (byte.is_opaque()) call.give_up(byte.object);
      text += static_cast<char>(byte.bits);
      tag = call.heap().parts.use(byte, tag);
    }
  }
  std::string charset = call.size() % 2 == 1 ? lower_case(call.object(call.size() - 1).text) : "usascii";
  std::erase_if(charset, [](char c) { return c == '-' || c == '_'; });
  if (charset != "utf8" && charset != "usascii" && charset != "iso88591") call.give_up();
  for (std::string_view rest = text; !rest.empty();) {
    const CodePoint point = detail::decode(rest);
    if (point.size == 0 || is_surrogate(point.value) || (point.size > 1 && charset != "utf8")) call.give_up();
    rest.remove_prefix(point.size);
  }
  Object& self = call.object(0, Nature::instance);
  self.nature = Nature::string;
  self.access = Access::immutable;
  self.text = std::move(text);
  self.tag = tag.derived();
  return give();
}

Action charset_named(const Call& call) {
  Object* charset = call.heap().make(Nature::instance, "java.nio.charset.Charset", {}, Access::immutable);
  charset->is_exact = false;
  charset->text = call.text(0);
  charset->tag = call[0].any_tag().derived();
  return give(charset);
}

constexpr auto value_rows = std::to_array<ModelRow>({
    {"java.util.UUID", "<init>(JJ)",
     [](const Call& call) { return make_value(call, {"chill.java.UUIDSerializer"}, call.from(1)); }},
    {"java.util.Date java.sql.Date java.sql.Time java.sql.Timestamp", "<init>(J)",
     [](const Call& call) { return make_value(call, {"DateSerializer"}, {call[1]}); }},
    {"java.util.Date", "<init>()",
     [](const Call& call) { return make_value(call, {"DateSerializer"}, {call.give_opaque().value}); }},
    {"java.util.Date", "setTime",
     [](const Call& call) {
       Object& date = call.object(0, Nature::instance);
       if (date.state.type() != typeid(LibraryValue)) call.give_up();
       call.heap().will_change(date);
       date.items = {call[1]};
       return give();
     }},
    {"java.time.Instant", "ofEpochMilli",
     [](const Call& call) { return make_value(call, {"DateSerializer", false}, {call[0]}); }},
    {"java.time.Instant", "ofEpochSecond", instant_of_seconds},
    {"java.time.LocalDate", "of(III)", date_of_fields},
    {"java.time.LocalDate", "ofEpochDay", date_of_day},
    {"java.math.BigInteger", "<init>(L)",
     [](const Call& call) {
       if (call.type(1) != "[B") call.give_up();
       return make_value(call, {"BigIntegerSerializer"}, {call[1]});
     }},
    {"java.math.BigDecimal", "<init>(LI)", big_decimal},
    {"java.math.BigDecimal", "valueOf", decimal_of_long},
    {"java.time.Duration", "ofDays", duration_of<86'400>},
    {"java.time.Duration", "ofHours", duration_of<3'600>},
    {"java.time.Duration", "ofMinutes", duration_of<60>},
    {"java.time.Duration", "ofSeconds", duration_of<1>},
    {"java.time.Duration", "ofMillis", duration_of<1, 1'000>},
    {"java.time.Duration", "ofNanos", duration_of<1, 1'000'000'000>},
    {"java.lang.String", "<init>(L) <init>(LL) <init>(LII) <init>(LIIL)", string_of_bytes},
    {"java.nio.charset.Charset", "forName", charset_named},
});

}  // namespace

std::span<const ModelRow> value_models() { return value_rows; }

}  // namespace kryopp::detail::interp
