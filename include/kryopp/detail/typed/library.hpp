#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include <kryopp/detail/typed/scalars.hpp>
#include <kryopp/library_types.hpp>

// Bodies of the JDK's value classes. They are compiled once, and follow the catalogue's rows.
namespace kryopp::detail {

void write_value(Encoder<AnySettings>& encoder, const Registration& type, const Uuid& value);
void write_value(Encoder<AnySettings>& encoder, const Registration& type, const BigInteger& value);
void write_value(Encoder<AnySettings>& encoder, const Registration& type, const BigDecimal& value);
void read_value(Decoder<AnySettings>& decoder, const Registration& type, Uuid& value);
void read_value(Decoder<AnySettings>& decoder, const Registration& type, BigInteger& value);
void read_value(Decoder<AnySettings>& decoder, const Registration& type, BigDecimal& value);

/// A time of any class, as the span since 1970, since midnight or from nothing. The row says which.
struct TimeSpan : Instant {};

void write_value(Encoder<AnySettings>& encoder, const Registration& type, const TimeSpan& value);
void read_value(Decoder<AnySettings>& decoder, const Registration& type, TimeSpan& value);
TimeSpan span_of_date(std::chrono::year_month_day date);
std::chrono::year_month_day date_of_span(TimeSpan span);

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

inline TimeSpan span_of(Instant instant) { return {instant}; }
inline TimeSpan span_of(std::chrono::year_month_day date) { return span_of_date(date); }
template <class Ticks, class Period>
TimeSpan span_of(std::chrono::duration<Ticks, Period> duration) {
  return {split_duration(duration)};
}
template <class Clock, class Duration>
TimeSpan span_of(std::chrono::time_point<Clock, Duration> time) {
  return span_of(time.time_since_epoch());
}
template <class Duration>
TimeSpan span_of(const std::chrono::hh_mm_ss<Duration>& time) {
  return span_of(time.to_duration());
}

inline void assign_span(Instant& instant, TimeSpan span) { instant = {span.seconds, span.nanos}; }
inline void assign_span(std::chrono::year_month_day& date, TimeSpan span) { date = date_of_span(span); }
template <class Ticks, class Period>
void assign_span(std::chrono::duration<Ticks, Period>& duration, TimeSpan span) {
  duration = join_duration<std::chrono::duration<Ticks, Period>>(span);
}
template <class Clock, class Duration>
void assign_span(std::chrono::time_point<Clock, Duration>& time, TimeSpan span) {
  time = std::chrono::time_point<Clock, Duration>(join_duration<Duration>(span));
}
template <class Duration>
void assign_span(std::chrono::hh_mm_ss<Duration>& time, TimeSpan span) {
  time = std::chrono::hh_mm_ss<Duration>(join_duration<Duration>(span));
}

template <FixedString class_name, FixedString serializer, bool is_final = true>
struct TimeBody : LibraryBody<TimeBody<class_name, serializer, is_final>> {
  static constexpr ClassKey key{class_name.view(), serializer.view()};
  static constexpr DeclaredType declared{key.name, {.is_final = is_final}};

  KRYOPP_INLINE static void write(auto& encoder, const Registration& type, const auto& value) {
    LibraryBody<TimeBody>::write(encoder, type, span_of(value));
  }
  KRYOPP_INLINE static void read(auto& decoder, const Registration& type, auto& value) {
    TimeSpan span;
    LibraryBody<TimeBody>::read(decoder, type, span);
    assign_span(value, span);
  }
};

using SqlDateBody = TimeBody<"java.sql.Date", "DateSerializer or chill.java.SqlDateSerializer", false>;
using SqlTimeBody = TimeBody<"java.sql.Time", "DateSerializer or chill.java.SqlTimeSerializer", false>;
using TimestampBody =
    TimeBody<"java.sql.Timestamp", "DateSerializer or TimestampSerializer or chill.java.TimestampSerializer",
             false>;

/// It reads the three subclasses in `java.sql` too.
struct DateBody : TimeBody<"java.util.Date", "DateSerializer", false> {
  static bool accepts(CodecState& state, const Registration& type, bool exactly);
};

}  // namespace kryopp::detail
