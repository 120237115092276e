// One C++ type writes back every class of its kind, from the cases of the other files.

#include <map>
#include <set>
#include <string>
#include <variant>

#include "checks.hpp"

namespace exchange {
namespace {

using kryopp::Preserved;

TEST(PreservedExchange, JavasCollectionsAndMaps) {
  expect_faithful_copy<Preserved<std::vector<std::int32_t>>, kryopp::jvm::ArrayList<>>("other-lists");
  expect_faithful_copy<Preserved<std::set<std::string>>, kryopp::jvm::HashSet<>>("hash-set");
  for (const char* name : {"other-maps", "hash-map"})
    expect_faithful_copy<Preserved<std::map<std::string, std::int32_t>>, kryopp::jvm::HashMap<>>(name);
}

TEST(PreservedExchange, ScalasSequencesAndMaps) {
  using Sequence = Preserved<std::vector<std::variant<std::int32_t, std::string>>>;
  for (const char* name : {"scala-lists", "scala-buffers", "scala-sets", "vectors", "array-seqs"})
    expect_faithful_copy<Sequence, kryopp::scala::Seq<>>(name);
  for (const char* name : {"scala-maps", "scala-mutable-maps"})
    expect_faithful_copy<Preserved<std::map<std::int32_t, std::string>>, kryopp::scala::Map<>>(name);
}

TEST(PreservedExchange, AnOpaqueHoldsEveryCase) {
  for (const std::string& name : case_names()) {
    if (name != "clicks-without-class") expect_faithful_copy<kryopp::Opaque>(name);
  }
}

}  // namespace
}  // namespace exchange
