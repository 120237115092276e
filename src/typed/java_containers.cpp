#include "typed/java_containers.hpp"

#include <utility>

#include "plan/plan.hpp"
#include "runtime/java_converter.hpp"
#include "typed/held_value.hpp"
#include "typed/java_streams.hpp"
#include "typed/stepwise_writer.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {

/// A container whose flat bytes are still these is written as it came.
struct JavaOriginal {
  std::shared_ptr<const HeldRecord> owner;
  const JavaToken* token;
  std::string flat;
};

namespace {

constexpr std::string_view enum_map_class = "java.util.EnumMap";

Setup flat_setup(const Plan& plan) {
  Recipe recipe = plan.recipe();
  const auto flatten = [](std::string_view class_name, auto& serializer) {
    if (serializer == "JavaSerializer" && !flat_serializer(class_name).empty())
      serializer = flat_serializer(class_name);
  };
  for (DefaultSerializer& rule : recipe.framework.late_defaults) flatten(rule.supertype, rule.serializer);
  for (DefaultRule& rule : recipe.default_rules) flatten(rule.supertype, rule.serializer.name);
  for (RegisterCall& call : recipe.calls) flatten(call.class_name, call.serializer.name);
  recipe.registration_required = false;
  return builder_of(std::move(recipe)).build();
}

const JavaConverter& converter_for(const CodecState& state, const Registration& type) {
  if (const auto* converter = dynamic_cast<const JavaConverter*>(state.plan.recipe().classes.get()))
    return *converter;
  throw Error(ErrorKind::unsupported,
              concat("this setup gives a ", type.name, " to Java serialization, which goes by class files"),
              "Link kryopp::kryopp, and give the setup .classes(kryopp::classpath(\"app.jar\")).");
}

const Registration& require_flat(const CodecState& flat, const Registration* type, std::string_view name) {
  if (type != nullptr && type->name == name && flat.plan.layout(*type).shape != Shape::java_stream)
    return *type;
  throw Error(ErrorKind::unsupported,
              concat("typed code cannot follow the Java serialization of this ", name),
              "Hold it in a kryopp::Opaque, or use the dynamic API.");
}

// Offsets in the flat bytes would mean nothing to the user.
[[noreturn]] void fail_within(const Registration& type, const Error& error) {
  const std::string& path = error.where().path;
  throw Error(error.kind(),
              concat("in the ", type.name, path.empty() ? "" : ", at ", path, ": ", error.problem()),
              error.advice());
}

struct FlatRead {
  const Registration& type;
  const ContainerSink& sink;
  ClassForm* form;
};

void read_flat(Decoder<Stepwise>& decoder, Slot slot, const Registration* /*given*/, void* address) {
  const FlatRead& job = *static_cast<const FlatRead*>(address);
  TypedReadState& flat = typed_state(decoder);
  const Registration& type = require_flat(flat, decoder.read_class(), job.type.name);
  decoder.begin_body(slot, traits_of_class(flat, type), type);
  flat.hides_arguments = true;
  read_container(decoder, type, job.sink, job.form);
}

struct FlatWrite {
  const Registration& type;
  const ClassForm& form;
  const ContainerSource& source;
};

void write_flat(Encoder<Stepwise>& encoder, Slot slot, const void* address) {
  const FlatWrite& job = *static_cast<const FlatWrite*>(address);
  WriteState& flat = encoder.state();
  const Registration& type = require_flat(flat, &class_named(flat, job.type.name), job.type.name);
  encoder.write_class(type);
  encoder.begin_body(slot, traits_of_class(flat, type));
  StepwiseWriter::of(flat).hides_arguments = true;
  write_container(encoder, type, job.form, job.source);
}

std::string flat_bytes(WriteState& state, const FlatWrite& job) {
  StepwiseWriter& writer = StepwiseWriter::of(state);
  if (!writer.flat_writer) {
    writer.flat_writer = std::make_unique<WriteState>(
        flat_setup(state.plan), nullptr, BufferSizes{.initial = 4096, .max = state.limits.record_bytes});
  }
  WriteState& flat = *writer.flat_writer;
  StepwiseWriter::of(flat).allows_loss = writer.allows_loss;
  flat.output.clear();
  try {
    write_record(flat, write_flat, Slot::any, &job);
  } catch (...) {
    writer.flat_writer.reset();
    throw;
  }
  return {flat.output.bytes().begin(), flat.output.bytes().end()};
}

/// Views and `ArenaPtr`s among the elements point into these.
struct FlatMemory {
  std::string bytes;
  std::shared_ptr<void> arena;
};

}  // namespace

std::string_view flat_serializer(std::string_view class_name) {
  if (class_name == enum_map_class) return "MapSerializer";
  const bool is_view = class_name.starts_with("java.util.Collections$Unmodifiable") ||
                       class_name.starts_with("java.util.Collections$Synchronized");
  return is_view ? "chill.java.UnmodifiableCollectionSerializer" : "";
}

void read_java_container(Decoder<Stepwise>& decoder, const Registration& type, const ContainerSink& sink,
                         ClassForm* form) {
  TypedReadState& state = typed_state(decoder);
  const JavaConverter& converter = converter_for(state, type);
  const JavaToken& token = read_java(decoder, state.plan.layout(type).serializer_instance());
  HeldObjects& held = state.held_objects();
  if (!held.flat_reader) held.flat_reader = std::make_unique<TypedReadState>(flat_setup(state.plan));
  TypedReadState& flat = *held.flat_reader;
  FlatMemory& memory = *state.make_in_arena<FlatMemory>();
  try {
    memory.bytes = converter.to_kryo(flat.setup, bytes_of(JavaTokenWriter().write(state, token)));
    flat.open(bytes_of(memory.bytes));
    flat.reset();
    FlatRead job{type, sink, form};
    try {
      read_record(flat, read_flat, Slot::any, &job);
    } catch (...) {
      flat.fail_record();
    }
  } catch (const Error& error) {
    fail_within(type, error);
  }
  memory.arena = flat.take_kept();
  state.charge(2 * memory.bytes.size());
  if (form != nullptr)
    form->original = std::make_shared<const JavaOriginal>(JavaOriginal{held.record, &token, memory.bytes});
}

void write_java_container(Encoder<Stepwise>& encoder, const Registration& type, const ClassForm& form,
                          const ContainerSource& source) {
  WriteState& state = encoder.state();
  const void* serializer = state.plan.layout(type).serializer_instance();
  JavaOutput& output = JavaOutput::of(state);
  const JavaToken* token = nullptr;
  try {
    const std::string flat = flat_bytes(state, {type, form, source});
    if (form.original && form.original->flat == flat) {
      token = form.original->token;
    } else if (type.name == enum_map_class && source.size == 0 && source.constant_class != nullptr) {
      // Its flat bytes do not name its enum.
      token = &output.empty_enum_map(state, source.constant_class(state, source.container)->name);
    } else {
      const Setup& setup = StepwiseWriter::of(state).flat_writer->setup;
      token = &output.parse(state, converter_for(state, type).to_java(setup, bytes_of(flat)));
    }
  } catch (const Error& error) {
    fail_within(type, error);
  }
  output.write(encoder, serializer, *token, form.original);
}

}  // namespace kryopp::detail
