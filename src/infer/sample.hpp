#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace kryopp::detail {

/// How much of an input is read to check a given setup, and to find one.
inline constexpr std::size_t check_sample_bytes = std::size_t{32} << 10;
inline constexpr std::size_t detection_sample_bytes = std::size_t{128} << 10;

/// The first uncompressed bytes of one stream.
struct Excerpt {
  enum class Holds : std::uint8_t { records, pairs, one_value };

  std::string place;  ///< The file, with its partition or line, as messages give it.
  std::vector<std::uint8_t> bytes;
  Holds holds = Holds::records;
  bool is_whole = true;  ///< False if the stream goes on after these bytes.
};

/// The start of an input's Kryo streams, on which setups are tried.
struct Sample {
  std::vector<Excerpt> excerpts;
  std::string root_class = {};      ///< Of records that were written with `writeObject`; else empty.
  bool is_from_spark = false;       ///< A file's name or its codec says so.
  bool is_whole = true;             ///< False if the input has more than the excerpts.
  bool may_have_bad_lines = false;  ///< A few excerpts need not read.
};

}  // namespace kryopp::detail
