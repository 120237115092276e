#include "arrow/survey.hpp"

#include <algorithm>
#include <set>

#include "arrow/cells.hpp"
#include "views/views.hpp"
#include "wire/message.hpp"

namespace kryopp::detail::arrow {
namespace {

// Classes that refer to each other, as entities do, have more paths than a table could have columns.
constexpr std::size_t most_columns = 8192;
constexpr std::size_t most_unseen_columns = 1024;
// Spark's own for a BigDecimal. It leaves room on both sides for the records after the sample.
constexpr std::int64_t usual_scale = 18;
// A value takes about as long as this many bytes of text.
constexpr std::size_t work_of_a_value = 4;

constexpr const char* unknown_content = "neither the classes nor the first records say what it holds";

bool allows_fractions(std::string_view number_class) {
  return number_class != "java.math.BigInteger" && number_class != "scala.math.BigInt";
}

bool can_name_columns(const StructShape& shape) {
  std::set<std::string_view> names{class_column};
  return is_unicode(shape.class_name) && std::ranges::all_of(shape.fields, [&](const Part& field) {
           return is_unicode(field.key) && field.key.find('\0') == std::string::npos && !field.key.empty() &&
                  names.insert(field.key).second;
         });
}

}  // namespace

Survey::Survey(const Plan& plan, const std::string& root_class) : plan_(plan), declared_(plan), drafts_(1) {
  if (!root_class.empty()) drafts_.front().declared.push_back({root_class});
}

// What the records show

void Survey::observe(Value record, WorkQuota& quota) {
  record_work_ = 0;
  observe(drafts_.front(), record);
  quota.spend(record_work_);
}

// An object counts each time that it is referred to.
void Survey::spend(std::size_t work) {
  record_work_ += work;
  if (record_work_ <= plan_.recipe().limits.record_bytes) return;
  throw Error(ErrorKind::limit,
              concat("the record's row takes over ", plan_.recipe().limits.record_bytes, " bytes"),
              raise_record_limit);
}

void Survey::observe(Draft& draft, Value value) {
  spend(work_of_a_value);
  value = without_optional(value);
  (value.is_null() ? draft.has_nulls : draft.has_values) = true;
  if (value.is_null() || draft.type == Type::json) return;
  const Type type = type_of(value);
  if (type != draft.type) widen(draft, type, value.class_name());
  if (draft.type == Type::json) return;
  if (type == Type::structure) return observe_fields(draft, *node_of(value));
  if (is_repeated(type)) return observe_items(draft, *node_of(value));
  if (is_textual(type) && type == draft.type) observe_text(draft, value);
}

void Survey::observe_text(Draft& draft, Value value) {
  if (draft.type == Type::string) {
    const std::string_view text = text_in(value, scratch_);
    spend(text.size());
    if (!is_unicode(text)) make_json(draft, "it holds half of a surrogate pair, which is not Unicode");
  } else if (draft.type == Type::decimal) {
    const std::optional<Decimal> number = decimal_in(*node_of(value));
    draft.has_fractions |= allows_fractions(value.class_name());
    draft.integer_digits = std::max(draft.integer_digits, number ? number->integer_digits() : INT32_MAX);
    draft.scale = std::max(draft.scale, number ? number->scale : 0);
  } else {
    const Moment moment = moment_in(*node_of(value));
    draft.fits_micros &= moment.as({draft.type, false}).has_value();
    draft.fits_nanos &= moment.as({draft.type, true}).has_value();
  }
}

void Survey::observe_items(Draft& draft, const Node& node) {
  Draft* element = element_of(draft);
  if (element == nullptr) return;
  const Elements items(node);
  const Form& form = *items.node().form;
  const bool are_alike = form.view == View::primitives && form.primitive != Kind::char16;
  const std::size_t count = are_alike ? std::min<std::size_t>(items.size(), 1) : items.size();
  for (std::size_t i = 0; i < count && draft.type != Type::json; ++i)
    observe(*element, draft.type == Type::map ? PairNode(items.entry(i)).value() : items[i]);
}

void Survey::observe_fields(Draft& draft, const Node& node) {
  auto known = draft.bindings.find(node.form);
  if (known == draft.bindings.end()) {
    Binding binding{shape_of(*node.form), {}};
    if (!add_shape(draft, binding.shape)) return;
    for (const Part& field : binding.shape.fields) binding.fields.push_back(&child_of(draft, field.key));
    known = draft.bindings.emplace(node.form, std::move(binding)).first;
  }
  const Binding& binding = known->second;
  const FieldValues fields(node, binding.shape, plan_.classes());
  for (std::size_t i = 0; i < binding.fields.size(); ++i) observe(*binding.fields[i], fields.values()[i]);
}

// What the classes declare

void Survey::declare(Draft& draft) {
  if (draft.type == Type::json) return;
  for (const JvmType& declared : draft.declared) {
    const std::vector<Possibility> possibilities = declared_.possibilities(declared);
    // What one class declares for a field does not bind another that has a field of that name.
    if (possibilities.empty() && !draft.has_values) return make_json(draft, unknown_content);
    for (const Possibility& possible : possibilities) allow(draft, possible);
  }
  // The two sides of an Either go together, even where nothing declares them.
  for (const bool is_left : {true, false}) {
    if (!draft.shapes.contains(either_shape(is_left).class_name)) continue;
    const StructShape other = either_shape(!is_left);
    allow(draft, {Type::structure, other.class_name, {}, other});
  }
  if (draft.type != Type::structure) return;
  if (draft.declared.empty()) draft.declared.emplace_back();
  for (const auto& [name, shape] : draft.shapes) {
    for (std::size_t i = 0; i < shape.fields.size(); ++i) {
      std::vector<JvmType>& types = child_of(draft, shape.fields[i].key).declared;
      for (const JvmType& declared : draft.declared) {
        JvmType type = declared_.field_type(declared, shape, i);
        const auto is_same = [&type](const JvmType& other) { return to_text(other) == to_text(type); };
        if (std::ranges::none_of(types, is_same)) types.push_back(std::move(type));
      }
    }
  }
}

void Survey::allow(Draft& draft, const Possibility& possible) {
  // A serializer can make something else of a class than its layout suggests, and then the records are right.
  const bool is_refuted = draft.has_values && draft.declared.size() == 1 && possible.type != draft.type;
  if (is_refuted || draft.type == Type::json || draft.shapes.contains(possible.class_name)) return;
  if (possible.type != draft.type) widen(draft, possible.type, possible.class_name);
  if (draft.type == Type::decimal) draft.has_fractions |= allows_fractions(possible.class_name);
  if (is_repeated(draft.type)) {
    if (Draft* element = element_of(draft)) element->declared.push_back(possible.element);
  }
  if (draft.type != Type::structure) return;
  if (drafts_.size() + possible.shape.fields.size() <= most_unseen_columns) {
    add_shape(draft, possible.shape);
  } else if (!draft.has_values) {
    cut_off(draft, "the table would have too many columns");
  }
}

// How a column changes

Survey::Draft& Survey::child_of(Draft& draft, const std::string& name) {
  Draft*& child = draft.children[name];
  if (child == nullptr) {
    child = &drafts_.emplace_back();
    child->parent = &draft;
    child->depth = draft.depth + 1;
  }
  return *child;
}

// A record that has no fields takes a level too, as the column `value`.
Survey::Draft* Survey::element_of(Draft& draft) {
  if (!draft.children.empty()) return draft.children.begin()->second;
  if (draft.depth + 2 < deepest_column) return &child_of(draft, draft.type == Type::map ? "entries" : "item");
  cut_off(draft, "it is nested too deeply");
  return nullptr;
}

bool Survey::add_shape(Draft& draft, const StructShape& shape) {
  bool is_recursive = false;
  for (const Draft* outer = draft.parent; outer != nullptr; outer = outer->parent)
    is_recursive |= shape.source == StructShape::Source::fields && outer->shapes.contains(shape.class_name);
  const std::string objection = is_recursive ? concat("a ", shape.class_name, " can hold another")
                                : draft.depth + 1 >= deepest_column ? "it is nested too deeply"
                                : drafts_.size() + shape.fields.size() > most_columns
                                    ? "the table would have too many columns"
                                : !can_name_columns(shape) ? "its fields cannot be the names of columns"
                                                           : "";
  if (!objection.empty()) {
    cut_off(draft, objection);
    return false;
  }
  draft.shapes.emplace(shape.class_name, shape);
  for (const Part& field : shape.fields) child_of(draft, field.key);
  return true;
}

void Survey::widen(Draft& draft, Type type, std::string_view class_name) {
  if (type == Type::json)
    return make_json(draft, concat("it holds a ", class_name, " that has no plain form"));
  if (draft.type == Type::unknown || includes(type, draft.type)) {
    draft.type = type;
    draft.first_class = class_name;
  } else if (!includes(draft.type, type)) {
    const bool stays_text = is_textual(draft.type) && is_textual(type);
    if (stays_text && !draft.reason.empty()) return;
    make_json(draft, concat("it can hold both a ", draft.first_class, " and a ", class_name));
    if (stays_text) draft.type = Type::string;
  }
}

void Survey::make_json(Draft& draft, std::string reason) {
  draft.type = Type::json;
  draft.reason = std::move(reason);
}

// The containers around it become one text with it. If each element were a text of its own, each would repeat
// all the others that it can reach.
void Survey::cut_off(Draft& draft, std::string reason) {
  const auto is_container = [](const Draft* it) {
    return it != nullptr &&
           (is_repeated(it->type) || (it->parent != nullptr && it->parent->type == Type::map));
  };
  Draft* outermost = &draft;
  while (is_container(outermost->parent)) outermost = outermost->parent;
  for (Draft* inner = &draft; inner != outermost; inner = inner->parent) inner->type = Type::json;
  make_json(*outermost, std::move(reason));
}

// The outcome

Column Survey::finish(const Choices& choices) {
  // Outer columns come first, so that the limit on their number falls on the deepest.
  for (std::deque<Draft*> pending{&drafts_.front()}; !pending.empty(); pending.pop_front()) {
    Draft& draft = *pending.front();
    declare(draft);
    if (draft.type == Type::json) continue;
    for (const auto& [name, child] : draft.children) pending.push_back(child);
  }
  for (const auto& [path, name] : choices.types)
    given_types_[path.empty() ? "value" : path] = type_named(name);
  Draft& records = drafts_.front();
  Column table{"", {Type::structure}};
  if (records.type == Type::structure && !choices.types.contains("")) {
    add_fields(table, records, "", choices);
  } else {
    table.class_name = lone_value_class;
    table.children.push_back(column_of(records, "value", "value", choices));
  }
  if (given_types_.empty()) return table;
  throw Error(ErrorKind::bad_setup,
              concat("a type is given for '", excerpt(given_types_.begin()->first), "', which is no column"),
              concat("The columns are ", listed(paths_, " and ", 50), '.'));
}

Column Survey::column_of(Draft& draft, std::string name, const std::string& path, const Choices& choices) {
  paths_.push_back(path);
  if (const auto given = given_types_.extract(path)) {
    ColumnType type = given.mapped();
    if (type.kind == Type::timestamp && draft.type == Type::local_timestamp) type.kind = draft.type;
    return {std::move(name), type};
  }
  Column column{std::move(name), settle_type(draft)};
  const Type kind = column.type.kind;
  if (!draft.reason.empty() && choices.warn && (draft.has_values || !choices.has_seen_all)) {
    choices.warn(printable(concat("the column ", path, " is ", kind == Type::json ? "JSON " : "", "text, as ",
                                  draft.reason, '.')));
  }
  if (kind == Type::structure) add_fields(column, draft, path, choices);
  if (!is_repeated(kind)) return column;
  const auto& [element_name, element] = *draft.children.begin();
  const Column& inner =
      column.children.emplace_back(column_of(*element, element_name, child_path(path, kind, ""), choices));
  if (kind == Type::map && (inner.children.size() != 2 || !is_scalar(inner.children.front().type.kind) ||
                            element->children.at("key")->has_nulls))
    column.type.kind = Type::entries;
  return column;
}

void Survey::add_fields(Column& column, Draft& draft, const std::string& path, const Choices& choices) {
  const std::string& first_class = draft.shapes.begin()->first;
  // A table cannot have a null row, and a struct cannot be empty.
  const bool is_table = &draft == &drafts_.front();
  if (draft.shapes.rbegin()->first != first_class || draft.children.empty() ||
      (is_table && draft.has_nulls)) {
    column.children.push_back({std::string(class_column), {Type::string}});
  } else {
    column.class_name = first_class;
  }
  std::set<std::string> added;
  for (const auto& [class_name, shape] : draft.shapes) {
    for (const std::string& key : declared_.source_order(shape)) {
      if (!added.insert(key).second) continue;
      column.children.push_back(
          column_of(*draft.children.at(key), key, child_path(path, Type::structure, key), choices));
    }
  }
}

ColumnType Survey::settle_type(Draft& draft) {
  if (draft.type == Type::unknown) make_json(draft, unknown_content);
  ColumnType type{draft.type};
  if (is_temporal(draft.type)) {
    type.has_nanos = !draft.fits_micros;
    if (draft.fits_micros || draft.fits_nanos) return type;
    draft.reason = draft.type == Type::date ? "its dates are beyond Arrow's range"
                                            : "neither microseconds nor nanoseconds can count all its times";
    return {Type::string};
  }
  if (draft.type != Type::decimal) return type;
  const std::int64_t room = most_decimal_digits - draft.integer_digits;
  if (draft.scale > room) {
    draft.reason = concat("its numbers take over ", most_decimal_digits, " digits");
    return {Type::string};
  }
  const std::int64_t wanted = draft.has_fractions ? usual_scale : 0;
  type.scale = static_cast<int>(draft.scale <= wanted && wanted <= room ? wanted : (draft.scale + room) / 2);
  return type;
}

}  // namespace kryopp::detail::arrow
