// What a serializer's `read` may call on its Kryo, and on other serializers.

#include <algorithm>
#include <array>

#include "interp/models/collections.hpp"
#include "interp/models/input.hpp"
#include "model/class_names.hpp"
#include "plan/serializer_names.hpp"

namespace kryopp::detail::interp {
namespace {

Reading& reading_of(const Call& call, std::size_t kryo_index = 0) {
  Reading& reading = *call.machine().reading;
  if (&call.object(kryo_index, Nature::instance) != reading.setup.kryo) call.give_up();
  return reading;
}

const Registration& class_in(const Call& call, std::size_t index) {
  call.heap().parts.steer(call[index]);
  return call.machine().reading->plan.registration(call.denoted(index).name);
}

// It stands for whichever serializer or registration the class has.
Object* token_for(const Call& call, const char* kind, Class& type) {
  Object* token =
      call.heap().make(Nature::instance, concat("com.esotericsoftware.kryo.", kind), {}, Access::immutable);
  token->is_exact = false;
  token->denoted = &type;
  return token;
}

Class& class_of_token(const Call& call) {
  if (call.object(0).denoted == nullptr) call.give_up();
  return *call.object(0).denoted;
}

Action read_object(const Call& call) {
  Reading& reading = reading_of(call);
  reading_from(call, 1);
  reading.given = nullptr;
  WireCall wire{WireCall::Method::object};
  if (call.size() == 2) return reading.ask(call, wire);
  wire.slot = call.method().name == "readObject" ? Slot::sure : Slot::known;
  wire.type = &class_in(call, 2);
  if (call.size() > 3) {
    Object& serializer = call.object(3);
    if (serializer.denoted != nullptr && unboxed_name(serializer.denoted->name) != wire.type->name)
      call.give_up();
    if (serializer.denoted == nullptr)
      wire.serializer = reading.choice_of(call, serializer, *wire.type, false);
  }
  return reading.ask(call, wire);
}

Action read_class(const Call& call) {
  reading_from(call, 1);
  return reading_of(call).ask(call, {WireCall::Method::class_name}, [call](Word type) {
    const PartTag tag = call.heap().parts.use(type);
    if (type.object == nullptr || type.is_opaque()) return give(type.derived_from(tag));
    Object* registration = token_for(call, "Registration", *type.object->denoted);
    registration->tag = tag;
    return give(registration);
  });
}

Action new_instance(Machine& machine, Class& type, const Continuation& then) {
  const Instantiator instantiator = machine.reading->plan.recipe().instantiator;
  if (type.is_library ||
      (instantiator == Instantiator::constructor && type.find_method("<init>()V") != nullptr))
    return invoke({Dispatch::construct, &machine.method(type, "<init>", "()V")}, then);
  const Continuation make = [&machine, &type, instantiator, then](Word /*none*/) {
    Object* made = machine.heap.make(Nature::instance, type);
    made->is_global = instantiator == Instantiator::unknown || !type.has_code();
    return then(Word::of(made));
  };
  std::optional<Invocation> first = machine.initialisation(type);
  return first ? invoke(std::move(*first), make) : make({});
}

Action refer(const Call& call) {
  Reading& reading = reading_of(call);
  if (!reading.reads.empty() && reading.reads.back().referenced == nullptr)
    reading.reads.back().referenced = call[1].object;
  return give();
}

// What `getReferences` gives has a tag, so that putting it back is told from a constant.
Word current_references(const Reading& reading) {
  Word setting = Word::of_integer(reading.has_references ? 1 : 0);
  setting.tag = reading.are_references_suspended ? PartTag() : PartTag::of_setting();
  return setting;
}

Action set_references(const Call& call) {
  Reading& reading = reading_of(call);
  const Word before = current_references(reading);
  const bool restores = call[1].tag.is_setting();
  const bool wants = call.flag(1);
  // Kryo 5 forgets its objects when references are turned off.
  const bool forgets = reading.has_references && !wants && reading.plan.recipe().dialect != &kryo4_dialect;
  if (reading.input == nullptr || forgets || (wants && !reading.plan.recipe().references))
    throw Unknown{"changes the tracking of references in a way that kryopp does not follow"};
  reading.has_references = wants;
  reading.are_references_suspended = !wants && !restores;
  const auto method =
      wants && !restores ? WireCall::Method::enable_references : WireCall::Method::suspend_references;
  return reading.ask(call, {.method = method, .flag = reading.are_references_suspended},
                     [before](Word /*none*/) { return give(before); });
}

Action graph_context(const Call& call) {
  Reading& reading = reading_of(call);
  if (reading.input == nullptr) call.give_up();
  if (reading.graph_context == nullptr) {
    reading.graph_context = make_collection(call.heap(), call.machine().classes.named("java.util.HashMap"),
                                            {Keying::by_key, false}, {}, Access::writable);
    reading.graph_context->is_exact = false;
  }
  return give(reading.graph_context);
}

Action call_own_read(const Call& call, bool is_external) {
  Machine& machine = call.machine();
  Class& type = call.denoted(3);
  const MethodRef* read =
      own_method(machine.classes, type, is_external ? "readExternal" : "read", is_external ? 1 : 2);
  if (read == nullptr)
    throw Unknown{concat("needs the code that reads a ", type.name, ", which is not on the classpath")};
  if (is_external && (own_method(machine.classes, type, "writeReplace", 0) != nullptr ||
                      own_method(machine.classes, type, "readResolve", 0) != nullptr))
    throw Unknown{concat("hands a ", type.name, " to Java serialization, which kryopp does not follow here")};
  return new_instance(machine, type, [call, read, is_external](Word made) {
    Reading& reading = reading_of(call, 1);
    if (reading.reads.back().referenced == nullptr) reading.reads.back().referenced = made.object;
    Words arguments{made, call[1], call[2]};
    if (is_external)
      arguments = {made, Word::of(call.heap().make(
                             Nature::instance, "com.esotericsoftware.kryo.io.KryoObjectInput", {call[2]}))};
    return invoke({Dispatch::on_receiver, read, std::move(arguments)},
                  [made](Word /*none*/) { return give(made); });
  });
}

// Kryo's serializer has read into an object of its own, and the subclass's `create` has made the real one.
Action fill_created(const Call& call, Word created, Word read) {
  if (read.object == nullptr || created.object == nullptr) return give(read);
  if (read.is_opaque() || created.object->nature != Nature::collection ||
      read.object->nature != Nature::collection || created.object->lost != nullptr) {
    call.heap().lose(created, call.heap().opaque("it is filled by one of Kryo's serializers"));
    return give(read);
  }
  call.heap().load(*read.object);
  for (const Word element : read.object->items) add_element(call, *created.object, element);
  call.heap().parts.of(read).is_moved = true;
  return give(created);
}

Action read_body(const Call& call) {
  if (call.size() != 4) call.give_up();
  Reading& reading = reading_of(call, 1);
  reading_from(call, 2);
  Object& self = call.object(0);
  reading.given = nullptr;
  WireCall wire{.method = WireCall::Method::body, .slot = Slot::sure};
  if (self.denoted != nullptr) {
    wire.type = &reading.plan.registration(self.denoted->name);
    return reading.ask(call, wire);
  }
  const auto* state = std::any_cast<SerializerState>(&self.state);
  if (state == nullptr) call.give_up(self.lost);
  if (state->name == "KryoSerializableSerializer" || state->name == "ExternalizableSerializer")
    return call_own_read(call, state->name.starts_with('E'));
  wire.type = state->subject != nullptr   ? &reading.plan.registration(state->subject->name)
              : call[3].object != nullptr ? &class_in(call, 3)
                                          : reading.reads.back().type;
  wire.serializer = reading.choice_of(call, self, *wire.type, true);
  const MethodRef* create = nullptr;
  for (const Class* type : call.machine().classes.lineage(*self.type)) {
    for (const auto& [key, method] : type->methods) {
      const std::string& name = method.ref.name;
      if (name == "create" && create == nullptr && method.ref.parameters.size() >= 3) create = &method.ref;
      if (name == "writeHeader" || name == "initializeCachedFields" || name == "rebuildCachedFields")
        throw Unknown{concat("extends Kryo's ", state->name, " with a ", name, " of its own")};
    }
  }
  if (create == nullptr) return reading.ask(call, wire);
  if (state->name != "CollectionSerializer" && state->name != "MapSerializer" &&
      !is_field_serializer(state->name))
    call.give_up();
  Words arguments = call.from(0);
  arguments.resize(create->parameters.size() + 1,
                   Word::of(call.heap().opaque("it is given the size of a collection")));
  return invoke({Dispatch::on_receiver, create, std::move(arguments)}, [call, wire](Word created) {
    return reading_from(call, 2).ask(
        call, wire, [call, created](Word read) { return fill_created(call, created, read); });
  });
}

constexpr auto reading_rows = std::to_array<ModelRow>({
    {"@kryo.Kryo", "readClassAndObject readObject readObjectOrNull", read_object},
    {"@kryo.Kryo", "readClass", read_class},
    {"@kryo.Kryo", "reference", refer},
    {"@kryo.Kryo", "newInstance",
     [](const Call& call) {
       return new_instance(call.machine(), call.denoted(1), [](Word made) { return give(made); });
     }},
    {"@kryo.Kryo", "getSerializer(L)",
     [](const Call& call) { return give(token_for(call, "Serializer", call.denoted(1))); }},
    {"@kryo.Kryo", "getRegistration(L)",
     [](const Call& call) { return give(token_for(call, "Registration", call.denoted(1))); }},
    {"@kryo.Kryo", "getRegistration(I)",
     [](const Call& call) {
       const Registration* type =
           reading_of(call).plan.find_by_id(static_cast<std::int32_t>(call.integer(1)));
       call.heap().parts.depends_on_setup = true;
       return type == nullptr
                  ? give()
                  : give(token_for(call, "Registration", call.machine().classes.named(type->name)));
     }},
    {"@kryo.Kryo", "getReferences",
     [](const Call& call) { return give(current_references(reading_of(call))); }},
    {"@kryo.Kryo", "setReferences", set_references},
    {"@kryo.Kryo", "getGraphContext", graph_context},
    {"@kryo.Kryo", "getContext getDepth getInstantiatorStrategy isRegistrationRequired",
     [](const Call& call) { return call.give_opaque(); }},
    {"@kryo.Registration", "getType",
     [](const Call& call) {
       return give(
           Word::of(call.heap().mirror(call.machine().classes.named(unboxed_name(class_of_token(call).name))))
               .derived_from(call[0].any_tag()));
     }},
    {"@kryo.Registration", "getSerializer",
     [](const Call& call) { return give(token_for(call, "Serializer", class_of_token(call))); }},
    {"@kryo.Serializer", "read", read_body},
});

}  // namespace

std::span<const ModelRow> kryo_reading_models() { return reading_rows; }

}  // namespace kryopp::detail::interp
