// Every byte is given to the right path, class and kind.

#include <kryopp/spark.hpp>

#include "plan/plan.hpp"
#include "profile/hex_view.hpp"
#include "profile/key_weights.hpp"
#include "profile/profiler.hpp"
#include "profile/size_watch.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/jvm_streams.hpp"

namespace kryopp::test {
namespace {

using detail::KindBytes;
using detail::Profile;

const std::string click_class = "com.example.events.Click";

detail::RecordFiles files_at(const std::string& path) {
  detail::RecordFiles files;
  files.paths = {path};
  return files;
}

// With a second observer the records are built as values, and without one they are skimmed.
Profile profile_at(const std::string& path, const Setup& setup, bool builds_values = false) {
  const detail::RecordFiles files = files_at(path);
  detail::SizeWatch other({});
  detail::ObserverMaker also;
  if (builds_values) also = [&other]() -> detail::RecordObserver& { return other; };
  return profile_inputs(files, inputs_of(files), setup, {}, also);
}

Profile profile_of_bytes(Bytes bytes, const Setup& setup) {
  const TemporaryFolder folder;
  return profile_at(folder.write("records", bytes), setup);
}

std::string hex_view_at(const std::string& path, const Setup& setup) {
  MemorySink sink;
  write_hex_view(files_at(path), setup, UINT64_MAX, sink);
  return sink.received.text();
}

Buffer bytes_in_view(const std::string& view) {
  Buffer bytes;
  for (const std::string& line : split(view, '\n')) {
    if (line.starts_with('#')) continue;
    EXPECT_EQ(std::stoull(line.substr(0, 8), nullptr, 16), bytes.size()) << line;
    const Buffer more = hex(line.substr(9, 37));
    bytes.insert(bytes.end(), more.begin(), more.end());
  }
  return bytes;
}

std::vector<std::uint64_t> listed(const KindBytes& bytes) { return {bytes.begin(), bytes.end()}; }

void expect_parts_add_up(const Profile& profile) {
  KindBytes of_classes, of_paths, of_roots;
  for (const auto& [name, type] : profile.classes) of_classes.add(type.own);
  for (const auto& [name, path] : profile.paths) {
    of_paths.add(path.own);
    if (path.parent.empty()) of_roots.add(path.total);
  }
  EXPECT_EQ(profile.kinds.sum(), profile.bytes);
  for (const KindBytes& parts : {of_classes, of_paths, of_roots})
    EXPECT_EQ(listed(parts), listed(profile.kinds));
}

void expect_every_byte_is_told(const std::string& path, const Setup& setup) {
  SCOPED_TRACE(path);
  const Buffer bytes = read_file(path);
  EXPECT_EQ(bytes_in_view(hex_view_at(path, setup)), bytes);
  const Profile profile = profile_at(path, setup);
  EXPECT_EQ(profile.bytes, bytes.size());
  expect_parts_add_up(profile);
  EXPECT_EQ(listed(profile_at(path, setup, true).kinds), listed(profile.kinds));
}

TEST(Attribution, CoversEachStreamOfTheJvm) {
  for (const std::string& group : jvm_groups()) {
    for (const JvmStream& stream : jvm_streams({group}))
      expect_every_byte_is_told(data_path("streams/" + stream.file), stream.builder.build());
  }
}

TEST(Attribution, FollowsFieldsThroughNestedChunks) {
  const SetupBuilder builder = kryo5_job()
                                   .references(true)
                                   .add("com.example.shop.Customer", Serializer::compatible_chunked)
                                   .add("com.example.shop.Point", Serializer::compatible_chunked, 40);
  expect_every_byte_is_told(data_path("streams/kryo5-compatible-chunked-long-fields.bin"), builder.build());
}

TEST(Attribution, FollowsJavaSerializationWithinKryo) {
  const std::string point = "com.example.shop.Point";
  const std::string path = data_path("streams/kryo5-java-bridge-plain-class.bin");
  const kryopp::Setup setup = kryo5_job().add(point, Serializer::java).build();
  expect_every_byte_is_told(path, setup);
  const Profile by_fields =
      profile_at(data_path("streams/kryo5-java-bridge-plain-class.to-fields.bin"), kryo5_job().build());
  EXPECT_EQ(profile_at(path, setup).classes.at(point).objects, by_fields.classes.at(point).objects);
}

TEST(Attribution, GivesEachByteOfAClickItsPlace) {
  const Profile profile = profile_at(data_path("streams/spark41-article-1000-clicks-registered.bin"),
                                     spark_job().add(click_class).build());
  using Kinds = std::vector<std::uint64_t>;
  EXPECT_EQ(listed(profile.paths.at("Click").own), (Kinds{0, 0, 1000, 1000, 0, 0}));
  EXPECT_EQ(listed(profile.paths.at("Click.itemId").own), (Kinds{4000, 0, 0, 0, 0, 0}));
  EXPECT_EQ(listed(profile.paths.at("Click.page").own), (Kinds{5893, 0, 0, 1000, 0, 0}));
  EXPECT_EQ(profile.classes.at(click_class).own.sum(), 22000U);
  EXPECT_EQ(profile.classes.at("java.lang.String").objects, 1000U);
  EXPECT_EQ(profile.record_size_at(1), 28U);
  EXPECT_EQ(profile.record_size_at(99), 29U);
  EXPECT_EQ(profile.largest.front().place.record, 1000U);
  EXPECT_EQ(profile.largest.front().heaviest_paths.front().name, "Click.page");
}

TEST(Attribution, TellsLengthsFromData) {
  // "é", and int[]{1, 2}.
  const Profile profile = profile_of_bytes(hex("03 01 82 c3a9  01 00 '[I' 01 03 02 04"), kryo4().build());
  EXPECT_EQ(listed(profile.kinds), (std::vector<std::uint64_t>{4, 4, 1, 2, 2, 0}));
}

TEST(Attribution, CountsJavasDescriptionsAsClassNames) {
  // Two objects of `class P { int x; }`, a reference to the first, and a reset.
  const TemporaryFolder folder;
  const std::string path =
      folder.write("records", hex("aced0005 73 72 0001 50 0000000000000001 02 0001 49 0001 78 78 70 00000007"
                                  "73 71 007e0000 00000008  71 007e0001  79"));
  expect_every_byte_is_told(path, kryo4().build());
  const Profile profile = profile_at(path, kryo4().build());
  EXPECT_EQ(listed(profile.kinds), (std::vector<std::uint64_t>{8, 22, 6, 5, 0, 5}));
  EXPECT_EQ(profile.paths.at("P.x").own.sum(), 8U);
  EXPECT_EQ(profile.classes.at("P").objects, 2U);
}

TEST(Attribution, TakesTheElementsOfAnObjectFileAsRecords) {
  const Profile profile = profile_at(data_path("spark/objects"), spark("4.1").build());
  expect_parts_add_up(profile);
  std::uint64_t weighed = 0;
  for (const auto& [size, count] : profile.record_sizes) weighed += count;
  EXPECT_EQ(weighed, 95U);
  EXPECT_EQ(profile.classes.at("com.example.events.Session").objects, 95U);
}

TEST(Attribution, KeepsPathsFewWhereClassesRecur) {
  const Profile chain = profile_at(data_path("streams/spark41-chain-200.bin"), spark_job().build());
  EXPECT_LT(chain.paths.size(), 10U);
  // Object[]{Object[]{... null}}
  const Profile arrays = profile_of_bytes(hex(repeated("0c 02", 50'000) + "00"),
                                          kryo4().references(false).add("[Ljava.lang.Object;").build());
  EXPECT_LT(arrays.paths.size(), 10U);
  expect_parts_add_up(arrays);
}

TEST(KryoNeeds, TellSharedObjectsFromCycles) {
  const auto needs_of = [](const char* name) {
    return profile_at(data_path("streams/") + name, spark_job().build()).needs;
  };
  const detail::KryoNeeds cycles = needs_of("spark41-cycles-scala.bin");
  EXPECT_EQ(cycles.cyclic.count, 6U);
  EXPECT_EQ(cycles.shared.count, 2U);
  const detail::KryoNeeds shared = needs_of("spark41-shared-scala.bin");
  EXPECT_EQ(shared.cyclic.count, 0U);
  EXPECT_EQ(shared.shared.place.record, 1U);
  const detail::KryoNeeds constants = needs_of("spark41-enum-bodies.bin");
  EXPECT_EQ(constants.shared.count, 0U);
  EXPECT_GT(constants.repeated.count, 0U);
}

TEST(Registrations, AreEnoughToRequireThem) {
  for (const std::string& group : jvm_groups()) {
    const JvmStream stream = jvm_streams({group}).front();
    const kryopp::Setup source = stream.builder.build();
    const Profile profile = profile_at(data_path("streams/" + stream.file), source);
    SetupBuilder strict = detail::builder_of(with_registrations(source, profile.registrations, true));
    const auto error =
        error_from([&] { convert(source, stream.bytes, strict.registration_required(true).build()); });
    EXPECT_FALSE(error) << group << ": " << error->what();
  }
}

TEST(KeyWeights, FindTheHeavyAmongMoreThanTheyHold) {
  detail::KeyWeights keys;
  for (int i = 0; i < 100'000; ++i) keys.add(i % 100 == 0 ? "hot" : std::to_string(i), 10);
  Profile profile;
  keys.put_into(profile);
  EXPECT_FALSE(profile.keys_are_exact);
  EXPECT_EQ(profile.heaviest_keys.front().key, "hot");
  EXPECT_EQ(profile.heaviest_keys.front().bytes, 10'000U);
}

}  // namespace
}  // namespace kryopp::test
