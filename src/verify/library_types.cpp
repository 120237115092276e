#include "verify/library_types.hpp"

#include <algorithm>
#include <array>

#include <kryopp/detail/typed/library.hpp>
#include <kryopp/detail/typed/wrappers.hpp>

#include "model/class_names.hpp"
#include "plan/linker.hpp"
#include "runtime/mirrored_serializer.hpp"
#include "verify/class_use.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

struct ScalarRow {
  std::string_view jvm_class;
  const char* cpp_type;
  const char* tag = "";
  const ClassKey* key = nullptr;  ///< Null if the row holds under any serializer.
};

template <class Body>
constexpr ScalarRow row_of(const char* cpp_type, const char* tag = "") {
  return {Body::declared.name, cpp_type, tag, &Body::key};
}

constexpr auto scalar_rows = std::to_array<ScalarRow>({
    {"java.lang.Boolean", "bool"},
    {"java.lang.Byte", "std::int8_t"},
    {"java.lang.Short", "std::int16_t"},
    {"java.lang.Integer", "std::int32_t"},
    {"java.lang.Long", "std::int64_t"},
    {"java.lang.Character", "char16_t"},
    {"java.lang.Float", "float"},
    {"java.lang.Double", "double"},
    {"java.lang.String", "std::string"},
    {"java.lang.StringBuilder", "std::string", "jvm::StringBuilder"},
    {"java.lang.StringBuffer", "std::string", "jvm::StringBuffer"},
    {"scala.math.BigDecimal", "kryopp::BigDecimal", "scala::BigDecimal"},
    // These two can be given a custom layout.
    {"java.util.UUID", "kryopp::Uuid"},
    {"java.time.Instant", "kryopp::Instant"},
    row_of<CurrencyBody>("std::string", "jvm::Currency"),
    row_of<ZoneIdBody>("std::string", "jvm::ZoneId"),
    row_of<UriBody>("std::string", "jvm::Uri"),
    row_of<UrlBody>("std::string", "jvm::Url"),
    row_of<DateBody>("kryopp::Instant", "jvm::Date"),
    row_of<SqlDateBody>("kryopp::Instant", "jvm::SqlDate"),
    row_of<SqlTimeBody>("kryopp::Instant", "jvm::SqlTime"),
    row_of<TimestampBody>("kryopp::Instant", "jvm::Timestamp"),
    row_of<LocalTimeBody>("std::chrono::hh_mm_ss<std::chrono::nanoseconds>"),
    row_of<BigIntegerBody>("kryopp::BigInteger"),
    row_of<BigDecimalBody>("kryopp::BigDecimal"),
    row_of<LocaleBody>("kryopp::Locale"),
    row_of<BitSetBody>("kryopp::BitSet"),
    row_of<AtomicBooleanBody>("kryopp::AtomicBoolean"),
    row_of<AtomicIntegerBody>("kryopp::AtomicInteger"),
    row_of<AtomicLongBody>("kryopp::AtomicLong"),
    row_of<DurationBody>("kryopp::Duration"),
    row_of<LocalDateBody>("kryopp::LocalDate"),
    row_of<LocalDateTimeBody>("kryopp::LocalDateTime"),
    row_of<ZoneOffsetBody>("kryopp::ZoneOffset"),
    row_of<OffsetTimeBody>("kryopp::OffsetTime"),
    row_of<OffsetDateTimeBody>("kryopp::OffsetDateTime"),
    row_of<ZonedDateTimeBody>("kryopp::ZonedDateTime"),
    row_of<YearBody>("kryopp::Year"),
    row_of<YearMonthBody>("kryopp::YearMonth"),
    row_of<MonthDayBody>("kryopp::MonthDay"),
    row_of<PeriodBody>("kryopp::Period"),
});

struct GenericRow {
  std::string_view jvm_class;
  Holds holds;
  const char* tag;
  const ClassKey* key = nullptr;
};

// An interface takes the first of these that implements it.
constexpr auto generic_rows = std::to_array<GenericRow>({
    {"java.util.Optional", Holds::optional, "jvm::Optional"},
    {"java.util.ArrayList", Holds::sequence, "jvm::ArrayList"},
    {"java.util.LinkedList", Holds::sequence, "jvm::LinkedList"},
    {"java.util.HashSet", Holds::set, "jvm::HashSet"},
    {"java.util.LinkedHashSet", Holds::sequence, "jvm::LinkedHashSet"},
    {"java.util.TreeSet", Holds::set, "jvm::TreeSet"},
    {"java.util.HashMap", Holds::map, "jvm::HashMap"},
    {"java.util.LinkedHashMap", Holds::ordered_map, "jvm::LinkedHashMap"},
    {"java.util.TreeMap", Holds::map, "jvm::TreeMap"},
    {"java.util.concurrent.ConcurrentHashMap", Holds::map, ""},
    {"java.util.EnumSet", Holds::set, "jvm::EnumSet", JavaEnumSet<>::classes.data()},
    {"java.util.EnumMap", Holds::map, "jvm::EnumMap", JavaEnumMap::classes.data()},
    {atomic_reference_key.name, Holds::atomic, "jvm::AtomicReference", &atomic_reference_key},
    {"scala.Option", Holds::option, "scala::Option"},
    {"scala.util.Either", Holds::either, "scala::Either"},
    {"scala.collection.immutable.List", Holds::sequence, "scala::List"},
    {"scala.collection.immutable.Vector", Holds::sequence, "scala::Vector"},
    {"scala.collection.immutable.ArraySeq", Holds::wrapped_array, "scala::ArraySeq"},
    {"scala.collection.immutable.Set", Holds::set, "scala::Set"},
    {"scala.collection.immutable.Map", Holds::map, "scala::Map"},
    {"scala.collection.immutable.TreeSet", Holds::set, "scala::TreeSet"},
    {"scala.collection.immutable.TreeMap", Holds::map, "scala::TreeMap"},
    {"scala.collection.mutable.ArrayBuffer", Holds::sequence, "scala::ArrayBuffer"},
    {"scala.collection.mutable.ListBuffer", Holds::sequence, "scala::ListBuffer"},
    {"scala.collection.mutable.WrappedArray", Holds::wrapped_array, "scala::WrappedArray"},
    {"scala.collection.mutable.ArraySeq", Holds::wrapped_array, "scala::WrappedArray"},
    {"scala.collection.mutable.HashSet", Holds::set, "scala::MutableSet"},
    {"scala.collection.mutable.HashMap", Holds::map, "scala::MutableMap"},
});

bool is_mirrored(const Plan& plan, const ClassKey* key) {
  try {
    if (key != nullptr) check_serializer(plan, plan.registration(key->name), key->serializer);
    return true;
  } catch (const Error&) {
    return false;
  }
}

std::optional<std::size_t> tuple_size(std::string_view name) {
  constexpr std::size_t largest = 22;
  for (std::size_t size = 1; size <= largest; ++size) {
    if (name == concat("scala.Tuple", size)) return size;
  }
  return std::nullopt;
}

std::size_t argument_count(Holds holds) {
  return holds == Holds::map || holds == Holds::ordered_map || holds == Holds::either ? 2 : 1;
}

LibraryType with_arguments(LibraryType found, const JvmType& declared, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) found.arguments.push_back(declared.argument(i));
  return found;
}

/// A class that has no tag of its own, but whose serializer has.
std::optional<LibraryType> by_serializer(const Plan& plan, JvmType type) {
  const ClassLibrary& classes = plan.classes();
  const std::string serializer = serializer_of(plan, plan.registration(type.name));
  const auto is = [&](std::string_view name) {
    return serializer == name || serializer == concat(plan.dialect().catalogue_prefix, name);
  };
  LibraryType found{.jvm_class = type.name, .holds = Holds::sequence, .names_class = true};
  if (is("CollectionSerializer")) found.tag = "jvm::Collection";
  if (is("MapSerializer")) found = {type.name, Holds::ordered_map, "jvm::Map", "", true};
  if (is("chill.TraversableSerializer")) {
    found.tag = "scala::Collection";
    if (can_hold(classes, "scala.collection.Map", type.name))
      type.arguments = {{"scala.Tuple2", type.arguments}};
  }
  if (found.tag.empty()) return std::nullopt;
  // An application's class says what it holds where it extends the JDK's.
  while (found.is_java_container() && classes.require(type.name).has_signatures)
    type = superclass_of(classes, type);
  return with_arguments(found, type, argument_count(found.holds));
}

std::optional<LibraryType> from_row(const Plan& plan, const GenericRow& row, const JvmType& declared) {
  if (!is_mirrored(plan, row.key)) return std::nullopt;
  if (*row.tag == '\0') return by_serializer(plan, {std::string(row.jvm_class), declared.arguments});
  LibraryType found{std::string(row.jvm_class), row.holds, row.tag};
  if (found.tag == "scala::List" && declared.name != row.jvm_class) found.tag = "scala::Seq";
  return with_arguments(found, declared, argument_count(row.holds));
}

bool is_container_interface(const ClassLibrary& classes, std::string_view name) {
  return std::ranges::any_of(std::array{"java.lang.Iterable", "java.util.Map", "scala.collection.Iterable"},
                             [&](const char* root) { return can_hold(classes, root, name); });
}

}  // namespace

std::optional<LibraryType> find_library_type(const Plan& plan, const JvmType& declared) {
  const std::string_view name = boxed_name(declared.name);
  if (const auto* row = std::ranges::find(scalar_rows, name, &ScalarRow::jvm_class);
      row != scalar_rows.end()) {
    if (!is_mirrored(plan, row->key)) return std::nullopt;
    return LibraryType{std::string(name), Holds::nothing, row->tag, row->cpp_type};
  }
  if (name.starts_with("scala.") && !plan.recipe().framework.knows_scala) return std::nullopt;
  if (const std::optional<std::size_t> size = tuple_size(name))
    return with_arguments({declared.name, Holds::tuple, "scala::Tuple"}, declared, *size);
  if (const auto* row = std::ranges::find(generic_rows, name, &GenericRow::jvm_class);
      row != generic_rows.end())
    return from_row(plan, *row, declared);

  const ClassLibrary& classes = plan.classes();
  if (!is_abstract_class(classes.require(name))) return by_serializer(plan, declared);
  if (!is_container_interface(classes, name)) return std::nullopt;
  const auto* row = std::ranges::find_if(
      generic_rows, [&](const GenericRow& it) { return can_hold(classes, name, it.jvm_class); });
  return row != generic_rows.end() ? from_row(plan, *row, declared) : std::nullopt;
}

}  // namespace kryopp::detail
