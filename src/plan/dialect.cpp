#include "plan/dialect.hpp"

#include <array>

#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

// Kryo 5 has all but the last.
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

constexpr auto common_defaults = std::to_array<DefaultSerializer>({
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

constexpr auto kryo5_defaults = std::to_array<DefaultSerializer>({
    {"java.util.concurrent.ConcurrentSkipListMap", "ConcurrentSkipListMapSerializer"},
    {"java.util.Arrays$ArrayList", "ArraysAsListSerializer"},
    {"java.util.PriorityQueue", "PriorityQueueSerializer"},
    {"java.util.BitSet", "BitSetSerializer"},
    {"java.util.ImmutableCollections$AbstractImmutableList", "JdkImmutableListSerializer"},
    {"java.util.ImmutableCollections$AbstractImmutableSet", "JdkImmutableSetSerializer"},
    {"java.util.ImmutableCollections$AbstractImmutableMap", "JdkImmutableMapSerializer"},
    {"java.lang.Record", "RecordSerializer"},
});

}  // namespace

const std::span<const DefaultSerializer> common_default_serializers = common_defaults;

void require_records(const Dialect& dialect, std::string_view record_class) {
  if (dialect.knows_records) return;
  throw Error(ErrorKind::unsupported,
              concat(record_class, " is a Java record, which Kryo 4 can neither write nor read"),
              "Use Kryo 5, or an ordinary class.");
}

const Dialect kryo4_dialect{
    .safe = kryo4_safe,
    .unsafe = kryo4_unsafe,
    .references_by_default = true,
    .requires_registration_by_default = false,
    .tracks_enums = true,
    .marks_end_of_any_name = false,
    .reads_generics = false,
    .knows_records = false,
    .flags_every_class = true,
    .compatible_fields_have_classes = false,
    .orders_fields_by_tag = true,
    .field_serializers_say_null = false,
    .keeps_small_arrays_whole = false,
    .writes_transient_fields_last = true,
    .prefers_later_defaults = false,
    .catalogue_prefix = "",
    .built_in_classes = kryo4_classes,
    .own_default_serializers = {},
};

const Dialect kryo5_dialect{
    .safe = kryo5_safe,
    .unsafe = kryo5_unsafe,
    .references_by_default = false,
    .requires_registration_by_default = true,
    .tracks_enums = false,
    .marks_end_of_any_name = true,
    .reads_generics = true,
    .knows_records = true,
    .flags_every_class = false,
    .compatible_fields_have_classes = true,
    .orders_fields_by_tag = false,
    .field_serializers_say_null = true,
    .keeps_small_arrays_whole = true,
    .writes_transient_fields_last = false,
    .prefers_later_defaults = true,
    .catalogue_prefix = "kryo5.",
    .built_in_classes = std::span(kryo4_classes).first(kryo4_classes.size() - 1),
    .own_default_serializers = kryo5_defaults,
};

}  // namespace kryopp::detail
