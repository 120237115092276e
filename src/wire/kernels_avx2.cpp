// The rest of kryopp is built for baseline x86-64, so each function here names its instructions.
// None has pdep or pext in a loop: AMD's first processors with them take hundreds of cycles.

#include "wire/distance.hpp"
#include "wire/number_loops.hpp"

#ifdef __x86_64__
#include <immintrin.h>

#include <algorithm>
#include <array>
#include <bit>

#define KRYOPP_AVX2 [[gnu::target("avx2,bmi,bmi2,popcnt")]]

namespace kryopp::detail {
namespace avx2 {
namespace {

using Block = __m256i;
constexpr std::size_t block_size = sizeof(Block);
/// Makes up for the instructions that work on each half of a block by itself.
constexpr int middle_swapped = 0b11'01'10'00;

KRYOPP_AVX2 inline Block block_at(const void* at) {
  return _mm256_loadu_si256(static_cast<const Block*>(at));
}
KRYOPP_AVX2 inline void put_block(void* at, Block block) {
  _mm256_storeu_si256(static_cast<Block*>(at), block);
}
KRYOPP_AVX2 inline Block each_byte(int byte) { return _mm256_set1_epi8(static_cast<char>(byte)); }
KRYOPP_AVX2 inline Block each_int(std::uint32_t bits) { return _mm256_set1_epi32(static_cast<int>(bits)); }
KRYOPP_AVX2 inline std::uint32_t top_bits(Block block) {
  return static_cast<std::uint32_t>(_mm256_movemask_epi8(block));
}
/// Sets the top bit of each byte that is at least `least`, which is 0x80 or more.
KRYOPP_AVX2 inline Block at_least(Block block, int least) {
  return _mm256_subs_epu8(block, each_byte(least - 0x80));
}
KRYOPP_AVX2 inline Block equal_to(Block block, int byte) { return _mm256_cmpeq_epi8(block, each_byte(byte)); }

KRYOPP_AVX2 std::size_t ascii_prefix(std::string_view text) {
  if (text.size() < block_size) return portable_kernels.ascii_prefix(text);
  std::size_t done = 0;
  for (; done + 4 * block_size <= text.size(); done += 4 * block_size) {
    const char* at = text.data() + done;
    const Block any = (block_at(at) | block_at(at + block_size)) |
                      (block_at(at + 2 * block_size) | block_at(at + 3 * block_size));
    if (top_bits(any) != 0) break;
  }
  for (; done < text.size(); done += block_size) {
    done = std::min(done, text.size() - block_size);
    const std::uint32_t marks = top_bits(block_at(text.data() + done));
    if (marks != 0) return done + _tzcnt_u32(marks);
  }
  return text.size();
}

/// A bit for each byte of a block. Both hold only as far as the bytes before it are plain text.
struct TextMarks {
  std::uint32_t starts;  ///< A character has ended just before.
  std::uint32_t faults;
};

KRYOPP_AVX2 inline TextMarks mark_text(Block block, Block one_back, Block two_back) {
  const Block is_within = at_least(one_back, 0xc0) | at_least(two_back, 0xe0);
  const Block is_continuation = _mm256_cmpgt_epi8(each_byte(0xc0), block);
  // After e0 a byte below a0 makes a form that is too long, and after ed any other makes a surrogate.
  const Block barred_lead = each_byte(0xe0) | (_mm256_cmpgt_epi8(block, each_byte(0x9f)) & each_byte(0x0d));
  const Block is_bad_lead = equal_to(block & each_byte(0xfe), 0xc0) | at_least(block, 0xf0);
  return {~top_bits(is_within),
          top_bits((is_within ^ is_continuation) | _mm256_cmpeq_epi8(one_back, barred_lead) | is_bad_lead)};
}

KRYOPP_AVX2 inline TextMarks mark_first_block(const char* at) {
  const Block block = block_at(at);
  const Block before = _mm256_permute2x128_si256(block, block, 0x08);
  return mark_text(block, _mm256_alignr_epi8(block, before, 15), _mm256_alignr_epi8(block, before, 14));
}

KRYOPP_AVX2 inline TextMarks mark_block(const char* at) {
  return mark_text(block_at(at), block_at(at - 1), block_at(at - 2));
}

/// Less than a block, and then the end as a fault.
KRYOPP_AVX2 inline TextMarks mark_last_bytes(const char* end, std::size_t count) {
  const TextMarks marks = mark_block(end - block_size);
  const bool ends_whole =
      static_cast<std::uint8_t>(end[-1]) < 0xc0 && static_cast<std::uint8_t>(end[-2]) < 0xe0;
  const auto last = [&](std::uint64_t bits, bool then) {
    return static_cast<std::uint32_t>((bits | std::uint64_t{then} << block_size) >> (block_size - count));
  };
  return {last(marks.starts, ends_whole), last(marks.faults, true)};
}

/// The same for a whole text.
KRYOPP_AVX2 inline TextMarks mark_short_text(std::string_view text) {
  std::array<char, block_size> padded{};
  text.copy(padded.data(), text.size());
  const TextMarks marks = mark_first_block(padded.data());
  return {marks.starts, marks.faults | 1U << text.size()};
}

// Start number n is the end of n characters, so the answer is the last start that is in time.
KRYOPP_AVX2 TextSize plain_prefix(std::string_view text, std::size_t most_units) {
  const bool is_short = text.size() < block_size;
  if (!is_short && text.size() < block_size + 2) return portable_kernels.plain_prefix(text, most_units);
  TextMarks marks = is_short ? mark_short_text(text) : mark_first_block(&text.front());
  std::uint32_t previous_starts = 0;
  std::size_t starts_before = 0;
  std::size_t done = 0;
  while (true) {
    const std::size_t starts_after = starts_before + static_cast<std::size_t>(std::popcount(marks.starts));
    if (marks.faults != 0 || starts_after > most_units) break;
    previous_starts = marks.starts;
    starts_before = starts_after;
    done += block_size;
    if (done + block_size <= text.size()) [[likely]] {
      marks = mark_block(text.data() + done);
    } else {
      marks = mark_last_bytes(text.data() + text.size(), text.size() - done);
    }
  }
  const std::uint32_t starts = marks.starts & _blsmsk_u32(marks.faults);
  if (starts == 0)
    return {done - 1 - static_cast<std::size_t>(std::countl_zero(previous_starts)), starts_before - 1};
  const std::size_t index =
      std::min(static_cast<std::size_t>(std::popcount(starts)) - 1, most_units - starts_before);
  return {done + _tzcnt_u32(_pdep_u32(1U << index, starts)), starts_before + index};
}

KRYOPP_AVX2 void copy_numbers(void* to, const void* from, std::size_t count, NumberCopy how) {
  copy_any_numbers(to, from, count, how);
}

/// Lays eight varints out in a word each, and gives their lengths.
KRYOPP_AVX2 inline void spread_ints(Block values, std::uint64_t* words, std::uint32_t* lengths) {
  const Block bits = _mm256_slli_epi32(values, 1) ^ _mm256_srai_epi32(values, 31);
  const Block halves = (bits & each_int(0x3fff)) | (_mm256_slli_epi32(bits, 2) & each_int(0x3fff0000));
  Block low = _mm256_add_epi32(halves, halves & each_int(0x3f803f80));
  Block length = each_int(1);
  const Block rest = _mm256_srli_epi32(bits, 7);
#pragma GCC unroll 4
  for (unsigned byte = 0; byte < 4; ++byte) {
    const Block goes_on = _mm256_cmpgt_epi32(rest, each_int((1U << (7 * byte)) - 1));
    low |= goes_on & each_int(0x80U << (8 * byte));
    length = _mm256_sub_epi32(length, goes_on);
  }
  low = _mm256_permute4x64_epi64(low, middle_swapped);
  const Block high = _mm256_permute4x64_epi64(_mm256_srli_epi32(bits, 28), middle_swapped);
  put_block(words, _mm256_unpacklo_epi32(low, high));
  put_block(words + 4, _mm256_unpackhi_epi32(low, high));
  put_block(lengths, length);
}

KRYOPP_AVX2 std::uint8_t* put_ints(std::uint8_t* at, const std::uint8_t* values, std::size_t count) {
  constexpr std::size_t batch = 32;
  std::array<std::uint64_t, batch> words;
  std::array<std::uint32_t, batch> lengths;
  for (; count >= batch; count -= batch, values += batch * 4) {
    for (std::size_t i = 0; i < batch; i += 8) spread_ints(block_at(values + i * 4), &words[i], &lengths[i]);
    // Or the compiler would pick the numbers out of the vectors, which is slower than loading them.
    asm("" : "+m"(words), "+m"(lengths));
#pragma GCC unroll 8
    for (std::size_t i = 0; i < batch; ++i) {
      store(at, words[i]);
      at += lengths[i];
    }
  }
  return put_each_varint<std::uint32_t>(at, values, count);
}

KRYOPP_AVX2 std::uint8_t* put_varints(std::uint8_t* at, const void* values, std::size_t count,
                                      std::size_t width) {
  const auto* bytes = static_cast<const std::uint8_t*>(values);
  return width == 4 ? put_ints(at, bytes, count) : put_each_long(at, bytes, count);
}

/// Four words, each a varint with zeros after it, to the low and the high 28 bits of their numbers.
KRYOPP_AVX2 inline Block squeeze(const std::uint64_t* words) {
  const Block pairs = _mm256_maddubs_epi16(each_int(0x80018001), block_at(words) & each_byte(0x7f));
  return _mm256_madd_epi16(pairs, each_int(0x40000001));
}

KRYOPP_AVX2 inline void put_eight(const std::uint64_t* words, std::uint32_t* values) {
  const __m256 first = _mm256_castsi256_ps(squeeze(words));
  const __m256 second = _mm256_castsi256_ps(squeeze(words + 4));
  const Block low = _mm256_castps_si256(_mm256_shuffle_ps(first, second, 0b10'00'10'00));
  const Block high = _mm256_castps_si256(_mm256_shuffle_ps(first, second, 0b11'01'11'01));
  const Block bits = _mm256_permute4x64_epi64(low | _mm256_slli_epi32(high, 28), middle_swapped);
  put_block(values, _mm256_srli_epi32(bits, 1) ^ _mm256_srai_epi32(_mm256_slli_epi32(bits, 31), 31));
}

KRYOPP_AVX2 inline void put_eight(const std::uint64_t* words, std::uint64_t* values) {
  for (std::size_t i = 0; i < 8; i += 4) {
    const Block halves = squeeze(words + i);
    const Block bits =
        (halves & _mm256_set1_epi64x(0xfffffff)) | _mm256_slli_epi64(_mm256_srli_epi64(halves, 32), 28);
    put_block(values + i, _mm256_srli_epi64(bits, 1) ^ -(bits & _mm256_set1_epi64x(1)));
  }
}

constexpr std::size_t varint_window = 2 * block_size;

/// Cuts the next varints out as words, a round number of them so that the branches are foreseen. The top
/// bits of a window say where they end, with no wait for one to find the next.
template <class U>
KRYOPP_AVX2 inline std::size_t cut_varints(const std::uint8_t*& at, std::uint64_t* words) {
  const std::uint64_t more = top_bits(block_at(at)) | std::uint64_t{top_bits(block_at(at + block_size))}
                                                          << 32;
  // It stops before one that has no end mark, or does not fit a word.
  std::uint64_t runs = more & (more >> 1);
  runs &= runs >> 2;
  runs &= runs >> (sizeof(U) == 4 ? 1 : 4);
  std::uint64_t ends = ~more & _blsmsk_u64(runs);
  const std::size_t count = std::min<std::size_t>(static_cast<std::size_t>(std::popcount(ends)) / 8 * 8, 16);
  std::uint64_t start = 0;
  for (std::size_t first = 0; first < count; first += 8) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < 8; ++i) {
      const auto word = load<std::uint64_t>(at + start);
      words[first + i] = word & _blsmsk_u64(~word & high_bits);
      start = _tzcnt_u64(ends) + 1;
      ends = _blsr_u64(ends);
    }
  }
  at += start;
  return count;
}

template <class U>
KRYOPP_AVX2 std::size_t take_many(const std::uint8_t*& from, const std::uint8_t* end, std::uint8_t* values,
                                  std::size_t count) {
  constexpr std::size_t most_cut = 16;
  // The words wait a while, as a wide load of what narrow stores have just written would stall.
  std::array<std::uint64_t, 128> words;
  const std::uint8_t* at = from;
  std::size_t done = 0;
  while (true) {
    const std::size_t room = std::min(words.size(), count - done);
    std::size_t cut = 0;
    while (cut + most_cut <= room && distance(at, end) >= varint_window + sizeof(std::uint64_t)) {
      const std::size_t more = cut_varints<U>(at, &words[cut]);
      if (more == 0) break;
      cut += more;
    }
    for (std::size_t i = 0; i < cut; i += 8) put_eight(&words[i], reinterpret_cast<U*>(values) + done + i);
    if (cut == 0) cut = take_each_varint<U>(at, end, values + done * sizeof(U), std::min(room, most_cut));
    if (cut == 0) break;
    done += cut;
  }
  from = at;
  return done;
}

constexpr Kernels all{ascii_prefix, plain_prefix, copy_numbers, put_varints,
                      take_by_width<take_many<std::uint32_t>, take_many<std::uint64_t>>};

}  // namespace
}  // namespace avx2

const Kernels* simd_kernels() {
  __builtin_cpu_init();
  const bool has_all = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                       __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
  return has_all ? &avx2::all : nullptr;
}

}  // namespace kryopp::detail

#endif
