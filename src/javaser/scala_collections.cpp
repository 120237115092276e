#include "javaser/scala_collections.hpp"

#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

constexpr const char* traversable_row = "chill.TraversableSerializer";

std::string list_class(const Values& elements) {
  return collection_name(elements.empty() ? "immutable.Nil$" : "immutable.$colon$colon");
}

}  // namespace

std::string collection_name(std::string_view name) { return concat(scala_collections, name); }

bool is_map_name(std::string_view name) { return name.find("Map") != std::string_view::npos; }

void become_traversable(Lifting& in, std::string_view name, const Values& elements) {
  in.become(collection_name(name), traversable_row, elements, is_map_name(name));
}

void become_sorted(Lifting& in, std::string_view name, Value ordering, Values elements) {
  elements.insert(elements.begin(), ordering);
  in.become(collection_name(name), "chill.SortedSetSerializer", elements, is_map_name(name));
}

void become_list(Lifting& in, const Values& elements) {
  in.become(list_class(elements), traversable_row, elements);
}

Value make_list(NodeMaker& make, const Values& elements) {
  return make.as_row(list_class(elements), traversable_row, elements);
}

std::vector<std::int64_t> words_of(const NodeMaker& make, const Values& members) {
  std::vector<std::int64_t> words(1);
  for (const Value member : members) {
    if (ValueAccess::tag(member) != Kind::int32 || member.as_integer() < 0)
      throw Error(ErrorKind::damaged, "a BitSet holds what is not the number of a bit", check_the_setup);
    const auto bit = static_cast<std::size_t>(member.as_integer());
    make.check_memory(bit / 8);
    words.resize(std::max(words.size(), bit / 64 + 1));
    words[bit / 64] |= static_cast<std::int64_t>(std::uint64_t{1} << bit % 64);
  }
  return words;
}

void become_bit_set(Lifting& in, std::span<const std::int64_t> words, bool is_mutable) {
  const Value bits =
      in.make().as_row("java.util.BitSet", "kryo5.BitSetSerializer", std::array{in.make().primitives(words)});
  const Values members = bits.elements();
  if (is_mutable) return become_traversable(in, "mutable.BitSet", members);
  std::vector<std::int32_t> numbers;
  for (const Value member : members) numbers.push_back(ValueAccess::number<std::int32_t>(member));
  const char* size = words.size() < 2 ? "1" : words.size() == 2 ? "2" : "N";
  in.become(collection_name(concat("immutable.BitSet$BitSet", size)), "chill.BitSetSerializer",
            {in.make().primitives<std::int32_t>(numbers)});
}

}  // namespace kryopp::detail
