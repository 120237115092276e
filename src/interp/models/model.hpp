#pragma once

#include <span>
#include <string>
#include <string_view>

#include "interp/machine.hpp"

// An application's jar has neither the JDK nor Scala's library nor Kryo, so models stand in for their
// methods. A model does exactly what its method does, or throws `Unknown`. None has access to anything but
// the machine.
namespace kryopp::detail::interp {

/// A function object, with the method of its interface. Its arguments and its result are boxed.
struct Function {
  Object* object = nullptr;
  const MethodRef* method = nullptr;
  Object* otherwise = nullptr;  ///< Of a Scala `PartialFunction`: what it gives where it is not defined.

  Action call(Words arguments, Continuation then = {}, Continuation on_throw = {}) const;
};

/// The arguments of a model, from the receiver on. Each accessor throws `Unknown` unless the argument is
/// known and of that kind.
class Call {
 public:
  Call(Machine& machine, Invocation invocation) : machine_(&machine), invocation_(std::move(invocation)) {}

  Machine& machine() const { return *machine_; }
  Heap& heap() const { return machine_->heap; }
  const MethodRef& method() const { return *invocation_.method; }

  std::size_t size() const { return invocation_.arguments.size(); }
  Word operator[](std::size_t index) const;
  Word last() const { return (*this)[size() - 1]; }
  Words from(std::size_t index) const;
  /// As it is declared.
  const std::string& type(std::size_t index) const;
  bool returns(std::string_view type) const { return method().result == type; }

  /// Its opaque cause, if it is opaque or lost.
  Object* doubt(std::size_t index) const;
  Object& object(std::size_t index) const;
  Object& object(std::size_t index, Nature nature) const;
  /// Of a primitive, or of a box.
  std::int64_t integer(std::size_t index) const;
  bool flag(std::size_t index) const { return integer(index) != 0; }
  const std::string& text(std::size_t index) const;
  Class& denoted(std::size_t index) const { return *object(index, Nature::mirror).denoted; }
  Function function(std::size_t index) const;

  /// Gives up: the arguments are lost, and the result is opaque.
  [[noreturn]] void give_up(Object* cause = nullptr) const;
  /// For a method that changes nothing and throws nothing, but whose result is not known.
  Action give_opaque(Object* cause = nullptr) const;
  Action give_text(std::string text) const { return give(heap().string(std::move(text))); }
  Action give_class(std::string_view name) const {
    return give(heap().mirror(machine_->classes.named(name)));
  }

 private:
  Unknown unknown(Object* cause) const;

  Machine* machine_;
  Invocation invocation_;
};

/// Owners and methods are separated by spaces. An owner is a `Class::model_name`. A method is a
/// `MethodRef::shape`, or a name for all other overloads.
struct ModelRow {
  std::string_view owners;
  std::string_view methods;
  Model model;
};

/// The owner of the methods that all collections and arrays share.
inline constexpr std::string_view collection_family = "collection";
/// Before an owner's name, this says that its code is better where the classpath has it.
inline constexpr char if_missing = '?';
/// Before an owner's name, this marks the rows that come first while Spark sets up its Kryo.
inline constexpr char at_spark_start = '!';
/// Before an owner's name, this says that the row is for a serializer's `read`.
inline constexpr char when_reading = '@';

Model find_model(std::string_view owner, const MethodRef& method);
/// For a constructor that has no row: those of the libraries' exceptions and stateless base classes.
Model constructor_model(Class& type, Classes& classes);
/// The value of a static field that no code here sets.
Word library_static(Machine& machine, const Field& field);

Action do_nothing(const Call& call);
Action give_first(const Call& call);
Action give_last(const Call& call);
/// The one instance of a Scala `object`, by its class's name.
Object* scala_object(Machine& machine, std::string_view class_name);
/// The one `Symbol` of this name.
Object* scala_symbol(Machine& machine, const std::string& name);
/// Of what a `PartialFunction` gave.
bool is_defined(Word result);
inline constexpr std::string_view undefined_class = "scala.PartialFunction$Undefined";
/// Nothing if it is unset. Gives up on those that the JVM or spark-submit sets.
std::optional<std::string> system_property(const Call& call, std::size_t key_index);
/// Of a `boolean` or a `Boolean` that a function gave.
bool is_true(Word result);

std::span<const ModelRow> lang_models();
std::span<const ModelRow> class_models();
std::span<const ModelRow> text_models();
std::span<const ModelRow> scala_models();
std::span<const ModelRow> collection_makers();
std::span<const ModelRow> collection_methods();
std::span<const ModelRow> spark_start_models();
std::span<const ModelRow> kryo_models();
std::span<const ModelRow> serializer_models();
std::span<const ModelRow> number_models();
std::span<const ModelRow> value_models();
std::span<const ModelRow> input_models();
std::span<const ModelRow> kryo_reading_models();

}  // namespace kryopp::detail::interp
