// Graphs whose objects lie in the reader's arena.

#include <kryopp/arena_ptr.hpp>

#include "support/models.hpp"
#include "support/typed_checks.hpp"

namespace kryopp::test {
namespace {

struct alignas(32) ArenaNode {
  Text name;
  ArenaPtr<ArenaNode> next, back;
  std::optional<std::vector<ArenaPtr<ArenaNode>>> children;
  std::shared_ptr<int> witness;
};

using ArenaGraph = ArenaPtr<ArenaNode>;

constexpr auto kryopp_describe(Tag<ArenaNode>) {
  return object("com.example.shop.Node", field<"name", &ArenaNode::name>, field<"next", &ArenaNode::next>,
                field<"back", &ArenaNode::back>, field<"children", &ArenaNode::children, jvm::ArrayList<>>);
}

TEST(ArenaPointers, AreWrittenAndReadAsTheJvmDoes) {
  ArenaNode self, head, tail, kid;
  self.name = "self";
  head.name = "head";
  tail.name = "tail";
  kid.name = "kid";
  self.next = &self;
  head.next = &tail;
  head.children = {&tail, &kid};
  tail.back = kid.back = &head;
  expect_jvm_bytes<ArenaGraph>({"cycles", {0, 1}}, {&self, &head});
  expect_round_trip<ArenaGraph>({"chain-200"});
}

TEST(ArenaPointers, LastUntilTheNextRecordOrWithTheArena) {
  const JvmStream stream = jvm_streams({"cycles", {1, 1, 1}}).front();
  Reader reader(stream.builder.build(), stream.bytes);
  const auto witness = std::make_shared<int>();
  ArenaGraph dropped, kept, last;
  ASSERT_TRUE(get(reader, dropped));
  dropped->witness = witness;
  ASSERT_TRUE(get(reader, kept));
  EXPECT_EQ(witness.use_count(), 1);

  kept->witness = witness;
  std::shared_ptr<void> arena = reader.take_arena();
  ASSERT_TRUE(get(reader, last));
  EXPECT_NE(kept, last);
  EXPECT_EQ(kept->next->back, kept);
  EXPECT_EQ(kept->next->name, "tail");
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(kept->next.get()) % alignof(ArenaNode), 0U);
  EXPECT_EQ(witness.use_count(), 2);
  arena.reset();
  EXPECT_EQ(witness.use_count(), 1);
}

TEST(ArenaPointers, CountAsMemory) {
  const JvmStream stream = jvm_streams({"chain-200"}).front();
  EXPECT_ERROR(limit, "memory",
               decode<ArenaGraph>(SetupBuilder(stream.builder).limits({.record_bytes = 20'000}).build(),
                                  stream.bytes));
}

}  // namespace
}  // namespace kryopp::test
