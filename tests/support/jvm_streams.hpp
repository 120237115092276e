#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <kryopp/setup.hpp>

#include "support/bytes.hpp"

namespace kryopp::test {

/// Spark with the classes of tests/data on its classpath.
SetupBuilder spark_job(std::string_view release = "4.1");
SetupBuilder kryo4_job();
/// With registration not required.
SetupBuilder kryo5_job();

/// Records that a JVM wrote, and how it was set up.
struct JvmStream {
  std::string file;
  SetupBuilder builder;
  Buffer bytes;
};

/// A group of tests/data/streams.tsv: all its records, or those with these indices.
struct Sample {
  std::string group;
  std::vector<std::size_t> records = {};
};

std::vector<std::string> jvm_groups();
/// The first has Spark's defaults.
std::vector<JvmStream> jvm_streams(const Sample& sample);

/// Through the dynamic API.
Buffer convert(const Setup& from, Bytes bytes, const Setup& to);
Buffer convert_to_java(const Setup& from, Bytes bytes, const Setup& to);
std::vector<std::string> json_lines(const Setup& setup, Bytes bytes);
std::vector<Buffer> split_records(const Setup& setup, Bytes bytes);

/// Reads a whole stream, or throws.
using Consume = std::function<void(const Setup&, Bytes)>;

/// A cut within a record is reported as one, and a cut between records is not.
void expect_cuts_are_reported(const JvmStream& stream, const Consume& consume);
/// Randomly changed bytes are either read, or refused with an `Error` that says where.
void expect_damage_is_survived(const JvmStream& stream, const Consume& consume);

}  // namespace kryopp::test
