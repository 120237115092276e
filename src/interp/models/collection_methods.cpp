// The methods of collections. Java's and Scala's have one table, as no name means two things.

#include <algorithm>
#include <array>
#include <memory>
#include <numeric>

#include "interp/models/collections.hpp"
#include "model/class_names.hpp"

namespace kryopp::detail::interp {
namespace {

Words own(const Call& call) { return elements_of(call, call[0]); }
Words own_in_order(const Call& call) { return ordered_elements_of(call, call[0]); }
const Traits& own_traits(const Call& call) { return traits_of(call.object(0)); }
bool is_named(const Call& call, std::string_view name) { return call.method().name == name; }

// All elements, after any lazy stages.
Action gather(const Call& call, Word collection, const std::function<Action(const Words&)>& then) {
  const auto items = std::make_shared<Words>();
  const Visit keep = [items, &budget = call.machine().budget](Word element, const Next& next) {
    budget.allocate(2 * sizeof(Word));
    items->push_back(element);
    return next();
  };
  return traverse(call, collection, keep, [items, then] { return then(*items); });
}

Action give_like(const Call& call, const Words& items) {
  return give(make_like(call, call.object(0), items));
}

Action for_each(const Call& call) {
  const Function function = call.function(1);
  const Visit visit = [call, function](Word element, const Next& next) {
    const bool takes_halves = function.method->parameters.size() == 2;
    return function.call(
        takes_halves ? Words{half_of(call, element, 0), half_of(call, element, 1)} : Words{element},
        [next](Word /*result*/) { return next(); });
  };
  return traverse(call, call[0], visit, [] { return give(); });
}

Action transform(const Call& call, Stage stage) {
  const Traits from = own_traits(call);
  Object* lazy = make_result(call, {}, {call[0], call[1]});
  lazy->state = Traits{.is_iterator = from.is_iterator, .stage = stage, .function = call.function(1)};
  if (from.is_iterator || is_named(call, "withFilter")) return give(lazy);
  // After `withFilter`, the result is like what that was called on.
  const Object* source = &call.object(0);
  for (; traits_of(*source).stage != Stage::none; source = source->items.at(0).object)
    call.machine().budget.spend(1);
  return gather(call, Word::of(lazy),
                [call, source](const Words& items) { return give(make_like(call, *source, items)); });
}

Action search(const Call& call) {
  const bool wants = !is_named(call, "forall") && !is_named(call, "allMatch");
  const auto finish = [call, wants](const Words& found) {
    if (call.returns("scala.Option")) return give(make_option(call.machine(), found));
    return give_truth(found.empty() != (wants && !is_named(call, "noneMatch")));
  };
  const Visit visit = [function = call.function(1), finish, wants](Word element, const Next& next) {
    return function.call({element},
                         [=](Word result) { return is_true(result) == wants ? finish({element}) : next(); });
  };
  return traverse(call, call[0], visit, [finish] { return finish({}); });
}

Action fold(const Call& call) {
  const auto sum = std::make_shared<Word>(call[1]);
  const Visit visit = [function = call.function(2), sum](Word element, const Next& next) {
    return function.call({*sum, element}, [sum, next](Word result) {
      *sum = result;
      return next();
    });
  };
  return traverse(call, call[0], visit, [sum] { return give(*sum); });
}

// Scala's operators that end in a colon put their argument first.
Action join(const Call& call, const Words& others) {
  const bool is_set = own_traits(call).keying != Keying::none;
  const bool prepends = call.method().name.ends_with("$colon") || is_named(call, "prepended");
  if (Object* made = extended(call, call.object(0), others, prepends)) return give(made);
  Words items = is_set ? own(call) : own_in_order(call);
  items.insert(prepends ? items.begin() : items.end(), others.begin(), others.end());
  return give_like(call, items);
}

Action convert(const Call& call) {
  const std::string& name = call.method().name;
  if (name == "toMap" && own_traits(call).keying == Keying::by_key && own_traits(call).stage == Stage::none)
    return give(make_result(call, {Keying::by_key, own_traits(call).is_ordered}, own(call)));
  if (name == "collect" && call.object(1).type->name != "java.util.stream.Collector") call.give_up();
  // A buffer's own result is the buffer or a list, and a builder has that of its result as its text.
  if (name == "result" && call.object(0).is_exact && !call.object(0).type->name.ends_with("ListBuffer"))
    call.give_up();
  if (name == "result" && !call.object(0).text.empty()) {
    const Object& builder = call.object(0, Nature::collection);
    if (builder.denoted != nullptr) return give(make_array(call, *builder.denoted, own(call)));
    Object* made = make_collection(call.heap(), call.machine().classes.named(builder.text), own_traits(call),
                                   builder.items, Access::immutable);
    made->is_exact = false;
    return give(made);
  }
  if (name == "toSet" && own_traits(call).keying == Keying::by_element &&
      call.object(0).access == Access::immutable)
    return give(call[0]);
  return gather(call, call[0], [call, &name](const Words& items) {
    if (call.returns("scala.collection.immutable.List") || name == "result")
      return give(make_list(call.machine(), items));
    const Keying keying = name == "toSet"   ? Keying::by_element
                          : name == "toMap" ? Keying::by_key
                                            : Keying::none;
    return give(make_result(call, {keying}, items,
                            name == "toBuffer" || name == "collect" ? Access::writable : Access::immutable));
  });
}

Action to_array(const Call& call) {
  Classes& classes = call.machine().classes;
  const Object* given = call.size() > 1 ? &call.object(1) : nullptr;
  // An array that is long enough is filled in place.
  if (given != nullptr && given->denoted == nullptr && !call.object(1, Nature::array).items.empty()) {
    if (given->items.size() != size_of(call, call[0])) call.give_up();
    call.heap().will_change(call.object(1));
    call.object(1).items = own_in_order(call);
    return give(call[1]);
  }
  Class& type = given == nullptr            ? classes.named("[Ljava.lang.Object;")
                : given->denoted != nullptr ? classes.named(array_of(given->denoted->name, 1))
                                            : *given->type;
  return gather(call, call[0],
                [call, &type](const Words& items) { return give(make_array(call, type, items)); });
}

Action iterate(const Call& call) {
  if (own_traits(call).is_iterator) return give(call[0]);
  return give(make_view(call, call.object(0), {.is_iterator = true}, own_in_order(call)));
}

Action next_element(const Call& call) {
  Object& self = call.object(0, Nature::collection);
  auto& traits = std::any_cast<Traits&>(self.state);
  // Scala's `::` calls its tail so.
  if (!traits.is_iterator && self.type->name == cons_class && !self.items.empty())
    return give(make_list(call.machine(), {self.items.begin() + 1, self.items.end()}));
  if (!traits.is_iterator || traits.stage != Stage::none) call.give_up();
  const bool has_next = size_of(call, call[0]) > 0;
  if (is_named(call, "hasNext")) return give_truth(has_next);
  if (!has_next) return call.machine().raise_new("java.util.NoSuchElementException");
  const Word element = element_of(call, call[0], 0);
  ++traits.position;
  return give(element);
}

Action element_at_index(const Call& call, std::int64_t index) {
  if (own_traits(call).is_iterator) call.give_up();
  return give(element_of(
      call, call[0], is_named(call, "last") ? size_of(call, call[0]) - 1 : static_cast<std::size_t>(index)));
}

std::optional<Word> mapped(const Call& call) {
  if (own_traits(call).keying != Keying::by_key) call.give_up();
  const std::optional<Word> pair = find_element(call, call[0], call[1]);
  return pair ? std::optional(half_of(call, *pair, 1)) : std::nullopt;
}

Action look_up(const Call& call) {
  const std::optional<Word> value = mapped(call);
  if (call.returns("scala.Option")) return give(make_option(call.machine(), value ? Words{*value} : Words()));
  if (value || call.size() == 2) return give(value.value_or(Word()));
  return is_named(call, "getOrElse") ? call.function(2).call({}) : give(call[2]);
}

Action apply(const Call& call) {
  const Keying keying = own_traits(call).keying;
  if (keying == Keying::none) return element_at_index(call, call.integer(1));
  if (keying == Keying::by_key)
    return mapped(call) ? give(*mapped(call)) : call.machine().raise_new("java.util.NoSuchElementException");
  const Word has = Word::of_integer(find_element(call, call[0], call[1]) ? 1 : 0);
  return give(call.returns("boolean") ? has : call.heap().boxed(has, "boolean"));
}

Action or_else(const Call& call) {
  const Words items = own(call);
  if (!own_traits(call).is_option) call.give_up();
  if (!items.empty()) return give(call.returns("scala.Option") ? call[0] : items[0]);
  if (is_named(call, "orNull")) return give();
  return call.type(1) == "java.lang.Object" ? give(call[1]) : call.function(1).call({});
}

Action add(const Call& call) {
  const bool is_new = !add_element(call, call.object(0), call[1]);
  if (!call.returns("boolean")) return give(call[0]);
  return own_traits(call).may_repeat_keys ? call.give_opaque() : give_truth(is_new);
}

Action add_all(const Call& call) {
  if (own_traits(call).is_ordered) ordered_elements_of(call, call[1]);
  for (const Word item : elements_of(call, call[1])) add_element(call, call.object(0), item);
  return call.returns("boolean") ? call.give_opaque() : give(call[0]);
}

Action put(const Call& call) {
  if (own_traits(call).keying != Keying::by_key) call.give_up();
  const bool is_of_scala = call.method().owner->name.starts_with("scala.");
  const Word pair = Word::of(
      make_pair(call.heap(), is_of_scala ? "scala.Tuple2" : "java.util.Map$Entry", call[1], call[2]));
  if (is_named(call, "updated")) return join(call, {pair});
  const std::optional<Word> old = add_element(call, call.object(0), pair);
  if (own_traits(call).may_repeat_keys) return call.give_opaque();
  const Words found = old ? Words{half_of(call, *old, 1)} : Words();
  return call.returns("scala.Option") ? give(make_option(call.machine(), found))
                                      : give(old ? found[0] : Word());
}

Action set_element(const Call& call) {
  Object& list = call.object(0, Nature::collection);
  const Word old = element_at_index(call, call.integer(1)).value;
  if (list.access != Access::writable || own_traits(call).keying != Keying::none) call.give_up();
  call.heap().will_change(list);
  list.items[static_cast<std::size_t>(call.integer(1))] = call[2];
  return give(old);
}

Action clear(const Call& call) {
  Object& collection = call.object(0, Nature::collection);
  if (collection.access != Access::writable) call.give_up();
  call.heap().will_change(collection);
  collection.items.clear();
  return give();
}

Action put_if_absent(const Call& call) {
  const std::optional<Word> old = mapped(call);
  if (old && old->is_opaque()) call.give_up(old->object);
  if (old && old->object != nullptr) return give(*old);
  if (is_named(call, "putIfAbsent")) return put(call);
  return call.function(2).call({call[1]}, [call](Word value) {
    if (value.is_opaque()) call.give_up(value.object);
    if (value.object != nullptr)
      add_element(call, call.object(0),
                  Word::of(make_pair(call.heap(), "java.util.Map$Entry", call[1], value)));
    return give(value);
  });
}

Action take_first(const Call& call) {
  Object& self = call.object(0, Nature::collection);
  const Words items = own_in_order(call);
  if (self.access != Access::writable || items.empty()) call.give_up();
  call.heap().will_change(self);
  self.items.erase(self.items.begin());
  return give(items[0]);
}

// `then` gets the elements in the natural order of their keys.
Action sort_by(const Call& call, const Words& items, const Function& key,
               const std::function<Action(const Words&)>& then) {
  const auto finish = [call, items, then](const Words& keys) {
    std::vector<std::size_t> order(items.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, [&](std::size_t left, std::size_t right) {
      call.machine().budget.spend(1 +
                                  (keys[left].object != nullptr ? keys[left].object->text.size() / 32 : 0));
      const std::optional<bool> is_before = sorts_before(keys[left], keys[right]);
      if (!is_before) call.give_up();
      return *is_before;
    });
    Words sorted;
    for (const std::size_t index : order) sorted.push_back(items[index]);
    return then(sorted);
  };
  if (key.object == nullptr) return finish(items);
  Object* keys = make_result(call, {}, {Word::of(make_result(call, {}, items))});
  keys->state = Traits{.stage = Stage::map, .function = key};
  return gather(call, Word::of(keys), finish);
}

Action sort(const Call& call) {
  Function key = is_named(call, "sortBy") ? call.function(1) : Function();
  if (call.size() > 1 && call.type(1) == "java.util.Comparator") {
    const auto* known =
        call.object(1).type->name == call.type(1) ? std::any_cast<Function>(&call.object(1).state) : nullptr;
    if (known == nullptr) call.give_up();
    key = *known;
  } else if (call.size() > 1) {
    const std::string& ordering = call.object(call.size() - 1).type->name;
    if (ordering != "scala.math.Ordering$String$" && ordering != "scala.math.Ordering$Int$") call.give_up();
  }
  return gather(call, call[0], [call, key](const Words& items) {
    return sort_by(call, items, key, [call](const Words& sorted) {
      if (!call.returns("void")) return give_like(call, sorted);
      Object& list = call.object(0, Nature::collection);
      if (list.access != Access::writable) call.give_up();
      call.heap().will_change(list);
      list.items = sorted;
      return give();
    });
  });
}

Action slice(const Call& call) {
  const Words items = own_in_order(call);
  const auto middle =
      items.begin() + std::clamp<std::int64_t>(call.size() > 1 ? call.integer(1) : 1, 0, std::ssize(items));
  if (is_named(call, "headOption")) return give(make_option(call.machine(), {items.begin(), middle}));
  return give_like(call, is_named(call, "take") ? Words(items.begin(), middle) : Words(middle, items.end()));
}

Action sub_list(const Call& call) {
  const Words items = own_in_order(call);
  if (call.integer(1) < 0 || call.integer(1) > call.integer(2) || call.integer(2) > std::ssize(items))
    call.give_up();
  Object& list = call.object(0);
  Object* view =
      make_view(call, list, {}, {items.begin() + call.integer(1), items.begin() + call.integer(2)});
  view->is_exact = list.is_exact && list.type->name == "java.util.ArrayList";
  if (view->is_exact) view->type = &call.machine().classes.named("java.util.ArrayList$SubList");
  return give(view);
}

// Text is mostly for messages, so this loses nothing where it is not known.
Action make_string(const Call& call) {
  if (call.doubt(0) != nullptr || own_traits(call).is_iterator || own_traits(call).stage != Stage::none)
    call.give_up(call.doubt(0));
  return call.give_opaque();
}

Action map_part(const Call& call) {
  Words items = own(call);
  const bool is_values = is_named(call, "values");
  for (Word& item : is_named(call, "entrySet") ? std::span<Word>() : std::span(items))
    item = half_of(call, item, is_values ? 1 : 0);
  const Traits traits{.keying = is_values ? Keying::none : Keying::by_element,
                      .is_ordered = own_traits(call).is_ordered};
  Object* view = make_view(call, call.object(0), traits, items);
  if (const std::string& map = call.object(0).type->name;
      map == "java.util.HashMap" || map == "java.util.LinkedHashMap") {
    const char* part = is_values ? "Values" : is_named(call, "entrySet") ? "EntrySet" : "KeySet";
    view->type =
        &call.machine().classes.named(concat(map, map == "java.util.HashMap" ? "$" : "$Linked", part));
    view->is_exact = call.object(0).is_exact;
  }
  return give(view);
}

Action rearrange(const Call& call) {
  Words items = own_in_order(call);
  if (is_named(call, "reverse")) std::ranges::reverse(items);
  if (is_named(call, "distinct"))
    items = make_result(call, {Keying::by_element}, items, Access::writable)->items;
  if (is_named(call, "tail") && items.empty()) call.give_up();
  if (is_named(call, "tail")) items.erase(items.begin());
  return give_like(call, items);
}

Action zip(const Call& call) {
  const Words own_items = own_in_order(call);
  const bool has_others = is_named(call, "zip");
  const Words others = has_others ? ordered_elements_of(call, call[1]) : Words();
  Words pairs;
  for (std::size_t i = 0; i < (has_others ? std::min(own_items.size(), others.size()) : own_items.size());
       ++i) {
    const Word other = has_others ? others[i] : call.heap().boxed(Word::of_integer(std::ssize(pairs)), "int");
    pairs.push_back(Word::of(make_pair(call.heap(), "scala.Tuple2", own_items[i], other)));
  }
  if (call.object(0).nature != Nature::array) return give_like(call, pairs);
  return give(make_array(call, call.machine().classes.named("[Lscala.Tuple2;"), pairs));
}

Action flatten(const Call& call) {
  Words items;
  for (const Word inner : own_in_order(call)) {
    const Words part = ordered_elements_of(call, inner);
    call.machine().budget.allocate(2 * part.size() * sizeof(Word));
    items.insert(items.end(), part.begin(), part.end());
  }
  return give_like(call, items);
}

constexpr auto method_rows = std::to_array<ModelRow>({
    {collection_family, "size() length()",
     [](const Call& call) { return give_integer(static_cast<std::int64_t>(size_of(call, call[0]))); }},
    {collection_family, "isEmpty()",
     [](const Call& call) { return give_truth(size_of(call, call[0]) == 0); }},
    {"java.util.AbstractCollection java.util.AbstractMap", "isEmpty()",
     [](const Call& call) {
       if (call.object(0).nature == Nature::collection) return give_truth(size_of(call, call[0]) == 0);
       return invoke(
           {Dispatch::on_receiver, &call.machine().method(*call.object(0).type, "size", "()I"), {call[0]}},
           [](Word size) { return size.is_opaque() ? give(size) : give_truth(size.bits == 0); });
     }},
    {collection_family, "nonEmpty() isDefined() isPresent()",
     [](const Call& call) { return give_truth(size_of(call, call[0]) > 0); }},
    {collection_family, "contains(L) containsKey(L)",
     [](const Call& call) { return give_truth(find_element(call, call[0], call[1]).has_value()); }},
    {collection_family, "get() value() head() last()",
     [](const Call& call) { return element_at_index(call, 0); }},
    {collection_family, "get(I) apply(I)",
     [](const Call& call) { return element_at_index(call, call.integer(1)); }},
    {collection_family, "apply(L)", apply},
    {collection_family, "get(L) getOrDefault getOrElse(LL)", look_up},
    {collection_family, "getOrElse(L) orElse orElseGet orNull", or_else},
    {collection_family, "keySet() keys() values() entrySet()", map_part},

    {collection_family, "add(L) addLast(L) offer(L) $plus$eq(L) addOne(L)", add},
    {collection_family, "append(L)",
     [](const Call& call) { return call.type(1) == "java.lang.Object" ? add(call) : add_all(call); }},
    {collection_family, "set(IL) update(IL)", set_element},
    {collection_family, "clear()", clear},
    {collection_family, "sizeHint(I) ensureCapacity trimToSize", do_nothing},
    {collection_family, "by(I)",
     [](const Call& call) {
       std::optional<Traits::Range> range = own_traits(call).range;
       if (!range || range->step != 1 || call.integer(1) < 1) call.give_up();
       range = {range->first, call.integer(1), (range->size + call.integer(1) - 1) / call.integer(1)};
       Object* made = make_result(call, {}, {});
       made->state = Traits{.range = range};
       return give(made);
     }},
    {collection_family, "addAll(L) putAll(L) $plus$plus$eq(L)", add_all},
    {collection_family, "put(LL) update(LL) updated(LL)", put},
    {collection_family, "putIfAbsent computeIfAbsent", put_if_absent},
    {collection_family, "poll() pollFirst() removeFirst()", take_first},

    {collection_family, "iterator() stream()", iterate},
    {collection_family, "hasNext() next() next$access$1() tl$access$1()", next_element},
    {collection_family, "foreach foreach$mVc$sp forEach forEachOrdered forEachRemaining ifPresent", for_each},
    {collection_family, "map mapToObj", [](const Call& call) { return transform(call, Stage::map); }},
    {collection_family, "flatMap", [](const Call& call) { return transform(call, Stage::flat_map); }},
    {collection_family, "filter withFilter", [](const Call& call) { return transform(call, Stage::filter); }},
    {collection_family, "filterNot", [](const Call& call) { return transform(call, Stage::filter_not); }},
    {collection_family, "peek(L)", [](const Call& call) { return transform(call, Stage::peek); }},
    {collection_family, "collect",
     [](const Call& call) {
       return call.type(1) == "scala.PartialFunction" ? transform(call, Stage::collect) : convert(call);
     }},
    {collection_family, "exists forall find anyMatch allMatch noneMatch", search},
    {collection_family, "foldLeft", fold},

    {collection_family, "$plus$plus $colon$colon$colon concat appendedAll",
     [](const Call& call) { return join(call, ordered_elements_of(call, call[1])); }},
    {collection_family, "$colon$colon $colon$plus $plus$colon $plus(L) appended prepended",
     [](const Call& call) { return join(call, {call[1]}); }},
    {collection_family, "reverse() distinct() tail()", rearrange},
    {collection_family, "sorted sortBy sort(L)", sort},
    {"java.util.Collections", "sort", sort},
    {collection_family, "take(I) drop(I) headOption()", slice},
    {collection_family, "indices()",
     [](const Call& call) {
       Words items = own(call);
       for (std::int64_t i = 0; Word & item : items) item = call.heap().boxed(Word::of_integer(i++), "int");
       return give(make_result(call, {}, items));
     }},
    {collection_family, "subList", sub_list},
    {collection_family, "mkString", make_string},
    {collection_family, "zipWithIndex zip", zip},
    {collection_family, "flatten", flatten},
    {collection_family, "toList() toSeq() toVector() toIndexedSeq() toBuffer() toSet() toMap result()",
     convert},
    {collection_family, "toArray", to_array},
    {collection_family, "asScala() asJava() boxed()", give_first},
});

}  // namespace

std::span<const ModelRow> collection_methods() { return method_rows; }

}  // namespace kryopp::detail::interp
