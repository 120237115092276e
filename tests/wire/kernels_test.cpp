// Each processor's kernels against the portable ones, and those against the rules for single values.

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include <kryopp/detail/wire/kernels.hpp>
#include <kryopp/detail/wire/numbers.hpp>

#include "support/bytes.hpp"

namespace kryopp::test {
namespace {

using detail::Kernels;
using detail::portable_kernels;

class EachKernelSet : public testing::TestWithParam<bool> {
 protected:
  void SetUp() override {
    tested = GetParam() ? detail::simd_kernels() : &portable_kernels;
    if (tested == nullptr) GTEST_SKIP() << "this processor has neither AVX2 nor NEON";
  }

  std::size_t below(std::size_t bound) { return random() % bound; }

  // On the heap and at its exact size, so that a sanitizer sees a read past the end.
  std::vector<char> random_text() {
    const std::array<std::string_view, 9> plain{"a",
                                                "0123456789abcdefghijklmnopqrstuvwxyz",
                                                {"\0", 1},
                                                "\xc2\x80",
                                                "\xdf\xbf",
                                                "\xe0\xa0\x80",
                                                "\xed\x9f\xbf",
                                                "\xee\x80\x80",
                                                "\xef\xbf\xbf"};
    const std::array<std::string_view, 9> odd{"\x80",         "\xc0\x80",         "\xc1\xbf",
                                              "\xc2",         "\xe0\x9f\xbf",     "\xe4\xb8",
                                              "\xed\xa0\x80", "\xf0\x9f\x98\x80", "\xff"};
    const std::size_t kinds = 2 + below(plain.size() - 1);
    std::string text;
    for (std::size_t left = below(60); left > 0; --left)
      text += below(40) == 0 ? odd.at(below(odd.size())) : plain.at(below(kinds));
    return {text.begin(), text.end()};
  }

  template <class U>
  void check_varints() {
    const std::size_t widest = 1 + below(8 * sizeof(U));
    std::vector<U> values(below(200));
    Buffer expected;
    expected.resize(values.size() * detail::longest_varint<U> + detail::varint_overrun);
    Buffer bytes = expected;
    std::uint8_t* end = expected.data();
    for (U& value : values) {
      const auto bits = static_cast<U>(random() >> (63 - below(widest)));
      value = detail::unzigzag(bits);
      end = detail::put_varint(end, bits);
    }
    expected.resize(static_cast<std::size_t>(end - expected.data()));
    bytes.resize(static_cast<std::size_t>(
        tested->put_varints(bytes.data(), values.data(), values.size(), sizeof(U)) - bytes.data()));
    ASSERT_EQ(bytes, expected);

    // Kryo also reads forms that it never writes.
    for (std::uint8_t& byte : bytes) byte |= below(20) == 0 ? std::uint8_t{0x80} : std::uint8_t{0};
    bytes.shrink_to_fit();
    const std::uint8_t* at = bytes.data();
    const std::uint8_t* stop = at + bytes.size();
    values.resize(below(2) == 0 ? values.size() : values.size() / 2);
    const std::size_t taken = tested->take_varints(at, stop, values.data(), values.size(), sizeof(U));
    const std::uint8_t* one_by_one = bytes.data();
    for (std::size_t i = 0; i < taken; ++i)
      ASSERT_EQ(values[i], detail::unzigzag(detail::take_varint<U>(one_by_one)));
    ASSERT_EQ(at, one_by_one);
    ASSERT_TRUE(taken == values.size() || static_cast<std::size_t>(stop - at) < detail::longest_varint<U>);
  }

  const Kernels* tested = nullptr;
  std::mt19937_64 random{1};
};

TEST_P(EachKernelSet, FindsWhereTextStopsBeingPlain) {
  EXPECT_EQ(tested->plain_prefix("a\xc3\xa9\xe4\xb8\xad\xf0\x9f\x98\x80", SIZE_MAX),
            (detail::TextSize{6, 3}));
  EXPECT_EQ(tested->plain_prefix("a\xc3\xa9\xe4\xb8\xad", 2), (detail::TextSize{3, 2}));
  for (int round = 0; round < 20'000; ++round) {
    const std::vector<char> chars = random_text();
    const std::string_view text(chars.data(), chars.size());
    const auto ascii = std::ranges::find_if(text, [](char c) { return (c & 0x80) != 0; }) - text.begin();
    ASSERT_EQ(tested->ascii_prefix(text), ascii);
    const std::size_t units = below(2) == 0 ? SIZE_MAX : below(text.size() + 1);
    ASSERT_EQ(tested->plain_prefix(text, units), portable_kernels.plain_prefix(text, units)) << round;
  }
}

TEST_P(EachKernelSet, WritesAndReadsVarintsAsOneByOne) {
  for (int round = 0; round < 1000 && !HasFailure(); ++round) {
    check_varints<std::uint32_t>();
    check_varints<std::uint64_t>();
  }
}

TEST_P(EachKernelSet, SwapsBytesAndMendsNan) {
  const auto check = [this](detail::NumberCopy how, const std::string& from, const std::string& to) {
    for (std::size_t count = 1; count < 40; ++count) {
      const Buffer given = hex("00" + repeated(from, count));
      Buffer made = hex(repeated("00", given.size() - 1));
      tested->copy_numbers(made.data(), given.data() + 1, made.size() / how.width, how);
      ASSERT_EQ(made, hex(repeated(to, count)));
    }
  };
  check({2, true, false}, "0102", "0201");
  check({4, true, false}, "0100c0ff", "ffc00001");
  check({4, true, true}, "0100c0ff 000080ff", "7fc00000 ff800000");
  check({4, false, true}, "0100807f 01020304", "0000c07f 01020304");
  check({8, true, false}, "010000000000f8ff", "fff8000000000001");
  check({8, true, true}, "010000000000f0ff 000000000000f07f", "7ff8000000000000 7ff0000000000000");
  check({8, false, false}, "0102030405060708", "0102030405060708");
}

INSTANTIATE_TEST_SUITE_P(Kernels, EachKernelSet, testing::Bool(),
                         [](const auto& set) { return set.param ? "Simd" : "Portable"; });

}  // namespace
}  // namespace kryopp::test
