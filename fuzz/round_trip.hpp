#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <kryopp/dynamic.hpp>

#include "jobs.hpp"

// What the targets of the dynamic API share.
namespace kryopp::fuzz {

/// The records that come before the end or an error.
struct Records {
  std::vector<Record> records;
  std::vector<std::size_t> ends;  ///< The offset after each.
  std::string json;
  bool is_whole = false;
};

/// From memory, or with a `step` from a source that gives so many bytes at a time.
Records read_all(const Setup& setup, Bytes bytes, std::size_t step = 0);

enum class Format { kryo, java };

std::string write_all(const Records& read, const Setup& setup, Format format);

/// Writing the records as they were read, and reading that, must give the same values.
void check_round_trip(const Records& read, const Setup& setup, Format format);
/// Writing them in another way may be refused, but what is written must read.
void check_conversion(const Records& read, const Setup& target, Format format);

/// For a file of tests/data/streams, whose name begins with the system that wrote it.
std::optional<Job> job_that_reads(std::string_view name, Bytes stream);

}  // namespace kryopp::fuzz
