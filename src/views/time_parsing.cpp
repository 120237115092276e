#include "views/time_parsing.hpp"

#include <algorithm>

#include <kryopp/instant.hpp>

#include "runtime/clock_fields.hpp"
#include "views/time_text.hpp"
#include "views/zone_rules.hpp"
#include "wire/message.hpp"
#include "wire/text.hpp"

namespace kryopp::detail {
namespace {

class TimeParser {
 public:
  TimeParser(NodeMaker& maker, const Form& form, std::string_view text)
      : maker_(maker), form_(form), whole_(text), rest_(text) {}

  std::vector<NamedValue> parse() {
    switch (form_.text_format) {
      case TextFormat::instant:
      case TextFormat::legacy_date: instant(); break;
      case TextFormat::duration: duration(); break;
      case TextFormat::period: period(); break;
      case TextFormat::year: put("year", signed_number(1)); break;
      case TextFormat::year_month:
        put("year", signed_number(4));
        put("month", two_digits_after('-'));
        break;
      case TextFormat::month_day:
        require(skip('-'));
        put("month", two_digits_after('-'));
        put("day", two_digits_after('-'));
        break;
      default: date_time();
    }
    require(rest_.empty());
    return std::move(parts_);
  }

 private:
  bool has(std::string_view key) const { return std::ranges::count(form_.parts, key, &Part::key) > 0; }
  void put(std::string_view key, std::int64_t number) { parts_.push_back({key, number_value(number)}); }

  std::string example() const {
    switch (form_.text_format) {
      case TextFormat::instant:
      case TextFormat::legacy_date: return "2024-09-30T07:08:00Z";
      case TextFormat::duration: return "PT1H30M";
      case TextFormat::period: return "P1Y2M3D";
      case TextFormat::year: return "2024";
      case TextFormat::year_month: return "2024-09";
      case TextFormat::month_day: return "--09-30";
      default:
        return concat(has("year") ? "2024-09-30" : "", has("year") && has("nanoOfDay") ? "T" : "",
                      has("nanoOfDay") ? "07:08:00" : "", has("totalSeconds") || has("zone") ? "+02:00" : "",
                      has("zone") ? "[Europe/Paris]" : "");
    }
  }

  void require(bool condition) const {
    if (!condition) fail_text(form_, whole_, example());
  }

  bool skip(char c) {
    if (!rest_.starts_with(c)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string_view digits(std::size_t least, std::size_t most) {
    const std::string_view found = rest_.substr(0, rest_.find_first_not_of("0123456789"));
    require(found.size() >= least && found.size() <= most);
    rest_.remove_prefix(found.size());
    return found;
  }

  std::int64_t number(std::size_t least, std::size_t most) {
    return *parse_number<std::int64_t>(digits(least, most));
  }
  std::int64_t sign() { return !skip('+') && skip('-') ? -1 : 1; }

  std::int64_t signed_number(std::size_t least, std::size_t most = 10) {
    const std::int64_t factor = sign();
    return factor * number(least, most);
  }

  std::int64_t two_digits_after(char mark) {
    require(skip(mark));
    return number(2, 2);
  }

  std::int64_t fraction() {
    if (!skip('.')) return 0;
    std::string nanos(digits(1, 9));
    nanos.resize(9, '0');
    return *parse_number<std::int64_t>(nanos);
  }

  cctz::civil_day date() {
    const std::int64_t year = signed_number(4);
    const std::int64_t month = two_digits_after('-');
    const std::int64_t day = two_digits_after('-');
    const cctz::civil_day found(year, month, day);
    require(found.month() == month && found.day() == day);
    return found;
  }

  std::int64_t seconds_of_clock() {
    const std::int64_t hour = number(2, 2);
    const std::int64_t minute = two_digits_after(':');
    const std::int64_t second = skip(':') ? number(2, 2) : 0;
    require(hour < 24 && minute < 60 && second < 60);
    return hour * 3600 + minute * 60 + second;
  }

  std::int64_t nanos_of_day() {
    const std::size_t before = rest_.size();
    const std::int64_t seconds = seconds_of_clock();
    const bool has_seconds = before - rest_.size() > std::string_view("07:08").size();
    return seconds * nanos_per_second + (has_seconds ? fraction() : 0);
  }

  std::int64_t offset() {
    if (skip('Z')) return 0;
    require(rest_.starts_with('+') || rest_.starts_with('-'));
    const std::int64_t factor = sign();
    const std::int64_t seconds = seconds_of_clock();
    require(seconds <= largest_offset);
    return factor * seconds;
  }

  std::int64_t scaled_sum(std::int64_t count, std::int64_t unit, std::int64_t more) const {
    std::int64_t sum = 0;
    require(!__builtin_mul_overflow(count, unit, &sum) && !__builtin_add_overflow(sum, more, &sum));
    return sum;
  }

  void instant() {
    const cctz::civil_second midnight(date());
    require(skip('T'));
    const std::int64_t clock = nanos_of_day();
    const std::int64_t seconds = midnight - cctz::civil_second() + clock / nanos_per_second - offset();
    const std::int64_t nanos = clock % nanos_per_second;
    put("nanos", nanos);
    if (form_.text_format == TextFormat::instant) return put("seconds", seconds);
    const ClassLibrary& classes = maker_.plan().classes();
    if (nanos % nanos_per_milli != 0 &&
        std::ranges::count(classes.known_lineage(form_.class_name), "java.sql.Timestamp") == 0) {
      throw Error(ErrorKind::mismatch, concat("'", whole_, "' is finer than a ", form_.class_name),
                  "Round it to milliseconds.");
    }
    // The earliest date is within a second that begins before the smallest long.
    const std::int64_t borrowed = seconds < 0 ? 1 : 0;
    put("millis", scaled_sum(seconds + borrowed, 1000, nanos / nanos_per_milli - 1000 * borrowed));
  }

  void date_time() {
    cctz::civil_day day;
    if (has("year")) {
      day = date();
      put("year", day.year());
      put("month", day.month());
      put("day", day.day());
      require(!has("nanoOfDay") || skip('T'));
    }
    const std::int64_t clock = has("nanoOfDay") ? nanos_of_day() : 0;
    put("nanoOfDay", clock);
    if (has("zone")) return zone(cctz::civil_second(day) + clock / nanos_per_second);
    if (has("totalSeconds")) put("totalSeconds", offset());
  }

  // Kryo does not write the offset, so it must be the one that the reader will work out. Java serialization
  // writes it, and its reader keeps either of those that the zone has at that time.
  void zone(cctz::civil_second local) {
    const bool has_offset = !rest_.starts_with('[');
    const std::int64_t given = has_offset ? offset() : 0;
    std::string id = offset_text(given);
    if (skip('[')) {
      require(rest_.ends_with(']'));
      id = take_until(rest_, ']');
    }
    const ZonedTime resolved = resolve_in_zone(local, id);
    if (resolved.local != local)
      throw Error(ErrorKind::mismatch, concat("the clocks of ", id, " skip the time '", whole_, "'"));
    const bool is_later = has_offset && has("totalSeconds") && given == resolved.later_offset;
    put("totalSeconds", is_later ? given : resolved.offset);
    if (has_offset && !is_later && resolved.offset != given) {
      throw Error(ErrorKind::mismatch,
                  concat("'", whole_, "' would be read back with the offset ", offset_text(resolved.offset)),
                  "Give that offset or none, or leave the region out.");
    }
    parts_.push_back({"zone", maker_.string(id)});
  }

  // The number before `unit`, or 0 if that unit is not the next.
  std::int64_t amount(char unit) {
    const std::size_t end = rest_.find_first_not_of("+-0123456789");
    if (end == std::string_view::npos || rest_[end] != unit) return 0;
    const std::int64_t count = signed_number(1, 18);
    require(skip(unit));
    return count;
  }

  std::int64_t sign_of_amounts() {
    const std::int64_t factor = sign();
    require(skip('P') && !rest_.empty());
    return factor;
  }

  void duration() {
    const std::int64_t factor = sign_of_amounts();
    std::int64_t seconds = scaled_sum(factor * amount('D'), 86400, 0);
    std::int64_t nanos = 0;
    if (skip('T')) {
      require(!rest_.empty());
      seconds = scaled_sum(factor * amount('H'), 3600, seconds);
      seconds = scaled_sum(factor * amount('M'), 60, seconds);
      if (!rest_.empty()) {
        const std::int64_t own_factor = factor * sign();
        seconds = scaled_sum(own_factor, number(1, 18), seconds);
        nanos = own_factor * fraction();
        require(skip('S'));
      }
    }
    put("seconds", scaled_sum(floor_divide(nanos, nanos_per_second), 1, seconds));
    put("nanos", floor_modulo(nanos, nanos_per_second));
  }

  void period() {
    const std::int64_t factor = sign_of_amounts();
    put("years", factor * amount('Y'));
    put("months", factor * amount('M'));
    const std::int64_t weeks = factor * amount('W');
    put("days", scaled_sum(weeks, 7, factor * amount('D')));
  }

  NodeMaker& maker_;
  const Form& form_;
  std::string_view whole_;
  std::string_view rest_;
  std::vector<NamedValue> parts_;
};

}  // namespace

void fail_text(const Form& form, std::string_view text, std::string_view example) {
  throw Error(ErrorKind::mismatch, concat("'", excerpt(text), "' is not a ", form.class_name),
              example.empty() ? "" : concat("Write it as in ", example, '.'));
}

std::vector<NamedValue> parse_time(NodeMaker& maker, const Form& form, std::string_view text) {
  return TimeParser(maker, form, text).parse();
}

}  // namespace kryopp::detail
