// The cases of kryopp.exchange.SharingCases.

#include <memory>

#include "checks.hpp"
#include "model.hpp"

namespace exchange {
namespace {

using std::make_shared;
using std::shared_ptr;
using std::vector;

/// `Held` is `shared_ptr` to keep identity, or `type_identity_t` to read copies.
template <template <class> class Held>
struct Sharing {
  Held<std::string> text;
  Held<std::string> other_text;
  Held<Point> point;
  Held<Point> other_point;
  vector<Held<Click>> clicks;
  bool operator==(const Sharing&) const = default;
};

template <template <class> class Held>
constexpr auto kryopp_describe(Tag<Sharing<Held>>) {
  using T = Sharing<Held>;
  return kryopp::object("kryopp.exchange.Model$Sharing", field<"text", &T::text>,
                        field<"otherText", &T::other_text>, field<"point", &T::point>,
                        field<"otherPoint", &T::other_point>, field<"clicks", &T::clicks, jvm::ArrayList<>>);
}

/// Exchanges object graphs, which `==` cannot compare. `check` looks at each record that was read.
template <class T>
void expect_same_graphs(std::string_view case_name, const vector<shared_ptr<T>>& records, const auto& check) {
  for_each_setting(case_name, [&](const JvmStream& stream) {
    const kryopp::Writer writer = write_all<Auto>(stream, records);
    stream.expect_same_bytes(writer.bytes(), "the records");
    stream.reply(writer.bytes());
    const auto read = read_all<Auto, shared_ptr<T>>(stream);
    stream.expect_same_bytes(write_all<Auto>(stream, read).bytes(), "what was read");
    for (const shared_ptr<T>& record : read) check(stream.setup, *record);
  });
}

using Shared = Sharing<shared_ptr>;

shared_ptr<Shared> shared_record() {
  const auto text = make_shared<std::string>("shared");
  const auto point = make_shared<Point>(Point{1, 2});
  const auto repeated = make_shared<Click>(click(3));
  return make_shared<Shared>(
      Shared{text, text, point, point, {repeated, make_shared<Click>(click(4)), repeated}});
}

TEST(SharingExchange, SharedStringsAndObjectsKeepTheirIdentity) {
  const shared_ptr<Shared> repeated = shared_record();
  expect_same_graphs("sharing", vector{repeated, shared_record(), repeated},
                     [](const kryopp::Setup& setup, const Shared& read) {
                       EXPECT_EQ(*read.other_text, "shared");
                       EXPECT_EQ(read.text == read.other_text, setup.references());
                       EXPECT_EQ(read.point == read.other_point, setup.references());
                       EXPECT_EQ(read.clicks.at(0) == read.clicks.at(2), setup.references());
                     });
}

TEST(SharingExchange, PlainMembersReadSharedObjectsAsCopies) {
  using Copies = Sharing<std::type_identity_t>;
  const Copies record{"shared", "shared", {1, 2}, {1, 2}, {click(3), click(4), click(3)}};
  for_each_setting("sharing", [&](const JvmStream& stream) {
    expect_equal(read_all<Auto, Copies>(stream), vector(3, record));
  });
}

struct Branch {
  std::string name;
  std::weak_ptr<Branch> parent;
  vector<shared_ptr<Branch>> children;
};

constexpr auto kryopp_describe(Tag<Branch>) {
  return kryopp::object("kryopp.exchange.Model$Branch", field<"name", &Branch::name>,
                        field<"parent", &Branch::parent>,
                        field<"children", &Branch::children, jvm::ArrayList<>>);
}

TEST(SharingExchange, CyclesThroughWeakPointers) {
  const auto root = make_shared<Branch>(Branch{"root", {}, {}});
  for (const char* name : {"left", "right"})
    root->children.push_back(make_shared<Branch>(Branch{name, root, {}}));
  expect_same_graphs("tree-with-parents", vector{root},
                     [](const kryopp::Setup& /*setup*/, const Branch& read) {
                       EXPECT_EQ(read.children.at(1)->parent.lock().get(), &read);
                     });
}

struct Link {
  std::int32_t number = 0;
  shared_ptr<Link> next;
};

constexpr auto kryopp_describe(Tag<Link>) {
  return kryopp::final_object("kryopp.exchange.Model$Link", field<"number", &Link::number>,
                              field<"next", &Link::next>);
}

shared_ptr<Link> ring(std::int32_t size) {
  auto first = make_shared<Link>();
  Link* last = first.get();
  for (std::int32_t number = 1; number != size; ++number) {
    last->next = make_shared<Link>(Link{number, nullptr});
    last = last->next.get();
  }
  last->next = first;
  return first;
}

// Each ring is cut at the end, as it would otherwise own itself.
TEST(SharingExchange, CyclesThroughSharedPointers) {
  const vector rings{ring(1), ring(3)};
  expect_same_graphs("rings", rings, [](const kryopp::Setup& /*setup*/, Link& read) {
    EXPECT_EQ(read.next->next->next.get(), &read);
    read.next.reset();
  });
  for (const shared_ptr<Link>& first : rings) first->next.reset();
}

}  // namespace
}  // namespace exchange
