#include "plan/dialect.hpp"

#include <array>

namespace kryopp::detail {
namespace {

constexpr auto kryo4_classes = std::to_array<DefaultSerializer>({
    {"int", "IntSerializer"},
    {"java.lang.String", "StringSerializer"},
    {"float", "FloatSerializer"},
    {"boolean", "BooleanSerializer"},
    {"byte", "ByteSerializer"},
    {"char", "CharSerializer"},
    {"short", "ShortSerializer"},
    {"long", "LongSerializer"},
    {"double", "DoubleSerializer"},
    {"void", "VoidSerializer"},
});

constexpr auto kryo4_defaults = std::to_array<DefaultSerializer>({
    {"java.math.BigInteger", "BigIntegerSerializer"},
    {"java.math.BigDecimal", "BigDecimalSerializer"},
    {"java.lang.Class", "ClassSerializer"},
    {"java.util.Date", "DateSerializer"},
    {"java.lang.Enum", "EnumSerializer"},
    {"java.util.EnumSet", "EnumSetSerializer"},
    {"java.util.Currency", "CurrencySerializer"},
    {"java.lang.StringBuffer", "StringBufferSerializer"},
    {"java.lang.StringBuilder", "StringBuilderSerializer"},
    {"java.util.Collections$EmptyList", "CollectionsEmptyListSerializer"},
    {"java.util.Collections$EmptyMap", "CollectionsEmptyMapSerializer"},
    {"java.util.Collections$EmptySet", "CollectionsEmptySetSerializer"},
    {"java.util.Collections$SingletonList", "CollectionsSingletonListSerializer"},
    {"java.util.Collections$SingletonMap", "CollectionsSingletonMapSerializer"},
    {"java.util.Collections$SingletonSet", "CollectionsSingletonSetSerializer"},
    {"java.util.TreeSet", "TreeSetSerializer"},
    {"java.util.Collection", "CollectionSerializer"},
    {"java.util.TreeMap", "TreeMapSerializer"},
    {"java.util.Map", "MapSerializer"},
    {"java.util.TimeZone", "TimeZoneSerializer"},
    {"java.util.Calendar", "CalendarSerializer"},
    {"java.util.Locale", "LocaleSerializer"},
    {"java.nio.charset.Charset", "CharsetSerializer"},
    {"java.net.URL", "URLSerializer"},
    {"java.util.Optional", "OptionalSerializer"},
    {"java.util.OptionalInt", "OptionalIntSerializer"},
    {"java.util.OptionalLong", "OptionalLongSerializer"},
    {"java.util.OptionalDouble", "OptionalDoubleSerializer"},
    {"java.time.Duration", "DurationSerializer"},
    {"java.time.Instant", "InstantSerializer"},
    {"java.time.LocalDate", "LocalDateSerializer"},
    {"java.time.LocalTime", "LocalTimeSerializer"},
    {"java.time.LocalDateTime", "LocalDateTimeSerializer"},
    {"java.time.ZoneOffset", "ZoneOffsetSerializer"},
    {"java.time.ZoneId", "ZoneIdSerializer"},
    {"java.time.OffsetTime", "OffsetTimeSerializer"},
    {"java.time.OffsetDateTime", "OffsetDateTimeSerializer"},
    {"java.time.ZonedDateTime", "ZonedDateTimeSerializer"},
    {"java.time.Year", "YearSerializer"},
    {"java.time.YearMonth", "YearMonthSerializer"},
    {"java.time.MonthDay", "MonthDaySerializer"},
    {"java.time.Period", "PeriodSerializer"},
});

}  // namespace

const Dialect kryo4_dialect{
    .safe = kryo4_safe,
    .unsafe = kryo4_unsafe,
    .references_by_default = true,
    .tracks_enums = true,
    .built_in_classes = kryo4_classes,
    .default_serializers = kryo4_defaults,
};

}  // namespace kryopp::detail
