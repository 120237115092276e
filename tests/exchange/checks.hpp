#pragma once

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include <gtest/gtest.h>
#include <kryopp/reader.hpp>
#include <kryopp/writer.hpp>

#include "streams.hpp"

// What the typed API must do with a case, given the same records as the JVM has.
namespace exchange {

template <class JvmTag, class T>
std::vector<T> read_all(const JvmStream& stream) {
  kryopp::Reader reader(stream.setup, stream.bytes());
  std::vector<T> records(1);
  while (reader.read<JvmTag>(records.back())) records.emplace_back();
  records.pop_back();
  return records;
}

template <class JvmTag, class T>
kryopp::Writer write_all(const JvmStream& stream, const std::vector<T>& records) {
  kryopp::Writer writer(stream.setup);
  for (const T& record : records) writer.write<JvmTag>(record);
  return writer;
}

template <class T>
void expect_equal(const std::vector<T>& read, const std::vector<T>& expected) {
  const auto [in_read, in_expected] =
      std::mismatch(read.begin(), read.end(), expected.begin(), expected.end());
  EXPECT_TRUE(in_read == read.end() && in_expected == expected.end())
      << "the records differ from index " << in_read - read.begin();
}

/// Each side reads equal values from the other. For where the bytes may differ, as in a hash table's order.
template <class JvmTag = kryopp::Auto, class T>
void expect_same_values(std::string_view case_name, const std::vector<T>& records) {
  for_each_setting(case_name, [&](const JvmStream& stream) {
    expect_equal(read_all<JvmTag, T>(stream), records);
    stream.reply(write_all<JvmTag>(stream, records).bytes());
  });
}

/// What is read is written back as the same bytes, and so has the JVM's order and sharing.
template <class T, class JvmTag = kryopp::Auto>
void expect_faithful_copy(std::string_view case_name) {
  for_each_setting(case_name, [&](const JvmStream& stream) {
    stream.expect_same_bytes(write_all<JvmTag>(stream, read_all<JvmTag, T>(stream)).bytes(), "what was read");
  });
}

/// Both of those, and the records are written as the JVM's very bytes.
template <class JvmTag = kryopp::Auto, class T>
void expect_same_bytes(std::string_view case_name, const std::vector<T>& records) {
  for_each_setting(case_name, [&](const JvmStream& stream) {
    const kryopp::Writer writer = write_all<JvmTag>(stream, records);
    stream.expect_same_bytes(writer.bytes(), "the records");
    stream.reply(writer.bytes());
    const std::vector<T> read = read_all<JvmTag, T>(stream);
    expect_equal(read, records);
    stream.expect_same_bytes(write_all<JvmTag>(stream, read).bytes(), "what was read");
  });
}

}  // namespace exchange
