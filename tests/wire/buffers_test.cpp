// How Output and Input grow, flush and refill.

#include <fstream>
#include <sstream>

#include <kryopp/input.hpp>
#include <kryopp/output.hpp>

#include "support/bytes.hpp"
#include "support/errors.hpp"

namespace kryopp::test {
namespace {

TEST(OutputBuffer, GrowsToExactlyItsMaximum) {
  for (const std::size_t initial : {0U, 1U, 7U, 1000U}) {
    Output output(kryo4_safe, {.initial = initial, .max = 1000});
    for (int i = 0; i < 250; ++i) output.write_int(0x01020304, IntegerForm::fixed);
    EXPECT_ERROR(overflow, "maximum of 1000", output.write_byte(1));
    EXPECT_EQ(Buffer(output.bytes()), hex(repeated("01020304", 250)));
  }
}

TEST(OutputBuffer, TheLargerOfItsTwoSizesIsTheLimit) {
  Output output(kryo4_safe, {.initial = 8, .max = 2});
  output.write_double(1);
  EXPECT_ERROR(overflow, "maximum of 8", output.write_boolean(true));
}

TEST(OutputBuffer, AValueThatOverflowsLeavesNothing) {
  Output output(kryo4_safe, {.initial = 4, .max = 8});
  output.write_string("ab");
  EXPECT_ERROR(overflow, "overflow", output.write_string("1234567"));
  EXPECT_ERROR(overflow, "overflow", output.write_string(repeated("中", 500)));
  EXPECT_ERROR(overflow, "overflow", output.write_bytes(hex("01020304050607")));
  output.write_string("123456");
  EXPECT_EQ(Buffer(output.bytes()), hex("'ab' '123456'"));
}

TEST(OutputBuffer, ClearStartsAgain) {
  Output output(kryo4_safe);
  output.write_short(1);
  output.clear();
  output.write_byte(2);
  EXPECT_EQ(Buffer(output.bytes()), hex("02"));
  EXPECT_EQ(output.total(), 1U);
}

TEST(OutputSink, GetsAFullBufferAndTheRestOnFlush) {
  MemorySink sink;
  Output output(sink, kryo4_safe, {.initial = 8, .max = 1000});
  for (std::int16_t i = 1; i <= 5; ++i) output.write_short(i);
  EXPECT_EQ(sink.received, hex("0001 0002 0003 0004"));
  EXPECT_EQ(output.total(), 10U);
  output.flush();
  EXPECT_EQ(sink.received, hex("0001 0002 0003 0004 0005"));
  EXPECT_EQ(sink.flushes, 1);
  EXPECT_TRUE(output.bytes().empty());
}

TEST(OutputSink, TakesValuesBeyondTheMaximum) {
  MemorySink sink;
  {
    Output output(sink, kryo4_safe, {.initial = 2, .max = 4});
    output.write_string(repeated("😀", 4000));
    output.write_bytes(hex(repeated("ab", 5000)));
    output.write_double(-0.0);
    output.write_byte(7);
    EXPECT_FALSE(output.torn());
  }
  EXPECT_EQ(sink.received,
            hex("c1 7d" + repeated("eda0bdedb880", 4000) + repeated("ab", 5000) + "8000000000000000 07"));
}

TEST(OutputSink, AFailedFlushKeepsTheBytesAndTheDestructorIsQuiet) {
  MemorySink sink;
  Output output(sink, kryo4_safe);
  output.write_byte(1);
  sink.is_full = true;
  EXPECT_ERROR(io, "the sink is full", output.flush());
  EXPECT_EQ(Buffer(output.bytes()), hex("01"));
}

TEST(InputSource, IsAskedOnlyForWhatAValueNeeds) {
  TrickleSource source(hex("81 01 'abc' 82 c3a9 0001"));
  Input input(source, kryo4_safe);
  EXPECT_EQ(source.handed_over, 0U);
  EXPECT_EQ(input.read_long(IntegerForm::positive), 129);
  EXPECT_EQ(source.handed_over, 2U);
  EXPECT_EQ(input.read_string(), "abc");
  EXPECT_EQ(source.handed_over, 5U);
  EXPECT_EQ(input.read_string(), "é");
  EXPECT_EQ(source.handed_over, 8U);
  EXPECT_FALSE(input.at_end());
  EXPECT_EQ(input.read_short(), 1);
  EXPECT_TRUE(input.at_end());
}

TEST(InputSource, ValuesMayStraddleAndOutgrowTheBuffer) {
  const std::size_t count = 30'000;
  TrickleSource source(hex(repeated("'abc'", count) + "c1 b5 18" + repeated("78", 200'000) + "010203"), 4099);
  Input input(source, kryo4_unsafe);
  for (std::size_t i = 0; i < count; ++i) ASSERT_EQ(input.read_string(), "abc");
  EXPECT_TRUE(input.read_string() == std::string(200'000, 'x'));
  Buffer rest = hex("000000");
  input.read_bytes(rest);
  EXPECT_EQ(rest, hex("010203"));
  EXPECT_EQ(input.total(), source.handed_over);
}

TEST(InputSource, AClaimedLengthIsCheckedBeforeItIsBelieved) {
  TrickleSource claim(hex("ff ff ff ff 07 61 61"));
  EXPECT_ERROR(limit, "limit of 1000", Input(claim, kryo4_safe, {.record_bytes = 1000}).read_string());
  TrickleSource endless_ascii(hex(repeated("61", 5000)));
  EXPECT_ERROR(limit, "limit of 1000",
               Input(endless_ascii, kryo4_safe, {.record_bytes = 1000}).read_string());
}

TEST(InputSource, ResetStartsOnOtherBytes) {
  TrickleSource source(hex("01 02"), 2);
  const Buffer other = hex("03");
  Input input(source, kryo4_safe);
  EXPECT_EQ(input.read_byte(), 1);
  input.reset(other);
  EXPECT_EQ(input.read_byte(), 3);
  EXPECT_EQ(input.total(), 1U);
  EXPECT_TRUE(input.at_end());
}

TEST(StandardStreams, CarryEveryByte) {
  std::stringstream stream;
  StreamSink sink(stream);
  Output output(sink, kryo4_safe);
  output.write_int(-0xfff5e6, IntegerForm::fixed);
  output.flush();
  EXPECT_EQ(stream.str(), hex("ff 00 0a 1a").text());
  StreamSource source(stream);
  Input input(source, kryo4_safe);
  EXPECT_EQ(input.read_int(IntegerForm::fixed), -0xfff5e6);
  EXPECT_TRUE(input.at_end());
}

TEST(StandardStreams, OneThatDidNotOpenIsAnError) {
  std::fstream unopened("");
  EXPECT_ERROR(io, "cannot be read", StreamSource{unopened});
  EXPECT_ERROR(io, "has failed", StreamSink(unopened).write(hex("00")));
}

}  // namespace
}  // namespace kryopp::test
