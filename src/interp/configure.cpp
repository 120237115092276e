#include <kryopp/configure.hpp>

#include <algorithm>

#include "interp/models/kryo_state.hpp"
#include "interp/registrators.hpp"
#include "model/class_names.hpp"
#include "wire/text.hpp"

namespace kryopp {
namespace detail::interp {
namespace {

constexpr std::uint16_t is_bridge = 0x0040;

constexpr const char* export_the_setup =
    "If a class is missing, add its jar to --classpath. Otherwise export the job's setup with "
    "kryopp-spark.jar "
    "(see docs/spark-live.md), and give that with --setup.";
constexpr const char* write_the_setup =
    "If a class is missing, add its jar to --classpath. Otherwise repeat the calls with --register or in a "
    "setup "
    "file (--setup). A Spark job can export its own with kryopp-spark.jar.";

bool is_kryo(const std::string& type) { return is_kryo_class(type, "Kryo"); }

std::vector<std::string> sentences(const Assumptions& made, std::string_view subject) {
  constexpr std::size_t most_named = 50;
  std::vector<std::string> said;
  const auto say = [&](const std::set<std::string>& names, const char* before, const char* after) {
    if (!names.empty())
      said.push_back(concat(subject, before,
                            listed(std::vector(names.begin(), names.end()), " and ", most_named), after));
  };
  say(made.absent_classes, " asks for ",
      ", which kryopp takes as absent. If the JVM had that, add its jar to --classpath, as later ids may "
      "depend on it.");
  say(made.unset_properties, " reads the system property ",
      ", which kryopp takes as unset. If it was set, give it with --system-property.");
  say(made.unchanged_statics, " reads ", ", which kryopp takes to be as its class's initialiser leaves it.");
  say(made.sound_serializers, " would go on after an exception from the constructor of ",
      ", which kryopp takes to throw none.");
  return said;
}

class Run {
 public:
  Run(Recipe& recipe, const SystemProperties& properties, const RunLimits& limits)
      : recipe_(recipe),
        library_(recipe.classes, recipe.framework.class_tables),
        machine_({library_, recipe.classes.get(), &recipe, &properties, limits}) {}

  void registrators(const std::string& names) {
    kryo_ = machine_.heap.make(Nature::instance, "com.esotericsoftware.kryo.Kryo");
    kryo_->is_exact = false;
    begin_kryo(machine_, *kryo_);
    for (std::string_view rest = names; !rest.empty();) {
      Class& type = machine_.classes.named(take_until(rest, ','));
      const Word registrator = call({Dispatch::construct, &machine_.method(type, "<init>", "()V")});
      call({Dispatch::on_receiver,
            &machine_.method(type, "registerClasses", "(Lcom/esotericsoftware/kryo/Kryo;)V"),
            {registrator, Word::of(kryo_)}});
    }
  }

  void configuration(std::string_view class_name, std::string_view method_name) {
    Class& type = machine_.classes.named(class_name);
    const Method& method = chosen_method(type, method_name);
    const bool is_constructor = method_name == "<init>";
    Words arguments = arguments_for(method.ref);
    if (!method.is_static() && !is_constructor) arguments.insert(arguments.begin(), instance_of(type));
    if (method_name != "<clinit>") initialise(type);
    const std::size_t earlier = method_name == "<clinit>" ? 0 : machine_.kryos.size();
    const Dispatch dispatch = is_constructor       ? Dispatch::construct
                              : method.is_static() ? Dispatch::without_receiver
                                                   : Dispatch::exact;
    const Word result =
        method_name == "<clinit>" ? initialise(type) : call({dispatch, &method.ref, std::move(arguments)});
    if (result.is_opaque() && !is_constructor) throw Error(ErrorKind::unsupported, result.object->text);
    if (result.object != nullptr && result.object->state.type() == typeid(KryoState)) kryo_ = result.object;
    // It has put its Kryo in a field, or has set up the one that was there.
    const std::size_t first = machine_.kryos.size() > earlier ? earlier : 0;
    if (kryo_ == nullptr && machine_.kryos.size() == first + 1) kryo_ = machine_.kryos.back();
    if (kryo_ != nullptr) return;
    throw Error(ErrorKind::bad_setup,
                machine_.kryos.empty() ? "it makes no Kryo" : "it makes several Kryos, and returns none",
                "Name the method that returns the Kryo, or that takes it and makes the calls.");
  }

  std::vector<std::string> finish(std::string_view subject) {
    check_kryo();
    const auto* state = std::any_cast<KryoState>(&kryo_->state);
    if (state == nullptr) fail_class_file("it constructs an object twice");
    recipe_ = final_recipe(machine_, *state);
    return sentences(machine_.assumptions, subject);
  }

 private:
  void check_kryo() const {
    if (kryo_ != nullptr && kryo_->lost != nullptr) throw Error(ErrorKind::unsupported, kryo_->lost->text);
  }

  // What went wrong first says more than what followed from it.
  Word call(Invocation invocation) {
    Word result;
    try {
      result = machine_.run(std::move(invocation));
    } catch (const Error&) {
      check_kryo();
      throw;
    }
    check_kryo();
    return result;
  }

  Word initialise(Class& type) {
    std::optional<Invocation> first = machine_.initialisation(type);
    return first ? call(std::move(*first)) : Word();
  }

  Words arguments_for(const MethodRef& method) {
    Words arguments;
    for (const std::string& type : method.parameters) {
      const bool takes_kryo = is_kryo(type) && method.name != "<init>";
      arguments.push_back(
          takes_kryo
              ? call({Dispatch::construct, &machine_.method(machine_.classes.named(type), "<init>", "()V")})
              : Word::of(machine_.heap.opaque(concat(name_of(method), " is given a ", type))));
      if (takes_kryo) kryo_ = arguments.back().object;
    }
    return arguments;
  }

  Word instance_of(Class& type) {
    if (type.fields.contains("MODULE$")) {
      initialise(type);
      return machine_.get_static(type.fields.at("MODULE$"));
    }
    std::vector<const Method*> constructors;
    for (const auto& [key, method] : type.methods) {
      if (method.ref.name == "<init>") constructors.push_back(&method);
    }
    // With several constructors, which one made it is not known.
    Word made = Word::of(machine_.heap.opaque(concat("it is not known how its ", type.name, " was made")));
    const Method* chosen = constructors.size() == 1 ? constructors[0] : nullptr;
    if (chosen != nullptr) made = call({Dispatch::construct, &chosen->ref, arguments_for(chosen->ref)});
    if (!made.is_opaque()) return made;
    Object* lost = machine_.heap.make(Nature::instance, type);
    lost->lost = made.object;
    return Word::of(lost);
  }

  static const Method& chosen_method(Class& type, std::string_view name) {
    std::vector<const Method*> found;
    for (const auto& [key, method] : type.methods) {
      if (method.ref.name == name && !method.code.empty() && (method.modifiers & is_bridge) == 0)
        found.push_back(&method);
    }
    if (found.empty())
      throw Error(ErrorKind::bad_setup, concat(type.name, " has no method ", excerpt(name)),
                  "Name it as the class file does, in the class that declares it.");
    const auto needs_more = [](const Method* method) {
      return !std::ranges::all_of(method->ref.parameters, is_kryo);
    };
    if (!std::ranges::all_of(found, needs_more)) std::erase_if(found, needs_more);
    if (found.size() == 1) return *found[0];
    throw Error(ErrorKind::bad_setup, concat(type.name, " has several methods of this name"),
                "Name a method that calls the right one.");
  }

  Recipe& recipe_;
  ClassLibrary library_;
  Machine machine_;
  Object* kryo_ = nullptr;
};

void require_code(const Recipe& recipe, std::string_view class_name, std::string_view role,
                  const char* advice) {
  if (recipe.classes && recipe.classes->class_file(checked_class_name(class_name))) return;
  throw Error(ErrorKind::bad_setup, concat(role, ' ', excerpt(class_name), ", which is not on the classpath"),
              advice);
}

std::vector<std::string> follow(Recipe& recipe, const SystemProperties& properties, const RunLimits& limits,
                                const std::string& subject, const char* advice,
                                const std::function<void(Run&)>& act) {
  const auto refusal = [&](ErrorKind kind, std::string_view problem, const std::string& own_advice) {
    return Error(kind, concat("cannot follow ", subject, ": ", problem),
                 own_advice.empty() ? advice : own_advice);
  };
  try {
    Run run(recipe, properties, limits);
    act(run);
    return run.finish(subject);
  } catch (const Unknown& unknown) {
    throw refusal(ErrorKind::unsupported, "it " + unknown.what, "");
  } catch (const Error& error) {
    throw refusal(error.kind(), error.problem(), error.advice());
  }
}

}  // namespace

std::vector<std::string> run_registrators(Recipe& recipe, const SystemProperties& properties,
                                          const RunLimits& limits) {
  const std::string names = recipe.missing_registrator;
  if (names.empty()) return {};
  for (std::string_view rest = names; !rest.empty();) {
    require_code(
        recipe, take_until(rest, ','), "the settings name the registrator",
        "Add its jar to --classpath, as every later id depends on its calls. Or repeat those in order, with "
        "--register or a setup file (--setup). If it registers nothing, set spark.kryo.registrator to "
        "nothing.");
  }
  std::vector<std::string> said = follow(recipe, properties, limits, "the registrator " + names,
                                         export_the_setup, [&names](Run& run) { run.registrators(names); });
  recipe.missing_registrator.clear();
  return said;
}

}  // namespace detail::interp

std::vector<std::string> run_registrators(SetupBuilder& builder, const SystemProperties& properties) {
  return detail::interp::run_registrators(detail::BuilderAccess::recipe(builder), properties, {});
}

std::vector<std::string> run_configuration(SetupBuilder& builder, std::string_view method,
                                           const SystemProperties& properties) {
  using namespace detail;
  Recipe& recipe = BuilderAccess::recipe(builder);
  if (!recipe.framework.spark_release.empty() || !recipe.framework.preset.empty() || recipe.is_java_only) {
    throw Error(ErrorKind::bad_setup, "--configured-by is for a plain Kryo",
                "Give --kryo 4 or --kryo 5 with it. Under Spark, set spark.kryo.registrator.");
  }
  const std::size_t dot = method.rfind('.');
  if (dot == std::string_view::npos)
    throw Error(ErrorKind::bad_setup, concat("'", excerpt(method), "' is not CLASS.METHOD"),
                "Write it as com.example.Codecs.newKryo.");
  interp::require_code(recipe, method.substr(0, dot), "--configured-by names a method of",
                       "Write CLASS.METHOD, and add the class's jar to --classpath.");
  return interp::follow(
      recipe, properties, {}, std::string(method), interp::write_the_setup,
      [&](interp::Run& run) { run.configuration(method.substr(0, dot), method.substr(dot + 1)); });
}

}  // namespace kryopp
