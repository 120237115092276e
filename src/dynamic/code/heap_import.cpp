#include "dynamic/code/heap_import.hpp"

#include "interp/fields.hpp"
#include "interp/models/collections.hpp"
#include "model/class_names.hpp"
#include "views/views.hpp"

namespace kryopp::detail {

using interp::Access;
using interp::Nature;
using interp::Word;

namespace {

// An object that is still being read has no items yet.
bool is_open(const Node* node) {
  return node != nullptr && node->data == nullptr && node->form->view != View::constant;
}

// Other containers keep them in objects that may be open.
bool has_own_elements(const Node& node) {
  const View view = node.form->view;
  if (view == View::entries) return std::ranges::none_of(node.elements(), is_open, node_of);
  return view == View::elements || view == View::pairs || view == View::tuple || view == View::optional;
}

}  // namespace

HeapImport::HeapImport(interp::Reading& reading)
    : reading_(reading), machine_(reading.machine), heap_(machine_.heap) {
  heap_.loader = [this](interp::Object& object) { load(object); };
}

Word HeapImport::number_for(Value value) {
  const Kind kind = ValueAccess::tag(value);
  if (kind == Kind::null) return {};
  if (kind == Kind::boolean) return Word::of_integer(value.as_boolean() ? 1 : 0);
  return kind == Kind::float32 || kind == Kind::float64 ? Word::of_real(value.as_double())
                                                        : Word::of_integer(value.as_integer());
}

Word HeapImport::object_for(Value value) {
  if (ValueAccess::is_unknown(value)) return Word::of(heap_.opaque("it reads a field that the bytes lack"));
  const Node* node = node_of(value);
  if (node == nullptr)
    return value.is_null() ? Word()
                           : heap_.boxed(number_for(value), primitive_of(ValueAccess::tag(value)).name);
  if (const auto known = objects_.find(node); known != objects_.end()) return known->second;
  const Word made = import(*node);
  if (made.object != nullptr && made.object->is_new()) made.object->node = node;
  return objects_[node] = made;
}

Word HeapImport::static_field(const std::string& class_name, const std::string& name) {
  interp::Class& type = machine_.classes.named(class_name);
  if (std::optional<interp::Invocation> first = machine_.initialisation(type))
    machine_.run(std::move(*first));
  return machine_.get_static(machine_.classes.field(type, name));
}

Word HeapImport::import(const Node& node) {
  const Form& form = *node.form;
  const std::string& name = form.class_name;
  if (const CodeNode* code = code_node(&node); code != nullptr && code->is_null) return {};
  if (!is_valid_class_name(name) || !form.only_for.empty() || (is_open(&node) && code_node(&node) != nullptr))
    return Word::of(heap_.opaque("it looks into an object of which only the bytes are known"));
  if (form.view == View::constant) return static_field(name, form.constants[node.size]);
  if (form.view == View::text && name == "java.lang.Class")
    return Word::of(heap_.mirror(machine_.classes.named(node.text())));
  if (form.view == View::text && name == "java.lang.String")
    return Word::of(heap_.string(std::string(node.text())));
  if (form.is_singleton && name.ends_with('$')) return static_field(name, "MODULE$");
  const Kind kind = kind_of_form(form);
  const bool is_collection =
      form.view != View::tuple && (kind == Kind::sequence || kind == Kind::map || kind == Kind::optional);
  interp::Object* made = heap_.make(is_array(name)  ? Nature::array
                                    : is_collection ? Nature::collection
                                                    : Nature::instance,
                                    name);
  if (made->nature == Nature::collection) made->state = interp::Traits();
  if (is_open(&node)) {
    made->nature = Nature::opaque;
    made->text = "it looks into an object that is still being read";
  } else if (is_array(name) && (form.view == View::primitives || form.view == View::elements)) {
    made->state = static_cast<std::int32_t>(node.size);
    heap_.defer(*made);
  } else if (!is_array(name) &&
             (has_own_elements(node) || (form.view == View::object && made->type->has_code()))) {
    heap_.defer(*made);
  } else {
    made->lost = heap_.opaque(concat("it looks into a ", name));
  }
  return Word::of(made);
}

void HeapImport::load_elements(interp::Object& object, const Node& node) {
  const std::string& name = object.type->name;
  const Kind kind = kind_of_node(node);
  interp::Traits traits = interp::traits_by_name(name);
  traits.keying = kind == Kind::map                         ? interp::Keying::by_key
                  : traits.keying == interp::Keying::by_key ? interp::Keying::by_element
                                                            : traits.keying;
  // The reader's hash table may be of another size than the writer's, and a comparator is not followed.
  traits.is_ordered =
      traits.keying == interp::Keying::none || name.find("Linked") != std::string::npos || traits.is_sorted;
  traits.is_sorted = false;
  traits.is_option = kind == Kind::optional;
  if (object.nature == Nature::collection) object.state = traits;
  if (traits.is_option) {
    if (node.size > 0 && (name == "scala.Some" || !content_of(node).is_null()))
      object.items = {object_for(content_of(node))};
  } else {
    const Elements elements(node);
    reading_.allow_work(0, elements.size());
    machine_.budget.allocate(elements.size() * sizeof(Word));
    for (std::size_t i = 0; i < elements.size(); ++i) {
      if (kind != Kind::map) {
        object.items.push_back(object_for(elements[i]));
        continue;
      }
      const auto [key, value] = elements.entry(i);
      const char* pair = name.starts_with("scala.") ? "scala.Tuple2" : "java.util.Map$Entry";
      object.items.push_back(Word::of(interp::make_pair(heap_, pair, object_for(key), object_for(value))));
    }
  }
  if (name.starts_with("scala.") && name.find(".mutable.") == std::string::npos)
    object.access = Access::immutable;
}

void HeapImport::load(interp::Object& object) {
  const Node& node = *object.node;
  const Form& form = *node.form;
  if (form.view == View::primitives) {
    machine_.budget.allocate(node.size * sizeof(Word));
    return with_primitive_type(form.primitive, [&]<class T>(T /*zero*/) {
      for (const T number : std::span(static_cast<const T*>(node.data), node.size))
        object.items.push_back(number_for(ValueAccess::of_number(number)).derived_from(object.tag));
    });
  }
  if (form.view != View::object) return load_elements(object, node);
  // A field that Kryo has not read has what the constructor gave it.
  object.is_global = true;
  reading_.allow_work(0, form.parts.size());
  for (const interp::InstanceField& each : interp::instance_fields(machine_.classes, *object.type)) {
    const auto part = std::ranges::find(form.parts, each.key, &Part::key);
    if (part == form.parts.end()) continue;
    const Value value = node.items()[static_cast<std::size_t>(part - form.parts.begin())];
    const bool is_number =
        primitive_named(each.info->type) != nullptr && node_of(value) == nullptr && !value.is_null();
    object.fields[each.field] = is_number ? number_for(value) : object_for(value);
  }
}

}  // namespace kryopp::detail
