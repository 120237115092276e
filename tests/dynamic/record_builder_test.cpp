#include <gtest/gtest.h>

#include <set>

#include <kryopp/kryopp.hpp>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/jvm_streams.hpp"

namespace kryopp::test {
namespace {

constexpr const char* click_class = "com.example.events.Click";

Setup events() { return spark("4.1").classes(classpath(data_path("app-2.13.jar"))).build(); }

Buffer bytes_under(const Setup& setup, const Record& record) {
  ValueWriter writer(setup);
  writer.write(record);
  return Buffer(writer.bytes());
}

Record first_record(const Setup& setup, const Buffer& bytes) {
  Record record;
  ValueReader(setup, bytes).read(record);
  return record;
}

TEST(RecordBuilder, CopiesEveryRecordOfTheJvmToTheSameBytes) {
  for (const std::string& group : jvm_groups()) {
    for (const JvmStream& stream : jvm_streams({group})) {
      const auto setup = stream.builder.build();
      RecordBuilder builder(setup);
      ValueReader reader(setup, stream.bytes);
      ValueWriter writer(setup);
      for (Record record; reader.read(record);) writer.write(builder.build(builder.edit(record)));
      EXPECT_EQ(Buffer(writer.bytes()), convert(setup, stream.bytes, setup)) << stream.file;
    }
  }
}

TEST(RecordBuilder, MakesTheObjectThatTheJvmWrote) {
  const auto setup = events();
  const Record original = first_record(setup, jvm_file("spark41-click.bin"));
  const Value click = original.value();
  RecordBuilder builder(setup);
  std::vector<RecordBuilder::NamedValue> fields;
  for (const auto& [name, value] : click.fields()) {
    fields.emplace_back(name, value.kind() == Kind::string
                                  ? builder.string(value.as_string_view())
                                  : RecordBuilder::integer(value.as_integer(), Kind::int64));
  }
  EXPECT_EQ(bytes_under(setup, builder.build(builder.object(click_class, fields))),
            bytes_under(setup, original));
}

TEST(RecordBuilder, MakesCollectionsThatReadBack) {
  const auto setup = events();
  RecordBuilder make(setup);
  const Value one = RecordBuilder::integer(1);
  const Record record = make.build(
      make.sequence("java.util.ArrayList",
                    {make.sequence("[D", {one, RecordBuilder::floating(2.5)}),
                     make.sequence("scala.Some", {make.string("é")}),
                     make.map("java.util.TreeMap", {{make.string("k"), RecordBuilder::boolean(true)}}),
                     make.map("scala.collection.immutable.Map$Map1", {{one, make.bytes(hex("ff"))}}),
                     make.constant("java.time.DayOfWeek", "MONDAY"),
                     make.sequence("java.util.Arrays$ArrayList", {one}), Value()}));
  const std::string json = R"([[1.0,2.5],"é",{"k":true},[[1,"/w=="]],"MONDAY",[1],null])";
  EXPECT_EQ(to_json(record.value()), json);
  EXPECT_EQ(to_json(first_record(setup, bytes_under(setup, record)).value()), json);
}

TEST(RecordBuilder, KeepsSharingAndCycles) {
  const auto setup = kryo4().build();
  RecordBuilder make(setup);
  const Value inner = make.sequence("java.util.ArrayList", {Value()});
  const Value outer = make.sequence("java.util.ArrayList", {inner, inner});
  make.set(inner, 0, outer);
  const Record read = first_record(setup, bytes_under(setup, make.build(outer)));
  EXPECT_EQ(to_json(read.value()), R"([[{"@ref":""}],{"@ref":"/0"}])");
}

TEST(RecordBuilder, ChangesACopyThatOutlastsItsOriginal) {
  Record changed;
  {
    const Record original = first_record(events(), jvm_file("spark41-click.bin"));
    RecordBuilder builder(events());
    const Value copy = builder.edit(original);
    builder.set(copy, "page", builder.string("/new"));
    changed = builder.build(copy);
    EXPECT_NE(original.value()["page"].as_string_view(), "/new");
    EXPECT_ERROR(mismatch, "edit()", builder.set(original.value(), "page", Value()));
  }
  EXPECT_EQ(first_record(events(), bytes_under(events(), changed)).value()["page"].as_string(), "/new");
}

TEST(RecordBuilder, CopiesAnewWhenAReaderUsesItsMemoryAgain) {
  const auto setup = events();
  RecordBuilder make(setup);
  ValueWriter writer(setup);
  for (const char* page : {"/a", "/b", "/c"})
    writer.write(make.build(make.object(click_class, {{"page", make.string(page)}})));
  const Buffer bytes(writer.bytes());
  ValueReader reader(setup, bytes);
  std::vector<Value> pages;
  for (Record record; reader.read(record);) pages.push_back(make.edit(record)["page"]);
  EXPECT_EQ(to_json(make.build(make.sequence("java.util.ArrayList", pages)).value()), R"(["/a","/b","/c"])");
}

TEST(RecordBuilder, GivesEachEditItsOwnCopy) {
  RecordBuilder make(events());
  const Record click = make.build(make.object(click_class, {{"page", make.string("/old")}}));
  const Value first = make.edit(click);
  const Value second = make.edit(click);
  make.set(first, "page", make.string("/new"));
  EXPECT_EQ(second["page"].as_string(), "/old");
  make.clear();
  EXPECT_EQ(make.build(make.object("scala.None$")).value().class_name(), "scala.None$");
}

TEST(RecordBuilder, RefusesWhatDoesNotFitItsClass) {
  RecordBuilder make(events());
  const Value large = RecordBuilder::integer(std::int64_t{1} << 40);
  EXPECT_ERROR(mismatch, "no field 'title'", make.object(click_class, {{"title", Value()}}));
  EXPECT_ERROR(mismatch, "does not fit the type int", make.object(click_class, {{"itemId", large}}));
  EXPECT_ERROR(mismatch, "is not a java.lang.String", make.object(click_class, {{"page", large}}));
  EXPECT_ERROR(mismatch, "no constant", make.constant("java.time.DayOfWeek", "Monday"));
  EXPECT_ERROR(mismatch, "1 elements", make.sequence("scala.Tuple2", {large}));
  EXPECT_ERROR(mismatch, "no element 0", make.set(make.sequence("[I"), 0, large));
  EXPECT_ERROR(mismatch, "abstract", make.sequence("java.util.List"));
  EXPECT_ERROR(mismatch, "abstract", make.map("java.util.Map"));
  EXPECT_ERROR(mismatch, "abstract", make.object("scala.Option"));
  EXPECT_ERROR(mismatch, "does not fit the type float", RecordBuilder::floating(1e300, Kind::float32));
  EXPECT_ERROR(unknown_class, "a.Missing", make.object("a.Missing"));
}

TEST(RecordBuilder, MakesEveryTextOfTheJvmAgain) {
  std::set<std::string> classes;
  for (const std::string& group : jvm_groups()) {
    const JvmStream stream = jvm_streams({group}).front();
    const auto setup = stream.builder.build();
    RecordBuilder make(setup);
    ValueReader reader(setup, stream.bytes);
    const auto check = [&](Value value) {
      if (value.kind() != Kind::string || !classes.emplace(value.class_name()).second) return;
      EXPECT_EQ(bytes_under(setup, make.build(make.text(value.class_name(), value.as_string()))),
                bytes_under(setup, make.build(value)))
          << value.class_name() << ' ' << value.as_string();
    };
    for (Record record; reader.read(record);) {
      check(record.value());
      for (std::size_t i = 0; record.value().kind() == Kind::object && i < record.value().size(); ++i)
        check(record.value()[i]);
    }
  }
  EXPECT_GE(classes.size(), 15U);
}

TEST(RecordBuilder, TakesTheUsualSpellingsOfText) {
  RecordBuilder make(events());
  const auto shown = [&](const char* class_name, const char* text) {
    return make.text(class_name, text).as_string();
  };
  EXPECT_EQ(shown("java.time.Instant", "2024-09-30T09:08+02:00"), "2024-09-30T07:08:00Z");
  EXPECT_EQ(shown("java.time.Instant", "-1000000000-01-01T00:00:00Z"), "-1000000000-01-01T00:00:00Z");
  EXPECT_EQ(shown("java.time.ZonedDateTime", "2024-09-30T07:08[Europe/Paris]"),
            "2024-09-30T07:08:00+02:00[Europe/Paris]");
  EXPECT_EQ(shown("java.time.Duration", "-P1DT0.5S"), "PT-24H-0.5S");
  EXPECT_EQ(shown("java.time.Period", "P1Y-2W"), "P1Y-14D");
  EXPECT_EQ(shown("java.sql.Timestamp", "1969-12-31T23:59:59.123456789Z"), "1969-12-31T23:59:59.123456789Z");
  EXPECT_EQ(shown("java.util.Locale", "sr_RS_#Latn"), "sr_RS_#Latn");
  for (const char* number : {"0.00", "-128", "128", "-129", "1.5E+400", "-123456789012345678901234567890.10"})
    EXPECT_EQ(shown("scala.math.BigDecimal", number), number);
  EXPECT_EQ(make.text("java.time.ZoneId", "+02:00").class_name(), "java.time.ZoneOffset");
  EXPECT_EQ(make.text("char", "é").as_integer(), 0xe9);
}

TEST(RecordBuilder, RefusesTextThatTheClassCannotHold) {
  RecordBuilder make(events());
  EXPECT_ERROR(mismatch, "as in 2024-09-30", make.text("java.time.LocalDate", "2023-02-29"));
  EXPECT_ERROR(mismatch, "as in 07:08:00", make.text("java.time.LocalTime", "24:00"));
  EXPECT_ERROR(mismatch, "finer", make.text("java.util.Date", "2024-09-30T07:08:00.000001Z"));
  EXPECT_ERROR(mismatch, "offset +02:00",
               make.text("java.time.ZonedDateTime", "2024-10-27T02:30+01:00[Europe/Paris]"));
  EXPECT_ERROR(mismatch, "cannot hold", make.text("java.time.Period", "P3000000000D"));
  EXPECT_ERROR(mismatch, "is not a java.math.BigInteger", make.text("java.math.BigInteger", "1.5"));
  EXPECT_ERROR(mismatch, "is not a java.util.UUID", make.text("java.util.UUID", "1-2-3-4-5"));
  EXPECT_ERROR(mismatch, "MONDAY", make.text("java.time.DayOfWeek", "Monday"));
  EXPECT_ERROR(mismatch, "not made of text", make.text(click_class, "a"));
  EXPECT_ERROR(bad_value, "UTF-8", make.text("[C", "\xff"));
}

TEST(DeclaredTypes, SayWhichClassAPlainValueTakes) {
  DeclaredTypes types(events());
  const DeclaredType map = types.of("java.util.Map", "Ljava/util/Map<Ljava/lang/String;Lscala/Option<[J>;>;");
  EXPECT_EQ(map.class_for({Kind::map}).name, "java.util.HashMap");
  EXPECT_FALSE(map.class_for({Kind::map}).is_settled);
  const DeclaredType option = map.item("java.util.HashMap", 1);
  EXPECT_EQ(option.class_for({}).name, "scala.None$");
  EXPECT_EQ(option.item("scala.Some").item("[J").name(), "long");
  EXPECT_EQ(types.of("scala.collection.immutable.Set").class_for({Kind::sequence, 2}).name,
            "scala.collection.immutable.Set$Set2");
  const DeclaredType any = types.of("java.lang.Object");
  EXPECT_EQ(any.field(click_class, "itemId").class_for({Kind::int64}).name, "java.lang.Integer");
  EXPECT_EQ(any.class_for({Kind::boolean}).name, "java.lang.Boolean");
  EXPECT_ERROR(mismatch, "ambiguous", any.class_for({Kind::int64}));
}

TEST(ValueAccessors, IndexWithoutCopying) {
  RecordBuilder make(events());
  const Value list = make.sequence("[J", {RecordBuilder::integer(4), RecordBuilder::integer(5)});
  std::int64_t sum = 0;
  for (const Value element : list.items()) sum += element.as_integer();
  EXPECT_EQ(sum, 9);
  EXPECT_EQ(list[1].as_integer(), 5);
  EXPECT_ERROR(mismatch, "no item 2", list[2]);
  const Value click = make.object(click_class, {{"itemId", RecordBuilder::integer(7)}});
  EXPECT_EQ(click.size(), 4U);
  EXPECT_EQ(click.field_name(0), "itemId");
  EXPECT_EQ(click[0].as_integer(), 7);
}

TEST(Schema, HasTheFieldsInWireOrderWithTheirTypes) {
  const ClassSchema click = schema_of(events(), click_class);
  ASSERT_EQ(click.fields.size(), 4U);
  EXPECT_EQ(click.fields[0].name + ' ' + click.fields[0].type, "itemId int");
  EXPECT_EQ(click.fields[1].name + ' ' + click.fields[1].type, "page java.lang.String");
  EXPECT_EQ(schema_of(events(), "java.util.HashMap").kind, Kind::map);
  EXPECT_EQ(schema_of(events(), "java.time.DayOfWeek").constants.size(), 7U);
}

}  // namespace
}  // namespace kryopp::test
