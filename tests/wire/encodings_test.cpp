// The bytes of single numbers and strings, through Input and Output.

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <limits>
#include <random>

#include <kryopp/input.hpp>
#include <kryopp/output.hpp>

#include "support/bytes.hpp"
#include "support/errors.hpp"

namespace kryopp::test {
namespace {

using enum IntegerForm;

/// Reads from memory, with and without bytes behind the value, and from a source that has no more.
void expect_encoding(WireFormat format, const Buffer& expected, const std::function<void(Output&)>& write,
                     const std::function<bool(Input&)>& reads_back) {
  SCOPED_TRACE(testing::PrintToString(expected));
  Output output(format);
  write(output);
  EXPECT_EQ(Buffer(output.bytes()), expected);
  for (const Buffer& bytes : {expected, expected + hex(repeated("ff", 100))}) {
    Input input(bytes, format);
    EXPECT_TRUE(reads_back(input));
    EXPECT_EQ(input.total(), expected.size());
  }
  TrickleSource source(expected);
  Input trickle(source, format);
  EXPECT_TRUE(reads_back(trickle));
  EXPECT_EQ(source.starved, 0);
  for (std::size_t size = 0; size < expected.size(); size += 1 + size / 100) {
    const Buffer cut(expected.first(size));
    Input input(cut, format);
    EXPECT_ERROR(truncated, "the input ends", reads_back(input));
    EXPECT_EQ(input.total(), 0U);
  }
}

void expect_int(WireFormat format, IntegerForm form, std::int32_t value, std::string_view bytes) {
  expect_encoding(
      format, hex(bytes), [=](Output& out) { out.write_int(value, form); },
      [=](Input& in) { return in.read_int(form) == value; });
}

void expect_long(WireFormat format, IntegerForm form, std::int64_t value, std::string_view bytes) {
  expect_encoding(
      format, hex(bytes), [=](Output& out) { out.write_long(value, form); },
      [=](Input& in) { return in.read_long(form) == value; });
}

template <class T>
void expect_fixed(void (Output::*write)(T), T (Input::*read)(), T value, std::string_view big_endian) {
  Buffer bytes = hex(big_endian);
  for (const WireFormat format : {kryo4_safe, kryo4_unsafe}) {
    expect_encoding(
        format, bytes, [=](Output& out) { (out.*write)(value); },
        [=](Input& in) { return (in.*read)() == value; });
    std::ranges::reverse(bytes);
  }
}

void expect_string(const std::optional<std::string>& text, std::string_view bytes) {
  for (const WireFormat format : {kryo4_safe, kryo4_unsafe}) {
    expect_encoding(
        format, hex(bytes), [&](Output& out) { out.write_string(text); },
        [&](Input& in) { return in.read_string() == text; });
  }
}

TEST(Numbers, AVarintGrowsAByteEverySevenBits) {
  for (const WireFormat format : {kryo4_safe, kryo4_unsafe}) {
    expect_int(format, var_positive, 0, "00");
    for (std::size_t bytes = 1; bytes <= 8; ++bytes) {
      const std::int64_t step = std::int64_t{1} << (7 * bytes);
      const std::string below = repeated("ff", bytes - 1) + "7f";
      const std::string at = repeated("80", bytes) + "01";
      expect_long(format, var_positive, step - 1, below);
      expect_long(format, var_positive, step, at);
      if (bytes > 4) continue;
      expect_int(format, var_positive, static_cast<std::int32_t>(step - 1), below);
      expect_int(format, var_positive, static_cast<std::int32_t>(step), at);
    }
  }
}

TEST(Numbers, ANegativeOneWithoutZigzagTakesTheFullLength) {
  expect_int(kryo4_safe, positive, -1, "ff ff ff ff 0f");
  expect_long(kryo4_safe, positive, -1, "ff ff ff ff ff ff ff ff ff");
  expect_long(kryo4_safe, positive, std::numeric_limits<std::int64_t>::min(), "80 80 80 80 80 80 80 80 80");
}

TEST(Numbers, ZigzagAlternatesSigns) {
  expect_int(kryo4_safe, any_sign, -1, "01");
  expect_int(kryo4_safe, any_sign, 1, "02");
  expect_int(kryo4_safe, any_sign, -64, "7f");
  expect_int(kryo4_unsafe, var_any_sign, 64, "80 01");
  expect_int(kryo4_safe, any_sign, std::numeric_limits<std::int32_t>::max(), "fe ff ff ff 0f");
  expect_int(kryo4_safe, any_sign, std::numeric_limits<std::int32_t>::min(), "ff ff ff ff 0f");
  expect_long(kryo4_safe, any_sign, 1727650000001, "82 b2 b7 ff c7 64");
  expect_long(kryo4_unsafe, var_any_sign, std::numeric_limits<std::int64_t>::max(),
              "fe ff ff ff ff ff ff ff ff");
}

TEST(Numbers, UnsafeIntegersHaveAFixedWidth) {
  for (const IntegerForm form : {fixed, any_sign, positive}) {
    expect_int(kryo4_unsafe, form, -2, "fe ff ff ff");
    expect_long(kryo4_unsafe, form, 1727650000001, "81 ec f6 3f 92 01 00 00");
  }
}

TEST(Numbers, FixedOnesAreBigEndianOnlyWhenSafe) {
  expect_int(kryo4_safe, fixed, 0x01020304, "01 02 03 04");
  expect_long(kryo4_safe, fixed, 0x0102030405060708, "01 02 03 04 05 06 07 08");
  expect_fixed(&Output::write_boolean, &Input::read_boolean, true, "01");
  expect_fixed(&Output::write_boolean, &Input::read_boolean, false, "00");
  expect_fixed(&Output::write_byte, &Input::read_byte, std::int8_t{-128}, "80");
  expect_fixed(&Output::write_short, &Input::read_short, std::int16_t{-2}, "ff fe");
  expect_fixed(&Output::write_char, &Input::read_char, u'中', "4e 2d");
  expect_fixed(&Output::write_float, &Input::read_float, -1.5F, "bf c0 00 00");
  expect_fixed(&Output::write_double, &Input::read_double, -0.0, "80 00 00 00 00 00 00 00");
}

TEST(Numbers, OnlySafeOutputMakesNanCanonical) {
  const auto written = [](WireFormat format) {
    Output output(format);
    output.write_float(std::bit_cast<float>(0xffc00001U));
    output.write_double(std::bit_cast<double>(0xfff8000000000001ULL));
    return Buffer(output.bytes());
  };
  EXPECT_EQ(written(kryo4_safe), hex("7fc00000 7ff8000000000000"));
  EXPECT_EQ(written(kryo4_unsafe), hex("0100c0ff 010000000000f8ff"));
}

TEST(Strings, NullEmptyAndOneCharacterHaveALength) {
  expect_string(std::nullopt, "80");
  expect_string("", "81");
  expect_string("a", "82 61");
}

TEST(Strings, AsciiOfTwoTo63CharactersMarksItsLastByte) {
  for (std::size_t size = 2; size <= 63; ++size)
    expect_string(std::string(size, 'a'), repeated("61", size - 1) + "e1");
  expect_string(std::string("\0\x7f\0", 3), "00 7f 80");
}

TEST(Strings, TheLengthHasSixBitsInItsFirstByte) {
  expect_string(repeated("é", 62), "bf" + repeated("c3a9", 62));
  expect_string(repeated("é", 63), "c0 01" + repeated("c3a9", 63));
  expect_string(std::string(64, 'a'), "c1 01" + repeated("61", 64));
  expect_string(std::string(8190, 'a'), "ff 7f" + repeated("61", 8190));
  expect_string(std::string(8191, 'a'), "c0 80 01" + repeated("61", 8191));
}

TEST(Strings, OneOtherCharacterAnywhereEndsTheAsciiForm) {
  for (std::size_t before = 0; before <= 40; ++before) {
    expect_string(std::string(before, 'a') + "é" + std::string(40 - before, 'a'),
                  "aa" + repeated("61", before) + "c3a9" + repeated("61", 40 - before));
  }
}

TEST(Strings, CountAndEncodeUtf16Units) {
  expect_string("\u07ff\u0800\uffff", "84 dfbf e0a080 efbfbf");
  expect_string("a😀", "84 61 eda0bd edb880");
  expect_string(std::string("é\0", 3), "83 c3a9 00");
}

TEST(Strings, KeepLoneSurrogates) {
  expect_string("\xed\xa0\x80", "82 eda080");
  expect_string("\xed\xb0\x80x\xed\xa0\x80", "84 edb080 78 eda080");
}

TEST(Strings, InvalidUtf8IsRefusedAndLeavesNothing) {
  Output output(kryo4_safe);
  for (const char* text :
       {"\x80", "ab\xff", "\xc3", "\xe4\xb8", "\xc0\x80", "\xe0\x80\x80", "\xf4\x90\x80\x80", "\xc3z"}) {
    EXPECT_ERROR(bad_value, "UTF-8", output.write_string(text)) << text;
    EXPECT_ERROR(bad_value, "UTF-8", output.write_string(repeated("中", 50) + text)) << text;
  }
  EXPECT_EQ(output.total(), 0U);
}

TEST(Strings, BytesThatNoUnitHasAreDamage) {
  for (const char* spelling : {"82 80", "82 f0 9f 98 80", "83 c3 41 41"}) {
    const Buffer bytes = hex(spelling);
    EXPECT_ERROR(damaged, "offset", Input(bytes, kryo4_safe).read_string()) << spelling;
  }
}

TEST(Strings, RandomTextFollowsTheRuleForEachCharacter) {
  struct Character {
    std::string_view utf8, wire;
    std::size_t units;
  };
  constexpr std::array<Character, 4> alphabet{
      {{"a", "61", 1}, {"é", "c3a9", 1}, {"中", "e4b8ad", 1}, {"😀", "eda0bdedb880", 2}}};
  for (std::uint32_t seed = 0; seed < 100; ++seed) {
    std::mt19937 random(seed);
    std::string text = "中";
    std::string wire = "e4b8ad";
    std::size_t units = 1;
    while (units < 99) {
      const Character& next = alphabet.at(random() % (1 + seed % alphabet.size()));
      if (units + next.units > 99) continue;
      text += next.utf8;
      wire += next.wire;
      units += next.units;
    }
    expect_string(text, "e4 01" + wire);
  }
}

}  // namespace
}  // namespace kryopp::test
