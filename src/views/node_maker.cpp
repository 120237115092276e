#include "views/node_maker.hpp"

#include "plan/class_views.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {

void NodeMaker::fail_memory() const {
  throw Error(ErrorKind::limit, concat("the record takes over ", memory_limit_, " bytes of memory"),
              raise_record_limit);
}

Value NodeMaker::string(std::string_view text, Origin origin) {
  Node& made = node(forms_.of_text("java.lang.String"), std::span(text));
  made.origin = origin;
  return ValueAccess::of_node(made);
}

Value NodeMaker::class_object(std::string_view name) {
  return ValueAccess::of_node(node(forms_.of_text("java.lang.Class"), std::span(name)));
}

Value NodeMaker::module(std::string_view class_name) {
  return ValueAccess::of_node(node(forms_.of_module(class_name), std::span<const Value>()));
}

Value NodeMaker::tuple(Value first, Value second) {
  return as_row("scala.Tuple2", "chill.Tuple2Serializer", std::array{first, second});
}

Value NodeMaker::array(std::string_view class_name, std::span<const Value> elements) {
  return ValueAccess::of_node(node(forms_.of_array(class_name), elements));
}

Value NodeMaker::as_row(std::string_view class_name, std::string_view row, std::span<const Value> items) {
  return ValueAccess::of_node(node(forms_.of_row(class_name, row), items));
}

Value NodeMaker::object(std::string_view class_name, std::span<const NamedValue> fields) {
  const Form& form = forms_.get(class_name, "object", [&](Form& made) {
    for (const NamedValue& field : fields) made.parts.push_back({std::string(field.name)});
    choose_field_view(plan_, made);
  });
  std::vector<Value> values(fields.size());
  std::ranges::transform(fields, values.begin(), &NamedValue::value);
  return ValueAccess::of_node(node<Value>(form, values));
}

Value NodeMaker::shared(Value made) {
  Node& copy = *std::construct_at(allocate<Node>(1), *node_of(made));
  copy.serial = ++last_serial_;
  return ValueAccess::of_node(copy);
}

}  // namespace kryopp::detail
