#include "plan/class_library.hpp"

#include <algorithm>
#include <utility>

#include <kryopp/error.hpp>

#include "model/class_names.hpp"
#include "plan/class_table.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

// What Kotlin's emptyList(), emptyMap() and emptySet() give, which are in most of its programs' records.
constexpr std::string_view kotlin_classes =
    "kotlin.collections.EmptyList\t11\tjava.lang.Object\tjava.util.List java.io.Serializable "
    "java.util.RandomAccess\n"
    "kotlin.collections.EmptyMap\t10\tjava.lang.Object\tjava.util.Map java.io.Serializable\n"
    "kotlin.collections.EmptySet\t11\tjava.lang.Object\tjava.util.Set java.io.Serializable\n";

// The tables leave signatures out. This is the one generic class that models often hold and Kryo 5 writes by
// field.
void add_signatures(ClassInfo& info) {
  if (info.name != "java.util.concurrent.atomic.AtomicReference" || info.has_signatures) return;
  info.signature = "<V:Ljava/lang/Object;>Ljava/lang/Object;Ljava/io/Serializable;";
  for (FieldInfo& field : info.fields) field.signature = "TV;";
  info.has_signatures = true;
}

}  // namespace

ClassLibrary::ClassLibrary(std::shared_ptr<const ClassSource> application,
                           std::vector<std::string_view> tables)
    : application_(std::move(application)), tables_(std::move(tables)) {
  tables_.insert(tables_.end(), {jdk_classes, kotlin_classes});
}

std::optional<ClassInfo> ClassLibrary::load(std::string_view name) const {
  std::optional<ClassInfo> info = application_ ? application_->find(name) : std::nullopt;
  for (auto table = tables_.begin(); !info && table != tables_.end(); ++table) {
    info = find_in_class_table(*table, name);
    if (info) add_signatures(*info);
  }
  return info;
}

const ClassInfo* ClassLibrary::find(std::string_view name) const {
  const std::lock_guard lock(mutex_);
  auto found = loaded_.find(name);
  if (found == loaded_.end()) found = loaded_.emplace(name, load(name)).first;
  return found->second ? &*found->second : nullptr;
}

const ClassInfo& ClassLibrary::require(std::string_view name, std::string_view needed_by) const {
  if (const ClassInfo* info = find(name)) return *info;
  const std::string role = needed_by.empty() ? "" : concat(", the superclass of ", needed_by, ",");
  throw Error(ErrorKind::unknown_class, concat("class ", excerpt(name), role, " is not on the classpath"),
              how_to_add(name));
}

std::vector<const ClassInfo*> ClassLibrary::lineage(std::string_view name) const {
  std::vector<const ClassInfo*> classes{&require(name)};
  while (!classes.back()->superclass.empty()) {
    const ClassInfo* next = &require(classes.back()->superclass, classes.back()->name);
    if (std::ranges::find(classes, next) != classes.end()) {
      throw Error(ErrorKind::damaged, concat("class ", next->name, " extends itself"), "Rebuild its jar.");
    }
    classes.push_back(next);
  }
  return classes;
}

std::vector<std::string> ClassLibrary::known_lineage(std::string_view name) const {
  std::vector<std::string> names{std::string(name)};
  while (const ClassInfo* info =
             is_valid_class_name(name) && !is_array(name) ? find(names.back()) : nullptr) {
    if (info->superclass.empty() || std::ranges::count(names, info->superclass) > 0) break;
    names.push_back(info->superclass);
  }
  return names;
}

ClassNames ClassLibrary::supertypes(std::string_view name) const {
  ClassNames names;
  std::vector<const ClassInfo*> pending = lineage(name);
  for (const ClassInfo* info : pending) names.insert(info->name);
  while (!pending.empty()) {
    const ClassInfo* info = pending.back();
    pending.pop_back();
    for (const std::string& implemented : info->interfaces) {
      if (!names.insert(implemented).second) continue;
      if (const ClassInfo* found = find(implemented)) pending.push_back(found);
    }
  }
  return names;
}

std::optional<Finality> ClassLibrary::finality(std::string_view name) const {
  const bool array = is_array(name);
  while (is_array(name)) name = component_of(name);
  if (primitive_named(name) != nullptr) return Finality{array, true};
  const ClassInfo* info = find(name);
  if (info == nullptr) return std::nullopt;
  return Finality{array, (info->modifiers & modifier::is_final) != 0};
}

const char* how_to_add(std::string_view class_name) {
  if (class_name.starts_with("scala.")) {
    return R"(Name the release of Spark when you read, as in --spark 4.1 or spark="4.1", or add the jar )"
           "of scala-library to the classpath (--classpath).";
  }
  if (!is_from_shell(class_name)) return add_the_jar;
  return "It was defined in a shell or notebook, so no jar holds it. While the shell runs, its classes are "
         "in the folder that the setting spark.repl.class.outputDir names: give that as --classpath.";
}

}  // namespace kryopp::detail
