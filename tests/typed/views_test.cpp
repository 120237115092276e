// Strings and arrays that point into the input.

#include <numeric>

#include "support/typed_checks.hpp"

namespace kryopp::test {
namespace {

template <class String, class Numbers>
struct Document {
  String title, body, smile;
  Numbers counts;
};

using OwnedDocument = Document<std::string, std::vector<std::int64_t>>;
using ViewedDocument = Document<std::string_view, ArrayView<std::int64_t>>;

template <class String, class Numbers>
constexpr auto kryopp_describe(Tag<Document<String, Numbers>>) {
  using D = Document<String, Numbers>;
  return object(
      "com.example.Document", field<"title", &D::title>, field<"body", &D::body>, field<"smile", &D::smile>,
      field<"counts", &D::counts, std::conditional_t<std::is_same_v<D, OwnedDocument>, jvm::Array<>, Auto>>);
}

OwnedDocument long_document(std::size_t number) {
  OwnedDocument document{
      "d" + std::to_string(number), repeated("\xe4\xb8\xad text", 9000 + number), "\xf0\x9f\x98\x80", {}};
  document.counts.resize(5000);
  std::iota(document.counts.begin(), document.counts.end(), -100 * static_cast<std::int64_t>(number));
  return document;
}

void expect_views_copy(const kryopp::Setup& setup, Reader reader, const Buffer& bytes) {
  Writer writer(setup);
  std::size_t number = 0;
  for (ViewedDocument view; get(reader, view); put(writer, view)) {
    const OwnedDocument owned = long_document(number++);
    EXPECT_TRUE(view.title == owned.title && view.body == owned.body && view.smile == owned.smile);
    EXPECT_TRUE(std::ranges::equal(view.counts.values(), owned.counts));
  }
  EXPECT_TRUE(std::ranges::equal(writer.bytes(), bytes));
}

TEST(TypedViews, ReadAndWriteWhatOwnersDo) {
  std::vector<kryopp::Setup> setups = four_setups();
  setups.push_back(spark("4.1").auto_reset(false).build());
  setups.push_back(kryo5_job().add<OwnedDocument>(Serializer::compatible_chunked).build());
  for (const kryopp::Setup& setup : setups) {
    Writer writer(setup);
    for (std::size_t number = 0; number < 3; ++number) put(writer, long_document(number));
    const Buffer bytes(writer.bytes());
    expect_views_copy(setup, Reader(setup, bytes), bytes);
    TrickleSource source(bytes, 1001);
    expect_views_copy(setup, Reader(setup, source), bytes);
  }
}

TEST(TypedViews, PointIntoMemoryWhereTheBytesAllow) {
  const kryopp::Setup setup = spark("4.1").build();
  Buffer bytes = encode(setup, long_document(0));
  Reader reader(setup, bytes);
  ViewedDocument view;
  ASSERT_TRUE(get(reader, view));
  std::ranges::fill(bytes, 0);
  EXPECT_EQ(view.body.front(), 0);
  EXPECT_EQ(view.counts[7], 0);
  EXPECT_EQ(view.title, "d0");
}

}  // namespace
}  // namespace kryopp::test
