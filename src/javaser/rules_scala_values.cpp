// Scala's classes that have one Java form in 2.12 and 2.13.

#include "javaser/scala_collections.hpp"
#include "model/class_names.hpp"
#include "runtime/native_rules.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

// A specialised tuple, such as Tuple2$mcID$sp, has its numbers in fields such as _2$mcD$sp.
void tuple_to_java(ToJava& out) {
  const std::string_view name = out.class_name();
  const std::size_t letters = name.find("$mc");
  if (letters == std::string_view::npos || out.node().form->view != View::tuple) return;
  const Values parts = out.elements();
  for (std::size_t i = 0; i < parts.size(); ++i) {
    out.set(concat('_', i + 1), {});
    out.set(concat('_', i + 1, "$mc", name.substr(letters + 3 + i, 1), "$sp"), parts[i]);
  }
}

void add_tuples(JavaRules& rules) {
  constexpr int largest_tuple = 22;
  for (int size = 1; size <= largest_tuple; ++size) {
    const std::string name = concat("scala.Tuple", size);
    rules.from_java[name] = {[name, row = concat("chill.Tuple", size, "Serializer")](FromJava& in) {
      if (in.class_name() == name) in.become_by_fields(row);
    }};
    rules.from_java[name].only_wraps = true;
  }
  rules.to_java["scala.Tuple1"] = rules.to_java["scala.Tuple2"] = {tuple_to_java};
}

void add_small_collections(JavaRules& rules) {
  constexpr std::size_t largest = 4;
  std::vector<std::string> of_set;
  std::vector<std::string> of_map;
  for (std::size_t size = 1; size <= largest; ++size) {
    of_set.push_back(concat("elem", size));
    of_map.insert(of_map.end(), {concat("key", size), concat("value", size)});
    for (const bool is_map : {false, true}) {
      const std::string name = concat(is_map ? "immutable.Map$Map" : "immutable.Set$Set", size);
      const std::vector<std::string>& fields = is_map ? of_map : of_set;
      rules.from_java[collection_name(name)] = {[=](FromJava& in) {
        Values items;
        for (const std::string& field : fields) items.push_back(in.field(field));
        become_traversable(in, name, is_map ? in.tuples_of(items) : items);
      }};
      rules.to_java[collection_name(name)] = {[=](ToJava& out) {
                                                const Values items = is_map ? out.entries() : out.elements();
                                                if (items.size() != fields.size())
                                                  out.refuse("it has another size than its class");
                                                for (std::size_t i = 0; i < items.size(); ++i)
                                                  out.set(fields[i], items[i]);
                                              },
                                              true};
    }
  }
}

// chill writes the class of the elements before the array.
void wrapped_array_from_java(FromJava& in) {
  const std::optional<Value> array = find_field(in.object(), "array");
  if (!array || in.class_name().find("$of") == std::string_view::npos) return;
  in.require(is_array(array->class_name()), "lacks its array");
  in.become("chill.WrappedArraySerializer",
            {in.make().class_object(component_of(array->class_name())), *array});
}

// MathContext.DECIMAL128, which is what chill reads a number with.
void scala_decimal_to_java(ToJava& out) {
  if (out.find_part("mc")) return;
  constexpr std::int32_t not_yet_hashed = 0x5d50690f;
  NodeMaker& make = out.make();
  const Form& half_even = make.forms().get("java.math.RoundingMode", "=HALF_EVEN", [](Form& form) {
    form.view = View::constant;
    form.is_singleton = true;
    form.constants = {"HALF_EVEN"};
  });
  const Form& context = make.forms().get("java.math.MathContext", "DECIMAL128", [](Form& form) {
    form.is_singleton = true;
    form.parts = {{"precision"}, {"roundingMode"}};
  });
  const Values parts{number_value(34), ValueAccess::of_node(make.node<Value>(half_even, {}))};
  out.set("mc", ValueAccess::of_node(make.node<Value>(context, parts)));
  out.set("computedHashCode", number_value(not_yet_hashed));
}

void regex_to_java(ToJava& out) {
  if (out.node().form->view != View::text) return;
  NodeMaker& make = out.make();
  out.set("pattern", make.object("java.util.regex.Pattern",
                                 {{"pattern", make.string(out.text())}, {"flags", int_value(0)}}));
  out.set("groupNames", make_list(make, {}));
}

// Spark writes some of these by their fields and leaves the others to chill, so they have the parts of both.
void singleton_manifest_from_java(FromJava& in) {
  const auto* found = std::ranges::find(singleton_manifests, in.text_in(in.field("toString")));
  if (found == singleton_manifests.end()) return;
  NodeMaker& make = in.make();
  std::vector<Part> parts;
  Values values;
  for_each_level(in.object(), [&](const Level& level) {
    for (std::size_t i = 0; i < level.fields.size(); ++i) {
      parts.push_back({level.owner->fields[i].name});
      values.push_back(meaning_of(level.fields[i]));
    }
  });
  const Value number = int_value(static_cast<std::size_t>(found - singleton_manifests.begin()) + 1);
  values.push_back(make.array(object_array, {&number, 1}));
  const std::string variant = concat("manifest ", in.object().descriptor->index, ' ', parts.size());
  const Form& form = make.forms().get(in.class_name(), variant, [&](Form& made) {
    made = make.forms().of_row(in.class_name(), "chill.ManifestSerializer");
    made.parts.insert(made.parts.begin(), parts.begin(), parts.end());
    made.is_singleton = true;
  });
  in.become(ValueAccess::of_node(make.node<Value>(form, values)));
}

void add_manifests(JavaRules& rules) {
  for (const char* name : {"scala.reflect.AnyValManifest", "scala.reflect.ManifestFactory$PhantomManifest"}) {
    rules.from_java[name] = {singleton_manifest_from_java};
    rules.to_java[name] = {[](ToJava& out) {
      if (out.node().form->view == View::formatted)
        out.set("toString", out.make().string(out.text(), Origin::interned));
    }};
  }
}

}  // namespace

void add_scala_value_rules(JavaRules& rules) {
  add_tuples(rules);
  add_small_collections(rules);
  add_manifests(rules);
  rules.from_java["scala.Some"] = {[](FromJava& in) { in.become_by_fields("chill.SomeSerializer"); }};
  rules.from_java["scala.Some"].only_wraps = true;
  // A class that is not serializable has no level, so these go by their own names.
  for (const char* family : {"mutable.WrappedArray$of", "mutable.ArraySeq$of"}) {
    rules.from_java[collection_name(concat(family, "Ref"))] = {wrapped_array_from_java};
    for (const Primitive& primitive : jvm_primitives)
      rules.from_java[collection_name(concat(family, primitive.title))] = {wrapped_array_from_java};
  }
  rules.to_java["scala.math.BigDecimal"] = {scala_decimal_to_java};
  rules.to_java["scala.util.matching.Regex"] = {regex_to_java};
  rules.to_java["scala.Enumeration$Val"] = {
      [](ToJava& out) { out.set("$outer", out.part("scala$Enumeration$$outerEnum")); }};
}

}  // namespace kryopp::detail
