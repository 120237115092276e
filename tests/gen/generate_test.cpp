// What gen makes of classes that no compiler would write, and of wrong requests.

#include "gen/generate.hpp"

#include <algorithm>

#include <kryopp/spark.hpp>
#include <kryopp/verify.hpp>

#include "gen/expected/odd.hpp"
#include "model/class_info.hpp"
#include "support/files.hpp"
#include "support/typed_checks.hpp"

namespace kryopp::test {
namespace {

using detail::ClassInfo;
using detail::GenOptions;

class MadeUpClasses : public ClassSource {
 public:
  /// A field is a name and a type, and may have a signature.
  ClassInfo& add(const std::string& name, const std::vector<std::vector<std::string>>& fields) {
    ClassInfo& info = classes_[name];
    info.name = name;
    info.superclass = "java.lang.Object";
    info.has_signatures = true;
    for (const std::vector<std::string>& parts : fields) {
      detail::FieldInfo& added = info.fields.emplace_back();
      added.name = parts.at(0);
      added.type = parts.at(1);
      if (parts.size() > 2) added.signature = parts[2];
    }
    return info;
  }

  std::optional<ClassInfo> find(std::string_view name) const override {
    const auto found = classes_.find(name);
    return found == classes_.end() ? std::nullopt : std::optional(found->second);
  }

  std::vector<std::string> names() const override {
    std::vector<std::string> all(classes_.size());
    std::ranges::transform(classes_, all.begin(), [](const auto& entry) { return entry.first; });
    return all;
  }

 private:
  std::map<std::string, ClassInfo, std::less<>> classes_;
};

detail::GeneratedHeader generate(const MadeUpClasses& classes, GenOptions options,
                                 SetupBuilder builder = kryo5()) {
  options.application = std::make_shared<MadeUpClasses>(classes);
  return detail::generate_header(builder.classes(options.application).build(), options);
}

GenOptions for_class(const std::string& root) {
  GenOptions options;
  options.roots = {root};
  return options;
}

MadeUpClasses odd_classes() {
  const std::string injecting = "int.std.Z\")}\n#error\\";
  MadeUpClasses classes;
  classes.add("int.std.Odd", {{"class", "int"},
                              {"errno", "int"},
                              {"userID", "int"},
                              {"user_id", "int"},
                              {"1st", "int"},
                              {"$", "int"},
                              {"\"\n#error ?\?/", "int"},
                              {"right\xe2\x80\xaeleft", "int"},
                              {"std", "java.lang.String"},
                              {"injecting", injecting},
                              {"missing", "gone.Line\n#error\\"},
                              {"eof", "int.std.EOF"},
                              {"namesake", "other.Odd"},
                              {"automatic", "int.std.Auto"}});
  for (const std::string name : {injecting.c_str(), "other.Odd", "int.std.Auto"}) classes.add(name, {});
  ClassInfo& constants = classes.add("int.std.EOF", {});
  constants.superclass = "java.lang.Enum";
  constants.modifiers = detail::modifier::is_enum | detail::modifier::is_final;
  constants.constants = {{"NULL", ""}, {"TRUE", ""}, {"True", ""}, {"*/", ""}};
  return classes;
}

TEST(Gen, KeepsNamesAsText) {
  EXPECT_EQ(generate(odd_classes(), for_class("int.std.Odd")).text,
            read_file(data_path("../gen/expected/odd.hpp")).text());

  // The compiler has read each literal as the name that it came from.
  const auto setup = kryo5().classes(std::make_shared<MadeUpClasses>(odd_classes())).build();
  EXPECT_EQ(verify<int_::std_::Odd>(setup), std::vector<std::string>{});
}

TEST(Gen, WarnsOnlyOfAFieldThatMayNotBeRead) {
  MadeUpClasses classes;
  classes.add("a.A", {{"zone", "java.util.TimeZone"},
                      {"any", "java.lang.Object"},
                      {"lost", "a.Lost"},
                      {"allLost", "java.util.List", "Ljava/util/List<La/Lost;>;"},
                      {"raw", "java.util.EnumSet"}});
  const detail::GeneratedHeader header = generate(classes, for_class("a.A"), kryo4());
  ASSERT_EQ(header.warnings.size(), 2);
  EXPECT_TRUE(contains(header.warnings[0], "a.A.lost: "));
  EXPECT_TRUE(contains(header.warnings[1], "--classpath"));
  for (const char* member : {"kryopp::Opaque zone{}", "std::string, kryopp::Opaque>", "kryopp::Opaque lost{}",
                             "std::vector<kryopp::Opaque>", "kryopp::Opaque raw{}"})
    EXPECT_TRUE(contains(header.text, member));
}

TEST(Gen, FollowsTheSerializersOfTheSetup) {
  MadeUpClasses classes;
  classes.add("a.A", {{"day", "java.time.LocalDate"}, {"count", "java.util.concurrent.atomic.AtomicLong"}});
  const std::string text =
      generate(classes, for_class("a.A"),
               kryo5()
                   .add("java.time.LocalDate", Serializer::java)
                   .add("java.util.concurrent.atomic.AtomicLong", Serializer::compatible))
          .text;
  EXPECT_TRUE(contains(text, R"(&A::day, jvm::Final<"java.time.LocalDate">>)"));
  EXPECT_TRUE(contains(text, "struct AtomicLong {"));
}

struct Misheld {
  Opaque url, queue, other;
};

constexpr auto kryopp_describe(Tag<Misheld>) {
  return object("a.A", field<"url", &Misheld::url>, field<"queue", &Misheld::queue>,
                field<"other", &Misheld::other, jvm::FieldOf<"a.A", "queue">>);
}

TEST(Gen, VerifyKnowsWhichTagAnOpaqueNeeds) {
  MadeUpClasses classes;
  classes.add("a.A", {{"url", "java.net.URL"},
                      {"queue", "java.util.Queue", "Ljava/util/Queue<Ljava/lang/String;>;"},
                      {"other", "int"}});
  const auto lines = verify<Misheld>(kryo5().classes(std::make_shared<MadeUpClasses>(classes)).build());
  ASSERT_EQ(lines.size(), 3);
  EXPECT_TRUE(contains(lines[0], R"(it needs jvm::Final<"java.net.URL">)"));
  EXPECT_TRUE(contains(lines[1], "needs jvm::FieldOf"));
  EXPECT_TRUE(contains(lines[2], "is described as the field queue of a.A"));
}

struct Unreadable {
  std::monostate zoned;
};

constexpr auto kryopp_describe(Tag<Unreadable>) {
  return object("a.A",
                field<"zoned", &Unreadable::zoned, jvm::NotNull<jvm::NullOf<"java.time.ZonedDateTime">>>);
}

TEST(Gen, GoesOnPastAFieldThatHasNeitherATypeNorANull) {
  MadeUpClasses classes;
  detail::ClassInfo& generic =
      classes.add("a.A", {{"queue", "java.util.PriorityQueue", "Ljava/util/PriorityQueue<TT;>;"}});
  generic.signature = "<T:Ljava/lang/Object;>Ljava/lang/Object;";
  classes.add("a.B", {{"a", "a.A", "La/A<Ljava/lang/String;>;"}});
  const detail::GeneratedHeader header = generate(classes, for_class("a.B"));
  EXPECT_TRUE(contains(header.warnings.at(0), "a.A.queue: It reads only null"));
  EXPECT_TRUE(contains(header.text, "std::monostate queue{}"));

  const auto setup = kryo5().add<Unreadable>().build();
  EXPECT_ERROR(bad_value, "field zoned", encode(setup, Unreadable{}));
  EXPECT_ERROR(mismatch, "field zoned", decode<Unreadable>(setup, hex("0b 00")));
}

TEST(Gen, TypesScalasSortedCollections) {
  MadeUpClasses classes;
  classes.add("a.A", {{"names", "scala.collection.immutable.SortedSet",
                       "Lscala/collection/immutable/SortedSet<Ljava/lang/String;>;"},
                      {"notes", "scala.collection.immutable.TreeMap",
                       "Lscala/collection/immutable/TreeMap<Ljava/lang/String;Ljava/lang/String;>;"}});
  const std::string text = generate(classes, for_class("a.A"), spark("4.1")).text;
  EXPECT_TRUE(contains(text, R"(jvm::Declared<"scala.collection.immutable.SortedSet", scala::TreeSet<>>>)"));
  EXPECT_TRUE(contains(text, "&A::notes, scala::TreeMap<>>"));
}

TEST(Gen, FindsSparksOwnSubclasses) {
  MadeUpClasses classes;
  classes.add("a.A", {{"features", "org.apache.spark.ml.linalg.Vector"}});
  EXPECT_TRUE(contains(generate(classes, for_class("a.A"), spark("4.1")).text,
                       "using AnyVector = std::variant<std::monostate, DenseVector, SparseVector>;"));
}

TEST(Gen, OptionsChooseTheMembersTypes) {
  MadeUpClasses classes;
  classes.add("a.B", {});
  classes.add("a.A", {{"b", "a.B"}, {"ids", "java.util.Set", "Ljava/util/Set<Ljava/lang/Long;>;"}});
  GenOptions options = for_class("a.A");
  const auto has = [&](std::string_view part) { return contains(generate(classes, options).text, part); };
  EXPECT_TRUE(
      has("  std::optional<kryopp::Preserved<std::set<std::int64_t>, \"Set\">> ids{};\n"
          "  kryopp::Provenance kryopp_provenance{};\n};"));
  options.is_plain = true;
  EXPECT_TRUE(has("  std::optional<B> b{};\n  std::optional<std::set<std::int64_t>> ids{};\n};"));
  options.nulls = detail::Nulls::none;
  EXPECT_TRUE(has("  B b{};\n  std::set<std::int64_t> ids{};"));
  options.keeps_order = true;
  options.shared_classes = {"a.B"};
  EXPECT_TRUE(has("  std::shared_ptr<B> b{};\n  std::vector<std::int64_t> ids{};"));
  options.name_space = "app::model";
  EXPECT_TRUE(has("namespace app::model {"));
}

struct Unbound {
  std::vector<std::string> names;
};

constexpr auto kryopp_describe(Tag<Unbound>) {
  return object("a.A", field<"names", &Unbound::names, jvm::ArrayList<>>);
}

TEST(Gen, FollowsBindingsAsVerifyDoes) {
  MadeUpClasses classes;
  detail::FieldInfo& names = classes.add("a.A", {{"names", "java.util.List"}}).fields[0];
  const std::string serializers = "com.esotericsoftware.kryo.serializers.";
  names.annotations = {{serializers + "CollectionSerializer$BindCollection",
                        {{"elementClass", "java.lang.String"},
                         {"elementSerializer", serializers + "DefaultSerializers$StringSerializer"},
                         {"elementsCanBeNull", "0"}}}};
  EXPECT_TRUE(
      contains(generate(classes, for_class("a.A")).text, "jvm::ArrayList<jvm::Fixed<jvm::NotNull<>>>"));
  EXPECT_EQ(verify<Unbound>(kryo4().classes(std::make_shared<MadeUpClasses>(classes)).build()),
            (std::vector<std::string>{"a.A.names[]: is bound to java.lang.String, so it needs jvm::Fixed<>",
                                      "a.A.names[]: is bound as never null, so it needs jvm::NotNull<>"}));
  names.annotations[0].members["elementSerializer"] = "a.Interning";
  const detail::GeneratedHeader header = generate(classes, for_class("a.A"));
  EXPECT_TRUE(contains(header.warnings.at(0), "a.A.names: It is held as it was read"));
  EXPECT_TRUE(contains(header.text, R"(&A::names, jvm::NotNull<jvm::FieldOf<"a.A", "names">>>)"));
}

TEST(Gen, EndsWhereTypeArgumentsGrowWithoutEnd) {
  MadeUpClasses classes;
  classes.add("a.Nest", {{"inner", "a.Nest", "La/Nest<Ljava/util/List<TT;>;>;"}}).signature =
      "<T:Ljava/lang/Object;>Ljava/lang/Object;";
  EXPECT_TRUE(contains(generate(classes, for_class("a.Nest<java.lang.String>")).text,
                       "std::shared_ptr<NestOfListOf"));
}

TEST(Gen, RefusesWhatItCannotDo) {
  MadeUpClasses classes;
  classes.add("a.A", {});
  classes.add("a.Loop", {}).superclass = "a.Loop";
  EXPECT_ERROR(unknown_class, "a.Lost", generate(classes, for_class("a.Lost")));
  EXPECT_ERROR(bad_setup, "is not a type", generate(classes, for_class("a.A<")));
  EXPECT_ERROR(bad_setup, "needs no struct", generate(classes, for_class("java.lang.String")));
  EXPECT_TRUE(error_from([&] { generate(classes, for_class("a.Loop")); }));
  GenOptions options = for_class("a.A");
  for (const char* name : {"a {} int x; namespace b", "app::", "std", "new"}) {
    options.name_space = name;
    EXPECT_ERROR(bad_setup, "cannot be the namespace", generate(classes, options));
  }
  options = for_class("a.A");
  options.any_types = {"a.Misspelt"};
  EXPECT_ERROR(unknown_class, "a.Misspelt", generate(classes, options));
}

}  // namespace
}  // namespace kryopp::test
