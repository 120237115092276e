// The part of `TreeWalker` that takes the objects of Java serialization token by token.

#include "exact/scalars.hpp"
#include "exact/tree_walker.hpp"
#include "model/class_names.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {

void TreeWalker::visit_tokens(const Wanted& wanted) {
  const Marks& marks = wanted.marks;
  const Descriptor& type = notes_.read_class(marks.java, places_.class_forms().local_classes());
  const std::string_view name =
      marks.class_name ? checked_class_name(marks.class_name.text()) : std::string_view(type.name);
  if (!wanted.place.is_java &&
      (wanted.place.fixed != nullptr || !places_.class_forms().is_bridged(name, wanted.place.serializer))) {
    fail_json(concat("this ", name, " is in Java serialization, and the setup has Kryo write it"),
              "Give the options that dump was given.");
  }
  const auto serial = [&](Code code, Node node) -> Node& {
    node.origin = Origin::java_object;
    return new_node(SerialObject{node, code, false, &type});
  };
  FormStore& forms = places_.forms();
  const bool is_class = name == "java.lang.Class";
  const bool is_constant = !is_class && (type.flags & serial_flag::is_enum) != 0;
  const bool has_primitives = is_array(type.name) && type.name.size() == 2;
  if (wanted.place.fixed != nullptr && !is_constant && !has_primitives)
    fail_json("this value cannot be given as Java serialization has it");
  if (!is_class && !is_constant && !is_array(type.name)) {
    if (marks.value) fail_json(concat("this ", name, " is made of its fields, and has no \"@value\""));
    const Form& form = forms.get(
        name, "tokens", [](Form& made) { made.unfit_for_kryo = "it is given as Java serialization has it"; });
    open(serial(Code::object, {&form, nullptr, 0, 0, false}), wanted.json, wanted.has_identity);
    return add_levels(wanted.json, type, places_.serial_body(wanted.place, type));
  }
  allow_only_marks(wanted.json);
  if (is_class) {
    const Form& form = forms.of_text(name);
    return give(
        lone(&type, {},
             [&] {
               return ValueAccess::of_node(serial(Code::class_object, maker_.text_node(form, type.name, 0)));
             }),
        wanted);
  }
  if (!marks.value) fail_json(concat("a ", name, " needs its \"@value\""));
  if (is_constant) {
    const std::string constant = read_json_text(at = marks.value);
    const Form& form = forms.get(type.name, concat('=', constant), [&](Form& made) {
      made.view = View::constant;
      made.constants = {constant};
    });
    return give(
        lone(&type, '=' + constant,
             [&] { return ValueAccess::of_node(serial(Code::constant, {&form, nullptr, 0, 0, false})); }),
        wanted);
  }
  const Body& body = places_.serial_body(wanted.place, type);
  if (body.form->view == View::primitives)
    return give(ValueAccess::of_node(serial(Code::array, *node_of(primitives_in(marks.value, *body.form)))),
                wanted);
  open(serial(Code::array, {body.form, nullptr, 0, 0, false}), wanted.json, wanted.has_identity);
  add_elements(at = marks.value, body.loop);
}

void TreeWalker::add_levels(JsonValue json, const Descriptor& type, const Body& body) {
  std::vector<Part> keys = body.form->parts;
  for (const Descriptor* level : type.levels) {
    if (level->has_extras())
      keys.insert(keys.end(),
                  {{key_of_level("@omits", type, level->name)}, {key_of_level("@data", type, level->name)}});
  }
  const std::vector<JsonValue> members = members_by_key(json, type.name, keys);
  at = json;
  const auto add_mark = [this](const Node& mark) {
    slots_.push_back({{}, nullptr, Role::given, ValueAccess::of_node(mark)});
  };
  std::size_t field = 0;
  std::size_t extra = body.parts.size();
  for (const Descriptor* level : type.levels) {
    const bool omits = level->has_extras() && members[extra] && !level->fields.empty();
    if (omits) add_mark(omitted_fields);
    for (const std::size_t end = field + level->fields.size(); field < end; ++field) {
      if (omits == static_cast<bool>(members[field]))
        fail_json(concat("the field '", keys[field].key, "' of ", type.name,
                         omits ? " is not written" : " is missing"));
      if (!omits) slots_.push_back({members[field], &body.parts[field]});
    }
    if (!level->has_extras()) continue;
    if (members[extra + 1]) add_elements(members[extra + 1], {&places_.free({}, true), 1});
    add_mark(end_of_extras);
    extra += 2;
  }
}

}  // namespace kryopp::detail
