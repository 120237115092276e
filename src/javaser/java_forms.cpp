#include "javaser/java_forms.hpp"

#include <algorithm>

#include "javaser/to_java.hpp"
#include "model/class_names.hpp"
#include "views/collection_flaws.hpp"

namespace kryopp::detail {
namespace {

constexpr const char* module_proxy = "scala.runtime.ModuleSerializationProxy";

// The compiler of Scala 2.13 gives each serializable `object` a writeReplace that does this.
void module_to_java(ToJava& out) {
  out.stand_in(module_proxy);
  out.set("moduleClass", out.make().class_object(out.class_name()));
}

void refuse_replaced(ToJava& out) { out.refuse("only the code of its writeReplace knows what to write"); }

}  // namespace

void JavaForms::begin_record() {
  scratch_.clear();
  maker_.begin_record(scratch_);
}

SerialObject JavaForms::to_java(const Node& node) {
  const Form& form = *node.form;
  if (form.class_name.empty()) ToJava(maker_, node).refuse("a hand-written serializer made it up");
  if (!form.only_for.empty())
    ToJava(maker_, node).refuse("its hand-written serializer does not give all its fields");
  if (form.view == View::text && form.class_name == "java.lang.Class")
    return {node, Code::class_object, false, &classes_.descriptor(node.text())};
  if (form.view == View::constant)
    return {node, Code::constant, false, &classes_.descriptor(form.class_name)};
  if (is_array(form.class_name)) {
    if (form.view != maker_.forms().of_array(form.class_name).view)
      ToJava(maker_, node).refuse("its serializer does not write its elements");
    return {node, Code::array, false, &classes_.descriptor(form.class_name),
            form.view == View::elements ? node.elements() : std::span<const Value>()};
  }
  refuse_flaw(maker_.plan().classes(), node, ReadBy::java);
  ToJava lowering(maker_, node);
  const ToJavaRule* rule = rule_for(form);
  if (rule != nullptr) rule->apply(lowering);
  const SerialObject object = lowering.finish(classes_, rule != nullptr);
  // Such as the fields of a superclass that is not Serializable.
  if (rule == nullptr && form.view == View::object && !is_library_class(form.class_name)) {
    if (std::vector<std::string> fields = lowering.unused_parts(); !fields.empty())
      losses_.report(Loss{Loss::Cause::unwritten_field, form.class_name, std::move(fields)});
  }
  return object;
}

const ToJavaRule* JavaForms::rule_for(const Form& form) {
  auto found = rules_.find(form.class_name);
  if (found == rules_.end()) found = rules_.emplace(form.class_name, find_rule(form.class_name)).first;
  const ToJavaRule* rule = found->second;
  return rule != nullptr && rule->is_for_collection && form.view == View::object ? nullptr : rule;
}

// The nearest class that has a rule or a writeReplace decides.
const ToJavaRule* JavaForms::find_rule(std::string_view class_name) const {
  static const ToJavaRule module{module_to_java};
  static const ToJavaRule replaced{refuse_replaced};
  const ClassLibrary& library = maker_.plan().classes();
  const JavaRules& rules = JavaRules::get();
  const bool is_scala_2_13 = library.find(module_proxy) != nullptr;
  for (const ClassInfo* info : library.lineage(class_name)) {
    for (const auto* table :
         {&rules.to_java, is_scala_2_13 ? &rules.lower_scala_2_13 : &rules.lower_scala_2_12}) {
      if (const auto found = table->find(info->name); found != table->end()) return &found->second;
    }
    if (!info->serial.has_write_replace) continue;
    const bool is_module = std::ranges::count(info->fields, "MODULE$", &FieldInfo::name) > 0;
    return is_scala_2_13 && is_module ? &module : &replaced;
  }
  return nullptr;
}

}  // namespace kryopp::detail
