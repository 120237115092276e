#include "views/collection_flaws.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <unordered_map>

#include <kryopp/error.hpp>

#include "model/class_names.hpp"
#include "views/natural_order.hpp"
#include "views/views.hpp"
#include "wire/message.hpp"
#include "wire/text.hpp"

namespace kryopp::detail {
namespace {

// Of a map, these lists mean the keys. Their names begin after `java.util.`.
constexpr std::string_view without_null =
    "ArrayDeque EnumMap EnumSet PriorityQueue ImmutableCollections$List12 ImmutableCollections$Set12 "
    "ImmutableCollections$SetN concurrent.ArrayBlockingQueue concurrent.ConcurrentHashMap$KeySetView "
    "concurrent.ConcurrentLinkedDeque concurrent.ConcurrentLinkedQueue concurrent.ConcurrentSkipListSet "
    "concurrent.LinkedBlockingDeque concurrent.LinkedBlockingQueue concurrent.PriorityBlockingQueue "
    "concurrent.DelayQueue concurrent.LinkedTransferQueue";
constexpr std::string_view without_null_keys_or_values =
    "Hashtable Properties ImmutableCollections$Map1 ImmutableCollections$MapN concurrent.ConcurrentHashMap "
    "concurrent.ConcurrentSkipListMap";
constexpr std::string_view sorted_by_comparator = "TreeSet TreeMap concurrent.ConcurrentSkipListMap";
constexpr std::string_view hashed_as_read =
    "HashSet LinkedHashSet HashMap LinkedHashMap IdentityHashMap EnumMap EnumSet "
    "concurrent.ConcurrentHashMap";

bool is_among(std::string_view class_name, std::string_view names) {
  constexpr std::string_view package = "java.util.";
  while (class_name.starts_with(package) && !names.empty()) {
    if (take_until(names, ' ') == class_name.substr(package.size())) return true;
  }
  return false;
}

/// Spells values so that two are alike only if they are equal on the JVM. The `equals` of an application's
/// class is not known, unless that is a case class, so such an object is equal only to itself.
class Speller {
 public:
  explicit Speller(const ClassLibrary& classes) : classes_(classes) {}

  /// Nothing if it is too large to tell, or is not equal to itself.
  std::optional<std::string> spell(Value value) {
    constexpr std::size_t most_values = 256;
    text_.clear();
    values_left_ = most_values;
    return add(value, false) ? std::optional(text_) : std::nullopt;
  }

 private:
  bool is_equal_by_content(const Form& form) const {
    const std::string& name = form.class_name;
    if (is_array(name) || name.find(".StringBu") != std::string::npos || name.ends_with(".Pattern") ||
        name.ends_with(".Regex"))
      return false;
    if (form.is_singleton || form.view != View::object) return true;
    const ClassInfo* info = classes_.find(name);
    return info != nullptr && std::ranges::count(info->interfaces, "scala.Product") > 0;
  }

  // `is_within_text` is for the parts of a value such as a BigDecimal.
  bool add(Value value, bool is_within_text) {
    if (values_left_-- == 0) return false;
    const Node* node = node_of(value);
    const Kind kind = ValueAccess::tag(value);
    if (node == nullptr) {
      text_ += concat(static_cast<int>(kind), ':', ValueAccess::number<std::uint64_t>(value), ' ');
      return (kind != Kind::float32 && kind != Kind::float64) || !std::isnan(value.as_double());
    }
    if (node->form == nullptr || node->origin == Origin::page || node->origin == Origin::borrowed)
      return false;
    const Form& form = *node->form;
    const bool is_unfinished = holds_values(form) && node->size == 0 && !form.is_singleton;
    if (is_unfinished || !(is_within_text || is_equal_by_content(form))) {
      text_ += concat('@', reinterpret_cast<std::uintptr_t>(node), ' ');
      return true;
    }
    text_ += concat(form.class_name, '(');
    if (form.view == View::primitives) {
      for (const Value number : Elements(*node)) {
        if (!add(number, true)) return false;
      }
    } else if (!holds_values(form)) {
      const std::string text = text_of_node(*node);
      text_ += concat(text.size(), ':', text);
    } else if (!std::ranges::all_of(node->items(), [&](Value item) {
                 return add(item, is_within_text || form.view == View::formatted);
               })) {
      return false;
    }
    text_ += ')';
    return true;
  }

  const ClassLibrary& classes_;
  std::string text_;
  std::size_t values_left_ = 0;
};

struct Flaw {
  std::string problem;
  const char* advice;
};

std::optional<Flaw> find_repeat(const ClassLibrary& classes, std::span<const Value> keys, bool is_map) {
  if (keys.size() < 2) return std::nullopt;
  Speller speller(classes);
  std::unordered_map<std::string, std::size_t> seen;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    std::optional<std::string> text = speller.spell(keys[i]);
    const std::size_t first = text ? seen.try_emplace(std::move(*text), i).first->second : i;
    if (first != i)
      return Flaw{concat("has equal ", is_map ? "keys" : "elements", " at ", first, " and ", i),
                  "Take one of them out, as the JVM would not."};
  }
  return std::nullopt;
}

// The fields of Scala's Set1 to Set4 and Map1 to Map4 are in the order of their names, so the keys are first.
std::optional<Flaw> find_flaw_in_fields(const ClassLibrary& classes, const Node& node) {
  const std::string_view name = node.form->class_name;
  const std::string_view family = name.substr(0, name.size() - 1);
  const bool is_map = family == "scala.collection.immutable.Map$Map";
  if (!is_map && family != "scala.collection.immutable.Set$Set") return std::nullopt;
  const auto count = static_cast<std::size_t>(name.back() - '0');
  return count <= node.size ? find_repeat(classes, node.items().first(count), is_map) : std::nullopt;
}

std::vector<Value> keys_of(const Node& node) {
  const View view = node.form->view;
  const std::span<const Value> elements = node.elements();
  std::vector<Value> keys;
  for (std::size_t i = 0; i < elements.size(); i += view == View::pairs ? 2 : 1) {
    const Node* pair = view == View::entries ? node_of(elements[i]) : nullptr;
    const bool is_pair =
        pair != nullptr && pair->origin != Origin::page && pair->form->view == View::tuple && pair->size == 2;
    keys.push_back(is_pair ? pair->items().front() : elements[i]);
  }
  return keys;
}

bool has_comparator(const Node& node) { return !node.form->parts.empty() && !node.parts().front().is_null(); }

bool has_natural_order(const Node& node) {
  return is_among(node.form->class_name, sorted_by_comparator) && !has_comparator(node);
}

std::optional<Flaw> find_null(const Node& node) {
  const std::string_view name = node.form->class_name;
  const std::span<const Value> elements = node.elements();
  const bool is_map = node.form->view == View::pairs;
  for (std::size_t i = 0; i < elements.size(); ++i) {
    if (!elements[i].is_null()) continue;
    const bool is_key = !is_map || i % 2 == 0;
    if (is_among(name, without_null_keys_or_values) ||
        (is_key && (is_among(name, without_null) || has_natural_order(node)))) {
      return Flaw{concat("cannot hold null", !is_map  ? ""
                                             : is_key ? " as a key"
                                                      : " as a value"),
                  "Leave it out, as the JVM could not read it."};
    }
    if (is_key) break;
  }
  return std::nullopt;
}

bool is_constant(Value value) {
  return node_of(value) != nullptr && node_of(value)->form->view == View::constant;
}

// An application's own `compareTo` may take any class, and a `Date` takes its subclasses.
bool compares_only_with_its_class(Value value) {
  const std::string_view name = value.class_name();
  if (node_of(value) == nullptr || is_constant(value) || name == "java.lang.String") return true;
  return node_of(value)->form->view == View::formatted &&
         (name.starts_with("java.time.") || name.starts_with("java.math.") || name == "java.util.UUID");
}

std::optional<Flaw> find_stranger(const Node& node) {
  const std::string_view name = node.form->class_name;
  const bool is_enum_map = name == "java.util.EnumMap";
  const bool is_plain_queue = name == "java.util.PriorityQueue" && !has_comparator(node);
  if (!is_enum_map && !is_plain_queue && !has_natural_order(node)) return std::nullopt;
  std::string_view first;
  for (const Value key : keys_of(node)) {
    if (node_of(key) != nullptr && node_of(key)->origin == Origin::page) return std::nullopt;
    if (is_enum_map && !is_constant(key))
      return Flaw{concat("cannot have a ", key.class_name(), " as a key"), "Give a constant of its enum."};
    if (!compares_only_with_its_class(key)) continue;
    if (first.empty()) first = key.class_name();
    if (first != key.class_name())
      return Flaw{concat("has both a ", first, " and a ", key.class_name()),
                  "Give them one class, as the JVM cannot compare them."};
  }
  return std::nullopt;
}

std::optional<Flaw> find_flaw(const ClassLibrary& classes, const Node& node, ReadBy reader) {
  const Form& form = *node.form;
  const std::string_view name = form.class_name;
  if (!name.starts_with("java.util.") && !name.starts_with("scala.collection.")) return std::nullopt;
  if (form.view == View::object) return find_flaw_in_fields(classes, node);
  const bool is_map = form.view == View::pairs || form.view == View::entries;
  if ((!is_map && form.view != View::elements) || node.size <= form.parts.size()) return std::nullopt;
  if (std::optional<Flaw> flaw = find_null(node)) return flaw;
  if (std::optional<Flaw> flaw = find_stranger(node)) return flaw;
  if (reader == ReadBy::kryo || (!is_map && name.find("Set") == std::string_view::npos) ||
      is_among(name, hashed_as_read) || name.starts_with("scala.collection.immutable.Hash"))
    return std::nullopt;
  const std::vector<Value> keys = keys_of(node);
  if (std::optional<Flaw> flaw = find_repeat(classes, keys, is_map)) return flaw;
  const auto sorts_after = [&](Value left, Value right) { return natural_order(classes, left, right) > 0; };
  if (!has_natural_order(node) || std::ranges::adjacent_find(keys, sorts_after) == keys.end())
    return std::nullopt;
  return Flaw{"is out of order", "Sort it, as Java serialization does not."};
}

}  // namespace

bool has_flaw(const ClassLibrary& classes, const Node& node, ReadBy reader) {
  return find_flaw(classes, node, reader).has_value();
}

void refuse_flaw(const ClassLibrary& classes, const Node& node, ReadBy reader) {
  if (const std::optional<Flaw> flaw = find_flaw(classes, node, reader))
    throw Error(ErrorKind::mismatch, concat("this ", node.form->class_name, ' ', flaw->problem),
                flaw->advice);
}

// Kryo sorts as it reads. Java serialization trusts the order of the bytes, and so does chill for a bit set.
bool needs_sorted_keys(Value collection, ReadBy reader) {
  const std::string& name = unwrapped(*node_of(collection)).form->class_name;
  if (name.starts_with("java.util.Tree") || name.starts_with("java.util.concurrent.ConcurrentSkipList"))
    return reader == ReadBy::java;
  return collection.class_name().find("BitSet") != std::string_view::npos;
}

void refuse_doubtful_order(const ClassLibrary& classes, Value collection, std::span<const Value> keys,
                           std::span<const Value> sorted) {
  std::size_t kept = 0;
  for (const Value key : sorted) kept += kept < keys.size() && keys[kept].is_identical(key) ? 1 : 0;
  if (kept == keys.size() || keys.size() == 1) return;
  const Node& node = unwrapped(*node_of(collection));
  const auto is_in_doubt = [&](Value left, Value right) {
    return !std::is_lt(natural_order(classes, left, right));
  };
  const bool is_natural = node.form->view == View::gathered || !has_comparator(node);
  if (is_natural && std::ranges::adjacent_find(keys, is_in_doubt) == keys.end()) return;
  throw Error(
      ErrorKind::mismatch, concat("the keys of this ", collection.class_name(), " may be out of order"),
      "Sort them as Java does. Where a comparator or your own compareTo decides, only the JVM can add one.");
}

}  // namespace kryopp::detail
