// java.lang, but for classes and text.

#include <algorithm>
#include <array>

#include "interp/arithmetic.hpp"
#include "interp/models/collections.hpp"
#include "model/class_names.hpp"
#include "wire/text.hpp"

namespace kryopp::detail::interp {
namespace {

constexpr std::string_view boxes =
    "java.lang.Boolean java.lang.Byte java.lang.Character java.lang.Short java.lang.Integer java.lang.Long "
    "java.lang.Float java.lang.Double";

Action box(const Call& call) { return give(call.heap().boxed(call[0], call.type(0))); }

// Scala takes null for zero. A change of type is followed only from int to long.
Action unbox(const Call& call) {
  if (call[0].object == nullptr || call[0].is_opaque()) return give(call[0]);
  const Object& boxed = call.object(0, Nature::box);
  const std::string_view type = unboxed_name(boxed.type->name);
  if (!call.returns(type) && !(type == "int" && call.returns("long"))) call.give_up();
  return give(boxed.items[0]);
}

Action equal(const Call& call) {
  for (const std::size_t index : {0U, 1U}) {
    if (call[index].is_opaque()) return call.give_opaque(call[index].object);
  }
  return give_truth(are_equal(call[0], call[1], call.machine().classes));
}

Action item(const Call& call, std::size_t index) {
  const Words& items = call.object(0).items;
  return index < items.size() ? give(items[index]) : call.give_opaque(call.object(0).lost);
}

Action enum_by_name(const Call& call) {
  Class& type = call.denoted(0);
  if (type.info == nullptr || type.info->constants.empty()) call.give_up();
  if (std::ranges::count(type.info->constants, call.text(1), &EnumConstant::name) == 0)
    return call.machine().raise_new("java.lang.IllegalArgumentException",
                                    concat("No enum constant ", type.name, '.', call.text(1)));
  const Continuation get = [call, &type](Word /*none*/) {
    return give(call.machine()
                    .get_static(call.machine().classes.field(type, call.text(1)))
                    .derived_from(call[1].any_tag()));
  };
  std::optional<Invocation> first = call.machine().initialisation(type);
  return first ? invoke(std::move(*first), get) : get({});
}

Action require_non_null(const Call& call) {
  return call[0].object == nullptr ? call.machine().raise_new("java.lang.NullPointerException")
                                   : give(call[0]);
}

Action clone_array(const Call& call) {
  const Object& array = call.object(0, Nature::array);
  Object* copy = call.heap().make(Nature::array, *array.type, array.items);
  copy->tag = array.tag.derived();
  copy->is_exact = array.is_exact;
  return give(copy);
}

Action copy_array(const Call& call) {
  const Words& from = call.object(0, Nature::array).items;
  Object& to = call.object(2, Nature::array);
  const std::int64_t count = call.integer(4);
  const auto fits = [count](std::int64_t start, const Words& items) {
    return start >= 0 && count >= 0 && start <= std::ssize(items) && count <= std::ssize(items) - start;
  };
  if (!fits(call.integer(1), from) || !fits(call.integer(3), to.items)) call.give_up();
  call.machine().budget.spend(static_cast<std::size_t>(count) / 4);
  call.heap().will_change(to);
  std::ranges::copy(Words(from.begin() + call.integer(1), from.begin() + call.integer(1) + count),
                    to.items.begin() + call.integer(3));
  return give();
}

Action get_property(const Call& call) {
  if (std::optional<std::string> value = system_property(call, 0)) return call.give_text(std::move(*value));
  return give(call.size() > 1 ? call[1] : Word());
}

Action parse_integer(const Call& call, std::string_view text) {
  const std::optional<std::int32_t> number = parse_number<std::int32_t>(text);
  if (!number) call.give_up();
  return give(call.returns("int") ? Word::of_integer(*number)
                                  : call.heap().boxed(Word::of_integer(*number), "int"));
}

Action integer_property(const Call& call) {
  const std::optional<std::string> value = system_property(call, 0);
  if (value && value->starts_with('0') && value->size() > 1) call.give_up();  // It is octal or hexadecimal.
  if (value) return parse_integer(call, *value);
  return give(call.size() > 1 ? call.heap().boxed(call[1], call.type(1)) : Word());
}

Action parse_flag(const Call& call) {
  const Word flag = Word::of_integer(call[0].object != nullptr && lower_case(call.text(0)) == "true" ? 1 : 0);
  return give(call.returns("boolean") ? flag : call.heap().boxed(flag, "boolean"));
}

// Its `items` hold its value, and before that has been set, its `state` may be what makes it.
Action thread_local_value(const Call& call) {
  Object& self = call.object(0, Nature::instance);
  const auto* supplier = std::any_cast<Function>(&self.state);
  if (supplier == nullptr && !self.items.empty()) return give(self.items[0]);
  const Continuation keep = [&self, &heap = call.heap()](Word value) {
    heap.will_change(self);
    self.items = {value};
    self.state.reset();
    return give(value);
  };
  if (supplier != nullptr) return supplier->call({}, keep);
  const MethodRef& initial = call.machine().method(*self.type, "initialValue", "()Ljava/lang/Object;");
  return invoke({Dispatch::on_receiver, &initial, {call[0]}}, keep);
}

Action set_item(const Call& call) {
  Object& self = call.object(0, Nature::instance);
  call.heap().will_change(self);
  self.items = call.from(1);
  self.state.reset();
  return give();
}

// Its one item is its value, which is 0 until it is set.
Action count(const Call& call) {
  Object& self = call.object(0, Nature::instance);
  self.items.resize(1);
  if (call.method().name != "get") call.heap().will_change(self);
  const Word before = self.items[0];
  if (!before.is_opaque() && call.method().name != "get")
    self.items[0] = *calculate(opcode::iadd, before, Word::of_integer(1));
  return give(call.method().name == "incrementAndGet" ? self.items[0] : before);
}

constexpr auto lang_rows = std::to_array<ModelRow>({
    {"java.lang.Object java.lang.Record java.lang.Number java.lang.ThreadLocal", "<init>()", do_nothing},
    {"java.lang.Object java.util.Objects scala.runtime.BoxesRunTime", "equals", equal},
    {"java.lang.Object", "clone()", clone_array},
    // An identity's hash differs from run to run, and Guava's collections do not let it show.
    {"java.lang.Object java.lang.Enum", "hashCode()",
     [](const Call& call) {
       const Class* caller = call.machine().caller();
       const bool is_of_guava =
           caller != nullptr && caller->name.find(".common.collect.") != std::string::npos;
       const bool has_own =
           call.object(0).type->name != "java.lang.Object" && !is_enum_constant(call.object(0));
       if (!is_of_guava || has_own) call.give_up();
       return give_integer(call.object(0).number);
     }},
    {"java.lang.Enum", "getDeclaringClass()",
     [](const Call& call) {
       const std::vector<Class*>& lineage = call.machine().classes.lineage(*call.object(0).type);
       if (lineage.size() < 3) call.give_up();
       return give(call.heap().mirror(*lineage[lineage.size() - 3]));
     }},
    {"java.util.Objects ?com.google.common.base.Preconditions", "requireNonNull checkNotNull",
     require_non_null},
    {"java.util.Objects", "nonNull isNull",
     [](const Call& call) {
       if (call[0].is_opaque()) return give(call[0]);
       return give_truth((call[0].object == nullptr) == (call.method().name == "isNull"));
     }},
    {"?com.google.common.base.Preconditions", "checkArgument checkState",
     [](const Call& call) {
       return call[0].is_opaque() || call.flag(0)
                  ? give()
                  : call.machine().raise_new("java.lang.IllegalArgumentException");
     }},
    {"?kotlin.jvm.internal.Intrinsics", "checkNotNull checkNotNullParameter checkNotNullExpressionValue",
     require_non_null},

    {boxes, "valueOf(Z) valueOf(B) valueOf(C) valueOf(S) valueOf(I) valueOf(J) valueOf(F) valueOf(D)", box},
    {boxes, "booleanValue byteValue charValue shortValue intValue longValue floatValue doubleValue", unbox},
    {"scala.runtime.BoxesRunTime",
     "boxToBoolean boxToByte boxToCharacter boxToShort boxToInteger boxToLong boxToFloat boxToDouble", box},
    {"scala.runtime.BoxesRunTime",
     "unboxToBoolean unboxToByte unboxToChar unboxToShort unboxToInt unboxToLong unboxToFloat unboxToDouble",
     unbox},
    {"java.lang.Boolean", "parseBoolean valueOf(L)", parse_flag},
    {"java.lang.Integer", "parseInt(L) valueOf(L)",
     [](const Call& call) { return parse_integer(call, call.text(0)); }},

    {"java.lang.Enum", "valueOf", enum_by_name},
    {"java.lang.Enum", "<init>(LI)", set_item},
    {"java.lang.Enum", "name() toString()", [](const Call& call) { return item(call, 0); }},
    {"java.lang.Enum", "ordinal()", [](const Call& call) { return item(call, 1); }},
    {"java.lang.Throwable", "getMessage() getLocalizedMessage()",
     [](const Call& call) { return item(call, 0); }},
    {"java.lang.Throwable", "printStackTrace", do_nothing},

    {"java.lang.System", "arraycopy", copy_array},
    {"java.lang.System", "getProperty", get_property},
    {"java.lang.System", "getenv",
     [](const Call& /*call*/) -> Action { throw Unknown{"reads the environment"}; }},
    {"java.lang.System", "currentTimeMillis nanoTime", [](const Call& call) { return call.give_opaque(); }},
    {"java.lang.Boolean", "getBoolean",
     [](const Call& call) {
       return give_truth(lower_case(system_property(call, 0).value_or("")) == "true");
     }},
    {"java.lang.Integer", "getInteger", integer_property},

    {"java.lang.ThreadLocal", "get()", thread_local_value},
    {"java.lang.ThreadLocal", "set(L)", set_item},
    {"java.lang.ThreadLocal", "initialValue()", do_nothing},
    {"java.lang.ThreadLocal", "withInitial",
     [](const Call& call) {
       Object* made = call.heap().make(Nature::instance, "java.lang.ThreadLocal", {call[0]});
       made->state = call.function(0);
       made->is_exact = false;
       return give(made);
     }},
    {"java.util.concurrent.atomic.AtomicInteger", "<init> set(I)", set_item},
    {"java.util.concurrent.atomic.AtomicInteger", "get() getAndIncrement() incrementAndGet()", count},
});

}  // namespace

std::optional<std::string> system_property(const Call& call, std::size_t key_index) {
  constexpr std::array set_by_others{"java.", "os.",  "user.", "file.", "path.",
                                     "line.", "sun.", "jdk.",  "spark."};
  const std::string& key = call.text(key_index);
  const SystemProperties* given = call.machine().world.properties;
  if (given != nullptr && given->contains(key)) return given->at(key);
  if (given == nullptr || call.machine().reading != nullptr ||
      std::ranges::any_of(set_by_others, [&](const char* prefix) { return key.starts_with(prefix); }))
    throw Unknown{concat("reads the system property ", excerpt(key), " (give it with --system-property)")};
  call.machine().assumptions.unset_properties.insert(excerpt(key));
  return std::nullopt;
}

std::span<const ModelRow> lang_models() { return lang_rows; }

}  // namespace kryopp::detail::interp
