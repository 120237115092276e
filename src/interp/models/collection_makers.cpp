// The constructors and factories of collections.

#include <algorithm>
#include <array>
#include <memory>

#include "interp/models/collections.hpp"
#include "model/class_names.hpp"
#include "wire/text.hpp"

namespace kryopp::detail::interp {
namespace {

Object* exactly(const Call& call, Object* made, std::string_view class_name) {
  made->type = &call.machine().classes.named(class_name);
  made->is_exact = true;
  return made;
}

Action initialise_collection(const Call& call) {
  Object& self = call.object(0, Nature::instance);
  Traits traits = traits_by_name(call.method().owner->name);
  const std::string_view given = call.size() > 1 ? std::string_view(call.type(1)) : std::string_view();
  const bool copies = given.starts_with("java.util.") && given != "java.util.Comparator";
  if (given == "int") call.heap().parts.count(call[1]);
  // A comparator is not followed, and decides which keys are equal too.
  if (given == "java.util.Comparator" && call[1].object != nullptr) {
    call.heap().lose(call[1], call.give_opaque().value.object);
    traits = {.keying = traits.keying, .is_ordered = false, .may_repeat_keys = true};
    self.is_exact = false;
  }
  if (given.starts_with("java.util.Sorted") ||
      (!copies && !given.empty() && given != "int" && given != "java.util.Comparator" &&
       given != "java.lang.Class"))
    call.give_up();
  const Words items = !copies             ? Words()
                      : traits.is_ordered ? ordered_elements_of(call, call[1])
                                          : elements_of(call, call[1]);
  self.nature = Nature::collection;
  self.state = traits;
  self.items.clear();
  for (const Word item : items) add_element(call, self, item);
  return give();
}

Action initialise_immutable(const Call& call, const Traits& traits, Words items) {
  Object& self = call.object(0, Nature::instance);
  call.heap().will_change(self, items.size());
  self.nature = Nature::collection;
  self.access = Access::immutable;
  self.state = traits;
  self.items = std::move(items);
  return give();
}

Action initialise_cons(const Call& call) {
  Words items = ordered_elements_of(call, call[2]);
  items.insert(items.begin(), call[1]);
  return initialise_immutable(call, {}, std::move(items));
}

// The arguments of a Java method, whose last may hold the others.
Words listed_arguments(const Call& call) {
  Words items = call.from(0);
  if (items.empty() || !is_array(call.type(call.size() - 1))) return items;
  items.pop_back();
  for (const Word item : elements_of(call, call.last())) items.push_back(item);
  return items;
}

Words as_entries(const Call& call, const Words& items) {
  Words entries;
  for (std::size_t i = 0; i + 1 < items.size(); i += 2)
    entries.push_back(Word::of(make_pair(call.heap(), "java.util.Map$Entry", items[i], items[i + 1])));
  return entries;
}

Action java_factory(const Call& call) {
  const std::string& owner = call.method().owner->name;
  const Traits traits = traits_by_name(owner);
  const Words items = listed_arguments(call);
  Object* made = make_result(call, traits, traits.keying == Keying::by_key ? as_entries(call, items) : items);
  if (!owner.starts_with("java.util.")) return give(made);
  const std::size_t size = made->items.size();
  const char* form = traits.keying == Keying::by_key ? (size == 1 ? "1" : "N")
                     : size == 1 || size == 2        ? "12"
                                                     : "N";
  return give(exactly(call, made,
                      concat("java.util.ImmutableCollections$", owner.substr(owner.rfind('.') + 1), form)));
}

Action singleton(const Call& call) {
  const std::string_view result = call.method().result;
  const Traits traits = traits_by_name(result);
  Object* made = make_result(call, traits,
                             traits.keying == Keying::by_key ? as_entries(call, call.from(0)) : call.from(0));
  return give(
      exactly(call, made, concat("java.util.Collections$Singleton", result.substr(result.rfind('.') + 1))));
}

Action wrap_in_java(const Call& call) {
  Object& source = call.object(0);
  Object* view = make_view(call, source, traits_of(source), elements_of(call, call[0]));
  // Whether a list has random access settles its wrapper's class, and JDK 17 does not wrap a wrapper.
  const std::string_view result = call.method().result;
  const std::string_view kind = result.substr(result.rfind('.') + 1);
  Classes& classes = call.machine().classes;
  const std::optional<bool> is_indexed =
      kind == "List" ? classes.is_subtype(*source.type, classes.named("java.util.RandomAccess")) : false;
  if (!source.is_exact || !is_indexed || source.type->name.starts_with("java.util.Collections$Unmodifiable"))
    return give(view);
  return give(exactly(
      call, view,
      concat("java.util.Collections$", call.method().name.starts_with('u') ? "Unmodifiable" : "Synchronized",
             *is_indexed ? "RandomAccess" : "", kind)));
}

Action view_of_last(const Call& call) {
  if (call.last().object == nullptr) return give();
  Object& source = call.object(call.size() - 1);
  Traits traits = traits_of(source);
  traits.is_option = false;
  if (traits.is_iterator) return give(&source);
  return give(make_view(call, source, traits, elements_of(call, call.last())));
}

Action range(const Call& call) {
  const bool is_stream = call.method().name.starts_with("range");
  const bool includes_last = call.method().name == "to" || call.method().name == "rangeClosed";
  call.heap().parts.count(call[1]);
  const std::int64_t first = call.integer(0);
  Object* made = make_result(call, {}, {}, is_stream ? Access::view : Access::immutable);
  made->state = Traits{
      .is_iterator = is_stream,
      .range = {{first, 1, std::max<std::int64_t>(0, call.integer(1) - first + (includes_last ? 1 : 0))}}};
  return give(made);
}

// Calls the function with each index, or with none if it takes none.
Action for_each_index(const Call& call, std::int64_t count, const Function& function,
                      const std::function<Action(const Words&)>& then) {
  Object* indices = make_result(call, {}, {});
  indices->state = Traits{.range = {{0, 1, std::max<std::int64_t>(0, count)}}};
  const auto items = std::make_shared<Words>();
  const Visit visit = [function, items](Word index, const Next& next) {
    return function.call(Words(function.method->parameters.size(), index), [items, next](Word value) {
      items->push_back(value);
      return next();
    });
  };
  return traverse(call, Word::of(indices), visit, [items, then] { return then(*items); });
}

Class& array_of_last_tag(const Call& call) {
  const Class* tagged = call.object(call.size() - 1).denoted;
  if (tagged == nullptr) call.give_up();
  return call.machine().classes.named(array_of(tagged->name, 1));
}

// As the companion that is the receiver makes it.
Action scala_collection(const Call& call, const Words& items) {
  const std::string& owner = call.object(0).type->name;
  const bool is_mutable = owner.find(".mutable.") != std::string::npos;
  if (!is_mutable && (owner.ends_with(".List$") || owner.ends_with(".Seq$")))
    return give(make_list(call.machine(), items));
  Traits traits = traits_by_name(owner);
  traits.is_ordered |= !is_mutable;
  Object* made = make_result(call, traits, items, is_mutable ? Access::writable : Access::immutable);
  if (owner.ends_with(".Iterator$"))
    return give(make_result(call, {.is_iterator = true}, items, Access::view));
  if (owner.ends_with(".ListMap$")) return give(make_view(call, *made, {Keying::by_key}, made->items));
  if (is_mutable && traits.keying != Keying::none) {
    const std::string_view name =
        std::string_view(owner).substr(owner.rfind('.') + 1, owner.size() - owner.rfind('.') - 2);
    return give(exactly(
        call, made, concat("scala.collection.mutable.", name == "Map" || name == "Set" ? "Hash" : "", name)));
  }
  if (owner.ends_with("Buffer$"))
    return give(exactly(call, made,
                        owner.ends_with(".Buffer$") ? "scala.collection.mutable.ArrayBuffer"
                                                    : owner.substr(0, owner.size() - 1)));
  if (is_mutable || traits.keying == Keying::none || !traits_of(*made).is_ordered) return give(made);
  const char* kind = traits.keying == Keying::by_key ? "Map" : "Set";
  const std::size_t size = made->items.size();
  return give(exactly(call, made,
                      concat("scala.collection.immutable.", kind, '$',
                             size == 0 ? concat("Empty", kind, '$') : concat(kind, size))));
}

Action fill(const Call& call) {
  call.heap().parts.count(call[1]);
  return for_each_index(call, call.integer(1), call.function(2), [call](const Words& items) {
    return call.size() > 3 ? give(make_array(call, array_of_last_tag(call), items))
                           : scala_collection(call, items);
  });
}

Action set_all(const Call& call) {
  return for_each_index(call, length_of(call.object(0, Nature::array)), call.function(1),
                        [call](const Words& items) {
                          Object& array = call.object(0, Nature::array);
                          call.heap().will_change(array);
                          array.items = make_array(call, *array.type, items)->items;
                          return give();
                        });
}

Action new_builder(const Call& call) {
  std::string name = call.object(0).type->name;
  name.pop_back();
  if (name.find(".mutable.") != std::string::npos && call.size() == 1) call.give_up();
  const Keying keying = traits_by_name(name).keying;
  Object* builder = make_result(call, {keying, keying == Keying::none}, {}, Access::writable);
  if (!name.ends_with(".List") && !name.ends_with(".Seq")) builder->text = name;
  if (call.size() > 1) builder->denoted = &array_of_last_tag(call);
  return give(builder);
}

Action scala_factory(const Call& call) {
  return scala_collection(call, call.method().name == "apply" ? ordered_elements_of(call, call[1]) : Words());
}

Action array_of_tag(const Call& call) {
  return give(make_array(call, array_of_last_tag(call),
                         call.size() > 2 ? ordered_elements_of(call, call[1]) : Words()));
}

Action copy_of_array(const Call& call) {
  const Object& source = call.object(0, Nature::array);
  if (call.integer(1) < 0) call.give_up();
  Object* copy = call.heap().array(*source.type, call[1].int32());
  call.heap().load(*copy);
  std::copy_n(source.items.begin(), std::min(source.items.size(), copy->items.size()), copy->items.begin());
  copy->is_exact = source.is_exact;
  return give(copy);
}

Action enum_set(const Call& call) {
  constexpr std::size_t most_in_a_word = 64;
  Class& type = call.denoted(0);
  if (!type.has_code()) call.give_up();
  const MethodRef& values = call.machine().method(type, "values", "()" + array_of(type.name, 1));
  return invoke({Dispatch::without_receiver, &values}, [call](Word all) {
    const Words constants = elements_of(call, all);
    Object* made = make_result(call, {Keying::by_element, true, true},
                               call.method().name == "allOf" ? constants : Words(), Access::writable);
    return give(
        exactly(call, made,
                constants.size() > most_in_a_word ? "java.util.JumboEnumSet" : "java.util.RegularEnumSet"));
  });
}

Action fill_array(const Call& call) {
  Object& array = call.object(0, Nature::array);
  call.machine().budget.spend(array.items.size() / 4);
  call.heap().will_change(array);
  std::ranges::fill(array.items, call[1]);
  return give();
}

Action option_of_last(const Call& call) {
  const bool is_of_java = call.returns("java.util.Optional");
  const bool has_value = call.size() > (is_of_java ? 0 : 1);
  if (has_value && call.last().is_opaque()) call.give_up(call.last().object);
  return give(make_option(
      call.machine(), has_value && call.last().object != nullptr ? Words{call.last()} : Words(), is_of_java));
}

constexpr std::string_view companions =
    "scala.collection.Seq$ scala.collection.immutable.Seq$ scala.collection.immutable.List$ "
    "scala.collection.immutable.Vector$ scala.collection.immutable.IndexedSeq$ scala.collection.IndexedSeq$ "
    "scala.collection.Iterator$ scala.collection.immutable.ListMap$ scala.collection.Iterable$ "
    "scala.collection.immutable.Set$ scala.collection.immutable.Map$ "
    "scala.collection.mutable.Buffer$ scala.collection.mutable.ArrayBuffer$ "
    "scala.collection.mutable.ListBuffer$ "
    "scala.collection.mutable.Set$ scala.collection.mutable.HashSet$ "
    "scala.collection.mutable.LinkedHashSet$ "
    "scala.collection.mutable.Map$ scala.collection.mutable.HashMap$ "
    "scala.collection.mutable.LinkedHashMap$";

constexpr auto maker_rows = std::to_array<ModelRow>({
    {"java.util.ArrayList java.util.LinkedList java.util.ArrayDeque java.util.Vector java.util.HashSet "
     "java.util.LinkedHashSet java.util.HashMap java.util.LinkedHashMap java.util.Hashtable "
     "java.util.TreeSet java.util.TreeMap java.util.EnumMap java.util.concurrent.ConcurrentHashMap "
     "java.util.concurrent.CopyOnWriteArrayList",
     "<init>() <init>(I) <init>(IF) <init>(L)", initialise_collection},
    {"scala.collection.mutable.ArrayBuffer "
     "scala.collection.mutable.ListBuffer "
     "scala.collection.mutable.HashSet scala.collection.mutable.HashMap "
     "scala.collection.mutable.LinkedHashSet "
     "scala.collection.mutable.LinkedHashMap",
     "<init>() <init>(I)", initialise_collection},
    {"java.util.List java.util.Set java.util.Map ?com.google.common.collect.ImmutableList "
     "?com.google.common.collect.ImmutableSet ?com.google.common.collect.ImmutableMap",
     "of", java_factory},
    {"java.util.Arrays", "asList",
     [](const Call& call) {
       Object* view = make_view(call, call.object(0), {}, elements_of(call, call[0]));
       return give(exactly(call, view, "java.util.Arrays$ArrayList"));
     }},
    {"java.util.Arrays", "copyOf(LI)", copy_of_array},
    {"java.util.Arrays", "fill(LL) fill(LI) fill(LB) fill(LS)", fill_array},
    {"java.util.Arrays java.util.stream.Stream", "stream(L) of empty",
     [](const Call& call) {
       return give(make_result(call, {.is_iterator = true}, listed_arguments(call), Access::view));
     }},
    {"java.util.stream.Stream", "concat",
     [](const Call& call) {
       Words items = ordered_elements_of(call, call[0]);
       for (const Word item : ordered_elements_of(call, call[1])) items.push_back(item);
       return give(make_result(call, {.is_iterator = true}, items, Access::view));
     }},
    {"java.util.Comparator", "comparing(L)",
     [](const Call& call) {
       Object* made =
           call.heap().make(Nature::instance, "java.util.Comparator", {call[0]}, Access::immutable);
       made->state = call.function(0);
       made->is_exact = false;
       return give(made);
     }},
    {"java.util.Collections", "reverseOrder()",
     [](const Call& call) {
       return give(call.heap().make(Nature::instance, "java.util.Collections$ReverseComparator"));
     }},
    {"java.util.Collections", "reverseOrder(L)",
     [](const Call& call) {
       Object* made =
           call.heap().make(Nature::instance, "java.util.Collections$ReverseComparator2", {call[0]});
       made->is_exact = false;
       return give(made);
     }},
    {"java.util.EnumSet", "allOf noneOf", enum_set},
    {"?com.google.common.collect.Lists", "newArrayList",
     [](const Call& call) {
       if (call.size() > 0 && !is_array(call.type(0))) call.give_up();
       return give(exactly(call, make_result(call, {}, listed_arguments(call), Access::writable),
                           "java.util.ArrayList"));
     }},
    {"java.util.stream.IntStream scala.runtime.RichInt$", "range rangeClosed to(II) until(II)", range},
    {"java.util.Arrays", "setAll", set_all},
    {"java.util.stream.Collectors", "toList() toUnmodifiableList()",
     [](const Call& call) {
       return give(call.heap().make(Nature::instance, "java.util.stream.Collector", {}, Access::immutable));
     }},
    {"java.util.Collections", "emptyList emptySet emptyMap",
     [](const Call& call) {
       return give(empty_java_collection(call.heap(), lower_case(call.method().name)));
     }},
    {"java.util.Collections", "singleton singletonList singletonMap", singleton},
    {"java.util.Collections", "nCopies",
     [](const Call& call) {
       if (call.integer(0) < 0 || call.integer(0) > UINT16_MAX) call.give_up();
       const Words items(static_cast<std::size_t>(call.integer(0)), call[1]);
       return give(exactly(call, make_result(call, {}, items), "java.util.Collections$CopiesList"));
     }},
    {"java.util.Collections",
     "unmodifiableCollection unmodifiableList unmodifiableSet unmodifiableMap unmodifiableSortedSet "
     "unmodifiableSortedMap synchronizedCollection synchronizedList synchronizedSet synchronizedMap "
     "synchronizedSortedSet synchronizedSortedMap",
     wrap_in_java},
    {"java.util.Collections", "addAll",
     [](const Call& call) {
       for (const Word item : elements_of(call, call[1])) add_element(call, call.object(0), item);
       return call.give_opaque();
     }},
    {"java.util.Optional scala.Option$", "of ofNullable apply empty", option_of_last},

    {"scala.Some", "<init>",
     [](const Call& call) { return initialise_immutable(call, {.is_option = true}, {call[1]}); }},
    {cons_class, "<init>", initialise_cons},
    {companions, "apply(L) empty()", scala_factory},
    {companions, "newBuilder()", new_builder},
    {"scala.Array$ scala.collection.mutable.ArrayBuilder$", "newBuilder(L) make(L)", new_builder},
    {companions, "fill(IL) tabulate(IL)", fill},
    {"scala.Array$", "fill(ILL) tabulate(ILL)", fill},
    {"scala.Array$", "ofDim(IL) ofDim(IIL) ofDim(IIIL)",
     [](const Call& call) {
       const Class* tagged = call.object(call.size() - 1).denoted;
       if (tagged == nullptr || call.integer(1) < 0 || (call.size() > 3 && call.integer(1) > 0))
         call.give_up();
       return give(call.heap().array(call.machine().classes.named(array_of(tagged->name, call.size() - 2)),
                                     call[1].int32()));
     }},
    {"scala.Array$", "apply(LL) empty(L)", array_of_tag},
    {"scala.Predef$ scala.runtime.ScalaRunTime$ scala.Option$ scala.collection.immutable.ArraySeq$",
     "wrapRefArray wrapIntArray wrapLongArray wrapDoubleArray genericWrapArray "
     "copyArrayToImmutableIndexedSeq unsafeWrapArray "
     "option2Iterable",
     view_of_last},
    {"scala.collection.JavaConverters$ scala.jdk.CollectionConverters$",
     "asScalaBufferConverter asScalaSetConverter collectionAsScalaIterableConverter "
     "iterableAsScalaIterableConverter "
     "seqAsJavaListConverter ListHasAsScala SetHasAsScala CollectionHasAsScala "
     "IterableHasAsScala SeqHasAsJava",
     view_of_last},
});

}  // namespace

std::span<const ModelRow> collection_makers() { return maker_rows; }

}  // namespace kryopp::detail::interp
