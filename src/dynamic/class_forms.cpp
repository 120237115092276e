#include "dynamic/class_forms.hpp"

#include <algorithm>

#include "javaser/meanings.hpp"
#include "javaser/zoned_time_form.hpp"
#include "model/class_names.hpp"
#include "plan/catalogue/catalogue.hpp"
#include "plan/class_views.hpp"
#include "views/rebuilding.hpp"
#include "views/text_parsing.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {

const Form* scala_container_form(const Plan& plan, FormStore& forms, std::string_view name) {
  constexpr std::string_view tuple = "scala.Tuple";
  if (!plan.recipe().is_java_only || !name.starts_with("scala.")) return nullptr;
  if (name == "scala.None$") return &forms.of_module(name);
  if (name == "scala.Some") return &forms.of_row(name, "chill.SomeSerializer");
  if (name.starts_with(tuple) && name.find('$') == std::string_view::npos) {
    const std::string row = concat("chill.Tuple", name.substr(tuple.size()), "Serializer");
    return find_in_catalogue(row) != nullptr ? &forms.of_row(name, row) : nullptr;
  }
  const ClassNames supertypes = plan.classes().supertypes(name);
  if (!supertypes.contains("scala.collection.Iterable") || name.find("Range") != std::string_view::npos)
    return nullptr;
  return &forms.of_row(name, traversable_row, supertypes.contains("scala.collection.Map"));
}

bool ClassForms::is_bridged(std::string_view class_name, const SerializerChoice* serializer) const {
  return plan_.layout(plan_.under(serializer, plan_.registration(class_name))).shape == Shape::java_stream;
}

ClassForm ClassForms::of(std::string_view class_name, const SerializerChoice* serializer, bool is_java) {
  if (is_java || is_bridged(class_name, serializer)) return under_java(class_name);
  const Registration& type = plan_.under(serializer, plan_.registration(class_name));
  const Layout& layout = plan_.layout(type);
  return {&layout.form, &layout, &type, layout.shape == Shape::box ? layout.form.primitive : Kind::null};
}

// The rules of Java serialization take a library's collections and values in the forms of the catalogue.
const Layout* ClassForms::library_layout(std::string_view class_name) const try {
  if (!is_library_class(class_name)) return nullptr;
  const Layout& layout = plan_.layout(plan_.registration(class_name));
  return layout.is_by_field || layout.is_configured || layout.shape >= Shape::java_stream ? nullptr : &layout;
} catch (const Error&) {
  return nullptr;
}

ClassForm ClassForms::under_java(std::string_view class_name) {
  const auto with = [](const Form& form) { return ClassForm{.form = &form, .is_java = true}; };
  if (const Primitive* primitive = primitive_named(unboxed_name(class_name))) {
    const Form& form = forms_.get(primitive->box, "box", [](Form& /*made*/) {});
    return {.form = &form, .box = primitive->kind, .is_java = true};
  }
  if (is_array(class_name)) return with(forms_.of_array(class_name));
  if (class_name == "java.lang.String" || class_name == "java.lang.Class")
    return with(forms_.of_text(class_name));
  if (class_name == zoned_time_class) return with(zoned_time_form(forms_));
  const ClassInfo& info = plan_.classes().require(class_name);
  if (info.superclass == "java.lang.Enum") {
    return with(forms_.get(class_name, "constants", [&](Form& made) {
      made.view = View::constant;
      made.is_singleton = true;
      for (const EnumConstant& constant : info.constants) made.constants.push_back(constant.name);
    }));
  }
  if (class_name.ends_with('$') && std::ranges::count(info.fields, "MODULE$", &FieldInfo::name) > 0)
    return with(forms_.of_module(class_name));
  if (const Layout* layout = library_layout(class_name))
    return {.form = &layout->form, .layout = layout, .is_java = true};
  return with(forms_.get(class_name, "serial fields", [&](Form& made) {
    made.parts = parts_of(local_.descriptor(class_name));
    choose_field_view(plan_, made);
  }));
}

Value ClassForms::text(NodeMaker& maker, const ClassForm& made, std::string_view text) {
  return parse_text(maker, *made.form, text, [&](std::string_view class_name) -> const Form& {
    return *of(class_name, nullptr, made.is_java).form;
  });
}

}  // namespace kryopp::detail
