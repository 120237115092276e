#include "javaser/rebuilding.hpp"

#include <bit>

#include "javaser/scala_collections.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

using Fields = std::vector<NamedValue>;

Fields list_buffer(NodeMaker& make, std::string_view /*name*/, const Values& elements) {
  const Value list = make_list(make, elements);
  Fields fields{{"first", list}, {"start", list}, {"len", int_value(elements.size())}};
  if (elements.empty()) return fields;
  // This last cell is not the list's own, so the buffer is told to copy the list before it adds to it.
  fields.insert(fields.end(), {{"last0", make_list(make, {elements.back()})},
                               {"aliased", number_value(true)},
                               {"exported", number_value(true)}});
  return fields;
}

Fields array_buffer(NodeMaker& make, std::string_view /*name*/, const Values& elements) {
  constexpr std::size_t first_room = 16;
  Values room = elements;
  room.resize(std::max(first_room, std::bit_ceil(elements.size())));
  return {{"array", make.array(object_array, room)},
          {"size0", int_value(elements.size())},
          {"initialSize", int_value(first_room)}};
}

Fields queue(NodeMaker& make, std::string_view /*name*/, const Values& elements) {
  return {{"in", make_list(make, {})}, {"out", make_list(make, elements)}};
}

Fields bit_set(NodeMaker& make, std::string_view name, const Values& elements) {
  std::vector<std::int64_t> words = words_of(make, elements);
  if (name.ends_with('N')) return {{"elems", make.primitives<std::int64_t>(words)}};
  if (words.size() > (name.ends_with('1') ? 1U : 2U))
    throw Error(ErrorKind::damaged, "a BitSet has a bit beyond its class", check_the_setup);
  words.resize(2);
  return {{"elems", number_value(words[0])},
          {"elems0", number_value(words[0])},
          {"elems1", number_value(words[1])}};
}

}  // namespace

Rebuild rebuild_of(std::string_view class_name) {
  if (class_name == "scala.collection.mutable.ListBuffer") return list_buffer;
  if (class_name == "scala.collection.mutable.ArrayBuffer") return array_buffer;
  if (class_name == "scala.collection.immutable.Queue") return queue;
  if (class_name.starts_with("scala.collection.immutable.BitSet")) return bit_set;
  return nullptr;
}

}  // namespace kryopp::detail
