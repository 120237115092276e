#pragma once

#include <array>
#include <string_view>

#include <kryopp/describe.hpp>
#include <kryopp/detail/runtime/codec_state.hpp>

// A family is the JVM classes that one container tag stands for. `classes` goes by the container's size,
// and the last one serves for all larger sizes. Where there are several, the empty one is a singleton.
namespace kryopp::detail {

template <class Family, class Element, bool is_field = false>
struct SequenceTag {};

template <class Family, class Key, class Mapped, bool is_field = false>
struct MapTag {};

template <class Inner>
struct FixedTag {};

template <class Inner>
struct NotNullTag {};

template <class Content, bool is_field = false>
struct AtomicReferenceTag {};

/// For the `std::optional` that is a `java.util.Optional`: its content, or null.
template <class Content>
struct OrNullTag {};

/// The tag of a field. Kryo 5 reads its generic signature, as far as collections and maps nest in it.
template <class JvmTag>
struct AsField {
  using type = JvmTag;
};
template <class Inner>
struct AsField<NotNullTag<Inner>> {
  using type = NotNullTag<typename AsField<Inner>::type>;
};
template <class Inner>
struct AsField<FixedTag<Inner>> {
  using type = FixedTag<typename AsField<Inner>::type>;
};
// The content is told nothing of its own arguments.
template <class Content>
struct AsField<AtomicReferenceTag<Content>> {
  using type = AtomicReferenceTag<Content, true>;
};
// A collection with a fixed serializer does not look at its type argument. A map does.
template <class Family, class Element>
struct AsField<SequenceTag<Family, FixedTag<Element>>> {
  using type = SequenceTag<Family, FixedTag<Element>>;
};
template <class Family, class Element>
struct AsField<SequenceTag<Family, Element>> {
  using type = SequenceTag<Family, typename AsField<Element>::type, true>;
};
template <class Family, class Key, class Mapped>
struct AsField<MapTag<Family, Key, Mapped>> {
  using type = MapTag<Family, typename AsField<Key>::type, typename AsField<Mapped>::type, true>;
};

template <FixedString class_name, FixedString serializer, SizeForm size, bool sorted = false>
struct OneClass {
  static constexpr std::string_view declared_name = class_name.view();
  static constexpr std::array classes{ClassKey(declared_name, serializer.view())};
  static constexpr SizeForm size_form = size;
  static constexpr bool has_comparator = sorted;
  /// chill flushes after each element.
  static constexpr bool is_scala = serializer.view().starts_with("chill.");
  static constexpr bool is_final_in_scala_2_12 = false;
  /// An `EnumSet` or an `EnumMap`. No code is compiled for these, which follow their layouts.
  static constexpr bool is_of_enum = false;
};

template <FixedString class_name>
struct JavaCollection : OneClass<class_name, "CollectionSerializer", java_collection_size> {};
struct JavaTreeSet : OneClass<"java.util.TreeSet", "TreeSetSerializer", java_collection_size, true> {};

template <FixedString class_name>
struct JavaMap : OneClass<class_name, "MapSerializer", java_map_size> {};
struct JavaTreeMap : OneClass<"java.util.TreeMap", "TreeMapSerializer", java_map_size, true> {};

struct JavaEnumMap : OneClass<"java.util.EnumMap", "MapSerializer or JavaSerializer", java_map_size> {
  static constexpr bool is_of_enum = true;
};

/// The JVM picks the class by the number of the enum's constants.
template <bool has_over_64 = false>
struct JavaEnumSet : OneClass<"java.util.EnumSet", "EnumSetSerializer", java_collection_size> {
  static constexpr std::array classes{
      ClassKey(has_over_64 ? "java.util.JumboEnumSet" : "java.util.RegularEnumSet", "EnumSetSerializer")};
  static constexpr bool is_of_enum = true;
};

template <FixedString class_name>
struct ScalaCollection : OneClass<class_name, "chill.TraversableSerializer", scala_collection_size> {};

struct ScalaTreeSet : OneClass<"scala.collection.immutable.TreeSet", "chill.SortedSetSerializer",
                               scala_collection_size, true> {};
struct ScalaTreeMap : OneClass<"scala.collection.immutable.TreeMap", "chill.SortedMapSerializer",
                               scala_collection_size, true> {};

constexpr ClassKey traversable(std::string_view name, std::string_view name_under_scala_2_12 = {}) {
  return {name, "chill.TraversableSerializer", name_under_scala_2_12};
}

struct ScalaList : ScalaCollection<"scala.collection.immutable.List"> {
  static constexpr std::array classes{traversable("scala.collection.immutable.Nil$"),
                                      traversable("scala.collection.immutable.$colon$colon")};
};

struct ScalaSeq : ScalaList {
  static constexpr std::string_view declared_name = "scala.collection.immutable.Seq";
};

/// Under Scala 2.13 these serve up to 32 elements; see `VectorBody`.
struct ScalaVector : ScalaCollection<"scala.collection.immutable.Vector"> {
  static constexpr std::array classes{traversable("scala.collection.immutable.Vector0$", declared_name),
                                      traversable("scala.collection.immutable.Vector1", declared_name)};
  static constexpr bool is_final_in_scala_2_12 = true;
};

struct ScalaListBuffer : ScalaCollection<"scala.collection.mutable.ListBuffer"> {
  static constexpr bool is_final_in_scala_2_12 = true;
};

struct ScalaMutableSet : ScalaCollection<"scala.collection.mutable.Set"> {
  static constexpr std::array classes{traversable("scala.collection.mutable.HashSet")};
};

struct ScalaSet : ScalaCollection<"scala.collection.immutable.Set"> {
  static constexpr std::array classes{
      traversable("scala.collection.immutable.Set$EmptySet$"),
      traversable("scala.collection.immutable.Set$Set1"),
      traversable("scala.collection.immutable.Set$Set2"),
      traversable("scala.collection.immutable.Set$Set3"),
      traversable("scala.collection.immutable.Set$Set4"),
      traversable("scala.collection.immutable.HashSet", "scala.collection.immutable.HashSet$HashTrieSet")};
};

struct ScalaMap : ScalaCollection<"scala.collection.immutable.Map"> {
  static constexpr std::array classes{
      traversable("scala.collection.immutable.Map$EmptyMap$"),
      traversable("scala.collection.immutable.Map$Map1"),
      traversable("scala.collection.immutable.Map$Map2"),
      traversable("scala.collection.immutable.Map$Map3"),
      traversable("scala.collection.immutable.Map$Map4"),
      traversable("scala.collection.immutable.HashMap", "scala.collection.immutable.HashMap$HashTrieMap")};
};

}  // namespace kryopp::detail
