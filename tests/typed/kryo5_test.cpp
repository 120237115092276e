// What only Kryo 5 has. The other tests run on its streams too.

#include <map>

#include "support/files.hpp"
#include "support/models.hpp"
#include "support/typed_checks.hpp"

namespace kryopp::test {
namespace {

struct Money {
  std::int64_t cents = 0;
  std::string currency;
};

constexpr auto kryopp_describe(Tag<Money>) {
  return java_record("com.example.shop.Money", field<"cents", &Money::cents>,
                     field<"currency", &Money::currency>);
}

struct Invoice {
  std::int32_t number = 0;
  std::optional<Money> total;
  std::optional<std::vector<Money>> lines;
  Text note;
  bool paid = false;
  std::optional<double> rate;
  char16_t grade = 0;
};

constexpr auto kryopp_describe(Tag<Invoice>) {
  return java_record("com.example.shop.Invoice", field<"number", &Invoice::number>,
                     field<"total", &Invoice::total>, field<"lines", &Invoice::lines, jvm::ArrayList<>>,
                     field<"note", &Invoice::note, jvm::Any<>>, field<"paid", &Invoice::paid>,
                     field<"rate", &Invoice::rate>, field<"grade", &Invoice::grade>);
}

Buffer record_of(const std::string& file, std::size_t index) {
  return split_records(kryo5_job().build(), jvm_file(file)).at(index);
}

TEST(Kryo5, HasItsOwnDefaults) {
  const auto setup = kryo5().add<Point>().build();
  EXPECT_EQ(setup.id_of("com.example.shop.Point"), 9);
  EXPECT_FALSE(setup.references());
  EXPECT_ERROR(not_registered, "com.example.events.Click", encode(setup, click(1)));
  EXPECT_EQ(encode(kryo5().add<Click>().build(), click(1)), hex("0b 02 '/p/1' 82b2b7ffc764 02"));
}

TEST(Kryo5, RecordsIgnoreTheirComponentsGenerics) {
  const auto setup = kryo5().registration_required(false).build();
  const Buffer bytes = record_of("kryo5-records.bin", 1);
  const auto invoice = decode<Invoice>(setup, bytes);
  EXPECT_EQ(invoice.lines->at(0).currency, "USD");
  EXPECT_EQ(encode(setup, invoice), bytes);
  EXPECT_ERROR(unsupported, "Java record", encode(kryo4().build(), invoice));
  EXPECT_ERROR(unsupported, "Java record", convert(kryo5_job().build(), bytes, kryo4_job().build()));
}

TEST(Kryo5, ImmutableCollectionsReadIntoTheUsualTags) {
  using TextList = std::vector<std::string>;
  using Counts = std::map<std::string, std::int64_t>;
  const auto setup = kryo5().registration_required(false).build();
  const auto texts = [&](std::size_t index) {
    return decode<TextList, jvm::ArrayList<>>(setup, record_of("kryo5-newer-collections.bin", index));
  };
  EXPECT_EQ(texts(0), (TextList{"as", "list"}));
  EXPECT_EQ(texts(1), TextList{});
  EXPECT_EQ(texts(3), (TextList{"a", "b", "c"}));
  EXPECT_EQ((decode<Counts, jvm::HashMap<>>(setup, record_of("kryo5-newer-collections.bin", 5))),
            (Counts{{"k", 1}}));
}

TEST(Kryo5, ElementsWithoutBytesAreLimited) {
  const auto setup = kryo5().add("java.util.ArrayList").limits({.empty_elements = 10}).build();
  using TextList = std::vector<Text>;
  EXPECT_EQ((encode<jvm::ArrayList<>>(setup, TextList(3))), hex("0b 84 00"));
  EXPECT_EQ(json_lines(setup, hex("0b 84 00")).at(0), "[null,null,null]");
  EXPECT_ERROR(limit, "take no bytes", json_lines(setup, hex("0b ff ffffff0e 00")));
  EXPECT_ERROR(limit, "take no bytes", decode<TextList, jvm::ArrayList<>>(setup, hex("0b ff ffffff0e 00")));
}

}  // namespace
}  // namespace kryopp::test
