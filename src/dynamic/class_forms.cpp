#include "dynamic/class_forms.hpp"

#include <algorithm>

#include "javaser/meanings.hpp"
#include "model/class_names.hpp"
#include "plan/class_views.hpp"
#include "views/text_parsing.hpp"

namespace kryopp::detail {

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
