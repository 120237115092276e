// What a failed read or write says, and what it leaves behind.

#include <memory>

#include "support/files.hpp"
#include "support/models.hpp"
#include "support/typed_checks.hpp"

namespace kryopp::test {
namespace {

/// With Session and Click registered, unsafe: 13 bytes around the clicks, and 2 + 20 + 1 + 2 + 100 in each.
Session large_session(std::size_t clicks) {
  return {1, Session::Clicks(clicks, Click{1, 1, 1, std::string(100, 'x')})};
}

SetupBuilder registered() {
  return spark_job().add<Session>().add<Click>().add<Session::Clicks, jvm::Array<>>();
}

TEST(Overflow, SaysTheRealSizeTheClassAndTheHeaviestPath) {
  const auto roomy = registered().build();
  const auto tight = registered().buffer({.initial = 64, .max = 1000}).build();
  const char* message =
      "record 1: buffer overflow: this com.example.events.Session takes 12513 bytes, 10300 of them in "
      "clicks[].page, and the buffer's maximum is 1000";
  EXPECT_ERROR(overflow, message, encode(tight, large_session(100)));
  EXPECT_ERROR(overflow, message, convert(roomy, encode(roomy, large_session(100)), tight));
}

TEST(Overflow, NamesTheSettingThatWouldFit) {
  const auto setup = spark("4.1", SparkSettings().set("spark.kryoserializer.buffer.max", "1m")).build();
  EXPECT_ERROR(overflow, "(spark.kryoserializer.buffer.max) to 3m",
               encode(setup, Click{.page = std::string(2 << 20, 'x')}));
}

TEST(Overflow, BeginsOneByteOverTheMaximum) {
  const std::size_t size = 13 + 3 * 125;
  EXPECT_EQ(encode(registered().buffer({.initial = 1, .max = size}).build(), large_session(3)).size(), size);
  EXPECT_ERROR(overflow, "takes 388 bytes",
               encode(registered().buffer({.initial = 1, .max = size - 1}).build(), large_session(3)));
}

TEST(Overflow, BlamesEarlierRecordsWhenTheyFillTheBuffer) {
  Writer writer(registered().buffer({.initial = 1, .max = 200}).build());
  put(writer, large_session(1));
  EXPECT_ERROR(overflow, "earlier records fill 138", put(writer, large_session(1)));
  EXPECT_EQ(writer.total(), 138U);
}

Session failing_session(std::size_t clicks) {
  Session session = large_session(clicks);
  session.clicks->back()->page = "\xff";
  return session;
}

TEST(FailedWrite, LeavesNoBytesAndNoClassNames) {
  for (const auto& setup : four_setups(spark("4.1").buffer({.initial = 64}))) {
    MemorySink sink;
    Writer writer(setup, sink);
    put(writer, click(1));
    EXPECT_ERROR(bad_value, "record 2, field clicks[9].page, in com.example.events.Click",
                 put(writer, failing_session(10)));
    put(writer, click(2));
    writer.flush();
    EXPECT_EQ(sink.received, encode(setup, click(1)) + encode(setup, click(2)));
  }
}

TEST(FailedWrite, ThatHadReachedTheSinkStopsTheStream) {
  MemorySink sink;
  Writer writer(spark("4.1").buffer({.initial = 64, .max = 64}).build(), sink);
  EXPECT_ERROR(bad_value, "UTF-8", put(writer, failing_session(100)));
  EXPECT_ERROR(io, "part of it had gone to the sink", put(writer, click(1)));
}

TEST(FailedWrite, ToAFullSinkIsNotSentAgain) {
  MemorySink sink;
  Writer writer(spark("4.1").buffer({.initial = 64}).build(), sink);
  put(writer, click(1));
  sink.is_full = true;
  EXPECT_ERROR(io, "the sink is full", put(writer, click(2)));
  sink.is_full = false;
  EXPECT_ERROR(io, "the sink failed earlier", writer.flush());
  EXPECT_TRUE(sink.received.empty());
  writer.clear();
  for (int i = 1; i <= 5; ++i) put(writer, click(i));
  writer.flush();
  EXPECT_EQ(sink.received, jvm_file("spark41-click.bin"));
}

TEST(RegistrationRequired, NamesTheClassAsTheSettingSpellsIt) {
  SetupBuilder job = spark("4.1").registration_required(true).add<Session>().add<Click>();
  EXPECT_ERROR(not_registered, "Add [Lcom.example.events.Click; to spark.kryo.classesToRegister",
               encode(job.build(), large_session(1)));
  EXPECT_EQ(encode(job.add("[Lcom.example.events.Click;").build(), large_session(1)).size(), 138U);
}

TEST(RegistrationRequired, CoversReadingAndClassesThatAreNotOnTheWire) {
  const auto setup = kryo4().registration_required(true).add<Rect>().build();
  EXPECT_ERROR(not_registered, "com.example.events.Click",
               decode<Click>(setup, encode(kryo4().build(), click(1))));
  EXPECT_ERROR(not_registered, "com.example.shop.Point", encode(setup, Rect()));
}

TEST(FailedRead, SaysRecordOffsetPathAndClass) {
  const auto setup = registered().build();
  Buffer bytes = encode(setup, large_session(1)) + encode(setup, large_session(3));
  const std::size_t mark_of_last_page = 138 + 5 + 2 * 125 + 6;
  bytes.at(mark_of_last_page) = 0x50;
  Reader reader(setup, bytes);
  Session session;
  ASSERT_TRUE(get(reader, session));
  for (const auto& error :
       {error_from([&] { get(reader, session); }), error_from([&] { json_lines(setup, bytes); })}) {
    ASSERT_TRUE(is_error(error, ErrorKind::damaged, "record 2, offset 399, field clicks[2].page"));
    EXPECT_EQ(error->where().record, 2U);
    EXPECT_EQ(error->where().offset, mark_of_last_page);
    EXPECT_EQ(error->where().path, "clicks[2].page");
    EXPECT_EQ(error->where().class_name, "com.example.events.Click");
  }
}

TEST(FailedRead, ConsumesNothingSoAnotherTypeCanBeTried) {
  TrickleSource source(jvm_file("spark41-click.bin"));
  Reader reader(spark("4.1").build(), source);
  Session wrong;
  EXPECT_ERROR(mismatch,
               "found a com.example.events.Click where the C++ type needs a com.example.events.Session",
               get(reader, wrong));
  EXPECT_EQ(reader.total(), 0U);
  Click right;
  ASSERT_TRUE(get(reader, right));
  EXPECT_EQ(right, click(1));
}

TEST(FailedRead, EscapesWhatTheInputHeld) {
  EXPECT_ERROR(damaged, "'a\\x1bb' is not a class name",
               decode<Click>(kryo4().build(), hex("01 00 61 1b e2")));
  EXPECT_ERROR(unknown_class, "id 98", decode<Click>(kryo4().build(), hex("64")));
}

TEST(FailedRead, ASerializerThatTheTypeDoesNotMirrorIsRefused) {
  const auto setup = kryo4().add("com.example.events.Click", Serializer::java).build();
  EXPECT_ERROR(unsupported, "JavaSerializer", decode<Click>(setup, hex("0c 01 ac ed")));
}

TEST(TypedLimits, AClaimedLengthAllocatesNothing) {
  using Doubles = std::vector<double>;
  const auto setup = kryo4().add<Session>().add("[Lcom.example.events.Click;").add("[D").build();
  EXPECT_ERROR(limit, "limit", decode<Session>(setup, hex("0c 01 0d 01 ffffffff07")));
  EXPECT_ERROR(truncated, "the input ends", decode<Doubles, jvm::Array<>>(setup, hex("0e 01 ffffff07 00")));
}

TEST(TypedLimits, CopiesOfASharedValueCountAsMemory) {
  const auto setup = kryo4().add("java.util.ArrayList").limits({.record_bytes = 20'000}).build();
  const Buffer bytes = hex("0c 01 64  03 01 e9 0f" + repeated("78", 1000) + repeated("03 03", 99));
  EXPECT_ERROR(limit, "limit of 20000", decode<std::vector<std::string>, jvm::ArrayList<>>(setup, bytes));
}

struct Chain {
  std::unique_ptr<Chain> next;
};

constexpr auto kryopp_describe(Tag<Chain>) { return final_object("a.Chain", field<"next", &Chain::next>); }

TEST(TypedLimits, DeepNestingFailsBeforeTheStackDoes) {
  SetupBuilder builder = kryo4().add<Chain>();
  EXPECT_ERROR(limit, "nested too deep", decode<Chain>(builder.build(), hex("0c" + repeated("01", 500'000))));
  const auto chain = decode<Chain>(builder.build(), hex("0c" + repeated("01", 60) + "00"));
  EXPECT_ERROR(limit, "nested too deep", encode(builder.limits({.stack_bytes = 500}).build(), chain));
}

}  // namespace
}  // namespace kryopp::test
