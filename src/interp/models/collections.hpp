#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "interp/models/model.hpp"

// One model serves the lists, sets, maps, options, iterators and streams of Java and Scala. Its `items` are
// the elements in order, and those of a map are pairs.
namespace kryopp::detail::interp {

enum class Keying : std::uint8_t { none, by_element, by_key };

/// What a lazy collection does with each element of its first item.
enum class Stage : std::uint8_t { none, map, flat_map, filter, filter_not, peek, collect };

/// The `state` of a collection.
struct Traits {
  Keying keying = Keying::none;
  bool is_ordered = true;  ///< If not, hash codes settle the order, and those differ from run to run.
  bool is_sorted = false;  ///< In the natural order of its keys.
  bool is_option = false;
  bool is_iterator = false;  ///< Also a stream. What is made of it is lazy.
  std::size_t position = 0;  ///< Of an iterator.
  Stage stage = Stage::none;
  Function function = {};
  /// It has taken keys that only the JVM can compare. More can be added, but nothing can be asked of it.
  bool may_repeat_keys = false;
  /// A range has no items.
  struct Range {
    std::int64_t first = 0, step = 1, size = 0;
  };
  std::optional<Range> range = {};
};

inline constexpr std::string_view nil_class = "scala.collection.immutable.Nil$";
inline constexpr std::string_view cons_class = "scala.collection.immutable.$colon$colon";

/// An array has those of a list.
const Traits& traits_of(const Object& collection);
/// The libraries name their classes alike.
Traits traits_by_name(std::string_view class_name);

Object* make_collection(Heap& heap, Class& type, const Traits& traits, Words items, Access access);
/// Of the class that the call returns, or of a subclass that is not known.
Object* make_result(const Call& call, const Traits& traits, const Words& items,
                    Access access = Access::immutable);
/// As `source`, but with other elements, as Scala's methods make it.
Object* make_like(const Call& call, const Object& source, const Words& items);
/// It stands for `source`, and is lost when that changes.
Object* make_view(const Call& call, Object& source, const Traits& traits, const Words& items);
Object* make_list(Machine& machine, Words items);
Object* make_option(Machine& machine, Words items, bool is_of_java = false);
Object* make_pair(Heap& heap, std::string_view type, Word first, Word second);
/// Unboxes the items if it holds primitives.
Object* make_array(const Call& call, Class& type, Words items);
/// What `Collections` has under a name that ends in `list`, `set` or `map`.
Object* empty_java_collection(Heap& heap, std::string_view name);

/// Of the elements that are left. Gives up unless that is known without any call.
std::size_t size_of(const Call& call, Word collection);
/// One of those, boxed. Gives up unless their order is known.
Word element_of(const Call& call, Word collection, std::size_t index);
/// The elements that are left, boxed, in no certain order. Gives up unless they are known without any call.
Words elements_of(const Call& call, Word collection);
/// The same, and it gives up unless their order is known.
Words ordered_elements_of(const Call& call, Word collection);
/// Of a set or a list; of a map, its pair with this key.
std::optional<Word> find_element(const Call& call, Word collection, Word key);
/// A part of a pair.
Word half_of(const Call& call, Word pair, std::size_t index);
/// Returns the element that a set or a map had in its place. A map keeps the new one, and a set the old.
std::optional<Word> add_element(const Call& call, Object& collection, Word element);

/// An immutable collection with more elements. A long one takes the items of its source, which is then lost,
/// so that growing one in a loop takes no longer than on the JVM. Null if `source` is not such a one.
Object* extended(const Call& call, Object& source, const Words& elements, bool prepends);

/// The natural order. Nothing unless both are integers, enum constants or ASCII strings.
std::optional<bool> sorts_before(Word left, Word right);

using Next = std::function<Action()>;
/// It ends the traversal by not going on to `next`.
using Visit = std::function<Action(Word element, const Next& next)>;

/// Takes the elements one by one through all lazy stages, so that calls come in the JVM's order.
Action traverse(const Call& call, Word collection, Visit visit, Next done, std::size_t depth = 0);

}  // namespace kryopp::detail::interp
