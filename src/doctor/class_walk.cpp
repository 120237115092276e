#include "doctor/class_walk.hpp"

#include <algorithm>
#include <deque>

#include <kryopp/error.hpp>

#include "doctor/pattern.hpp"
#include "model/class_names.hpp"
#include "model/signature.hpp"
#include "plan/linker.hpp"
#include "wire/message.hpp"

namespace kryopp::detail::doctor {
namespace {

class ClassWalk {
 public:
  explicit ClassWalk(const Plan& plan) : plan_(plan) {}

  std::vector<MetClass> from(const std::vector<std::string>& roots) {
    for (const std::string& name : roots) add(name, "");
    std::vector<MetClass> classes;
    for (; !pending_.empty(); pending_.pop_front()) {
      describe(pending_.front());
      classes.push_back(std::move(pending_.front()));
    }
    return classes;
  }

 private:
  void add(const std::string& name, const std::string& holder) {
    if (!is_valid_class_name(name) || is_primitive_name(unboxed_name(name)) || name == "java.lang.Object")
      return;
    const ClassInfo* info = is_array(name) ? nullptr : plan_.classes().find(name);
    const bool is_concrete = info != nullptr && ((info->modifiers & modifier::is_abstract) == 0 ||
                                                 (info->modifiers & modifier::is_enum) != 0);
    if ((is_array(name) || is_concrete) && seen_.insert(name).second)
      pending_.push_back({name, info, holder});
  }

  void add_arguments(const TypeSignature& type, const std::string& holder) {
    for (const TypeSignature& argument : type.arguments) {
      if (!argument.is_variable) add(array_of(argument.name, argument.dimensions), holder);
      add_arguments(argument, holder);
    }
  }

  void describe(MetClass& met) {
    if (met.info == nullptr)
      return add(std::string(component_of(met.name)), met.holder.empty() ? met.name : met.holder);
    try {
      const Registration& type = plan_.registration(met.name);
      met.serializer = serializer_of(plan_, type);
      if (met.goes_by_field() || met.serializer == "RecordSerializer") list_fields(met, type);
    } catch (const Error& error) {
      // A superclass is missing, so nothing can be said of this one.
      if (error.kind() != ErrorKind::unknown_class) throw;
    }
    for (const HeldField& field : met.fields) {
      if (!field.is_written || is_live_resource(plan_, field.info->type)) continue;
      const std::string holder = concat(field.owner->name, '.', field.info->name);
      add(field.info->type, holder);
      if (!field.info->signature.empty()) add_arguments(parse_type_signature(field.info->signature), holder);
    }
  }

  void list_fields(MetClass& met, const Registration& type) const {
    // Kryo 4 has no layout for a record, whose components will all be written once it has a serializer.
    const Layout* layout = met.info->superclass == "java.lang.Record" ? nullptr : &plan_.layout(type);
    const auto has_part = [&](const std::string& key) {
      return layout == nullptr || std::ranges::count(layout->form.parts, key, &Part::key) > 0;
    };
    ClassNames names;
    for (const ClassInfo* owner : plan_.classes().lineage(met.name)) {
      for (const FieldInfo& field : owner->fields) {
        if ((field.modifiers & modifier::is_static) != 0) continue;
        const bool is_hidden = !names.insert(field.name).second;
        met.fields.push_back(
            {owner, &field, has_part(is_hidden ? concat(owner->name, '.', field.name) : field.name)});
      }
    }
  }

  const Plan& plan_;
  ClassNames seen_;
  std::deque<MetClass> pending_;
};

}  // namespace

std::vector<MetClass> classes_met(const Plan& plan, const std::vector<std::string>& roots) {
  return ClassWalk(plan).from(roots);
}

bool is_live_resource(const Plan& plan, const std::string& type) {
  static const Pattern resource(
      R"(^(?:org\.apache\.spark\.(?:[\w.]*(?:Spark|SQL|Streaming|Task)Context|sql\.(?:\w+\.)?(?:SparkSession|Dataset))"
      R"(|rdd\.RDD|api\.java\.Java\w*RDD)|org\.apache\.hadoop\.(?:conf\.Configuration|mapred\.JobConf|fs\.FileSystem))"
      R"(|java\.(?:lang\.(?:ClassLoader|Thread)|net\.Socket|sql\.Connection|util\.concurrent\.Executor(?:Service)?))"
      R"(|[\w.]*(?:slf4j|log4j|util\.logging)\.Logger)$)");
  // Superclasses count by name, since a library's may not be on the classpath.
  return std::ranges::any_of(plan.classes().known_lineage(type),
                             [](const std::string& name) { return resource.is_in(name); });
}

std::vector<const MetClass*> unregistered_among(const Plan& plan, const std::vector<MetClass>& classes) {
  std::vector<const MetClass*> found;
  for (const MetClass& met : classes) {
    if (plan.find_registered(met.name) == nullptr) found.push_back(&met);
  }
  return found;
}

}  // namespace kryopp::detail::doctor
