// Values that no C++ type stands for. tests/gen/account_test.cpp has them as fields.

#include <variant>

#include <kryopp/kryopp.hpp>

#include "support/models.hpp"
#include "support/typed_checks.hpp"

namespace kryopp::test {
namespace {

Buffer through_opaque(const Setup& setup, Bytes bytes) {
  Reader reader(setup, bytes);
  Writer writer(setup);
  copy_records<Opaque, Auto>(reader, writer);
  return Buffer(writer.bytes());
}

TEST(Opaque, WritesBackEveryRecordOfTheJvm) {
  for (const std::string& group : jvm_groups()) {
    for (JvmStream& stream : jvm_streams({group})) {
      // ASan's frames are several times as large.
      const auto setup = stream.builder.limits({.stack_bytes = std::size_t{4} << 20}).build();
      EXPECT_EQ(through_opaque(setup, stream.bytes), stream.bytes) << stream.file;
    }
  }
}

TEST(Opaque, ComparesByContentAndEndsOnCycles) {
  const auto ring = decode_jvm_record<Opaque>("cycles-scala", 0);
  EXPECT_EQ(ring.class_name(), "com.example.lang.Vertex");
  EXPECT_TRUE(ring == decode_jvm_record<Opaque>("cycles-scala", 0));
  EXPECT_FALSE(decode_jvm_record<Opaque>("click", 0) == decode_jvm_record<Opaque>("click", 1));
  EXPECT_FALSE(ring == Opaque());
  EXPECT_TRUE(Opaque() == Opaque() && Opaque().class_name().empty());
}

// The names and the objects within it get the numbers of its new place.
TEST(Opaque, MovesToAnyPlaceOfAnotherRecord) {
  using Items = std::vector<std::variant<std::string, Opaque>>;
  const JvmStream stream = jvm_streams({"cycles-scala", {0}}).front();
  const kryopp::Setup setup = stream.builder.build();
  const auto ring = decode<Opaque>(setup, stream.bytes);
  const Buffer bytes = encode<jvm::LinkedList<>>(setup, Items{"first", ring, "between", ring});
  const std::string json = json_lines(setup, bytes).at(0);
  EXPECT_TRUE(json.starts_with(R"(["first",{"@class":"com.example.lang.Vertex")")) << json;
  EXPECT_TRUE(json.ends_with(R"("between",{"@ref":"/1"}])")) << json;
  EXPECT_TRUE(std::get<Opaque>(decode<Items, jvm::LinkedList<>>(setup, bytes).at(3)) == ring);
}

struct HeldEntry {
  Opaque key, value;
};

constexpr auto kryopp_describe(Tag<HeldEntry>) {
  return object("java.util.AbstractMap$SimpleEntry", field<"key", &HeldEntry::key>,
                field<"value", &HeldEntry::value>);
}

TEST(Opaque, CannotPointToTheStructThatHoldsIt) {
  const Buffer bytes = hex("01 00 'java.util.AbstractMap$SimpleEntry' 01 00 01 00 02");
  Reader reader(kryo4().build(), bytes);
  HeldEntry entry;
  EXPECT_ERROR(cycle, "field value", get(reader, entry));
  Opaque whole;
  EXPECT_TRUE(get(reader, whole));
  EXPECT_EQ(encode(kryo4().build(), whole), bytes);
}

TEST(Opaque, NestingTooDeepForTheStackIsAnError) {
  const kryopp::Setup setup = kryo4().add("java.util.Optional").references(false).build();
  Buffer bytes = encode<jvm::Optional<>>(setup, std::optional<std::int32_t>());
  bytes.insert(bytes.begin(), 50'000, bytes.front());
  const auto deep = decode<Opaque>(setup, bytes);
  EXPECT_ERROR(limit, "nested too deep", encode(setup, deep));
}

}  // namespace
}  // namespace kryopp::test
