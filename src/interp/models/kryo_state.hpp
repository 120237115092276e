#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "interp/models/model.hpp"
#include "plan/plan.hpp"
#include "plan/serializer_options.hpp"

// What the models of Kryo's classes keep as an object's `state`. A serializer can be changed after it has
// been registered, so calls are kept as they were made, and become a recipe only at the end.
namespace kryopp::detail::interp {

/// A `Binding`, while its serializer is still an object.
struct LiveBinding {
  Binding binding;
  Object* serializer = nullptr;
};

struct SerializerState {
  std::string name;          ///< In the catalogue, of Kryo's class whose constructor made it.
  Class* subject = nullptr;  ///< The class that it was made for, if it was told.
  Object* kryo = nullptr;
  bool had_references = true;
  SerializerOptions options = {};
  Object* config = nullptr;  ///< Kryo 5's, of which it reads some options only when it writes.
  std::map<std::string, LiveBinding> items = {};  ///< By `element`, `key` or `value`.
  std::map<std::string, LiveBinding> fields = {};
  std::size_t rebuilds = 0;  ///< Each leaves the `CachedField`s that were handed out without effect.
  bool has_options = false;
  bool is_changed = false;                ///< Since it was made.
  std::optional<bool> accepts_null = {};  ///< Where code has said so.
};

struct ConfigState {
  SerializerOptions options = {};
  bool is_changed = false;
  bool is_in_use =
      false;  ///< A factory may have copied it, so that a change would not reach all its serializers.
};

/// A factory has one of the first three.
struct FactoryState {
  Object* instance = nullptr;
  Class* serializer_class = nullptr;
  Object* config = nullptr;
  std::string name = {};  ///< Of what it makes with `config`.
};

struct KryoCall {
  RegisterCall call;
  Object* serializer = nullptr;
  // What a default serializer that is made by this call is given.
  bool had_references = true;
  ConfigState field_config = {};
  ConfigState tagged_config = {};
};

struct KryoRule {
  std::string supertype;
  FactoryState factory;
  std::size_t earlier_calls;
};

struct KryoState {
  Recipe recipe;  ///< The settings as they are now, and the calls that came before the code's.
  bool began_with_references = true;
  bool requires_registration = false;  ///< The recipe of a plain Kryo 5 is more lenient until it is told.
  std::vector<KryoCall> calls = {};
  std::vector<KryoRule> rules = {};
  std::map<std::string, Object*> defaults = {};  ///< Those that `getSerializer` has handed out, by class.
  /// Asked for while they had no id. Kryo then takes them for registered, and never gives them one.
  std::set<std::string> implicit = {};
  Object* field_config = nullptr;  ///< These two are Kryo 4's.
  Object* tagged_config = nullptr;
};

/// Gives up unless the argument is such an object, and is not lost.
template <class State>
State& state_of(const Call& call, std::size_t index) {
  auto* state = std::any_cast<State>(&call.object(index, Nature::instance).state);
  if (state == nullptr) call.give_up();
  return *state;
}

/// Makes an object a Kryo that is set up as the machine's recipe says.
KryoState& begin_kryo(Machine& machine, Object& kryo);

/// The recipe for the calls so far, whose serializers may still change.
Recipe recipe_so_far(Machine& machine, const KryoState& kryo);
/// The recipe when the code has ended. Throws `Unknown` if no recipe can say it.
Recipe final_recipe(Machine& machine, const KryoState& kryo);

/// What a serializer is for a class. `as_base` asks for that of Kryo's classes which it extends.
SerializerChoice choice_of(Machine& machine, const KryoState& kryo, const Object& serializer,
                           std::string_view subject, bool as_base);

/// Of the calls so far, without those that the framework has still to make.
Plan plan_so_far(Machine& machine, const KryoState& kryo);

/// What a field serializer of this name is given if Kryo 4 makes it now.
const ConfigState& usual_config(const KryoState& kryo, std::string_view serializer);

/// The default serializer of a class at the time of a call, with all that it was given then.
SerializerChoice default_choice(const Plan& plan, const KryoCall& made_by);
KryoCall call_now(const KryoState& kryo, RegisterCall call, Object* serializer = nullptr);

}  // namespace kryopp::detail::interp
