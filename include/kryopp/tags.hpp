#pragma once

#include <kryopp/describe.hpp>
#include <kryopp/detail/typed/families.hpp>

// A tag says what a C++ type is on the JVM, where it could be several things. Tags nest, as in
// scala::Map<Auto, scala::List<>>. They see through std::optional and smart pointers, which mean null.
//
// A container is written in its own order, as the class that its tag names. It is read from any class of
// the same kind: a jvm::ArrayList<> also reads a LinkedList, a HashSet or Collections.emptyList().
// To write back the class and order that were read, hold the container in a kryopp::Preserved.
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
/// Of a described enum.
template <class Element = Auto>
using EnumSet = detail::SequenceTag<detail::JavaEnumSet<>, Element>;

/// Any other class that `CollectionSerializer` writes, such as `java.util.ArrayDeque`.
template <FixedString class_name, class Element = Auto>
using Collection = detail::SequenceTag<detail::JavaCollection<class_name>, Element>;

/// A map is a `std::map`, an `unordered_map`, or a `vector` of pairs, which keeps the JVM's order.
template <class Key = Auto, class Mapped = Auto>
using HashMap = detail::MapTag<detail::JavaMap<"java.util.HashMap">, Key, Mapped>;
template <class Key = Auto, class Mapped = Auto>
using LinkedHashMap = detail::MapTag<detail::JavaMap<"java.util.LinkedHashMap">, Key, Mapped>;
/// In natural order.
template <class Key = Auto, class Mapped = Auto>
using TreeMap = detail::MapTag<detail::JavaTreeMap, Key, Mapped>;
/// Its keys are of a described enum.
template <class Key = Auto, class Mapped = Auto>
using EnumMap = detail::MapTag<detail::JavaEnumMap, Key, Mapped>;

/// Any other class that `MapSerializer` writes, such as `java.util.concurrent.ConcurrentHashMap`.
template <FixedString class_name, class Key = Auto, class Mapped = Auto>
using Map = detail::MapTag<detail::JavaMap<class_name>, Key, Mapped>;

/// An element, key or value whose serializer is fixed, by `setElementClass`, `setKeyClass`, `setValueClass`,
/// `@BindCollection` or `@BindMap`, so that it has no class on the wire.
template <class Inner = Auto>
using Fixed = detail::FixedTag<Inner>;

/// A field with `@NotNull`, or an element, key or value whose `canBeNull` is false.
template <class Inner = Auto>
using NotNull = detail::NotNullTag<Inner>;

/// For a `std::optional`: `java.util.Optional` in place of null.
template <class Content = Auto>
struct Optional {};

/// For a `kryopp::Atomic`, with the tag of its value.
template <class Content = Auto>
using AtomicReference = detail::AtomicReferenceTag<Content>;

/// For a `std::string`. That of a `Currency` is its code, such as `EUR`, and that of a `ZoneId` is its id,
/// such as `Europe/Oslo` or `+02:00`.
struct StringBuilder {};
struct StringBuffer {};
struct Currency {};
struct ZoneId {};
struct Uri {};
struct Url {};

/// For an `Opaque` whose class is not on the wire, as in a field or an array of a final class.
template <FixedString class_name>
struct Final {};

/// For an `Opaque` that is a whole field, whose bytes depend on its type arguments or its annotations. It
/// follows the class file of `owner`, and reads only null unless that is on the setup's classpath.
template <FixedString owner, FixedString field_name>
struct FieldOf {};

/// For a `std::monostate`: a field of this final class that is always null.
template <FixedString class_name>
struct NullOf {};

/// For an `Instant` or a `sys_time`: `java.util.Date`, and `java.sql.Date`, `Time` and `Timestamp`. What is
/// finer than a millisecond is dropped, as on the JVM, except from a `Timestamp` under Spark.
struct Date {};
struct SqlDate {};
struct SqlTime {};
struct Timestamp {};

/// A field or array element declared as `Integer`, `Long` and so on, that is never null.
struct Boxed {};

/// A field or array element declared as this class or interface, which is not final.
template <FixedString class_name, class Inner = Auto>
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

/// For a `std::variant` of two: `Left` and `Right`.
template <class Left = Auto, class Right = Auto>
struct Either {};

/// For a `kryopp::BigDecimal`: Scala's class in place of Java's.
struct BigDecimal {};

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
template <class Element = Auto>
using ListBuffer = detail::SequenceTag<detail::ScalaListBuffer, Element>;
/// `mutable.Set`, which is a `HashSet`.
template <class Element = Auto>
using MutableSet = detail::SequenceTag<detail::ScalaMutableSet, Element>;
/// Any other class that chill writes as a size and the elements, such as `scala.collection.immutable.Queue`.
template <FixedString class_name, class Element = Auto>
using Collection = detail::SequenceTag<detail::ScalaCollection<class_name>, Element>;

// These four also read the sequences that travel as arrays: each other, and Spark's CompactBuffer.

/// A `Seq` or an `Iterable` of any class. It is written as a `List`.
template <class Element = Auto>
struct Seq {};
template <class Element = Auto>
struct Vector {};
/// The immutable `ArraySeq` of Scala 2.13, around a `jvm::Array<Element>`.
template <class Element = Auto>
struct ArraySeq {};
/// `WrappedArray`, which Scala 2.13 calls `mutable.ArraySeq`, around a `jvm::Array<Element>`.
template <class Element = Auto>
struct WrappedArray {};

/// The immutable `Set`: `Set1` to `Set4` or `HashSet`, by size.
template <class Element = Auto>
using Set = detail::SequenceTag<detail::ScalaSet, Element>;

/// The immutable `Map`: `Map1` to `Map4` or `HashMap`, by size.
template <class Key = Auto, class Mapped = Auto>
using Map = detail::SequenceTag<detail::ScalaMap, BoxedTuple<Key, Mapped>>;
template <class Key = Auto, class Mapped = Auto>
using MutableMap =
    detail::SequenceTag<detail::ScalaCollection<"scala.collection.mutable.HashMap">, BoxedTuple<Key, Mapped>>;

/// The immutable `TreeSet` and `TreeMap`. A new one gets the natural `Ordering` of its keys, which must be
/// strings, integers, `char16_t` or `bool`.
template <class Element = Auto>
using TreeSet = detail::SequenceTag<detail::ScalaTreeSet, Element>;
template <class Key = Auto, class Mapped = Auto>
using TreeMap = detail::SequenceTag<detail::ScalaTreeMap, BoxedTuple<Key, Mapped>>;

}  // namespace scala

}  // namespace kryopp
