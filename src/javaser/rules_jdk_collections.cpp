// The JDK's collections and maps.

#include <bit>

#include "javaser/from_java.hpp"
#include "javaser/rules.hpp"
#include "javaser/to_java.hpp"
#include "model/class_names.hpp"
#include "runtime/native_rules.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

constexpr const char* collection_row = "CollectionSerializer";
constexpr const char* map_row = "MapSerializer";

ToJavaRule for_collection(std::function<void(ToJava&)> apply) { return {std::move(apply), true}; }

void put_counted(ToJava& out, const Values& items, std::size_t width = 1) {
  out.put_count(items.size() / width);
  out.put_all(items);
}

Values after(Value first, Values rest) {
  rest.insert(rest.begin(), first);
  return rest;
}

/// The extras, of which the size is the `int` at this offset.
Values counted(const FromJava& in, std::size_t width, std::size_t offset = 0) {
  return in.counted_objects(in.number_at<std::int32_t>(offset), width);
}

Values before_nulls(const FromJava& in, std::size_t nulls) {
  Values items = in.objects();
  for (; nulls > 0; --nulls, items.pop_back())
    in.require(!items.empty() && items.back().is_null(), "has no end");
  return items;
}

void add_lists(JavaRules& rules) {
  for (const char* name : {"java.util.ArrayList", "java.util.LinkedList", "java.util.ArrayDeque",
                           "java.util.concurrent.CopyOnWriteArrayList"}) {
    rules.from_java[name] = {[](FromJava& in) { in.become(collection_row, counted(in, 1)); }};
    rules.to_java[name] = for_collection([](ToJava& out) {
      const Values elements = out.elements();
      out.set("size", int_value(elements.size()));
      put_counted(out, elements);
    });
  }
  // Up to Java 7, the number before the elements is the capacity.
  rules.from_java["java.util.ArrayList"] = {[](FromJava& in) {
    in.become(collection_row,
              in.counted_objects(static_cast<std::int32_t>(in.count_in(in.field("size"))), 1));
  }};
  for (const char* name :
       {"ConcurrentLinkedQueue", "ConcurrentLinkedDeque", "LinkedBlockingQueue", "LinkedBlockingDeque"})
    rules.from_java[concat("java.util.concurrent.", name)] = {
        [](FromJava& in) { in.become(collection_row, before_nulls(in, 1)); }};
  rules.to_java["java.util.concurrent.ConcurrentLinkedQueue"] =
      rules.to_java["java.util.concurrent.ConcurrentLinkedDeque"] = for_collection([](ToJava& out) {
        out.put_all(out.elements());
        out.put({});
      });

  rules.from_java["java.util.Vector"] = {[](FromJava& in) {
    const Value array = in.field("elementData");
    const std::size_t count = in.count_in(in.field("elementCount"));
    Values elements;
    while (elements.size() < count) elements.push_back(in.element_of(array, elements.size()));
    in.become(collection_row, elements);
  }};
  rules.to_java["java.util.Vector"] = for_collection([](ToJava& out) {
    constexpr std::size_t first_room = 10;
    Values elements = out.elements();
    out.set("elementCount", int_value(elements.size()));
    elements.resize(first_room * std::bit_ceil((elements.size() + first_room - 1) / first_room));
    out.set("elementData", out.make().array("[Ljava.lang.Object;", elements));
  });

  rules.from_java["java.util.Arrays$ArrayList"] = {[](FromJava& in) {
    const Value array = in.field("a");
    const Values elements = in.elements_in(array);
    in.require(is_array(array.class_name()), "lacks its array");
    in.become("chill.java.ArraysAsListSerializer",
              after(in.make().string(component_of(array.class_name())), elements));
  }};
  rules.to_java["java.util.Arrays$ArrayList"] = for_collection([](ToJava& out) {
    const std::optional<Value> component = out.find_part("componentType");
    const std::string name = component ? component->as_string() : "java.lang.Object";
    out.set("a", out.make().array(array_of(boxed_name(name), 1), out.elements()));
  });
}

constexpr float load_factor = 0.75F;

/// Of a table that began with `room` and grew as `count` entries were added.
std::size_t grown_room(std::size_t count, std::size_t room, std::size_t added = 0) {
  while (count > room * 3 / 4) room = 2 * room + added;
  return room;
}

void add_hashed(JavaRules& rules) {
  rules.from_java["java.util.HashSet"] = {[](FromJava& in) { in.become(collection_row, counted(in, 1, 8)); }};
  rules.to_java["java.util.HashSet"] = for_collection([](ToJava& out) {
    const Values elements = out.elements();
    out.put_count(grown_room(elements.size(), 16));
    out.put_number(load_factor);
    put_counted(out, elements);
  });

  rules.from_java["java.util.HashMap"] =
      rules.from_java["java.util.Hashtable"] = {[](FromJava& in) { in.become(map_row, counted(in, 2, 4)); }};
  const auto table_to_java = [](bool is_hash_map) {
    return for_collection([is_hash_map](ToJava& out) {
      const Values items = out.entries();
      const std::size_t room =
          is_hash_map ? grown_room(items.size() / 2, 16) : grown_room(items.size() / 2, 11, 1);
      out.set("loadFactor", number_value(load_factor));
      // A HashMap has no table until it needs one.
      out.set("threshold", int_value(is_hash_map && items.empty() ? 0 : room * 3 / 4));
      out.put_count(room);
      put_counted(out, items, 2);
    });
  };
  rules.to_java["java.util.HashMap"] = table_to_java(true);
  rules.to_java["java.util.Hashtable"] = table_to_java(false);

  rules.from_java["java.util.IdentityHashMap"] =
      rules.from_java["java.util.EnumMap"] = {[](FromJava& in) { in.become(map_row, counted(in, 2)); }};
  rules.to_java["java.util.IdentityHashMap"] = for_collection([](ToJava& out) {
    const Values items = out.entries();
    out.set("size", int_value(items.size() / 2));
    put_counted(out, items, 2);
  });
  rules.to_java["java.util.EnumMap"] = for_collection([](ToJava& out) {
    const Values items = out.entries();
    if (items.empty()) out.refuse("it is empty, so nothing says of which enum it is");
    out.set("keyType", out.make().class_object(items.front().class_name()));
    put_counted(out, items, 2);
  });

  rules.from_java["java.util.concurrent.ConcurrentHashMap"] = {
      [](FromJava& in) { in.become(map_row, before_nulls(in, 2)); }};
  // The JVM also writes empty segments, for Java 7 to read. Later ones ignore them.
  rules.to_java["java.util.concurrent.ConcurrentHashMap"] = for_collection([](ToJava& out) {
    out.put_all(out.entries());
    out.put_all(Values(2));
  });
}

void add_sorted(JavaRules& rules) {
  rules.from_java["java.util.TreeSet"] = {[](FromJava& in) {
    in.become("TreeSetSerializer", in.counted_objects(in.number_at<std::int32_t>(0), 1, 1));
  }};
  rules.to_java["java.util.TreeSet"] = for_collection([](ToJava& out) {
    out.put(out.part("comparator"));
    put_counted(out, out.elements());
  });
  rules.from_java["java.util.TreeMap"] = {
      [](FromJava& in) { in.become("TreeMapSerializer", after(in.field("comparator"), counted(in, 2))); }};
  rules.to_java["java.util.TreeMap"] =
      for_collection([](ToJava& out) { put_counted(out, out.entries(), 2); });
  rules.from_java["java.util.concurrent.ConcurrentSkipListMap"] = {[](FromJava& in) {
    in.become("TreeMapSerializer", after(in.field("comparator"), before_nulls(in, 1)));
  }};
  rules.to_java["java.util.concurrent.ConcurrentSkipListMap"] = for_collection([](ToJava& out) {
    out.put_all(out.entries());
    out.put({});
  });
  rules.from_java["java.util.PriorityQueue"] = {[](FromJava& in) {
    const auto size = static_cast<std::int32_t>(in.count_in(in.field("size")));
    in.become("TreeSetSerializer", after(in.field("comparator"), in.counted_objects(size, 1)));
  }};
  rules.to_java["java.util.PriorityQueue"] = for_collection([](ToJava& out) {
    const Values heap = out.elements();
    out.set("size", int_value(heap.size()));
    out.put_count(std::max<std::size_t>(2, heap.size() + 1));
    out.put_all(heap);
  });
}

void add_sets_over_others(JavaRules& rules) {
  const auto over_map = [&rules](const char* name, const char* field, const char* map_class) {
    rules.from_java[name] = {[field](FromJava& in) {
      const Elements entries = in.entries_in(in.field(field));
      Values keys(entries.size());
      for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = entries.entry(i).first;
      in.become(collection_row, keys);
    }};
    rules.to_java[name] = for_collection([field, map_class](ToJava& out) {
      if (map_class == nullptr) out.refuse("Kryo's bytes do not say which map is behind it");
      Values items;
      for (const Value key : out.elements()) items.insert(items.end(), {key, number_value(true)});
      out.set(field, out.make().as_row(map_class, map_row, items));
      out.set("value", number_value(true));
    });
  };
  over_map("java.util.Collections$SetFromMap", "m", nullptr);
  over_map("java.util.concurrent.ConcurrentSkipListSet", "m", "java.util.concurrent.ConcurrentSkipListMap");
  over_map("java.util.concurrent.ConcurrentHashMap$KeySetView", "map",
           "java.util.concurrent.ConcurrentHashMap");
  rules.from_java["java.util.concurrent.CopyOnWriteArraySet"] = {
      [](FromJava& in) { in.become(collection_row, in.elements_in(in.field("al"))); }};
  rules.to_java["java.util.concurrent.CopyOnWriteArraySet"] = for_collection([](ToJava& out) {
    out.set("al",
            out.make().as_row("java.util.concurrent.CopyOnWriteArrayList", collection_row, out.elements()));
  });
}

bool is_random_access(const FromJava& in, Value list) {
  const ClassLibrary& classes = in.make().plan().classes();
  return classes.find(list.class_name()) != nullptr && list.class_name().starts_with("java.") &&
         classes.supertypes(list.class_name()).contains("java.util.RandomAccess");
}

// A wrapper of a list with random access is written as that of any list, and readResolve undoes it.
void add_wrappers(JavaRules& rules, const char* kind) {
  const std::string prefix = concat("java.util.Collections$", kind);
  const std::string any_list = prefix + "List";
  const std::string fast_list = prefix + "RandomAccessList";
  rules.from_java[prefix + "Collection"] = rules.from_java[prefix + "Map"] = {[=](FromJava& in) {
    const Value wrapped =
        find_field(in.object(), "c").value_or(find_field(in.object(), "m").value_or(Value()));
    const bool is_fast = in.class_name() == any_list && is_random_access(in, wrapped);
    in.become(is_fast ? fast_list : in.class_name(), "chill.java.UnmodifiableCollectionSerializer",
              {wrapped});
  }};
  rules.to_java[prefix + "Collection"] = rules.to_java[prefix + "Map"] = rules.to_java[fast_list] =
      for_collection([=](ToJava& out) {
        if (out.class_name() == fast_list) out.stand_in(any_list);
        for (const char* field : {"c", "list", "ss", "ns", "m", "sm", "nm"})
          out.set(field, out.part("wrapped"));
        out.set("mutex", ValueAccess::of_node(out.node()));
      });
}

void add_tiny(JavaRules& rules) {
  for (const std::string_view kind : {"List", "Set", "Map"}) {
    const std::vector<const char*> fields = kind == "Map" ? std::vector{"k", "v"} : std::vector{"element"};
    rules.from_java[concat("java.util.Collections$Empty", kind)] = {
        [row = concat("CollectionsEmpty", kind, "Serializer")](FromJava& in) { in.become(row, {}); }};
    const std::string name = concat("java.util.Collections$Singleton", kind);
    rules.from_java[name] = {
        [fields, row = concat("CollectionsSingleton", kind, "Serializer")](FromJava& in) {
          Values items;
          for (const char* field : fields) items.push_back(in.field(field));
          in.become(row, items);
        }};
    rules.to_java[name] = for_collection([fields](ToJava& out) {
      const Values items = fields.size() == 2 ? out.entries() : out.elements();
      if (items.size() != fields.size()) out.refuse("it does not have one element");
      for (std::size_t i = 0; i < items.size(); ++i) out.set(fields[i], items[i]);
    });
  }
}

// List.of, Set.of and Map.of go through one proxy, whose tag tells them apart.
enum ImmutableTag : std::uint8_t { immutable_list = 1, immutable_set, immutable_map, list_with_nulls };

void immutable_from_java(FromJava& in) {
  const Values items = counted(in, 1);
  const auto tag = static_cast<std::uint8_t>(in.field("tag").as_integer());
  in.require(tag >= immutable_list && tag <= list_with_nulls, "has an unknown tag");
  const bool is_small =
      tag != list_with_nulls && (items.size() == 2 || (items.size() == 1 && tag != immutable_map));
  const char* kind = tag == immutable_map ? "Map" : tag == immutable_set ? "Set" : "List";
  in.become(concat("java.util.ImmutableCollections$", kind,
                   !is_small              ? "N"
                   : tag == immutable_map ? "1"
                                          : "12"),
            tag == immutable_map ? map_row : collection_row, items);
}

void add_immutable(JavaRules& rules) {
  rules.from_java["java.util.CollSer"] = {immutable_from_java};
  for (const auto& [name, tag] :
       std::to_array<std::pair<const char*, ImmutableTag>>({{"List12", immutable_list},
                                                            {"ListN", immutable_list},
                                                            {"Set12", immutable_set},
                                                            {"SetN", immutable_set},
                                                            {"Map1", immutable_map},
                                                            {"MapN", immutable_map}})) {
    rules.to_java[concat("java.util.ImmutableCollections$", name)] =
        for_collection([kind = tag](ToJava& out) {
          const Values items = kind == immutable_map ? out.entries() : out.elements();
          const bool has_nulls = kind == immutable_list && std::ranges::any_of(items, &Value::is_null);
          out.stand_in("java.util.CollSer");
          out.set("tag", int_value(has_nulls ? list_with_nulls : kind));
          put_counted(out, items);
        });
  }
}

void enum_set_from_java(FromJava& in) {
  constexpr std::size_t most_regular = 64;
  const std::string_view type = in.text_in(in.field("elementType"));
  const Values members = in.elements_in(in.field("elements"));
  for (const Value member : members)
    in.require(node_of(member) != nullptr && node_of(member)->form->view == View::constant,
               "holds what is no constant");
  const ClassInfo* info = in.make().plan().classes().find(type);
  const bool is_jumbo = info != nullptr && info->constants.size() > most_regular;
  const Node& constants =
      in.make().node<Value>(NativeForms::get().constants, after(in.make().string(type), members));
  in.become(is_jumbo ? "java.util.JumboEnumSet" : "java.util.RegularEnumSet", "EnumSetSerializer",
            {ValueAccess::of_node(constants)});
}

void add_bit_sets(JavaRules& rules) {
  rules.from_java["java.util.EnumSet$SerializationProxy"] = {enum_set_from_java};
  rules.to_java["java.util.EnumSet"] = for_collection([](ToJava& out) {
    out.stand_in("java.util.EnumSet$SerializationProxy");
    out.set("elementType",
            out.make().class_object(part_of(*node_of(out.part("constants")), "elementType").as_string()));
    out.set("elements", out.make().array("[Ljava.lang.Enum;", out.elements()));
  });
  rules.from_java["java.util.BitSet"] = {
      [](FromJava& in) { in.become("kryo5.BitSetSerializer", {in.field("bits")}); }};
  rules.to_java["java.util.BitSet"] = {[](ToJava& out) { out.set("bits", out.part("words")); }};
}

}  // namespace

void add_jdk_collection_rules(JavaRules& rules) {
  add_lists(rules);
  add_hashed(rules);
  add_sorted(rules);
  add_sets_over_others(rules);
  add_wrappers(rules, "Unmodifiable");
  add_wrappers(rules, "Synchronized");
  add_tiny(rules);
  add_immutable(rules);
  add_bit_sets(rules);
}

}  // namespace kryopp::detail
