#include "interp/models/model.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "interp/models/collections.hpp"
#include "model/class_names.hpp"
#include "wire/text.hpp"

namespace kryopp::detail::interp {
namespace {

Action keep_message(const Call& call) {
  const bool has_message = call.size() > 1 && call.type(1) == "java.lang.String";
  call.object(0, Nature::instance).items = {has_message ? call[1] : call.give_opaque().value};
  return give();
}

Object* enum_constant(Heap& heap, const Field& field) {
  if (field.owner->info == nullptr) return nullptr;
  const std::vector<EnumConstant>& constants = field.owner->info->constants;
  const auto found = std::ranges::find(constants, field.name, &EnumConstant::name);
  if (found == constants.end()) return nullptr;
  const std::string& type = found->body_class.empty() ? field.owner->name : found->body_class;
  return heap.make(Nature::instance, type,
                   {Word::of(heap.interned(field.name)), Word::of_integer(found - constants.begin())},
                   Access::immutable);
}

Object* module_instance(Machine& machine, Class& type) {
  if (type.name == nil_class) return make_collection(machine.heap, type, {}, {}, Access::immutable);
  if (type.name == "scala.None$")
    return make_collection(machine.heap, type, {.is_option = true}, {}, Access::immutable);
  Object* made = machine.heap.make(Nature::instance, type, {}, Access::immutable);
  if (!type.is_library)
    machine.heap.lose(Word::of(made), machine.heap.opaque(concat(type.name, " is not followed")));
  return made;
}

}  // namespace

Action Function::call(Words arguments, Continuation then, Continuation on_throw) const {
  arguments.insert(arguments.begin(), Word::of(object));
  if (otherwise != nullptr) arguments.push_back(Word::of(otherwise));
  return invoke({Dispatch::on_receiver, method, std::move(arguments)}, std::move(then), std::move(on_throw));
}

Word Call::operator[](std::size_t index) const {
  if (index >= size()) give_up();
  return invocation_.arguments[index];
}

Words Call::from(std::size_t index) const {
  return {invocation_.arguments.begin() + static_cast<std::ptrdiff_t>(std::min(index, size())),
          invocation_.arguments.end()};
}

const std::string& Call::type(std::size_t index) const {
  if (index >= size()) give_up();
  const std::size_t first = size() - method().parameters.size();
  return index < first ? method().owner->name : method().parameters[index - first];
}

Object* Call::doubt(std::size_t index) const {
  Object* given = (*this)[index].object;
  if (given == nullptr || given->nature == Nature::opaque) return given;
  if (!heap().is_lost(*given)) return nullptr;
  return given->access == Access::immutable ? nullptr : given->lost;
}

Object& Call::object(std::size_t index) const {
  const Word given = (*this)[index];
  if (given.object == nullptr || given.is_opaque()) give_up(given.object);
  heap().load(*given.object);
  return *given.object;
}

Object& Call::object(std::size_t index, Nature nature) const {
  if (object(index).nature != nature || doubt(index) != nullptr) give_up(doubt(index));
  return object(index);
}

std::int64_t Call::integer(std::size_t index) const {
  return (*this)[index].object == nullptr ? (*this)[index].bits : object(index, Nature::box).items[0].bits;
}

const std::string& Call::text(std::size_t index) const {
  const std::string& text = object(index, Nature::string).text;
  machine_->budget.spend(text.size() / 8);
  return text;
}

Function Call::function(std::size_t index) const {
  struct Interface {
    std::string_view name, method;
    int arity;
    std::string_view result = "Ljava/lang/Object;";
  };
  constexpr auto interfaces =
      std::to_array<Interface>({{"scala.Function0", "apply", 0},
                                {"scala.Function1", "apply", 1},
                                {"scala.Function2", "apply", 2},
                                {"java.util.function.Supplier", "get", 0},
                                {"java.util.function.Function", "apply", 1},
                                {"java.util.function.Predicate", "test", 1, "Z"},
                                {"java.util.function.Consumer", "accept", 1, "V"},
                                {"java.util.function.BiConsumer", "accept", 2, "V"},
                                {"java.util.function.IntConsumer", "accept", 1, "V"},
                                {"java.util.function.IntFunction", "apply", 1},
                                {"java.util.function.IntUnaryOperator", "applyAsInt", 1},
                                {"java.util.function.IntToLongFunction", "applyAsLong", 1},
                                {"java.util.function.IntToDoubleFunction", "applyAsDouble", 1}});
  if (type(index) == "scala.PartialFunction") {
    const char* descriptor = "(Ljava/lang/Object;Lscala/Function1;)Ljava/lang/Object;";
    return {&object(index),
            &machine_->method(machine_->classes.named(type(index)), "applyOrElse", descriptor),
            heap().make(Nature::instance, undefined_class, {}, Access::immutable)};
  }
  const auto* found = std::ranges::find(interfaces, type(index), &Interface::name);
  if (found == interfaces.end()) give_up();
  std::string descriptor = "(";
  for (int i = 0; i < found->arity; ++i) descriptor += "Ljava/lang/Object;";
  return {&object(index), &machine_->method(machine_->classes.named(found->name), std::string(found->method),
                                            concat(descriptor, ')', found->result))};
}

Unknown Call::unknown(Object* cause) const {
  return {concat("calls ", name_of(method()),
                 cause != nullptr ? " with a value" : ", which kryopp cannot follow here"),
          cause};
}

void Call::give_up(Object* cause) const { throw unknown(cause); }

Action Call::give_opaque(Object* cause) const { return give(machine_->opaque(unknown(cause))); }

Model find_model(std::string_view owner, const MethodRef& method) {
  using Table = std::unordered_map<std::string_view, std::unordered_map<std::string_view, Model>>;
  static const Table table = [] {
    Table all;
    for (const std::span<const ModelRow> rows :
         {spark_start_models(), lang_models(), class_models(), text_models(), scala_models(),
          collection_makers(), collection_methods(), kryo_models(), serializer_models(), number_models(),
          value_models(), input_models(), kryo_reading_models()}) {
      for (const ModelRow& row : rows) {
        for (std::string_view owners = row.owners; !owners.empty();) {
          auto& methods = all[take_until(owners, ' ')];
          for (std::string_view names = row.methods; !names.empty();)
            methods[take_until(names, ' ')] = row.model;
        }
      }
    }
    return all;
  }();
  const Model usual = owner.starts_with(at_spark_start) ? find_model(owner.substr(1), method) : nullptr;
  const auto methods = table.find(owner);
  if (methods == table.end()) return usual;
  auto found = methods->second.find(method.shape);
  if (found == methods->second.end()) found = methods->second.find(method.name);
  return found == methods->second.end() ? usual : found->second;
}

Model constructor_model(Class& type, Classes& classes) {
  if (!type.is_library) return nullptr;
  if (type.name.ends_with("Exception") ||
      classes.is_subtype(type, classes.named("java.lang.Throwable")) == true)
    return keep_message;
  const bool is_abstract_collection =
      type.name.starts_with("java.util.Abstract") && type.name.find('$') == std::string::npos;
  return is_abstract_collection || type.name.starts_with("scala.runtime.Abstract") ? do_nothing : nullptr;
}

Word library_static(Machine& machine, const Field& field) {
  Heap& heap = machine.heap;
  Class& owner = *field.owner;
  if (field.name == "MODULE$") return Word::of(module_instance(machine, owner));
  if (field.name == "TYPE" && unboxed_name(owner.name) != owner.name)
    return Word::of(heap.mirror(machine.classes.named(unboxed_name(owner.name))));
  if (owner.name == "java.lang.Boolean")
    return heap.boxed(Word::of_integer(field.name == "TRUE" ? 1 : 0), "boolean");
  if (owner.name == "java.util.Collections")
    return Word::of(empty_java_collection(heap, lower_case(field.name)));
  if (owner.name == "scala.runtime.BoxedUnit" && field.name == "TYPE")
    return Word::of(heap.mirror(machine.classes.named("void")));
  if (owner.name == "scala.runtime.BoxedUnit" || owner.name == "java.nio.charset.StandardCharsets" ||
      owner.model_name == "kryo.CachedFieldNameStrategy") {
    Object* constant = heap.make(Nature::instance, owner, {}, Access::immutable);
    constant->text = field.name;
    constant->is_exact = field.name == "UNIT";
    return Word::of(constant);
  }
  if (Object* constant = enum_constant(heap, field)) return Word::of(constant);
  return Word::of(
      machine.opaque({concat("reads ", owner.name, '.', field.name, ", which kryopp does not know")}));
}

Action do_nothing(const Call& /*call*/) { return give(); }
Action give_first(const Call& call) { return give(call[0]); }
Action give_last(const Call& call) { return give(call.last()); }

Object* scala_object(Machine& machine, std::string_view class_name) {
  Object* instance =
      machine.get_static(machine.classes.field(machine.classes.named(class_name), "MODULE$")).object;
  if (instance == nullptr) fail_class_file("it replaces an object of Scala's");
  return instance;
}

bool is_defined(Word result) {
  if (result.is_opaque()) throw Unknown{"applies a partial function to a value", result.object};
  return result.object == nullptr || result.object->type->name != undefined_class;
}

bool is_true(Word result) {
  if (result.object == nullptr) return result.bits != 0;
  if (result.object->nature != Nature::box)
    throw Unknown{"tests a condition", result.is_opaque() ? result.object : nullptr};
  return result.object->items[0].bits != 0;
}

}  // namespace kryopp::detail::interp
