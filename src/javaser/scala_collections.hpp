#pragma once

#include <cstddef>
#include <string_view>

#include "javaser/lifting.hpp"
#include "javaser/lowering.hpp"
#include "javaser/rules.hpp"

// What the rules of Scala 2.12's and 2.13's collections have in common. Names begin after
// `scala.collection.`.
namespace kryopp::detail {

inline constexpr std::string_view scala_collections = "scala.collection.";
inline constexpr const char* object_array = "[Ljava.lang.Object;";
inline constexpr std::size_t vector_width = 32;

std::string collection_name(std::string_view name);
bool is_map_name(std::string_view name);

/// A map's elements are tuples.
void become_traversable(Lifting& in, std::string_view name, const Values& elements);
void become_sorted(Lifting& in, std::string_view name, Value ordering, Values elements);
void become_list(Lifting& in, const Values& elements);
Value make_list(NodeMaker& make, const Values& elements);

/// The words of a bit set that holds these numbers, and the inverse.
std::vector<std::int64_t> words_of(const NodeMaker& make, const Values& members);
void become_bit_set(Lifting& in, std::span<const std::int64_t> words, bool is_mutable);

}  // namespace kryopp::detail
