#include "views/form_store.hpp"

#include "model/class_names.hpp"
#include "plan/catalogue/catalogue.hpp"

namespace kryopp::detail {

const Form* FormStore::find(std::string_view class_name, std::string_view variant) {
  const Key key{class_name, variant};
  const auto addresses = reinterpret_cast<std::uintptr_t>(class_name.data()) +
                         3 * reinterpret_cast<std::uintptr_t>(variant.data());
  const auto*& recent = recent_[(addresses * 0x9e3779b97f4a7c15 >> 32) % recent_.size()];
  if (recent == nullptr || recent->first != key) {
    const auto found = index_.find(key);
    if (found == index_.end()) return nullptr;
    recent = &*found;
  }
  return recent->second;
}

const Form& FormStore::add(Form form, std::string_view variant) {
  quota_.take(form.class_name.size() + 2 * variant.size());
  const auto& [added, name] = forms_.emplace_back(std::move(form), variant);
  index_[{added.class_name, name}] = &added;
  return added;
}

const Form& FormStore::of_row(std::string_view class_name, std::string_view row, bool has_entries) {
  return get(class_name, row, [&](Form& form) {
    const Layout& layout = *find_in_catalogue(row);
    form = layout.form;
    form.class_name = class_name;
    form.is_singleton |= class_name.starts_with("scala.") && class_name.ends_with('$');
    if (has_entries) form.view = View::entries;
    for (const Step& step : layout.head) {
      if (step.has_value()) form.parts.push_back({step.name, step.kind});
    }
  });
}

const Form& FormStore::of_array(std::string_view class_name) {
  return get(class_name, "array", [&](Form& form) {
    const Primitive* primitive = class_name.size() == 2 ? primitive_named(component_of(class_name)) : nullptr;
    form.view = primitive != nullptr ? View::primitives : View::elements;
    form.primitive = primitive != nullptr ? primitive->kind : Kind::null;
  });
}

const Form& FormStore::of_text(std::string_view class_name) {
  return get(class_name, "text", [&](Form& form) {
    form.view = View::text;
    form.is_singleton = class_name == "java.lang.Class";
  });
}

const Form& FormStore::of_module(std::string_view class_name) {
  return get(class_name, "module", [&](Form& form) {
    form.is_singleton = true;
    const auto is_empty = [&](std::string_view kind) {
      return class_name.starts_with("scala.collection.immutable.") &&
             class_name.find("$Empty") != std::string_view::npos && class_name.ends_with(kind);
    };
    if (class_name == "scala.None$") form.view = View::optional;
    if (is_empty("$") || class_name == "scala.collection.immutable.Nil$") form.view = View::elements;
    if (is_empty("Map$")) form.view = View::entries;
  });
}

}  // namespace kryopp::detail
