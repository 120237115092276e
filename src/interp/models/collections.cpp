#include "interp/models/collections.hpp"

#include <algorithm>
#include <memory>

#include "model/class_names.hpp"

namespace kryopp::detail::interp {
namespace {

Object& readable(const Call& call, Word collection) {
  Object* object = collection.object;
  if (object == nullptr || collection.is_opaque()) call.give_up(object);
  call.heap().load(*object);
  if (traits_of(*object).may_repeat_keys)
    throw Unknown{"looks into a set or a map whose keys only the JVM can compare"};
  if (object->access != Access::immutable && object->lost != nullptr) call.give_up(object->lost);
  if (object->nature != Nature::collection && object->nature != Nature::array) call.give_up();
  return *object;
}

std::size_t whole_size(const Object& collection) {
  const std::optional<Traits::Range>& range = traits_of(collection).range;
  return range ? static_cast<std::size_t>(range->size) : collection.items.size();
}

Word element_at(const Call& call, const Object& collection, std::size_t index) {
  if (const std::optional<Traits::Range>& range = traits_of(collection).range)
    return call.heap().boxed(Word::of_integer(range->first + range->step * static_cast<std::int64_t>(index)),
                             "int");
  const bool may_box = collection.nature == Nature::array && collection.type->name.size() == 2;
  return may_box ? call.heap().boxed(collection.items[index], component_of(collection.type->name))
                 : collection.items[index];
}

void require_order(const Object& collection) {
  if (traits_of(collection).is_ordered || collection.items.size() < 2) return;
  throw Unknown{concat("goes through a ", collection.type->name, ", whose order kryopp cannot tell")};
}

std::optional<std::size_t> hash_of(Word key) {
  if (key.object == nullptr) return 0;
  if (key.object->nature == Nature::string) return std::hash<std::string>()(key.object->text);
  if (key.object->nature == Nature::box) return static_cast<std::size_t>(key.object->items[0].bits);
  return std::nullopt;
}

constexpr std::size_t most_searched = 32;

std::size_t index_of(const Call& call, const Object& collection, Word key) {
  const Keying keying = traits_of(collection).keying;
  const std::size_t size = whole_size(collection);
  const auto key_at = [&](std::size_t index) {
    const Word element = element_at(call, collection, index);
    return keying == Keying::by_key ? half_of(call, element, 0) : element;
  };
  const auto is_at = [&](std::size_t index) {
    call.machine().budget.spend(1 + (key.object != nullptr ? key.object->text.size() / 64 : 0));
    return are_equal(key, key_at(index), call.machine().classes);
  };
  if (const auto hash = keying != Keying::none && size > most_searched ? hash_of(key) : std::nullopt) {
    KeyIndex& index = call.heap().index_of(collection);
    for (; index.indexed < size; ++index.indexed) {
      call.machine().budget.allocate(2 * sizeof(Word));
      index.has_opaque_key |= key_at(index.indexed).is_opaque();
      if (const auto own = hash_of(key_at(index.indexed))) index.places.emplace(*own, index.indexed);
    }
    for (auto [at, end] = index.places.equal_range(*hash); at != end; ++at) {
      if (at->second < size && is_at(at->second)) return at->second;
    }
    if (!index.has_opaque_key) return size;
  }
  std::size_t index = 0;
  while (index < size && !is_at(index)) ++index;
  return index;
}

// What a serializer reads into a set or a map was in one before, so keys that cannot be compared differ.
std::size_t index_for_new(const Call& call, Object& collection, Word key) {
  auto& traits = std::any_cast<Traits&>(collection.state);
  if (!traits.may_repeat_keys && (call.machine().reading == nullptr || !collection.is_new()))
    return index_of(call, collection, key);
  traits.may_repeat_keys |= collection.items.size() > most_searched && !hash_of(key);
  try {
    if (!traits.may_repeat_keys) return index_of(call, collection, key);
  } catch (const Unknown&) {
    traits.may_repeat_keys = true;
  }
  return collection.items.size();
}

Words::iterator place_for(const Call& call, Object& collection, Word element) {
  auto& traits = std::any_cast<Traits&>(collection.state);
  if (!traits.is_sorted) return collection.items.end();
  const auto key = [&](Word item) { return traits.keying == Keying::by_key ? half_of(call, item, 0) : item; };
  return std::ranges::partition_point(collection.items, [&](Word other) {
    const std::optional<bool> is_before = sorts_before(key(element), key(other));
    traits.is_ordered &= is_before.has_value();
    return !is_before.value_or(false);
  });
}

struct Traversal {
  Call call;
  Word collection;
  Visit visit;
  Next done;
};

Action walk(const std::shared_ptr<const Traversal>& traversal, std::size_t index) {
  Object& collection = readable(traversal->call, traversal->collection);
  if (index >= whole_size(collection)) return traversal->done();
  if (auto* traits = std::any_cast<Traits>(&collection.state); traits != nullptr && traits->is_iterator)
    traits->position = index + 1;
  // Going through the machine keeps the loop off the call stack.
  return traversal->visit(element_at(traversal->call, collection, index), [traversal, index] {
    return give({}, [traversal, index](Word /*none*/) { return walk(traversal, index + 1); });
  });
}

}  // namespace

const Traits& traits_of(const Object& collection) {
  static const Traits of_array;
  const auto* traits = std::any_cast<Traits>(&collection.state);
  return traits != nullptr ? *traits : of_array;
}

Traits traits_by_name(std::string_view class_name) {
  const auto has = [class_name](std::string_view part) {
    return class_name.find(part) != std::string_view::npos;
  };
  const Keying keying = has("Map") || has("Hashtable") ? Keying::by_key
                        : has("Set")                   ? Keying::by_element
                                                       : Keying::none;
  const bool is_sorted = class_name.starts_with("java.util.Tree") || class_name == "java.util.EnumMap";
  return {keying,
          keying == Keying::none || is_sorted || has("Linked") || has("Immutable") || has(".immutable."),
          is_sorted};
}

Object* make_collection(Heap& heap, Class& type, const Traits& traits, Words items, Access access) {
  Object* made = heap.make(Nature::collection, type, std::move(items), access);
  made->state = traits;
  return made;
}

Object* make_result(const Call& call, const Traits& traits, const Words& items, Access access) {
  const std::string& result = call.method().result;
  Class& type = call.machine().classes.named(
      is_array(result) || is_primitive_name(result) ? "java.lang.Object" : result);
  Object* made = make_collection(call.heap(), type, traits, {}, Access::writable);
  for (const Word item : items) add_element(call, *made, item);
  made->access = access;
  made->is_exact = false;
  // Scala's immutable sets and maps keep the order of up to four elements.
  constexpr std::size_t most_in_order = 4;
  if (traits.keying != Keying::none && access == Access::immutable &&
      call.method().owner->name.starts_with("scala.") && made->items.size() > most_in_order)
    std::any_cast<Traits&>(made->state).is_ordered = false;
  return made;
}

Object* make_like(const Call& call, const Object& source, const Words& items) {
  Classes& classes = call.machine().classes;
  Class* array_type = source.nature == Nature::array ? source.type : nullptr;
  for (std::size_t i = 1; i < call.size(); ++i) {
    if (call.type(i) != "scala.collection.generic.CanBuildFrom" && call.type(i) != "scala.reflect.ClassTag")
      continue;
    if (const Class* tagged = call.object(i, Nature::instance).denoted)
      array_type = &classes.named(array_of(tagged->name, 1));
  }
  if (array_type != nullptr) {
    Object* made = make_array(call, *array_type, items);
    made->is_exact = array_type != source.type;
    return made;
  }
  const Traits from = traits_of(source);
  if (from.is_option) return make_option(call.machine(), items, source.type->name.starts_with("java."));
  if (source.is_exact && (source.type->name == cons_class || source.type->name == nil_class))
    return make_list(call.machine(), items);
  const auto is_pair = [](Word item) {
    return item.object != nullptr && item.object->type->name == "scala.Tuple2";
  };
  Traits traits{.keying = from.keying, .is_ordered = from.is_ordered, .is_iterator = from.is_iterator};
  if (from.keying == Keying::by_key && !std::ranges::all_of(items, is_pair)) traits.keying = Keying::none;
  return make_result(call, traits, items,
                     source.access == Access::writable ? Access::writable : Access::immutable);
}

Object* make_view(const Call& call, Object& source, const Traits& traits, const Words& items) {
  Object* view = make_result(
      call, {}, items,
      source.access == Access::immutable && !traits.is_iterator ? Access::immutable : Access::view);
  view->state = traits;
  std::any_cast<Traits&>(view->state).range.reset();
  if (source.access != Access::immutable) call.heap().add_view(source, *view);
  return view;
}

Object* make_list(Machine& machine, Words items) {
  if (items.empty()) return scala_object(machine, nil_class);
  return make_collection(machine.heap, machine.classes.named(cons_class), {}, std::move(items),
                         Access::immutable);
}

Object* make_option(Machine& machine, Words items, bool is_of_java) {
  if (items.empty() && !is_of_java) return scala_object(machine, "scala.None$");
  Class& type = machine.classes.named(is_of_java ? "java.util.Optional" : "scala.Some");
  if (is_of_java && !items.empty() && items[0].is_opaque())
    throw Unknown{"makes an Optional of a value", items[0].object};
  if (is_of_java && !items.empty() && items[0].object == nullptr) items.clear();
  return make_collection(machine.heap, type, {.is_option = true}, std::move(items), Access::immutable);
}

Object* make_pair(Heap& heap, std::string_view type, Word first, Word second) {
  Object* pair = heap.make(Nature::instance, type, {first, second}, Access::immutable);
  pair->is_exact = type == "scala.Tuple2";
  return pair;
}

Object* make_array(const Call& call, Class& type, Words items) {
  if (!is_array(type.name)) call.give_up();
  for (Word& item : type.name.size() == 2 ? std::span(items) : std::span<Word>()) {
    if (item.object == nullptr || item.object->nature != Nature::box ||
        unboxed_name(item.object->type->name) != component_of(type.name))
      call.give_up();
    item = item.object->items[0];
  }
  return call.heap().make(Nature::array, type, std::move(items));
}

Object* empty_java_collection(Heap& heap, std::string_view name) {
  const Keying keying = name.ends_with("map")   ? Keying::by_key
                        : name.ends_with("set") ? Keying::by_element
                                                : Keying::none;
  const char* kind = keying == Keying::by_key ? "Map" : keying == Keying::by_element ? "Set" : "List";
  Object* made =
      heap.make(Nature::collection, concat("java.util.Collections$Empty", kind), {}, Access::immutable);
  made->state = Traits{keying};
  return made;
}

std::size_t size_of(const Call& call, Word collection) {
  const Object& object = readable(call, collection);
  if (traits_of(object).stage != Stage::none) call.give_up();
  return whole_size(object) - std::min(whole_size(object), traits_of(object).position);
}

Word element_of(const Call& call, Word collection, std::size_t index) {
  if (index >= size_of(call, collection)) call.give_up();
  require_order(*collection.object);
  return element_at(call, *collection.object, traits_of(*collection.object).position + index);
}

Words elements_of(const Call& call, Word collection) {
  const std::size_t size = size_of(call, collection);
  call.machine().budget.spend(size / 4);
  Words elements;
  for (std::size_t i = 0; i < size; ++i)
    elements.push_back(element_at(call, *collection.object, traits_of(*collection.object).position + i));
  return elements;
}

Words ordered_elements_of(const Call& call, Word collection) {
  Words elements = elements_of(call, collection);
  require_order(*collection.object);
  return elements;
}

std::optional<Word> find_element(const Call& call, Word collection, Word key) {
  const Object& object = readable(call, collection);
  if (traits_of(object).is_iterator || traits_of(object).stage != Stage::none) call.give_up();
  const std::size_t index = index_of(call, object, key);
  return index < whole_size(object) ? std::optional(element_at(call, object, index)) : std::nullopt;
}

Word half_of(const Call& call, Word pair, std::size_t index) {
  if (pair.object != nullptr) call.heap().load(*pair.object);
  if (pair.object == nullptr || pair.object->nature != Nature::instance || pair.object->items.size() != 2)
    call.give_up(pair.is_opaque() ? pair.object : nullptr);
  return pair.object->items[index];
}

std::optional<Word> add_element(const Call& call, Object& collection, Word element) {
  if (!traits_of(collection).may_repeat_keys || collection.lost != nullptr)
    readable(call, Word::of(&collection));
  if (collection.access != Access::writable || collection.nature != Nature::collection) call.give_up();
  const Keying keying = traits_of(collection).keying;
  const std::size_t index =
      keying == Keying::none
          ? collection.items.size()
          : index_for_new(call, collection, keying == Keying::by_key ? half_of(call, element, 0) : element);
  call.heap().will_change(collection, 1);
  if (index == collection.items.size()) {
    const auto place = place_for(call, collection, element);
    if (place != collection.items.end()) {
      call.machine().budget.spend(collection.items.size() / 16);
      call.heap().will_change(collection);
    }
    collection.items.insert(place, element);
    return std::nullopt;
  }
  return keying == Keying::by_key ? std::exchange(collection.items[index], element) : collection.items[index];
}

Object* extended(const Call& call, Object& source, const Words& elements, bool prepends) {
  if (!source.is_new() || source.access != Access::immutable || source.nature != Nature::collection ||
      source.node != nullptr ||
      (source.items.size() <= most_searched && !traits_of(source).may_repeat_keys) ||
      (prepends && traits_of(source).keying != Keying::none))
    return nullptr;
  Heap& heap = call.heap();
  Object* made = make_collection(heap, *source.type, traits_of(source), {}, Access::writable);
  made->is_exact = source.is_exact;
  made->items.swap(source.items);
  std::swap(heap.index_of(*made), heap.index_of(source));
  source.access = Access::writable;
  source.lost = heap.opaque("a long collection is used again after it was extended");
  for (const Word element : elements) add_element(call, *made, element);
  if (prepends) {
    call.machine().budget.spend(made->items.size() / 64);
    std::ranges::rotate(made->items, made->items.end() - std::ssize(elements));
  }
  made->access = Access::immutable;
  return made;
}

std::optional<bool> sorts_before(Word left, Word right) {
  if (left.object == nullptr || right.object == nullptr) return std::nullopt;
  const Object& first = *left.object;
  const Object& second = *right.object;
  if (is_enum_constant(first) && is_enum_constant(second)) return first.items[1].bits < second.items[1].bits;
  if (first.type != second.type) return std::nullopt;
  if (first.nature != second.nature) return std::nullopt;
  if (first.nature == Nature::box &&
      (first.type->name == "java.lang.Integer" || first.type->name == "java.lang.Long"))
    return first.items[0].bits < second.items[0].bits;
  const auto [own, other] = std::ranges::mismatch(first.text, second.text);
  const auto is_ascii = [](const std::string& text, auto place) {
    return place == text.end() || static_cast<unsigned char>(*place) < 0x80;
  };
  if (first.nature != Nature::string || !is_ascii(first.text, own) || !is_ascii(second.text, other))
    return std::nullopt;
  return first.text < second.text;
}

Action traverse(const Call& call, Word collection, Visit visit, Next done, std::size_t depth) {
  // An element passes through all stages on the call stack.
  constexpr std::size_t most_stages = 64;
  if (depth > most_stages) call.give_up();
  const Object& object = readable(call, collection);
  const Traits traits = traits_of(object);
  if (traits.stage == Stage::none) {
    require_order(object);
    return walk(
        std::make_shared<const Traversal>(Traversal{call, collection, std::move(visit), std::move(done)}),
        traits.position);
  }
  const auto after = std::make_shared<const Traversal>(Traversal{call, collection, std::move(visit), {}});
  const Visit through_stage = [after, traits, depth](Word element, const Next& next) {
    return traits.function.call({element}, [after, stage = traits.stage, element, next, depth](Word result) {
      if (stage == Stage::collect && !is_defined(result)) return next();
      if (stage == Stage::map || stage == Stage::collect) return after->visit(result, next);
      if (stage == Stage::peek) return after->visit(element, next);
      if (stage == Stage::flat_map) {
        const Visit pass_on = [after](Word inner, const Next& then) { return after->visit(inner, then); };
        return traverse(after->call, result, pass_on, next, depth + 1);
      }
      return is_true(result) == (stage == Stage::filter) ? after->visit(element, next) : next();
    });
  };
  return traverse(call, object.items.at(0), through_stage, std::move(done), depth + 1);
}

}  // namespace kryopp::detail::interp
