#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include <kryopp/detail/typed/scalars.hpp>
#include <kryopp/library_types.hpp>
#include <kryopp/times.hpp>

// Bodies of the JDK's value classes. They are compiled once, and follow the catalogue's rows.
namespace kryopp::detail {

void write_value(Encoder<AnySettings>& encoder, const Registration& type, const Uuid& value);
void write_value(Encoder<AnySettings>& encoder, const Registration& type, const BigInteger& value);
void write_value(Encoder<AnySettings>& encoder, const Registration& type, const BigDecimal& value);
void read_value(Decoder<AnySettings>& decoder, const Registration& type, Uuid& value);
void read_value(Decoder<AnySettings>& decoder, const Registration& type, BigInteger& value);
void read_value(Decoder<AnySettings>& decoder, const Registration& type, BigDecimal& value);
void write_value(Encoder<Stepwise>& encoder, const Registration& type, const Locale& value);
void write_value(Encoder<Stepwise>& encoder, const Registration& type, const BitSet& value);
void read_value(Decoder<Stepwise>& decoder, const Registration& type, Locale& value);
void read_value(Decoder<Stepwise>& decoder, const Registration& type, BitSet& value);

/// For the three that hold a primitive.
template <class T>
void write_value(Encoder<Stepwise>& encoder, const Registration& type, const Atomic<T>& value);
template <class T>
void read_value(Decoder<Stepwise>& decoder, const Registration& type, Atomic<T>& value);

/// A `Date` or a `Duration`, as the span since 1970 or from nothing. The row says which.
struct TimeSpan : Instant {};

void write_value(Encoder<AnySettings>& encoder, const Registration& type, const TimeSpan& value);
void read_value(Decoder<AnySettings>& decoder, const Registration& type, TimeSpan& value);

/// For the other types of <kryopp/times.hpp>, and for a `LocalTime` as nanoseconds.
template <class T>
void write_time(Encoder<Stepwise>& encoder, const Registration& type, const T& value);
template <class T>
void read_time(Decoder<Stepwise>& decoder, const Registration& type, T& value);

template <class Body>
struct LibraryBody : BodyBase<Body> {
  static void write(Encoder<Stepwise>& encoder, const Registration& type, const auto& value) {
    write_value(encoder, type, value);
  }
  static void read(Decoder<Stepwise>& decoder, const Registration& type, auto& value) {
    read_value(decoder, type, value);
  }
};

struct UuidBody : LibraryBody<UuidBody> {
  static constexpr ClassKey key{"java.util.UUID",
                                "FieldSerializer or UUIDSerializer or chill.java.UUIDSerializer"};
  static constexpr DeclaredType declared{key.name, {.is_final = true}};
};

template <FixedString class_name, FixedString serializer>
struct BigNumberBody : LibraryBody<BigNumberBody<class_name, serializer>> {
  static constexpr ClassKey key{class_name.view(), serializer.view()};
  static constexpr DeclaredType declared{key.name};

  static constexpr BodyTraits traits(const CodecState& /*state*/) { return array_traits; }
};

using BigIntegerBody = BigNumberBody<"java.math.BigInteger", "BigIntegerSerializer">;
using BigDecimalBody = BigNumberBody<"java.math.BigDecimal", "BigDecimalSerializer">;

/// For a class of which the JVM keeps one instance for each value. Texts of over 7 bytes in all get none.
Identity identity_of_short_texts(const Registration& type, std::string_view first,
                                 std::string_view second = {});

struct LocaleBody : LibraryBody<LocaleBody> {
  static constexpr ClassKey key{"java.util.Locale",
                                "LocaleSerializer or chill.java.LocaleSerializer or JavaSerializer"};
  static constexpr DeclaredType declared{key.name, {.is_final = true}};

  static Identity singleton(CodecState& state, const Locale& locale);
};

struct BitSetBody : LibraryBody<BitSetBody> {
  static constexpr ClassKey key{"java.util.BitSet",
                                "FieldSerializer or BitSetSerializer or chill.java.BitSetSerializer"};
  static constexpr DeclaredType declared{key.name};
};

template <FixedString class_name, FixedString serializer>
struct AtomicBody : LibraryBody<AtomicBody<class_name, serializer>> {
  static constexpr ClassKey key{class_name.view(), serializer.view()};
  static constexpr DeclaredType declared{key.name};
};

using AtomicBooleanBody =
    AtomicBody<"java.util.concurrent.atomic.AtomicBoolean", "FieldSerializer or AtomicBooleanSerializer">;
using AtomicIntegerBody =
    AtomicBody<"java.util.concurrent.atomic.AtomicInteger", "FieldSerializer or AtomicIntegerSerializer">;
using AtomicLongBody =
    AtomicBody<"java.util.concurrent.atomic.AtomicLong", "FieldSerializer or AtomicLongSerializer">;

void write_address(Encoder<Stepwise>& encoder, const Registration& type, const std::string& text);
void read_address(Decoder<Stepwise>& decoder, const Registration& type, std::string& text);

/// A `URI` or a `URL`, as its text.
template <FixedString class_name, FixedString serializer>
struct AddressBody : BodyBase<AddressBody<class_name, serializer>> {
  static constexpr ClassKey key{class_name.view(), serializer.view()};
  static constexpr DeclaredType declared{key.name, {.is_final = true}};

  static constexpr auto write = write_address;
  static constexpr auto read = read_address;
};

using UriBody = AddressBody<"java.net.URI", "FieldSerializer or URISerializer or chill.java.URISerializer">;
using UrlBody = AddressBody<"java.net.URL", "URLSerializer">;

/// Whether even a short ASCII text of this class has its length before it.
bool has_length(const CodecState& state, const Registration& type);

/// A final class that is written as one string.
template <FixedString class_name, FixedString serializer>
struct TextBody : BodyBase<TextBody<class_name, serializer>> {
  static_assert(is_text_class(class_name.view()));
  static constexpr ClassKey key{class_name.view(), serializer.view()};
  static constexpr DeclaredType declared{key.name, {.is_final = true}};

  static constexpr BodyTraits traits(const CodecState& /*state*/) { return string_traits; }

  KRYOPP_INLINE static void write(auto& encoder, const Registration& type, const std::string& text) {
    has_length(encoder.state(), type) ? encoder.write_char_sequence(text) : encoder.write_string(text);
  }
  KRYOPP_INLINE static void read(auto& decoder, const Registration& /*type*/, std::string& text) {
    decoder.read_string(text);
  }
};

struct CurrencyBody : TextBody<"java.util.Currency", "CurrencySerializer"> {
  static Identity singleton(CodecState& state, const std::string& code) {
    return identity_of_short_texts(state.bind(key), code);
  }
};

inline TimeSpan span_of(Instant instant) { return {instant}; }
inline TimeSpan span_of(Duration duration) { return {{duration.seconds, duration.nanos}}; }
template <class Unit>
TimeSpan span_of(std::chrono::sys_time<Unit> time) {
  return {split_duration(time.time_since_epoch())};
}

inline void assign_span(Instant& instant, TimeSpan span) { instant = {span.seconds, span.nanos}; }
inline void assign_span(Duration& duration, TimeSpan span) { duration = {span.seconds, span.nanos}; }
template <class Ticks, class Ratio>
void assign_span(std::chrono::duration<Ticks, Ratio>& duration, TimeSpan span) {
  duration = join_duration<std::chrono::duration<Ticks, Ratio>>(span);
}
template <class Unit>
void assign_span(std::chrono::sys_time<Unit>& time, TimeSpan span) {
  time = std::chrono::sys_time<Unit>(join_duration<Unit>(span));
}

template <FixedString class_name, FixedString serializer, bool is_final = true>
struct SpanBody : LibraryBody<SpanBody<class_name, serializer, is_final>> {
  static constexpr ClassKey key{class_name.view(), serializer.view()};
  static constexpr DeclaredType declared{key.name, {.is_final = is_final}};

  KRYOPP_INLINE static void write(auto& encoder, const Registration& type, const auto& value) {
    LibraryBody<SpanBody>::write(encoder, type, span_of(value));
  }
  KRYOPP_INLINE static void read(auto& decoder, const Registration& type, auto& value) {
    TimeSpan span;
    LibraryBody<SpanBody>::read(decoder, type, span);
    assign_span(value, span);
  }
};

using DurationBody = SpanBody<"java.time.Duration", "DurationSerializer">;
using SqlDateBody = SpanBody<"java.sql.Date", "DateSerializer or chill.java.SqlDateSerializer", false>;
using SqlTimeBody = SpanBody<"java.sql.Time", "DateSerializer or chill.java.SqlTimeSerializer", false>;
using TimestampBody =
    SpanBody<"java.sql.Timestamp", "DateSerializer or TimestampSerializer or chill.java.TimestampSerializer",
             false>;

/// It reads the three subclasses in `java.sql` too.
struct DateBody : SpanBody<"java.util.Date", "DateSerializer", false> {
  static bool accepts(CodecState& state, const Registration& type, bool exactly);
};

/// A class of java.time, as the type that has its parts.
template <class T, FixedString class_name, FixedString serializer>
struct TimeBody : BodyBase<TimeBody<T, class_name, serializer>> {
  static constexpr ClassKey key{class_name.view(), serializer.view()};
  static constexpr DeclaredType declared{key.name, {.is_final = true}};

  static void write(Encoder<Stepwise>& encoder, const Registration& type, const T& value) {
    write_time(encoder, type, value);
  }
  static void read(Decoder<Stepwise>& decoder, const Registration& type, T& value) {
    read_time(decoder, type, value);
  }
};

struct LocalDateBody : TimeBody<LocalDate, "java.time.LocalDate", "LocalDateSerializer"> {
  using TimeBody::read;
  static void read(Decoder<Stepwise>& decoder, const Registration& type, std::chrono::year_month_day& value) {
    LocalDate date;
    read(decoder, type, date);
    value = date.to_chrono();
  }
};

struct LocalDateTimeBody : TimeBody<LocalDateTime, "java.time.LocalDateTime", "LocalDateTimeSerializer"> {
  using TimeBody::read;
  template <class Unit>
  static void read(Decoder<Stepwise>& decoder, const Registration& type,
                   std::chrono::local_time<Unit>& value) {
    LocalDateTime local;
    read(decoder, type, local);
    value = local.to_chrono<Unit>();
  }
};

struct LocalTimeBody : TimeBody<std::chrono::nanoseconds, "java.time.LocalTime", "LocalTimeSerializer"> {
  template <class Unit>
  static void write(Encoder<Stepwise>& encoder, const Registration& type,
                    const std::chrono::hh_mm_ss<Unit>& value) {
    write_time(encoder, type, time_of_day(split_duration(value.to_duration())));
  }
  template <class Unit>
  static void read(Decoder<Stepwise>& decoder, const Registration& type, std::chrono::hh_mm_ss<Unit>& value) {
    std::chrono::nanoseconds time{};
    read_time(decoder, type, time);
    value = std::chrono::hh_mm_ss<Unit>(join_duration<Unit>(split_duration(time)));
  }

 private:
  static std::chrono::nanoseconds time_of_day(Instant span);
};

struct ZoneOffsetBody : TimeBody<ZoneOffset, "java.time.ZoneOffset", "ZoneOffsetSerializer"> {
  static Identity singleton(CodecState& state, ZoneOffset offset);
};

using OffsetTimeBody = TimeBody<OffsetTime, "java.time.OffsetTime", "OffsetTimeSerializer">;
using OffsetDateTimeBody = TimeBody<OffsetDateTime, "java.time.OffsetDateTime", "OffsetDateTimeSerializer">;
using ZonedDateTimeBody = TimeBody<ZonedDateTime, "java.time.ZonedDateTime", "ZonedDateTimeSerializer">;
using YearBody = TimeBody<Year, "java.time.Year", "YearSerializer">;
using YearMonthBody = TimeBody<YearMonth, "java.time.YearMonth", "YearMonthSerializer">;
using MonthDayBody = TimeBody<MonthDay, "java.time.MonthDay", "MonthDaySerializer">;
using PeriodBody = TimeBody<Period, "java.time.Period", "PeriodSerializer">;

/// A zone's id, which says whether its class is that of a region or of an offset.
struct ZoneIdBody : BodyBase<ZoneIdBody> {
  static constexpr ClassKey key{"java.time.ZoneRegion", "ZoneIdSerializer"};
  static constexpr DeclaredType declared{"java.time.ZoneId"};
  static constexpr bool is_one_class = false;

  static const ClassKey& key_of(const std::string& id);
  static bool accepts(CodecState& state, const Registration& type, bool exactly);
  static Identity singleton(CodecState& state, const std::string& id);
  static void write(Encoder<Stepwise>& encoder, const Registration& type, const std::string& id);
  static void read(Decoder<Stepwise>& decoder, const Registration& type, std::string& id);
};

/// The body of a library type that needs no tag.
template <class T>
struct OwnBody {};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define KRYOPP_OWN_BODY(T) \
  template <>              \
  struct OwnBody<T> : std::type_identity<T##Body> {}
// NOLINTEND(bugprone-macro-parentheses)

KRYOPP_OWN_BODY(Uuid);
KRYOPP_OWN_BODY(BigInteger);
KRYOPP_OWN_BODY(BigDecimal);
KRYOPP_OWN_BODY(Locale);
KRYOPP_OWN_BODY(BitSet);
KRYOPP_OWN_BODY(AtomicBoolean);
KRYOPP_OWN_BODY(AtomicInteger);
KRYOPP_OWN_BODY(AtomicLong);
KRYOPP_OWN_BODY(Duration);
KRYOPP_OWN_BODY(LocalDate);
KRYOPP_OWN_BODY(LocalDateTime);
KRYOPP_OWN_BODY(ZoneOffset);
KRYOPP_OWN_BODY(OffsetTime);
KRYOPP_OWN_BODY(OffsetDateTime);
KRYOPP_OWN_BODY(ZonedDateTime);
KRYOPP_OWN_BODY(Year);
KRYOPP_OWN_BODY(YearMonth);
KRYOPP_OWN_BODY(MonthDay);
KRYOPP_OWN_BODY(Period);
#undef KRYOPP_OWN_BODY

}  // namespace kryopp::detail
