#include <kryopp/schema.hpp>

#include "dynamic/class_forms.hpp"
#include "model/class_names.hpp"
#include "plan/declared_types.hpp"
#include "plan/plan.hpp"
#include "views/views.hpp"

namespace kryopp {

ClassSchema schema_of(const Setup& setup, std::string_view class_name) {
  using namespace detail;
  const Plan& plan = Plan::of(setup);
  const Layout& layout = plan.layout(plan.registration(checked_class_name(class_name)));
  FormStore forms(setup.limits());
  const Form* of_scala = scala_container_form(plan, forms, class_name);
  const Form& form = of_scala != nullptr ? *of_scala : layout.form;
  ClassSchema schema{
      form.class_name, layout.shape == Shape::box ? form.primitive : kind_of_form(form), {}, form.constants};
  for (const Part& part : form.parts) {
    FieldSchema& field = schema.fields.emplace_back(FieldSchema{part.key, {}, {}});
    if (const FieldInfo* info =
            layout.is_by_field ? declared_field(plan.classes(), form.class_name, part.key) : nullptr) {
      field.type = info->type;
      field.signature = info->signature;
    } else if (part.primitive != Kind::null) {
      field.type = primitive_of(part.primitive).name;
    }
  }
  return schema;
}

Kind primitive_kind(std::string_view type) {
  const detail::Primitive* primitive = detail::primitive_named(detail::unboxed_name(type));
  return primitive != nullptr ? primitive->kind : Kind::null;
}

std::string_view boxed_class(std::string_view type) { return detail::boxed_name(type); }

}  // namespace kryopp
