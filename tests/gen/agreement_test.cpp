// Generated structs read the JVM's bytes, and write what the dynamic codec writes.

#include <kryopp/verify.hpp>

#include "gen/expected/events.hpp"
#include "gen/expected/lang.hpp"
#include "gen/expected/shop.hpp"
#include "support/files.hpp"
#include "support/typed_checks.hpp"

namespace kryopp::test {
namespace {

namespace events = com::example::events;
namespace lang = com::example::lang;
namespace shop = com::example::shop;

using Streams = std::vector<JvmStream>;

Streams from_file(const std::string& name, const SetupBuilder& builder,
                  const std::vector<std::size_t>& records) {
  const std::vector<Buffer> all = split_records(builder.build(), jvm_file(name));
  Buffer bytes;
  for (const std::size_t index : records) bytes = bytes + all.at(index);
  return {{name, builder, bytes}};
}

Buffer through_structs(const JvmStream& stream, const Setup& to, Copy copy) {
  Reader reader(stream.builder.build(), stream.bytes);
  Writer writer(to);
  copy(reader, writer);
  return Buffer(writer.bytes());
}

void same_bytes(const JvmStream& stream, Copy copy) {
  EXPECT_EQ(through_structs(stream, stream.builder.build(), copy), stream.bytes);
}

/// Each member gets a copy of a string that the JVM shared, such as a literal.
void same_bytes_but_for_sharing(const JvmStream& stream, Copy copy) {
  const Setup untracked = SetupBuilder(stream.builder).references(false).build();
  EXPECT_EQ(through_structs(stream, untracked, copy),
            convert(stream.builder.build(), stream.bytes, untracked));
}

template <class T>
void expect(void (*check)(const JvmStream&, Copy), const Streams& streams) {
  for (const JvmStream& stream : streams) {
    SCOPED_TRACE(stream.file);
    check(stream, copy_records<T, Auto>);
  }
}

TEST(GeneratedScala, ReadsCaseClasses) {
  expect<events::Session>(same_bytes, jvm_streams({"session", {0, 1, 2}}));
  expect<events::UserSession>(same_bytes_but_for_sharing, jvm_streams({"user-session"}));
  expect<events::Order>(same_bytes, jvm_streams({"order"}));
}

TEST(GeneratedScala, HasTheTypesThatErasureHides) {
  static_assert(std::is_same_v<decltype(events::UserProfile::score), std::optional<double>>);
  const auto session = decode_jvm_record<events::UserSession>("user-session", 0);
  EXPECT_EQ(session.profile.value().score, 0.75);
  EXPECT_EQ(session.events.at(1).name, "event-1");

  expect<lang::Maybe>(same_bytes, jvm_streams({"option-either", {6, 7, 8}}));
  expect<lang::Shift>(same_bytes, jvm_streams({"enumeration", {1, 2}}));
  EXPECT_EQ(decode_jvm_record<lang::Shift>("enumeration", 1).last, lang::Weekday::sun);
}

TEST(GeneratedScala, ReadsSealedTraitsAndCycles) {
  expect<lang::Ticket>(same_bytes, jvm_streams({"case-objects", {1, 2}}));
  expect<lang::Price>(same_bytes, jvm_streams({"big-decimal", {2, 3}}));
  for (const JvmStream& stream : jvm_streams({"cycles-scala", {0}})) {
    const auto first = decode<std::shared_ptr<lang::Vertex>>(stream.builder.build(), stream.bytes);
    EXPECT_EQ(first->next->next, first);
    EXPECT_EQ(encode(stream.builder.build(), first), stream.bytes);
    *first->next = {};
    *first = {};
  }
}

TEST(GeneratedScala, HasTheFieldsThatScalacAdds) {
  const auto records = [](const std::string& name, const std::vector<std::size_t>& indices) {
    return from_file("spark41-" + name + ".bin", spark_job(), indices);
  };
  expect<lang::Route>(same_bytes, records("value-classes", {0}));
  expect<lang::TwoLazy>(same_bytes, records("lazy-and-transient", {2, 3}));
  expect<lang::Customer>(same_bytes, records("traits-and-overrides", {0}));
  expect<lang::Odd>(same_bytes, records("traits-and-overrides", {1}));
  expect<lang::RegistrySlot>(same_bytes, records("traits-and-overrides", {2}));
  expect<lang::WrapperOfString>(same_bytes, records("type-parameters", {0}));
  expect<lang::CellMcISp>(same_bytes, records("type-parameters", {3}));
}

TEST(GeneratedScala, AFieldWithNoTypeIsHeldAsItWasRead) {
  expect<lang::Pairs>(same_bytes, jvm_streams({"tuples", {7, 8}}));
  EXPECT_EQ(decode_jvm_record<lang::Pairs>("tuples", 7).some.class_name(), "scala.Some");
}

TEST(GeneratedJava, ReadsHierarchiesEnumsAndMaps) {
  expect<shop::Drawing>(same_bytes, jvm_streams({"final-and-polymorphic"}));
  expect<shop::Drawing>(same_bytes, jvm_streams({"shared", {2}}));
  expect<shop::Leaf>(same_bytes, jvm_streams({"inheritance", {2}}));
  expect<shop::Palette>(same_bytes, jvm_streams({"enum-bodies", {3}}));
  expect<shop::Maps>(same_bytes, jvm_streams({"map-fields"}));
  expect<std::shared_ptr<shop::Node>>(same_bytes, jvm_streams({"chain-200"}));
}

TEST(GeneratedJava, FollowsGenericsRecordsAndAnnotations) {
  expect<shop::Boxed>(same_bytes, from_file("kryo5-generic-classes.bin", kryo5_job(), {0, 3}));
  expect<shop::Invoice>(same_bytes, from_file("kryo5-records.bin", kryo5_job(), {1, 2}));
  const auto under = [](const char* name, Serializer serializer) {
    return kryo5_job().add(name, serializer);
  };
  expect<shop::TaggedUser>(
      same_bytes,
      from_file("kryo5-tagged.bin", under("com.example.shop.TaggedUser", Serializer::tagged), {0, 1}));
  expect<shop::VersionedUser>(
      same_bytes,
      from_file("kryo5-version.bin", under("com.example.shop.VersionedUser", Serializer::version), {0}));
}

TEST(Generated, PassesVerify) {
  const std::vector<std::string> none;
  EXPECT_EQ(
      (verify<events::Session, events::Order, events::UserSession, lang::Ticket, lang::Shift, lang::Route,
              lang::TwoLazy, lang::Customer, lang::Odd, lang::RegistrySlot, lang::Pairs, lang::Maybe,
              lang::Price, lang::Vertex, lang::WrapperOfString, lang::CellMcISp>(spark_job().build())),
      none);
  EXPECT_EQ((verify<shop::Drawing, shop::Leaf, shop::Node, shop::Maps, shop::Palette, shop::Invoice,
                    shop::TaggedUser, shop::VersionedUser, shop::Boxed>(kryo5_job().build())),
            none);
}

}  // namespace
}  // namespace kryopp::test
