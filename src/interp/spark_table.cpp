#include "interp/spark_table.hpp"

#include <algorithm>
#include <map>

#include "interp/models/kryo_state.hpp"
#include "interp/models/spark_start.hpp"
#include "model/class_names.hpp"
#include "plan/default_serializers.hpp"
#include "plan/serializer_names.hpp"

namespace kryopp::detail::interp {
namespace {

constexpr std::string_view spark_serializer = "org.apache.spark.serializer.KryoSerializer";
// It plays the job's one class, to show where those come. Spark has it, and has no reason to register it.
constexpr std::string_view job_class = "org.apache.spark.serializer.KryoRegistrator";

[[noreturn]] void fail(std::string problem) { throw Error(ErrorKind::unsupported, std::move(problem)); }

Word instance_of_object(Machine& machine, std::string_view name) {
  if (std::optional<Invocation> first = machine.initialisation(machine.classes.named(name)))
    machine.run(*first);
  return Word::of(scala_object(machine, name));
}

// Its constructor reads a SparkConf, so the fields are set here. One that only this build has is not known.
Word new_serializer(Machine& machine) {
  const Word nil = instance_of_object(machine, "scala.collection.immutable.Nil$");
  const MethodRef& cons = machine.method(machine.classes.named("scala.collection.immutable.$colon$colon"),
                                         "<init>", "(Ljava/lang/Object;Lscala/collection/immutable/List;)V");
  const Word job = Word::of(machine.heap.string(std::string(job_class)));
  const std::map<std::string_view, Word> settings{
      {"referenceTracking", Word::of_integer(1)},
      {"registrationRequired", Word::of_integer(0)},
      {"classesToRegister", machine.run({Dispatch::construct, &cons, {job, nil}})},
      {"userRegistrators", nil},
      {"defaultClassLoader", instance_of_object(machine, "scala.None$")}};
  Object* serializer = machine.heap.make(Nature::instance, spark_serializer);
  for (Class* type : machine.classes.lineage(*serializer->type)) {
    for (const auto& [name, field] : type->fields) {
      const auto known = settings.find(name);
      serializer->fields[&field] =
          known != settings.end()
              ? known->second
              : Word::of(machine.heap.opaque(concat("the job's settings decide its ", name)));
    }
  }
  return Word::of(serializer);
}

bool keeps_its_fields(const SerializerState& state) {
  const SerializerOptions& options = state.options;
  return state.fields.empty() && options.removed_fields.empty() && !options.fields_can_be_null &&
         !options.fixed_field_types && !options.serialize_transient;
}

// A row can only name a serializer. The field serializer that it means is chill's, with synthetic fields.
std::string name_of_serializer(const Object& serializer, const std::string& subject) {
  if (serializer.type->name.find("$$anon") != std::string::npos) return "anonymous:" + subject;
  std::string name = catalogue_name(serializer.type->name);
  const auto* state = std::any_cast<SerializerState>(&serializer.state);
  const bool has_options = state != nullptr && state->has_options;
  const bool is_usual =
      name == "FieldSerializer"
          ? has_options && state->options.ignore_synthetic_fields == false && keeps_its_fields(*state)
          : !has_options && !is_field_serializer(name);
  return is_usual && serializer.lost == nullptr ? name : std::string(unknown_serializer);
}

void require_usual_settings(const KryoState& kryo, const Framework& release, std::size_t job) {
  const auto is_same = [job](const KryoRule& rule, const DefaultSerializer& usual) {
    return rule.earlier_calls > job && rule.supertype == usual.supertype &&
           rule.factory.instance != nullptr &&
           name_of_serializer(*rule.factory.instance, rule.supertype) == usual.serializer;
  };
  if (!std::ranges::equal(kryo.rules, release.late_defaults, is_same))
    fail(concat("they add other default serializers than Apache's ", release.spark_release, " does"));
  const Recipe& recipe = kryo.recipe;
  if (!recipe.references || !recipe.auto_reset || recipe.optimized_generics || !kryo.implicit.empty() ||
      !kryo.defaults.empty() || usual_config(kryo, "").is_changed ||
      std::ranges::any_of(kryo.calls, [](const KryoCall& made) { return made.call.id.has_value(); }))
    fail("they change more of the Kryo than which classes it has");
}

// The defaults of a Kryo that has had the first `count` of the release's added.
Recipe with_defaults(Recipe bare, const Framework& release, std::size_t count) {
  bare.framework.late_defaults = release.late_defaults;
  bare.framework.late_defaults.resize(count);
  return bare;
}

std::string default_name(const Plan& plan, const Framework& release, const std::string& class_name) {
  // Without its class file, Apache's row says most: the built-in tables have no annotations.
  if (!plan.recipe().classes->class_file(class_name)) {
    for (const std::vector<RegisterCall>* rows : {&release.calls_after, &release.calls_before}) {
      const auto row = std::ranges::find(*rows, class_name, &RegisterCall::class_name);
      if (row != rows->end() && !row->replaces) return row->serializer.name;
    }
  }
  const bool is_known = is_array(class_name) || plan.classes().find(class_name) != nullptr;
  return is_known ? chosen_serializer(plan, plan.registration(class_name)).name : "";
}

// One row for each class, in the order of the ids, with the serializer that it ends up with.
SparkTable table_of(const KryoState& kryo, const Framework& release) {
  const auto is_job = [](const KryoCall& made) { return made.call.class_name == job_class; };
  const auto job = static_cast<std::size_t>(std::ranges::find_if(kryo.calls, is_job) - kryo.calls.begin());
  if (job == kryo.calls.size()) fail("they do not register the job's classes");
  require_usual_settings(kryo, release, job);
  std::vector<RegisterCall> rows;
  std::size_t rows_before = 0;
  std::map<std::size_t, Plan> plans;
  for (std::size_t index = 0; const KryoCall& made : kryo.calls) {
    const std::size_t earlier = index++;
    if (earlier == job) {
      rows_before = rows.size();
      continue;
    }
    const auto rules = static_cast<std::size_t>(std::ranges::count_if(
        kryo.rules, [&](const KryoRule& rule) { return rule.earlier_calls <= earlier; }));
    const Plan& plan = plans.try_emplace(rules, with_defaults(kryo.recipe, release, rules)).first->second;
    const std::string& name = made.call.class_name;
    if (made.serializer == nullptr && plan.find_registered(name) != nullptr) continue;
    auto row = std::ranges::find(rows, name, &RegisterCall::class_name);
    if (row != rows.end() && made.serializer == nullptr) continue;
    if (row == rows.end()) row = rows.insert(row, {name});
    row->serializer = {made.serializer != nullptr ? name_of_serializer(*made.serializer, name)
                                                  : default_name(plan, release, name)};
    // Only a call with a serializer changes a class that is there already.
    row->replaces = made.serializer != nullptr && (earlier > job || plan.find_registered(name) != nullptr);
  }
  SparkTable table;
  for (std::size_t index = 0; RegisterCall & row : rows) {
    const bool is_before = index++ < rows_before;
    if (!is_before || row.replaces) table.calls_after.push_back(row);
    if (is_before) table.calls_before.push_back({row.class_name, {}, row.serializer});
  }
  return table;
}

}  // namespace

std::optional<SparkTable> find_spark_table_in_jars(const Recipe& recipe) {
  if (!recipe.classes || !recipe.classes->class_file(spark_serializer)) return std::nullopt;
  for (const char* needed :
       {"com.twitter.chill.AllScalaRegistrar", "com.twitter.chill.IKryoRegistrar", "scala.Predef$"}) {
    if (!recipe.classes->class_file(needed)) fail(concat("they lack ", needed));
  }
  Recipe bare;
  bare.dialect = recipe.dialect;
  bare.classes = recipe.classes;
  bare.framework = recipe.framework;
  bare.framework.calls_before = bare.framework.calls_after = {};
  bare.framework.late_defaults.clear();
  const ClassLibrary library(bare.classes, bare.framework.class_tables);
  const SystemProperties properties;
  Machine machine({library, bare.classes.get(), &bare, &properties});
  machine.classes.adjust = adjust_for_spark_start;
  try {
    const MethodRef& new_kryo = machine.method(machine.classes.named(spark_serializer), "newKryo",
                                               "()Lcom/esotericsoftware/kryo/Kryo;");
    const Object* kryo = machine.run({Dispatch::on_receiver, &new_kryo, {new_serializer(machine)}}).object;
    if (kryo != nullptr && (kryo->nature == Nature::opaque || kryo->lost != nullptr))
      fail((kryo->lost != nullptr ? kryo->lost : kryo)->text);
    const auto* state = kryo != nullptr ? std::any_cast<KryoState>(&kryo->state) : nullptr;
    if (state == nullptr) fail("their KryoSerializer makes no Kryo");
    SparkTable table = table_of(*state, recipe.framework);
    table.absent_classes.assign(machine.assumptions.absent_classes.begin(),
                                machine.assumptions.absent_classes.end());
    return table;
  } catch (const Unknown& unknown) {
    fail("their code " + unknown.what);
  }
}

}  // namespace kryopp::detail::interp
