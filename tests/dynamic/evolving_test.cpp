// The compatible, tagged and version serializers, with bytes from today's and older forms of a class.

#include <kryopp/dynamic.hpp>

#include "plan/plan.hpp"
#include "plan/serializer_options.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/jvm_streams.hpp"
#include "support/losses.hpp"

namespace kryopp::test {
namespace {

const std::string shop_package = "com.example.shop.";

SetupBuilder customers(SetupBuilder builder, Serializer serializer) {
  return builder.add(shop_package + "Customer", serializer).add(shop_package + "Point", serializer, 40);
}

void expect_same_bytes_and_no_harm(const SetupBuilder& builder, const std::string& file) {
  SCOPED_TRACE(file);
  const JvmStream stream{file, builder, jvm_file(file)};
  EXPECT_EQ(convert(builder.build(), stream.bytes, builder.build()), stream.bytes);
  const Consume consume = [](const kryopp::Setup& setup, Bytes bytes) { convert(setup, bytes, setup); };
  expect_cuts_are_reported(stream, consume);
  expect_damage_is_survived(stream, consume);
}

TEST(Compatible, KeepsTheJvmsBytes) {
  expect_same_bytes_and_no_harm(customers(kryo4_job(), Serializer::compatible), "kryo4-compatible.bin");
  expect_same_bytes_and_no_harm(customers(kryo5_job(), Serializer::compatible), "kryo5-compatible.bin");
  expect_same_bytes_and_no_harm(customers(kryo5_job(), Serializer::compatible_chunked),
                                "kryo5-compatible-chunked.bin");
}

TEST(Compatible, IsChosenByAnnotation) {
  expect_same_bytes_and_no_harm(kryo4_job(), "kryo4-default-serializer-annotation.bin");
  detail::Recipe recipe = detail::Plan::of(kryo4_job().build()).recipe();
  recipe.default_rules.push_back(
      {"", {"FieldSerializer", false, nullptr, std::make_shared<detail::SerializerOptions>()}});
  EXPECT_ERROR(
      unsupported, "changed the options of field serializers",
      json_lines(detail::builder_of(recipe).build(), jvm_file("kryo4-default-serializer-annotation.bin")));
}

TEST(Compatible, EndsAChunkWhereChillFlushesAndKeepsItSafeInAnUnsafeStream) {
  SetupBuilder builder = spark_job();
  for (const std::string name : {"UserSession", "Event", "UserProfile", "RiskFeature"}) {
    builder.add("com.example.events." + name, Serializer::compatible);
  }
  expect_same_bytes_and_no_harm(builder, "spark41-compatible.bin");
}

TEST(Compatible, SplitsLongAndNestedFieldsAsTheJvmDoes) {
  const auto check = [](const SetupBuilder& plain, Serializer serializer, const std::string& name) {
    const auto chunked = customers(plain, serializer).references(true).build();
    EXPECT_EQ(convert(plain.build(), jvm_file(name + ".to-fields.bin"), chunked), jvm_file(name + ".bin"));
    EXPECT_EQ(convert(chunked, jvm_file(name + ".bin"), plain.build()), jvm_file(name + ".to-fields.bin"));
  };
  check(kryo4_job(), Serializer::compatible, "kryo4-compatible-long-fields");
  check(kryo5_job(), Serializer::compatible_chunked, "kryo5-compatible-chunked-long-fields");
}

TEST(Compatible, RefusesAChunkThatIsLongerThanItsField) {
  const auto setup =
      kryo4_job().references(false).add(shop_package + "Point", Serializer::compatible).build();
  EXPECT_EQ(json_lines(setup, hex("0c 01 8278 01 02 00")).at(0),
            R"({"@class":"com.example.shop.Point","x":1,"y":0})");
  EXPECT_ERROR(damaged, "field x", json_lines(setup, hex("0c 01 8278 02 02 02 00")));
}

TEST(TaggedAndVersion, KeepTheJvmsBytes) {
  for (auto [name, job] : {std::pair{"kryo4", kryo4_job()}, {"kryo5", kryo5_job()}}) {
    expect_same_bytes_and_no_harm(SetupBuilder(job).add(shop_package + "TaggedUser", Serializer::tagged),
                                  std::string(name) + "-tagged.bin");
    expect_same_bytes_and_no_harm(job.add(shop_package + "VersionedUser", Serializer::version),
                                  std::string(name) + "-version.bin");
  }
}

TEST(TaggedAndVersion, RefuseBytesFromANewerClass) {
  const auto setup = kryo4_job()
                         .references(false)
                         .add(shop_package + "TaggedUser", Serializer::tagged)
                         .add(shop_package + "VersionedUser", Serializer::version)
                         .build();
  EXPECT_ERROR(mismatch, "no field with the tag 9", json_lines(setup, hex("0c 01 09 00")));
  EXPECT_ERROR(mismatch, "of version 4", json_lines(setup, hex("0d 04 80 00 80 00")));
}

TEST(OlderClass, ShowsAndIsWrittenInTodaysForm) {
  const auto check = [](SetupBuilder job, const std::string& file, const std::string& name,
                        Serializer serializer, const std::string& fields) {
    const auto setup = job.add(shop_package + name, serializer).build();
    const Buffer old_bytes = jvm_file(file + "-older-class.bin");
    EXPECT_EQ(json_lines(setup, old_bytes).at(0),
              R"({"@class":")" + shop_package + name + "\"," + fields + "}")
        << file;
    EXPECT_EQ(convert_with_loss(setup, old_bytes, setup).bytes, jvm_file(file + "-older-class.upgraded.bin"))
        << file;
  };
  const std::string account = R"("balance":12.5,"email":null,"id":7,"owner":"Ada","visits":0)";
  for (const auto& [name, job] :
       {std::pair<std::string, SetupBuilder>{"kryo4", kryo4_job()}, {"kryo5", kryo5_job()}}) {
    check(job, name + "-compatible", "Account", Serializer::compatible, account);
    check(job, name + "-tagged", "TaggedAccount", Serializer::tagged, R"("id":8,"owner":"Bo","visits":0)");
    check(job, name + "-version", "VersionedAccount", Serializer::version,
          R"("email":null,"id":9,"owner":"Di")");
  }
  check(kryo5_job(), "kryo5-compatible-chunked", "Account", Serializer::compatible_chunked, account);
}

}  // namespace
}  // namespace kryopp::test
