// What Spark, chill and Scala's library call while a KryoSerializer sets up its Kryo.

#include "interp/models/spark_start.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "interp/models/collections.hpp"
#include "interp/models/kryo_state.hpp"

namespace kryopp::detail::interp {
namespace {

// The model that the method has in any other run.
Action usual_model(const Call& call, Words arguments) {
  const Model model = find_model(call.method().owner->name, call.method());
  if (model == nullptr) call.give_up();
  return model(Call(call.machine(), {Dispatch::exact, &call.method(), std::move(arguments)}));
}

// The plan knows how chill's subclass chooses serializers.
Action new_kryo(const Call& call) {
  Object* kryo = call.heap().make(Nature::instance, call.method().result);
  begin_kryo(call.machine(), *kryo);
  return give(kryo);
}

// No initialiser of Spark's classes touches the Kryo, and together they would start most of Spark.
Action class_for_name(const Call& call) {
  if (call.size() < 3) call.give_up();
  Words arguments = call.from(0);
  arguments[2] = Word::of_integer(0);
  return usual_model(call, std::move(arguments));
}

Action compute_value(const Call& call) {
  const MethodRef& compute =
      call.machine().method(*call.method().owner, "computeValue", call.method().descriptor);
  return invoke({Dispatch::on_receiver, &compute, call.from(0)});
}

Action give_exactly(const Call& call, std::string_view class_name) {
  return give(call.heap().make(Nature::instance, class_name, {}, Access::immutable));
}

Action unmodifiable(const Call& call) {
  const std::string kind = call.method().name.substr(std::string_view("unmodifiable").size());
  // chill wraps a LinkedList for the one class, and the empty list for the other.
  const bool has_random_access = kind == "List" && call.object(0).type->name != "java.util.LinkedList";
  return give_exactly(
      call, concat("java.util.Collections$Unmodifiable", has_random_access ? "RandomAccess" : "", kind));
}

Action as_list(const Call& call) {
  return give(make_collection(call.heap(), call.machine().classes.named("java.util.Arrays$ArrayList"), {},
                              call.object(0, Nature::array).items, Access::immutable));
}

std::uint32_t bits_of(const Call& call) { return static_cast<std::uint32_t>(call.integer(0)); }

constexpr auto spark_start_rows = std::to_array<ModelRow>({
    {"!com.twitter.chill.EmptyScalaKryoInstantiator", "newKryo", new_kryo},
    {"!org.apache.spark.util.Utils$", "classForName", class_for_name},
    {"!org.apache.spark.util.Utils$", "isTesting", [](const Call& /*call*/) { return give_truth(false); }},
    {"!org.apache.spark.util.Utils$", "withContextClassLoader",
     [](const Call& call) { return call.function(2).call({}); }},
    {"!scala.Symbol$", "apply",
     [](const Call& call) { return give(scala_symbol(call.machine(), call.text(1))); }},
    // Spark asks only for the line.
    {"!scala.util.Properties$", "versionNumberString",
     [](const Call& call) {
       return call.give_text(std::string(call.machine().world.recipe->framework.scala_version));
     }},
    {"code:scala.runtime.Statics code:scala.collection.immutable.VM", "releaseFence", do_nothing},
    // Scala's cache of class tags, which may as well never have one.
    {"!java.lang.ClassValue", "<init>", do_nothing},
    {"!java.lang.ClassValue", "get", compute_value},
    {"!java.lang.ref.WeakReference", "<init>(L)",
     [](const Call& call) {
       call.object(0, Nature::instance).items = {call[1]};
       return give();
     }},
    {"!java.lang.ref.WeakReference", "get",
     [](const Call& call) {
       const Words& items = call.object(0).items;
       return items.empty() ? call.give_opaque() : give(items[0]);
     }},
    // Serializers keep what these give for later.
    {"!java.lang.Class", "getMethod getDeclaredMethod", [](const Call& call) { return call.give_opaque(); }},
    {"!java.lang.System", "identityHashCode", [](const Call& call) { return call.give_opaque(); }},
    {"!java.nio.ByteBuffer", "allocate",
     [](const Call& call) { return give_exactly(call, "java.nio.HeapByteBuffer"); }},
    {"!java.util.Arrays", "asList", as_list},
    {"!java.util.Collections",
     "unmodifiableCollection unmodifiableList unmodifiableSet unmodifiableMap unmodifiableSortedSet "
     "unmodifiableSortedMap",
     unmodifiable},
    {"!java.util.TreeSet !java.util.TreeMap", "<init>(L)", do_nothing},
    {"!java.lang.reflect.Array", "getLength",
     [](const Call& call) { return give_integer(std::ssize(call.object(0, Nature::array).items)); }},
    {"!java.lang.Math", "ceil",
     [](const Call& call) {
       return call.doubt(0) != nullptr ? give(call[0]) : give(Word::of_real(std::ceil(call[0].real())));
     }},
    {"!java.lang.Integer", "compare",
     [](const Call& call) {
       return give_integer(std::clamp<std::int64_t>(call.integer(0) - call.integer(1), -1, 1));
     }},
    {"!java.lang.Integer", "bitCount",
     [](const Call& call) { return give_integer(std::popcount(bits_of(call))); }},
    {"!java.lang.Integer", "numberOfTrailingZeros",
     [](const Call& call) { return give_integer(std::countr_zero(bits_of(call))); }},
});

}  // namespace

std::span<const ModelRow> spark_start_models() { return spark_start_rows; }

Object* scala_symbol(Machine& machine, const std::string& name) {
  Object* text = machine.heap.interned(name);
  if (auto* const* known = std::any_cast<Object*>(&text->state)) return *known;
  Object* symbol = machine.heap.make(Nature::instance, "scala.Symbol", {}, Access::immutable);
  symbol->fields[&machine.classes.field(*symbol->type, "name")] = Word::of(text);
  text->state = symbol;
  return symbol;
}

void adjust_for_spark_start(Class& type) {
  const std::string& name = type.name;
  if (name == "org.apache.spark.util.Utils$" || name == "scala.Symbol$" || name == "scala.util.Properties$") {
    type.is_library = true;
  } else if (name.starts_with("scala.")) {
    type.is_library = false;
    type.model_name = "code:" + name;
  } else if (name.starts_with("com.twitter.chill.java.") && type.is_library) {
    // These serializers have static methods that register them, and initialisers that only prepare reading.
    type.is_library = false;
    type.state = Class::State::initialised;
  }
  const bool has_rows =
      name.starts_with("java.") || name.ends_with("KryoInstantiator") || name.ends_with('$');
  if (has_rows && type.model_name == name) type.model_name.insert(0, 1, at_spark_start);
}

}  // namespace kryopp::detail::interp
