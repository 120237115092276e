#pragma once

#include <functional>
#include <vector>

#include <kryopp/reader.hpp>
#include <kryopp/spark.hpp>
#include <kryopp/writer.hpp>

#include "support/errors.hpp"
#include "support/jvm_streams.hpp"

namespace kryopp::test {

// The codec is inlined into each call of Writer::write and Reader::read. Going through these two keeps
// that to one copy for each type.

template <class JvmTag = Auto, class T>
void put(Writer& writer, const T& value) {
  writer.write<JvmTag>(value);
}

template <class JvmTag = Auto, class T>
bool get(Reader& reader, T& value) {
  return reader.read<JvmTag>(value);
}

template <class JvmTag = Auto, class T>
Buffer encode(const Setup& setup, const T& value) {
  Writer writer(setup);
  put<JvmTag>(writer, value);
  return Buffer(writer.bytes());
}

template <class T, class JvmTag = Auto>
T decode(const Setup& setup, Bytes bytes) {
  Reader reader(setup, bytes);
  T value{};
  EXPECT_TRUE(get<JvmTag>(reader, value) && reader.total() == bytes.size()) << "not exactly one record";
  return value;
}

/// One record of a group, from the stream with Spark's defaults.
template <class T, class JvmTag = Auto>
T decode_jvm_record(const std::string& group, std::size_t index) {
  const JvmStream stream = jvm_streams({group, {index}}).front();
  return decode<T, JvmTag>(stream.builder.build(), stream.bytes);
}

/// Spark's, with unsafe and references each on and off.
std::vector<Setup> four_setups(SetupBuilder builder = spark("4.1"));

/// Reads every record into one reused value, and writes it again.
using Copy = void (*)(Reader&, Writer&);

template <class T, class JvmTag>
void copy_records(Reader& reader, Writer& writer) {
  for (T value{}; get<JvmTag>(reader, value);) put<JvmTag>(writer, value);
}

void check_writing(const Sample& sample, const std::function<void(Writer&)>& write);
void check_copying(const Sample& sample, Copy copy);
void check_copying_without_sharing(const Sample& sample, Copy copy);

/// Under every setting, the JVM's records come back from this type as the same bytes, also through a
/// source and a sink, and cut or damaged ones do no harm.
template <class T, class JvmTag = Auto>
void expect_round_trip(const Sample& sample) {
  check_copying(sample, copy_records<T, JvmTag>);
}

/// The same, and these values give those bytes.
template <class T, class JvmTag = Auto>
void expect_jvm_bytes(const Sample& sample, const std::vector<T>& values) {
  check_writing(sample, [&values](Writer& writer) {
    for (const T& value : values) put<JvmTag>(writer, value);
  });
  expect_round_trip<T, JvmTag>(sample);
}

/// For a type that holds by value what the JVM shares: it gives the JVM's bytes with references off.
template <class T, class JvmTag = Auto>
void expect_shared_objects_are_copied(const Sample& sample) {
  check_copying_without_sharing(sample, copy_records<T, JvmTag>);
}

}  // namespace kryopp::test
