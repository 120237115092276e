#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <kryopp/detail/wire/read_cursor.hpp>
#include <kryopp/detail/wire/write_cursor.hpp>

// The constants of the Object Serialization Stream Protocol.
namespace kryopp::detail {

inline constexpr WireFormat java_format{
    .fixed_width_integers = true, .little_endian = false, .canonical_nan = true, .longest_ascii_string = 0};
using JavaReadCursor = ReadCursor<StaticFormat<java_format>>;
using JavaWriteCursor = WriteCursor<StaticFormat<java_format>>;

inline constexpr std::array<std::uint8_t, 4> stream_header{0xac, 0xed, 0x00, 0x05};
inline constexpr std::uint32_t first_handle = 0x7e0000;
inline constexpr std::size_t longest_block = 1024;

enum class Code : std::uint8_t {
  null = 0x70,
  reference,
  descriptor,
  object,
  string,
  array,
  class_object,
  block,
  end_of_extras,
  reset,
  long_block,
  exception,
  long_string,
  proxy_descriptor,
  constant,
};

namespace serial_flag {
inline constexpr std::uint8_t has_write_object = 0x01;
inline constexpr std::uint8_t serializable = 0x02;
inline constexpr std::uint8_t externalizable = 0x04;
inline constexpr std::uint8_t in_blocks = 0x08;
inline constexpr std::uint8_t is_enum = 0x10;
}  // namespace serial_flag

}  // namespace kryopp::detail
