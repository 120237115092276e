#include <kryopp/configure.hpp>

#include <algorithm>

#include "interp/registrators.hpp"
#include "interp/setup_run.hpp"
#include "model/class_names.hpp"
#include "wire/text.hpp"

namespace kryopp {
namespace detail::interp {
namespace {

constexpr const char* export_the_setup =
    "If a class is missing, add its jar to --classpath. Otherwise export the job's setup with "
    "kryopp-spark.jar "
    "(see docs/spark-live.md), and give that with --setup.";
constexpr const char* write_the_setup =
    "If a class is missing, add its jar to --classpath. Otherwise repeat the calls with --register or in a "
    "setup "
    "file (--setup). A Spark job can export its own with kryopp-spark.jar.";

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

void require_code(const Recipe& recipe, std::string_view class_name, std::string_view role,
                  const char* advice) {
  if (recipe.classes && recipe.classes->class_file(checked_class_name(class_name))) return;
  throw Error(ErrorKind::bad_setup, concat(role, ' ', excerpt(class_name), ", which is not on the classpath"),
              advice);
}

std::vector<std::string> follow(Recipe& recipe, SetupCode code, const RunLimits& limits,
                                const std::string& subject, const char* advice) {
  const auto refusal = [&](ErrorKind kind, std::string_view problem, const std::string& own_advice) {
    return Error(kind, concat("cannot follow ", subject, ": ", problem),
                 own_advice.empty() ? advice : own_advice);
  };
  try {
    SetupRun run(std::make_shared<const SetupCode>(std::move(code)), limits);
    recipe = run.final_recipe();
    return sentences(run.machine.assumptions, subject);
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
  std::vector<std::string> said =
      follow(recipe, {recipe, properties, names, {}}, limits, "the registrator " + names, export_the_setup);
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
  return interp::follow(recipe, {recipe, properties, {}, std::string(method)}, {}, std::string(method),
                        interp::write_the_setup);
}

}  // namespace kryopp
