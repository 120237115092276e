// The compatible, tagged and version serializers. The exchange with the JVM runs all its cases under them
// too.

#include <kryopp/classpath.hpp>
#include <kryopp/layout.hpp>
#include <kryopp/setup_file.hpp>

#include "support/files.hpp"
#include "support/models.hpp"
#include "support/typed_checks.hpp"

namespace kryopp::test {
namespace {

struct Customer {
  std::int64_t id = 0;
  Text name;
  std::optional<std::int32_t> age;
  std::optional<BigDecimal> balance;
  std::optional<std::vector<std::string>> tags;
  std::optional<Point> home;
  std::shared_ptr<Customer> referrer;
  std::optional<std::vector<std::uint8_t>> photo;
};

constexpr auto kryopp_describe(Tag<Customer>) {
  using T = Customer;
  return object("com.example.shop.Customer", field<"id", &T::id>, field<"name", &T::name>,
                field<"age", &T::age>, field<"balance", &T::balance>,
                field<"tags", &T::tags, jvm::ArrayList<>>, field<"home", &T::home>,
                field<"referrer", &T::referrer>, field<"photo", &T::photo, jvm::Array<>>);
}

/// An older form of that class.
struct Contact {
  Text name;
  std::unique_ptr<Contact> referrer;
  std::int32_t rank = 5;
};

constexpr auto kryopp_describe(Tag<Contact>) {
  return object("com.example.shop.Customer", field<"name", &Contact::name>,
                field<"referrer", &Contact::referrer>, field<"rank", &Contact::rank>);
}

struct Flavour {
  std::string name;
  SetupBuilder builder;
};

// Without a classpath.
std::vector<Flavour> compatible_flavours() {
  const auto with = [](SetupBuilder builder, Serializer serializer) {
    return builder.registration_required(false).add<Customer>(serializer).add<Point>(serializer, 40);
  };
  return {{"kryo4-compatible", with(kryo4(), Serializer::compatible)},
          {"kryo5-compatible", with(kryo5(), Serializer::compatible)},
          {"kryo5-compatible-chunked", with(kryo5(), Serializer::compatible_chunked)}};
}

SetupBuilder with_classes(SetupBuilder builder) {
  return builder.classes(classpath(data_path("app-java.jar")));
}

template <class T>
Buffer copied(const kryopp::Setup& setup, Bytes bytes) {
  TrickleSource source(bytes, 7);
  Reader reader(setup, source);
  Writer writer(setup);
  copy_records<T, Auto>(reader, writer);
  return Buffer(writer.bytes());
}

template <class T>
void expect_same_bytes_and_no_harm(const SetupBuilder& builder, const std::string& file) {
  SCOPED_TRACE(file);
  const JvmStream stream{file, with_classes(builder), jvm_file(file)};
  EXPECT_EQ(copied<T>(builder.build(), stream.bytes), stream.bytes);
  expect_cuts_are_reported(stream, copied<T>);
  expect_damage_is_survived(stream, copied<T>);
}

TEST(TypedCompatible, KeepsTheJvmsBytes) {
  for (Flavour& flavour : compatible_flavours()) {
    expect_same_bytes_and_no_harm<Customer>(flavour.builder, flavour.name + ".bin");
    if (flavour.name == "kryo5-compatible") continue;
    const Buffer long_fields = jvm_file(flavour.name + "-long-fields.bin");
    EXPECT_EQ(copied<Customer>(flavour.builder.references(true).build(), long_fields), long_fields);
  }
}

TEST(TypedCompatible, PassesOverUnknownFieldsAndGivesMissingOnesTheirDefaults) {
  Customer customer{.id = 1,
                    .name = "Ada",
                    .age = 36,
                    .balance = BigDecimal{},
                    .tags = {},
                    .home = Point{3, 4},
                    .referrer = std::make_shared<Customer>(),
                    .photo = std::vector<std::uint8_t>(2000)};
  customer.referrer->name = "Bo";
  for (const Flavour& flavour : compatible_flavours()) {
    const auto setup = flavour.builder.build();
    const Buffer bytes = encode(setup, customer);
    Reader reader(setup, bytes);
    Contact contact{.name = "stale", .referrer = nullptr, .rank = -1};
    ASSERT_TRUE(get(reader, contact)) << flavour.name;
    EXPECT_EQ(contact.name, "Ada");
    EXPECT_EQ(contact.referrer->name, "Bo");
    EXPECT_EQ(contact.rank, 5);
    expect_damage_is_survived({flavour.name, flavour.builder, bytes}, copied<Contact>);
  }
}

// Its elements have no class, which a reader without the field cannot know. The JVM does the same.
TEST(TypedCompatible, LosesAGenericFieldOnlyInChunks) {
  const auto flavours = compatible_flavours();
  const auto first_name = [](const Flavour& flavour) {
    const Buffer bytes = jvm_file(flavour.name + ".bin");
    Reader reader(flavour.builder.build(), bytes);
    Contact contact;
    get(reader, contact);
    return contact.name;
  };
  EXPECT_EQ(first_name(flavours[0]), "Ada");
  EXPECT_ERROR(unknown_class, "field tags", first_name(flavours[1]));
  EXPECT_EQ(first_name(flavours[2]), "Ada");
}

using SharedText = std::shared_ptr<const std::string>;

struct Rack {
  SharedText first, second;
  std::shared_ptr<Point> point, same_point;
  std::optional<Click> click;
};

constexpr auto kryopp_describe(Tag<Rack>) {
  return object("a.Shelf", field<"first", &Rack::first>, field<"second", &Rack::second>,
                field<"point", &Rack::point>, field<"samePoint", &Rack::same_point>,
                field<"tail", &Rack::click>);
}

struct ShelfByValue {
  std::string first, second;
  Point point, same_point;
};

constexpr auto kryopp_describe(Tag<ShelfByValue>) {
  using T = ShelfByValue;
  return object("a.Shelf", field<"first", &T::first>, field<"second", &T::second>, field<"point", &T::point>,
                field<"samePoint", &T::same_point>);
}

struct HalfShelf {
  std::string second;
  Point same_point;
};

constexpr auto kryopp_describe(Tag<HalfShelf>) {
  return object("a.Shelf", field<"second", &HalfShelf::second>, field<"samePoint", &HalfShelf::same_point>);
}

Rack shelf() {
  const auto text = std::make_shared<const std::string>(1500, 't');
  const auto point = std::make_shared<Point>(Point{1, -2});
  return {text, text, point, point, std::nullopt};
}

SetupBuilder shelves(SetupBuilder builder, Serializer serializer) {
  return builder.references(true).add<Rack>(serializer).add<Point>(serializer);
}

TEST(TypedCompatible, FollowsReferencesIntoAndOutOfChunks) {
  using Outer = std::tuple<SharedText, Rack, std::shared_ptr<Point>>;
  using OuterByValue = std::tuple<std::string, ShelfByValue, Point>;
  const Rack inner = shelf();
  const SetupBuilder builder = shelves(spark("4.1"), Serializer::compatible);
  for (const bool auto_reset : {true, false}) {
    const auto setup = SetupBuilder(builder).auto_reset(auto_reset).build();
    Writer writer(setup);
    for (int i = 0; i < 3; ++i) put(writer, Outer{inner.first, inner, inner.point});
    TrickleSource source(writer.bytes());
    Reader reader(setup, source);
    for (int i = 0; i < 3; ++i) {
      OuterByValue read;
      ASSERT_TRUE(get(reader, read));
      const auto& [text, middle, point] = read;
      EXPECT_EQ((std::vector{text, middle.first, middle.second}), std::vector(3, *inner.first));
      EXPECT_EQ((std::vector{point, middle.point, middle.same_point}), std::vector(3, *inner.point));
    }
  }
  const auto text = std::make_shared<const std::string>("short");
  const Outer small{text, {text, text, inner.point, inner.point, click(1)}, inner.point};
  expect_damage_is_survived({"", builder, encode(builder.build(), small)}, copied<OuterByValue>);
}

TEST(TypedCompatible, Kryo5NumbersTheObjectsOfUnknownFields) {
  for (const Serializer serializer : {Serializer::compatible, Serializer::compatible_chunked}) {
    const auto setup = shelves(kryo5(), serializer).build();
    const auto half = decode<HalfShelf>(setup, encode(setup, shelf()));
    EXPECT_EQ(half.second, *shelf().first);
    EXPECT_EQ(half.same_point, (Point{1, -2}));
  }
}

struct Ship {
  SharedText alias, bill_to, contact, ship_to;
};

constexpr auto kryopp_describe(Tag<Ship>) {
  return object("a.Ship", field<"alias", &Ship::alias>, field<"billTo", &Ship::bill_to>,
                field<"contact", &Ship::contact>, field<"shipTo", &Ship::ship_to>);
}

struct OldShip {
  Text bill_to, contact, ship_to;
};

constexpr auto kryopp_describe(Tag<OldShip>) {
  return object("a.Ship", field<"billTo", &OldShip::bill_to>, field<"contact", &OldShip::contact>,
                field<"shipTo", &OldShip::ship_to>);
}

SharedText shared_text(const char* text) { return std::make_shared<const std::string>(text); }

TEST(TypedCompatible, AReferenceAfterASkippedChunkIsRightOrRefused) {
  const auto setup = kryo4().add<Ship>(Serializer::compatible).build();
  const SharedText alias = shared_text("home"), street = shared_text("1 Main St"), bob = shared_text("Bob");
  const auto ship_to = [&](const Ship& ship) { return decode<OldShip>(setup, encode(setup, ship)).ship_to; };
  EXPECT_EQ(ship_to({alias, street, nullptr, street}), "1 Main St");
  EXPECT_EQ(ship_to({nullptr, street, bob, street}), "1 Main St");
  // Kryo's own numbering gives Bob, and then the street.
  EXPECT_ERROR(mismatch, "passed over", ship_to({alias, street, bob, street}));
  EXPECT_ERROR(mismatch, "passed over", ship_to({alias, street, bob, alias}));
}

template <class Later>
void expect_later_references_are_right_or_refused() {
  const auto setup = spark("4.1").add<Ship>(Serializer::compatible).build();
  const SharedText first = shared_text("first"), street = shared_text("1 Main St"), bob = shared_text("Bob");
  const Ship ship{shared_text("home"), street, bob, nullptr};
  Writer writer(setup);
  put(writer, std::tuple{first, ship, first});
  put(writer, std::tuple{first, Ship{nullptr, street, bob, nullptr}, street});
  put(writer, std::tuple{first, ship, street});
  Reader reader(setup, writer.bytes());
  std::tuple<Later, OldShip, Later> read;
  for (const char* expected : {"first", "1 Main St"}) {
    ASSERT_TRUE(get(reader, read));
    EXPECT_EQ(*std::get<2>(read), expected);
  }
  EXPECT_ERROR(mismatch, "passed over", get(reader, read));
  read = decode<decltype(read)>(setup, encode(setup, std::tuple{first, ship, bob}));
  EXPECT_EQ(*std::get<2>(read), "Bob");
}

TEST(TypedCompatible, SoIsOneOutsideTheCompatibleClass) {
  expect_later_references_are_right_or_refused<Text>();
  expect_later_references_are_right_or_refused<SharedText>();
}

TEST(TypedCompatible, NeedsTheClassOfAnUnknownFieldOnlyWithoutChunks) {
  Rack with_click = shelf();
  with_click.click = click(1);
  const auto read = [&](SetupBuilder builder) {
    const auto setup = builder.add<Click>().build();
    return decode<HalfShelf>(setup, encode(setup, with_click)).same_point.x;
  };
  EXPECT_EQ(read(shelves(kryo5(), Serializer::compatible_chunked)), 1);
  EXPECT_ERROR(unknown_class, "Add it to the description", read(shelves(kryo5(), Serializer::compatible)));
  EXPECT_EQ(read(shelves(kryo5(), Serializer::compatible).classes(classpath(data_path("app-2.13.jar")))), 1);
}

TEST(TypedCompatible, KeepsTheNumbersOfClassNamesAfterOneThatWasPassedOver) {
  const auto setup = shelves(spark("4.1"), Serializer::compatible).build();
  Rack with_click = shelf();
  with_click.click = click(1);
  using Later = std::variant<Click, Instant>;
  const auto read_after = [&](const Later& later) {
    return decode<std::pair<ShelfByValue, Later>>(setup, encode(setup, std::pair{with_click, later})).second;
  };
  EXPECT_EQ(read_after(Instant{1, 2}), Later(Instant{1, 2}));
  EXPECT_ERROR(mismatch, "in a field that the class has lost", read_after(click(2)));
}

TEST(TypedCompatible, HoldsACustomLayoutAsTheDynamicCodecDoes) {
  constexpr auto point_layout = layout(step::write_int<"x", &Point::x, IntegerForm::fixed>,
                                       step::write_int<"y", &Point::y, IntegerForm::fixed>);
  const auto setup = kryo4_job().add<Customer>(Serializer::compatible).add<Point>(point_layout).build();
  Customer customer;
  customer.home = Point{1, 2};
  const Buffer bytes = encode(setup, customer);
  EXPECT_EQ(convert(setup, bytes, setup), bytes);
  EXPECT_EQ(decode<Customer>(setup, bytes).home, customer.home);
}

TEST(TypedCompatible, ReportsFailuresInChunksAndGoesOn) {
  SetupBuilder builder = compatible_flavours().front().builder;
  Customer customer;
  customer.referrer = std::make_shared<Customer>();
  customer.referrer->name = "\xff";
  Writer writer(builder.buffer({.initial = 16, .max = 4096}).build());
  EXPECT_ERROR(bad_value, "field referrer.name", put(writer, customer));
  customer.referrer->name = std::string(9000, 'n');
  EXPECT_ERROR(overflow, "in referrer.name", put(writer, customer));
  put(writer, Customer{});
  EXPECT_EQ(Buffer(writer.bytes()), encode(builder.build(), Customer{}));
}

struct Account {
  std::int64_t id = 0;
  Text owner, email = "none", fax;
  std::int32_t visits = 1;
  double balance = 0;
};

struct TaggedAccount : Account {};
struct VersionedAccount : Account {};

constexpr auto kryopp_describe(Tag<Account>) {
  using T = Account;
  return object("com.example.shop.Account", field<"id", &T::id>, field<"owner", &T::owner>,
                field<"email", &T::email>, field<"visits", &T::visits>, field<"balance", &T::balance>);
}

constexpr auto kryopp_describe(Tag<TaggedAccount>) {
  using T = Account;
  return object("com.example.shop.TaggedAccount", field<"id", &T::id>.tag(1),
                field<"fax", &T::fax>.tag(2).deprecated(), field<"owner", &T::owner>.tag(3),
                field<"visits", &T::visits>.tag(4));
}

constexpr auto kryopp_describe(Tag<VersionedAccount>) {
  using T = Account;
  return object("com.example.shop.VersionedAccount", field<"id", &T::id>, field<"owner", &T::owner>,
                field<"email", &T::email>.since(2));
}

// The JVM's class has no initialisers, so these two are set as it would leave them.
template <class T>
T first_upgraded(SetupBuilder builder, Serializer serializer, const std::string& name) {
  SCOPED_TRACE(name);
  const JvmStream old{name, with_classes(builder.add<T>(serializer)), jvm_file(name + "-older-class.bin")};
  const auto setup = builder.build();
  Reader reader(setup, old.bytes);
  Writer writer(setup);
  std::vector<T> records;
  for (T record; get(reader, record);) {
    records.push_back(record);
    record.email.reset();
    record.visits = 0;
    put(writer, record);
  }
  EXPECT_EQ(Buffer(writer.bytes()), jvm_file(name + "-older-class.upgraded.bin"));
  expect_cuts_are_reported(old, copied<T>);
  expect_damage_is_survived(old, copied<T>);
  return records.at(0);
}

TEST(TypedOlderClass, IsReadAndWrittenInTodaysForm) {
  for (const auto& [name, builder] : {Flavour{"kryo4", kryo4()}, Flavour{"kryo5", kryo5()}}) {
    const auto account = first_upgraded<Account>(builder, Serializer::compatible, name + "-compatible");
    EXPECT_EQ(std::tie(account.owner, account.email, account.visits),
              std::tuple(Text("Ada"), Text("none"), 1));
    const auto tagged = first_upgraded<TaggedAccount>(builder, Serializer::tagged, name + "-tagged");
    EXPECT_EQ(std::tie(tagged.id, tagged.visits), std::tuple(8, 1));
    const auto versioned = first_upgraded<VersionedAccount>(builder, Serializer::version, name + "-version");
    EXPECT_EQ(std::tie(versioned.owner, versioned.email), std::tuple(Text("Di"), Text("none")));
  }
  first_upgraded<Account>(kryo5(), Serializer::compatible_chunked, "kryo5-compatible-chunked");
}

TEST(TypedTaggedAndVersion, ReadDeprecatedFieldsAndRefuseNewerOnes) {
  const auto setup = kryo4()
                         .references(false)
                         .add<TaggedAccount>(Serializer::tagged)
                         .add<VersionedAccount>(Serializer::version)
                         .add<Account>(Serializer::tagged)
                         .build();
  EXPECT_EQ(decode<TaggedAccount>(setup, hex("0c 01 02 '555'")).fax, "555");
  EXPECT_ERROR(mismatch, "no field with the tag 9", decode<TaggedAccount>(setup, hex("0c 01 09 00")));
  EXPECT_ERROR(mismatch, "of version 4", decode<VersionedAccount>(setup, hex("0d 04 80 00 80")));
  EXPECT_ERROR(bad_setup, "gives no field a tag", encode(setup, Account{}));
}

SetupBuilder kryo5_with(const std::string& entry) {
  return parse_setup(R"({"version": 1, "kryo": 5, "register": [)" + entry + "]}");
}

SetupBuilder kryo5_with(const std::string& simple_name, const std::string& serializer) {
  return kryo5_with(R"({"class": "com.example.shop.)" + simple_name + R"(", "serializer": )" + serializer +
                    "}");
}

template <class T>
void expect_as_the_dynamic_codec(const SetupBuilder& builder, const Text& owner) {
  T account;
  account.owner = "Ada";
  const Buffer bytes = encode(builder.build(), account);
  EXPECT_NE(bytes, encode(kryo5_with("").build(), account));
  const auto dynamic = with_classes(builder).build();
  EXPECT_EQ(convert(dynamic, bytes, dynamic), bytes);
  EXPECT_EQ(decode<T>(builder.build(), bytes).owner, owner);
}

struct Nameplate {
  Text name;
};

constexpr auto kryopp_describe(Tag<Nameplate>) {
  return object("com.example.shop.Customer", field<"name", &Nameplate::name>);
}

TEST(TypedSetupFile, PassesOverANumberOfFixedWidth) {
  const auto with_points = [](const std::string& serializer) {
    const std::string others = R"({"class": "com.example.shop.Customer", "serializer": "compatible"}, )";
    return with_classes(kryo5_with(others + R"({"class": "com.example.shop.Point", "serializer": )" +
                                   serializer + "}"))
        .build();
  };
  const auto varying = with_points(R"("compatible")");
  const auto fixed = with_points(R"({"type": "compatible", "variableLengthEncoding": false})");
  Customer customer;
  customer.name = "Ada";
  customer.home = Point{1, 2};
  const Buffer bytes = convert(varying, encode(varying, customer), fixed);
  EXPECT_TRUE(contains(bytes.text(), hex("02 01000000 02 02000000").text()));
  EXPECT_EQ(decode<Nameplate>(fixed, bytes).name, "Ada");
}

TEST(TypedSetupFile, FollowsDefaultSerializersRemovedFieldsAndWrappings) {
  expect_as_the_dynamic_codec<Account>(kryo5_with(R"({"default": "compatible"})"), "Ada");
  expect_as_the_dynamic_codec<Account>(
      kryo5_with("Account", R"({"type": "field", "removeFields": ["owner"]})"), std::nullopt);
  expect_as_the_dynamic_codec<Account>(
      kryo5_with("Account", R"({"type": "compatible", "readUnknownFieldData": false})"), "Ada");
  const SetupBuilder tagged = kryo5_with(
      "TaggedAccount", R"({"type": "tagged", "chunkedEncoding": true, "readUnknownTagData": true})");
  expect_as_the_dynamic_codec<TaggedAccount>(tagged, "Ada");
  EXPECT_EQ(decode<TaggedAccount>(tagged.build(), hex("0b 03 09 02 0202 00 01 02 0906 00")).id, 3);
  EXPECT_ERROR(
      unsupported, "as a setup file describes it",
      encode(kryo5_with("Account", R"({"type": "field", "fixedFieldTypes": true})").build(), Account{}));
}

}  // namespace
}  // namespace kryopp::test
