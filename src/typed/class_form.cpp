#include <kryopp/detail/typed/class_form.hpp>

#include <algorithm>
#include <array>
#include <span>

#include <kryopp/detail/typed/sequences.hpp>

#include "plan/plan.hpp"
#include "typed/held_value.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

/// Classes that go by a container's size. The last one serves for all larger sizes.
struct SizeFamily {
  std::span<const ClassKey> classes;
  bool last_can_be_empty;
};

template <FixedString... names>
constexpr std::array classes_named{ClassKey(names.view(), "")...};

constexpr auto size_families = std::to_array<SizeFamily>({
    {classes_named<"java.util.Collections$EmptyList", "java.util.Collections$SingletonList",
                   "java.util.ArrayList">,
     true},
    {classes_named<"java.util.Collections$EmptySet", "java.util.Collections$SingletonSet",
                   "java.util.HashSet">,
     true},
    {classes_named<"java.util.Collections$EmptyMap", "java.util.Collections$SingletonMap",
                   "java.util.HashMap">,
     true},
    {classes_named<"kotlin.collections.EmptyList", "java.util.ArrayList">, true},
    {classes_named<"kotlin.collections.EmptySet", "java.util.LinkedHashSet">, true},
    {classes_named<"kotlin.collections.EmptyMap", "java.util.LinkedHashMap">, true},
    {ScalaList::classes, false},
    {ScalaSet::classes, true},
    {ScalaMap::classes, true},
    {classes_named<"scala.collection.immutable.ListSet$EmptyListSet$",
                   "scala.collection.immutable.ListSet$Node">,
     false},
    {classes_named<"scala.collection.immutable.ListMap$EmptyListMap$",
                   "scala.collection.immutable.ListMap$Node">,
     false},
    {classes_named<"scala.collection.immutable.Queue$EmptyQueue$", "scala.collection.immutable.Queue">, true},
    // Only Scala 2.12 has these.
    {classes_named<"scala.collection.immutable.HashSet$EmptyHashSet$",
                   "scala.collection.immutable.HashSet$HashSet1",
                   "scala.collection.immutable.HashSet$HashTrieSet">,
     false},
    {classes_named<"scala.collection.immutable.HashMap$EmptyHashMap$",
                   "scala.collection.immutable.HashMap$HashMap1",
                   "scala.collection.immutable.HashMap$HashTrieMap">,
     false},
});

// Vector, Vector0$ and Vector1 to Vector6.
bool is_vector_class(std::string_view name) {
  constexpr std::string_view stem = ScalaVector::declared_name;
  return name.starts_with(stem) && name.size() <= stem.size() + 2;
}

std::string ordering_of(std::string_view key) { return concat("scala.math.Ordering$", key, '$'); }

}  // namespace

const Registration& class_named(const CodecState& state, std::string_view name) {
  return state.plan.registration(name);
}

const Registration& class_for_size(CodecState& state, const ClassForm& form, std::size_t size) {
  const std::string_view name = form.class_name;
  if (is_vector_class(name)) {
    return size > vector_width && !state.has_scala_2_12 ? class_of_big_vector(state, size)
                                                        : state.bind(ScalaVector::classes[size == 0 ? 0 : 1]);
  }
  for (const auto& [classes, last_can_be_empty] : size_families) {
    const auto found = std::ranges::find_if(
        classes, [&](const ClassKey& key) { return name == key.name || name == key.old_scala_name; });
    if (found == classes.end()) continue;
    const bool stays = found + 1 == classes.end() && (size > 0 || last_can_be_empty);
    const ClassKey& key = stays ? *found : classes[std::min(size, classes.size() - 1)];
    return class_named(state,
                       state.has_scala_2_12 && !key.old_scala_name.empty() ? key.old_scala_name : key.name);
  }
  return class_named(state, name);
}

BodyTraits traits_of_class(const CodecState& state, const Registration& type) {
  return state.plan.layout(type).traits;
}

bool has_one_instance(const CodecState& state, const Registration& type) {
  return state.plan.layout(type).form.is_singleton;
}

ClassForm natural_order(const CodecState& state, std::string_view key) {
  if (key.empty()) {
    throw Error(ErrorKind::unsupported, "a Scala TreeSet or TreeMap of such keys has no natural Ordering",
                "Hold it in a kryopp::Preserved, and change one that was read.");
  }
  const Form& ordering = state.plan.layout(class_named(state, ordering_of(key))).form;
  auto record = std::make_shared<HeldRecord>(state);
  const Node* node =
      std::construct_at(record->allocate<Node>(1), Node{&ordering, nullptr, Node::no_serial, 0, false});
  ClassForm form;
  form.parts.push_back(OpaqueAccess::make(std::move(record), ValueAccess::of_node(*node)));
  return form;
}

void require_natural_order(const ClassForm& form, std::string_view key) {
  if (form.parts.empty() || form.parts.front().class_name() == ordering_of(key)) return;
  throw Error(ErrorKind::mismatch,
              concat("the container is ordered by a ", form.parts.front().class_name(),
                     ", but its tag stands for the natural order"),
              "Hold it in a kryopp::Preserved, which keeps its Ordering.");
}

void fail_unpreserved(std::string_view class_name, std::string_view part) {
  throw Error(
      ErrorKind::unsupported,
      concat("the value was read with a ", class_name, ", whose ", part, " this setup cannot write"),
      "Give the writer the reader's setup and classpath, or call the value's forget_origin() to write it "
      "as its tag says.");
}

}  // namespace kryopp::detail
