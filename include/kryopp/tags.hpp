#pragma once

#include <kryopp/describe.hpp>
#include <kryopp/detail/typed/families.hpp>

// A tag says what a C++ type is on the JVM, where it could be several things. Tags nest, as in
// scala::Map<Auto, scala::List<>>. They see through std::optional and smart pointers, which mean null.
//
// A container is written in its own order, as the class that its tag names. It is read from any class of
// the same kind: a jvm::ArrayList<> also reads a LinkedList, a HashSet or Collections.emptyList().
namespace kryopp {

namespace jvm {

/// A JVM array: `int[]` from `vector<int32_t>`, `byte[]` from `vector<uint8_t>`, `Click[]` from
/// `vector<Click>`.
template <class Element = Auto>
struct Array {};

template <class Element = Auto>
using ArrayList = detail::SequenceTag<detail::JavaCollection<"java.util.ArrayList">, Element>;
template <class Element = Auto>
using LinkedList = detail::SequenceTag<detail::JavaCollection<"java.util.LinkedList">, Element>;
template <class Element = Auto>
using HashSet = detail::SequenceTag<detail::JavaCollection<"java.util.HashSet">, Element>;
template <class Element = Auto>
using LinkedHashSet = detail::SequenceTag<detail::JavaCollection<"java.util.LinkedHashSet">, Element>;
/// In natural order.
template <class Element = Auto>
using TreeSet = detail::SequenceTag<detail::JavaTreeSet, Element>;

/// A map is a `std::map`, an `unordered_map`, or a `vector` of pairs, which keeps the JVM's order.
template <class Key = Auto, class Mapped = Auto>
using HashMap = detail::MapTag<detail::JavaMap<"java.util.HashMap">, Key, Mapped>;
template <class Key = Auto, class Mapped = Auto>
using LinkedHashMap = detail::MapTag<detail::JavaMap<"java.util.LinkedHashMap">, Key, Mapped>;
/// In natural order.
template <class Key = Auto, class Mapped = Auto>
using TreeMap = detail::MapTag<detail::JavaTreeMap, Key, Mapped>;

/// A field or array element declared as `Integer`, `Long` and so on, that is never null.
struct Boxed {};

/// A field or array element declared as this class or interface, which is not final.
template <detail::Name class_name, class Inner = Auto>
struct Declared {};

/// A field or array element declared as `Object`, `Any` or a type variable.
template <class Inner = Auto>
using Any = Declared<"java.lang.Object", Inner>;

/// For a `std::variant`, a tag for each alternative. A `std::monostate` is null, and takes `Auto`.
template <class... Alternatives>
struct OneOf {};

/// For a smart pointer to a polymorphic class, the described subclasses that it may point to.
template <class... Classes>
struct Subclasses {};

}  // namespace jvm

namespace scala {

/// For a `std::optional`: `None` and `Some` in place of null.
template <class Content = Auto>
struct Option {};

/// For a `std::pair` or `std::tuple`, whose default it is: what Scala's `(a, b)` makes, with one or two
/// primitives as a specialised tuple. Give no tags, or one for each part.
template <class... Parts>
struct Tuple {};

/// What generic code such as `zip` or `->` makes: never specialised. Both tags read both forms.
template <class... Parts>
struct BoxedTuple {};

template <class Element = Auto>
using List = detail::SequenceTag<detail::ScalaList, Element>;
template <class Element = Auto>
using ArrayBuffer =
    detail::SequenceTag<detail::ScalaCollection<"scala.collection.mutable.ArrayBuffer">, Element>;
/// The immutable `Set`: `Set1` to `Set4` or `HashSet`, by size.
template <class Element = Auto>
using Set = detail::SequenceTag<detail::ScalaSet, Element>;

/// The immutable `Map`: `Map1` to `Map4` or `HashMap`, by size.
template <class Key = Auto, class Mapped = Auto>
using Map = detail::SequenceTag<detail::ScalaMap, BoxedTuple<Key, Mapped>>;
template <class Key = Auto, class Mapped = Auto>
using MutableMap =
    detail::SequenceTag<detail::ScalaCollection<"scala.collection.mutable.HashMap">, BoxedTuple<Key, Mapped>>;

}  // namespace scala

}  // namespace kryopp
