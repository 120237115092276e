// Code that is compiled for other settings than Spark's defaults. The other tests reach those stepwise.

#include <map>
#include <memory>

#include "support/models.hpp"
#include "support/typed_checks.hpp"

namespace kryopp::test {
namespace {

enum class Size : std::uint8_t { small, large };

constexpr auto kryopp_describe(Tag<Size>) { return enumeration("a.Size", Size::small, Size::large); }

struct Parcel {
  Text label;
  Size size = Size::small;
  std::optional<std::int32_t> weight;
  std::vector<std::optional<Point>> stops;
  std::vector<std::optional<Click>> clicks;
  std::optional<std::map<std::string, Size>> sizes;
  std::optional<std::vector<double>> prices;
  std::shared_ptr<Point> from, to;
};

constexpr auto kryopp_describe(Tag<Parcel>) {
  return object(
      "a.Parcel", field<"label", &Parcel::label>, field<"size", &Parcel::size>,
      field<"weight", &Parcel::weight>, field<"stops", &Parcel::stops, jvm::ArrayList<>>,
      field<"clicks", &Parcel::clicks, jvm::ArrayList<>>, field<"sizes", &Parcel::sizes, jvm::HashMap<>>,
      field<"prices", &Parcel::prices, jvm::Array<>>, field<"from", &Parcel::from>, field<"to", &Parcel::to>);
}

std::vector<Parcel> parcels() {
  const auto depot = std::make_shared<Point>(Point{-1, 300});
  std::vector<Parcel> made(4);
  made[1] = {"a label of over sixteen bytes",
             Size::large,
             -7,
             {Point{1, 2}},
             {click(1), click(2)},
             {{{"a", Size::large}, {"b", Size::small}}},
             {{0.5, -2}},
             depot,
             depot};
  made[2].stops = {std::nullopt, Point{3, 4}};
  made[2].clicks = {click(3), std::nullopt};
  made[3].label = "页面";
  made[3].clicks.resize(2);
  return made;
}

template <WireFormat format, bool references>
void expect_stepwise_bytes(SetupBuilder builder) {
  const std::vector<Parcel> values = parcels();
  builder.references(references).registration_required(false);
  const SetupBuilder registered =
      SetupBuilder(builder).add<Parcel>().add<Point>().add<Size>().add<Click>(200).add("java.util.ArrayList");
  for (const SetupBuilder& each : {builder, registered}) {
    const Setup setup = each.build();
    ASSERT_EQ(setup.format(), format);
    Writer stepwise(setup);
    WriterFor<format, references> compiled(setup);
    for (const Parcel& value : values) {
      put(stepwise, value);
      compiled.write(value);
    }
    const Buffer bytes(stepwise.bytes());
    ASSERT_EQ(Buffer(compiled.bytes()), bytes);

    const auto copy = [](const Setup& from, auto&& input) {
      ReaderFor<format, references> reader(from, input);
      Writer writer(from);
      for (Parcel value; reader.read(value);) put(writer, value);
      return Buffer(writer.bytes());
    };
    EXPECT_EQ(copy(setup, Bytes(bytes)), bytes);
    EXPECT_EQ(copy(setup, TrickleSource(bytes)), bytes);
    expect_damage_is_survived({"parcels", each, bytes}, copy);
  }
}

TEST(NamedSettings, GiveTheBytesOfStepwiseCode) {
  expect_stepwise_bytes<kryo4_safe, false>(kryo4());
  expect_stepwise_bytes<kryo5_safe, false>(kryo5());
  expect_stepwise_bytes<kryo5_unsafe, true>(kryo5().unsafe(true));
}

TEST(NamedSettings, GiveWayToThoseOfTheSetup) {
  const auto setup = spark("4.1").build();
  WriterFor<kryo5_safe, false> writer(setup);
  writer.write(parcels().at(1));
  EXPECT_EQ(Buffer(writer.bytes()), encode(setup, parcels().at(1)));
  ReaderFor<kryo5_safe, false> reader(setup, writer.bytes());
  Parcel read;
  ASSERT_TRUE(reader.read(read));
  EXPECT_EQ(read.from, read.to);
  EXPECT_EQ(read.weight, -7);
}

}  // namespace
}  // namespace kryopp::test
