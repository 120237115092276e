// Every 64-bit Arm processor has NEON, so these need no test at run time.

#ifdef __aarch64__
#include <arm_neon.h>

#include <array>
#include <bit>

#include "wire/distance.hpp"
#include "wire/number_loops.hpp"

namespace kryopp::detail {
namespace neon {
namespace {

using Block = uint8x16_t;
constexpr std::size_t block_size = sizeof(Block);

Block block_at(const void* at) { return vld1q_u8(static_cast<const std::uint8_t*>(at)); }
Block each_byte(std::uint8_t byte) { return vdupq_n_u8(byte); }
Block at_least(Block block, std::uint8_t least) { return vcgeq_u8(block, each_byte(least)); }

std::size_t ascii_prefix(std::string_view text) {
  std::size_t done = 0;
  for (; done + 4 * block_size <= text.size(); done += 4 * block_size) {
    const char* at = text.data() + done;
    const Block any = (block_at(at) | block_at(at + block_size)) |
                      (block_at(at + 2 * block_size) | block_at(at + 3 * block_size));
    if (vmaxvq_u8(any) >= 0x80) break;
  }
  return done + portable_kernels.ascii_prefix(text.substr(done));
}

Block is_continuation(Block block) { return vceqq_u8(block & 0xc0, each_byte(0x80)); }

/// Whether a block goes on as plain text from the one before it.
bool is_plain(Block before, Block block) {
  const Block one_back = vextq_u8(before, block, 15);
  const Block two_back = vextq_u8(before, block, 14);
  const Block is_within = at_least(one_back, 0xc0) | at_least(two_back, 0xe0);
  // After e0 a byte below a0 makes a form that is too long, and after ed any other makes a surrogate.
  const Block is_barred =
      vceqq_u8(one_back, vbslq_u8(at_least(block, 0xa0), each_byte(0xed), each_byte(0xe0)));
  const Block is_bad_lead = vceqq_u8(block & 0xfe, each_byte(0xc0)) | at_least(block, 0xf0);
  return vmaxvq_u8((is_within ^ is_continuation(block)) | is_barred | is_bad_lead) == 0;
}

// It counts the characters that start in whole plain blocks, and leaves the rest to the portable loop.
TextSize plain_prefix(std::string_view text, std::size_t most_units) {
  TextSize size;
  for (Block before = each_byte(0); size.bytes + block_size <= text.size(); size.bytes += block_size) {
    const Block block = block_at(text.data() + size.bytes);
    const std::size_t starts = block_size - vaddvq_u8(is_continuation(block) & 1);
    if (!is_plain(before, block) || starts > most_units - size.units) break;
    size.units += starts;
    before = block;
  }
  if (size.units > 0) {
    // The last one may go on in the next block.
    --size.units;
    --size.bytes;
    while ((text[size.bytes] & 0xc0) == 0x80) --size.bytes;
  }
  const TextSize rest = portable_kernels.plain_prefix(text.substr(size.bytes), most_units - size.units);
  return {size.bytes + rest.bytes, size.units + rest.units};
}

void copy_numbers(void* to, const void* from, std::size_t count, NumberCopy how) {
  copy_any_numbers(to, from, count, how);
}

std::uint8_t* put_ints(std::uint8_t* at, const std::uint8_t* values, std::size_t count) {
  for (; count >= 4; count -= 4, values += block_size) {
    const int32x4_t numbers = vreinterpretq_s32_u8(block_at(values));
    const uint32x4_t bits = vreinterpretq_u32_s32(vshlq_n_s32(numbers, 1) ^ vshrq_n_s32(numbers, 31));
    // The bytes after the first. For these sizes, times 37 over 256 is a division by 7.
    const uint32x4_t more = ((31 - vclzq_u32(bits | 1)) * 37) >> 8;
    const uint32x4_t halves = (bits & 0x3fff) | ((bits << 2) & 0x3fff0000);
    // A shift by 32 gives 0 here, and so all four marks.
    const uint32x4_t marks = (vshlq_u32(vdupq_n_u32(1), vreinterpretq_s32_u32(more << 3)) - 1) & 0x80808080;
    const uint32x4_t low = (halves + (halves & 0x3f803f80)) | marks;
    const uint64x2_t first = vreinterpretq_u64_u32(vzip1q_u32(low, bits >> 28));
    const uint64x2_t second = vreinterpretq_u64_u32(vzip2q_u32(low, bits >> 28));
    const std::array<std::uint64_t, 4> words{first[0], first[1], second[0], second[1]};
#pragma GCC unroll 4
    for (std::size_t i = 0; i < words.size(); ++i) {
      store(at, words[i]);
      at += more[i] + 1;
    }
  }
  return put_each_varint<std::uint32_t>(at, values, count);
}

std::uint8_t* put_varints(std::uint8_t* at, const void* values, std::size_t count, std::size_t width) {
  const auto* bytes = static_cast<const std::uint8_t*>(values);
  return width == 4 ? put_ints(at, bytes, count) : put_each_long(at, bytes, count);
}

constexpr std::size_t varint_window = 4 * block_size;

/// A bit for each byte of a window that has no "more" mark.
std::uint64_t varint_ends(const std::uint8_t* at) {
  const Block weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
  const auto ends = [&](std::size_t block) -> Block {
    return ~at_least(block_at(at + block * block_size), 0x80) & weights;
  };
  const Block quads = vpaddq_u8(vpaddq_u8(ends(0), ends(1)), vpaddq_u8(ends(2), ends(3)));
  return vreinterpretq_u64_u8(vpaddq_u8(quads, quads))[0];
}

/// The number of a varint that is this many bytes at the start of a word.
std::uint64_t squeeze(std::uint64_t word, std::size_t size) {
  word &= ~high_bits >> (64 - 8 * size);
  word = (word & 0x007f007f007f007f) | ((word >> 1) & 0x3f803f803f803f80);
  word = (word & 0x00003fff00003fff) | ((word >> 2) & 0x0fffc0000fffc000);
  return (word & 0xfffffff) | (word >> 32 << 28);
}

// The ends of a window's varints are found at once, with no wait for one to find the next.
template <class U>
std::size_t take_many(const std::uint8_t*& from, const std::uint8_t* end, std::uint8_t* values,
                      std::size_t count) {
  constexpr std::size_t longest_in_word = sizeof(U) == 4 ? longest_varint<U> : sizeof(std::uint64_t);
  const std::uint8_t* at = from;
  std::size_t done = 0;
  while (done < count && distance(at, end) >= varint_window + sizeof(std::uint64_t)) {
    std::size_t start = 0;
    for (std::uint64_t ends = varint_ends(at); ends != 0 && done < count; ends &= ends - 1) {
      const std::size_t size = static_cast<std::size_t>(std::countr_zero(ends)) + 1 - start;
      if (size > longest_in_word) break;
      store(values + done++ * sizeof(U),
            unzigzag(static_cast<U>(squeeze(load<std::uint64_t>(at + start), size))));
      start += size;
    }
    at += start;
    if (start == 0) done += take_each_varint<U>(at, end, values + done * sizeof(U), 1);
  }
  from = at;
  return done + take_each_varint<U>(from, end, values + done * sizeof(U), count - done);
}

constexpr Kernels all{ascii_prefix, plain_prefix, copy_numbers, put_varints,
                      take_by_width<take_many<std::uint32_t>, take_many<std::uint64_t>>};

}  // namespace
}  // namespace neon

const Kernels* simd_kernels() { return &neon::all; }

}  // namespace kryopp::detail

#endif
