#include "support/typed_checks.hpp"

#include <algorithm>

namespace kryopp::test {
namespace {

Buffer copied(const Setup& from, Bytes bytes, const Setup& to, Copy copy) {
  Reader reader(from, bytes);
  Writer writer(to);
  copy(reader, writer);
  return Buffer(writer.bytes());
}

Buffer copied_in_pieces(const JvmStream& stream, Copy copy) {
  const Setup setup = SetupBuilder(stream.builder).buffer({.initial = 1, .max = 16}).build();
  TrickleSource source(stream.bytes);
  MemorySink sink;
  Reader reader(setup, source);
  Writer writer(setup, sink);
  copy(reader, writer);
  writer.flush();
  EXPECT_EQ(source.starved, 1) << "a record asked for bytes beyond its end";
  return sink.received;
}

void check_bad_input(const JvmStream& stream, Copy copy) {
  const Consume consume = [copy](const Setup& setup, Bytes bytes) { copied(setup, bytes, setup, copy); };
  expect_cuts_are_reported(stream, consume);
  expect_damage_is_survived(stream, consume);
}

bool has_references(const JvmStream& stream) { return stream.builder.build().references(); }

}  // namespace

std::vector<Setup> four_setups(SetupBuilder builder) {
  std::vector<Setup> setups;
  for (const bool references : {true, false}) {
    for (const bool unsafe : {true, false})
      setups.push_back(builder.references(references).unsafe(unsafe).build());
  }
  return setups;
}

void check_writing(const Sample& sample, const std::function<void(Writer&)>& write) {
  for (const JvmStream& stream : jvm_streams(sample)) {
    // Typed code needs no classpath.
    Writer writer(SetupBuilder(stream.builder).classes(nullptr).build());
    write(writer);
    EXPECT_EQ(Buffer(writer.bytes()), stream.bytes) << stream.file;
  }
}

void check_copying(const Sample& sample, Copy copy) {
  const std::vector<JvmStream> streams = jvm_streams(sample);
  for (const JvmStream& stream : streams) {
    SCOPED_TRACE(stream.file);
    const Setup setup = stream.builder.build();
    ASSERT_EQ(copied(setup, stream.bytes, setup, copy), stream.bytes);
    EXPECT_EQ(copied_in_pieces(stream, copy), stream.bytes);
    check_bad_input(stream, copy);
  }
  // The JVM's files do not have every combination of settings, so the dynamic codec stands in for it.
  const JvmStream& first = streams.front();
  const Setup defaults = first.builder.build();
  const bool needs_references = std::ranges::all_of(streams, has_references);
  for (const Setup& setup : four_setups(first.builder)) {
    if (needs_references && !setup.references()) continue;
    const Buffer expected = convert(defaults, first.bytes, setup);
    EXPECT_EQ(copied(defaults, first.bytes, setup, copy), expected);
    EXPECT_EQ(copied(setup, expected, setup, copy), expected);
  }
}

void check_copying_without_sharing(const Sample& sample, Copy copy) {
  const std::vector<JvmStream> streams = jvm_streams(sample);
  const auto target = std::ranges::find_if_not(streams, has_references);
  ASSERT_TRUE(target != streams.end());
  for (const JvmStream& stream : streams) {
    SCOPED_TRACE(stream.file);
    const Setup setup = stream.builder.build();
    ASSERT_EQ(copied(setup, stream.bytes, target->builder.build(), copy), target->bytes);
    EXPECT_EQ(copied_in_pieces(stream, copy), copied(setup, stream.bytes, setup, copy));
    check_bad_input(stream, copy);
  }
}

}  // namespace kryopp::test
