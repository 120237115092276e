#include "exact/exact_view.hpp"

#include <algorithm>

#include <kryopp/dynamic.hpp>
#include <kryopp/exact_json.hpp>

#include "dynamic/java_stream.hpp"
#include "exact/scalars.hpp"
#include "model/class_names.hpp"
#include "views/collection_flaws.hpp"
#include "views/enumerated.hpp"
#include "views/text_formats.hpp"
#include "views/views.hpp"
#include "wire/message.hpp"

namespace kryopp {
namespace detail {
namespace {

[[noreturn]] void fail_other_setup(std::string_view class_name) {
  throw Error(ErrorKind::mismatch, concat("this ", class_name, " is not as the setup would have read it"),
              "Give the setup that the record was read with.");
}

bool is_default_part(const Node& node, std::size_t index) {
  return node.form->parts[index].key == "comparator" && node.form->view != View::object &&
         node.parts()[index].is_null();
}

}  // namespace

ExactView::ExactView(const Setup& setup, Sink& sink) : places_(setup), json_(sink) {}

void ExactView::add(const Record& record, bool is_key, WorkQuota* quota) {
  quota_ = quota;
  if (!held_.empty() && ValueAccess::storage(held_.back().record) != ValueAccess::storage(record))
    end_scope();
  held_.push_back({record, is_key});
  if (!ValueAccess::origin(record) && places_.plan().recipe().auto_reset) end_scope();
}

void ExactView::end_scope() {
  const std::vector<Held> lines = std::exchange(held_, {});
  uses_.clear();
  implied_.clear();
  if (!ids_.empty()) ids_ = {};
  if (!string_numbers_.empty()) string_numbers_ = {};
  if (!string_counts_.empty()) string_counts_ = {};
  for (const Held& held : lines) uses_.count_in(java_token_of(held.record));
  try {
    for (const Held& held : lines) write_line(held, &held != lines.data());
  } catch (...) {
    has_key_ = false;
    json_.drop_line();
    throw;
  }
}

void ExactView::write_empty_stream() {
  json_.raw(concat("{\"@version\":", exact_view_version, ",\"@empty\":true}"));
  json_.end_line();
}

void ExactView::write_line(const Held& held, bool follows) {
  const bool is_java = ValueAccess::origin(held.record).has_value();
  const std::string start = concat("{\"@version\":", exact_view_version);
  if (!std::exchange(has_key_, held.is_key)) json_.raw(start);
  if (held.is_key) json_.raw(",\"@key\":" + start);
  if (is_java) json_.raw(R"(,"@format":"java")");
  if (follows) json_.raw(",\"@follows\":true");
  notes_ = {};
  made_keys_.clear();
  std::ranges::copy(passed_over(held.record), std::back_inserter(notes_.losses));
  tasks_.assign(1, {{}, {}, java_token_of(held.record), &places_.free({}, is_java)});
  for (is_root_ = true; !tasks_.empty(); is_root_ = false) {
    const Task task = tasks_.back();
    tasks_.pop_back();
    if (!task.before.empty()) json_.raw(task.before);
    if (task.key) json_.string(*task.key);
    if (task.key) json_.raw(':');
    const std::ptrdiff_t older = std::ssize(tasks_);
    if (task.place != nullptr) show(task.value, *task.place);
    std::reverse(tasks_.begin() + older, tasks_.end());
    check_size();
  }
  notes_.write(json_);
  json_.raw('}');
  if (held.is_key) return;
  if (quota_ != nullptr) quota_->spend(json_.line_size());
  json_.end_line();
}

// Shared strings are repeated, so a few bytes can show as very many.
void ExactView::check_size() const {
  if (quota_ != nullptr) quota_->require(json_.line_size());
  const std::size_t limit = places_.plan().recipe().limits.record_bytes;
  if (json_.line_size() > limit)
    throw Error(ErrorKind::limit, concat("the record's JSON takes over ", limit, " bytes"),
                raise_record_limit);
}

bool ExactView::needs_id(const Node& node) const {
  return uses_.is_repeated(node) && !is_string_form(*node.form);
}

bool ExactView::can_be_bare(const Place& place, std::string_view class_name, const PlainValue& plain) const {
  if (place.fixed != nullptr) return true;
  if (is_root_ || place.is_optional()) return false;
  const std::optional<PlainClass> found = place.type.find_class(plain);
  return found && found->name == class_name;
}

// The line has opened a record's own object, and will close it.
void ExactView::open(const Place& place, std::string_view class_name, const Node* identity) {
  separator_ = is_root_ ? "," : "{";
  if (!class_name.empty()) write_key("@class");
  if (!class_name.empty()) json_.string(class_name);
  if (identity != nullptr && needs_id(*identity)) {
    write_key("@id");
    json_.number(ids_.emplace(identity, std::ssize(ids_) + 1).first->second);
  }
  if (!class_name.empty()) mark_misfit(place, class_name);
}

// Bytes of an older class can have any value in a field.
void ExactView::mark_misfit(const Place& place, std::string_view class_name) {
  if (place.is_optional() ? is_optional_class(class_name) : places_.may_hold(place.erased, class_name))
    return;
  write_key("@misfit");
  json_.number(true);
}

// It tells the reader of the JSON that this is no slip of an edit.
void ExactView::mark_flaw() {
  write_key("@flawed");
  json_.number(true);
}

void ExactView::write_key(std::string_view key) {
  json_.raw(std::exchange(separator_, ","));
  json_.string(key);
  json_.raw(':');
}

void ExactView::add_member(std::string_view key, Value value, const Place* place) {
  tasks_.push_back({std::exchange(separator_, ","), key, value, place});
}

void ExactView::close() {
  if (!is_root_) tasks_.push_back({separator_ == "{" ? "{}" : "}"});
}

void ExactView::show(Value value, const Place& place) {
  if (ValueAccess::is_unknown(value)) value = ValueAccess::default_of(place.primitive);
  const Node* node = node_of(value);
  if (value.is_null() && !is_root_ && !place.is_optional()) return json_.raw("null");
  if (node == nullptr) return show_box(value, place);
  if (const auto known = node->is_shared ? ids_.find(node) : ids_.end(); known != ids_.end()) {
    open(place, {}, nullptr);
    write_key("@ref");
    json_.number(known->second);
    mark_misfit(place, value.class_name());
    return close();
  }
  if (is_block(value)) {
    open(place, {}, nullptr);
    write_key("@block");
    json_.base64(bytes_of(node->text()));
    return close();
  }
  if (const CodeNode* code = code_node(node)) return show_calls(*code, place);
  const SerialObject* object = serial_object(value);
  if (object != nullptr &&
      (place.is_java || places_.class_forms().is_bridged(value.class_name(), place.serializer)) &&
      !implied_.is_implied(*object))
    return show_tokens(*object, place);
  object != nullptr && !object->unboxed.is_null() ? show_box(object->unboxed, place)
                                                  : show_node(*node, place);
}

void ExactView::show_box(Value number, const Place& place) {
  const Kind kind = ValueAccess::tag(number);
  if (place.primitive != Kind::null && kind != place.primitive) fail_other_setup(number.class_name());
  if (!number.is_null() && (place.primitive != Kind::null || can_be_bare(place, number.class_name(), {kind})))
    return write_exact_number(json_, number);
  open(place, number.class_name(), nullptr);
  write_key("@value");
  number.is_null() ? json_.raw("null") : write_exact_number(json_, number);
  close();
}

void ExactView::show_node(const Node& node, const Place& place) {
  const std::string& name = node.form->class_name;
  const Body& body = places_.body(place, name);
  if (kind_of_form(*body.form) == Kind::string && show_as_text(node, place, body)) return;
  if (!is_same_form(*body.form, *node.form) || body.is_code()) fail_other_setup(name);
  switch (node.form->view) {
    case View::optional: return show_optional(node, place, body);
    case View::primitives:
    case View::tuple:
    case View::elements:
    case View::pairs:
    case View::entries: return show_container(node, place, body);
    case View::text:
      open(place, name, &node);
      write_key("@unchecked");
      write_exact_text(json_, node.text());
      return close();
    case View::constant: fail_other_setup(name);
    default:
      if (node.form->view == View::enumerated && show_as_enumerated(node, place)) return;
      open(place, name, is_lone_value(*body.form) ? nullptr : &node);
      if (has_flaw(places_.plan().classes(), node, ReadBy::kryo)) mark_flaw();
      add_parts(node, body);
      return close();
  }
}

void ExactView::add_parts(const Node& node, const Body& body) {
  for (std::size_t i = 0; i < body.parts.size(); ++i) {
    if (!is_default_part(node, i)) add_member(body.form->parts[i].key, node.parts()[i], &body.parts[i]);
  }
}

// Whether nothing within the node is lost if it is made again so.
bool ExactView::is_made_of(const Node& node, Value made) const {
  const Node& other = *node_of(made);
  if (!is_same_form(*node.form, *other.form)) return false;
  if (!holds_values(*node.form)) return has_same_data(node, other);
  return std::ranges::equal(node.items(), other.items(), [this](Value item, Value made_item) {
    const Node* inner = node_of(item);
    if (inner == nullptr || node_of(made_item) == nullptr) return is_same_number(item, made_item);
    return inner->origin == Origin::other && (!uses_.is_repeated(*inner) || is_lone_value(*inner->form)) &&
           is_made_of(*inner, made_item);
  });
}

bool ExactView::show_as_text(const Node& node, const Place& place, const Body& body) {
  const std::string& name = node.form->class_name;
  std::string text;
  try {
    if (kind_of_node(node) != Kind::string) return false;
    text = text_of_node(node);
    if (!is_string_form(*node.form)) {
      scratch_.clear();
      maker_.begin_record(scratch_);
      const Value made = places_.class_forms().text(maker_, body, text);
      const bool is_implied = body.is_java && node.origin == Origin::java_object;
      if (!is_implied && !is_made_of(node, made)) return false;
    }
  } catch (const Error&) {
    return false;
  }
  if (is_string_form(*node.form)) note_string(node);
  const bool has_id = needs_id(node) && !is_lone_value(*body.form);
  const bool is_bare = !has_id && can_be_bare(place, name, {Kind::string, 0, text});
  if (!is_bare) open(place, name, has_id ? &node : nullptr);
  if (!is_bare) write_key("@value");
  write_exact_text(json_, text);
  if (!is_bare) close();
  return true;
}

void ExactView::note_string(const Node& node) {
  if (!uses_.is_shared_text(node.text())) return;
  std::int64_t number = node.origin == Origin::interned ? StringNote::interned : StringNote::own_object;
  if (number == StringNote::own_object && uses_.is_repeated(node)) {
    std::int64_t& known = string_numbers_[&node];
    number = known != 0 ? known : known = ++string_counts_[node.text()];
  }
  notes_.strings[std::string(node.text())].objects.push_back(number);
}

bool ExactView::show_as_enumerated(const Node& node, const Place& place) {
  const Node* owner = node_of(node.content(0));
  const ClassInfo* info = owner != nullptr ? places_.plan().classes().find(owner->form->class_name) : nullptr;
  if (info == nullptr || !is_scala_enumeration(*info) || !is_lone_value(*owner->form) || node.size != 2 ||
      node.form->class_name != enumerated_class_name)
    return false;
  open(place, {}, nullptr);
  write_key("@class");
  json_.string(info->name);
  mark_misfit(place, enumerated_class_name);
  write_key("id");
  json_.number(enumerated(node).id);
  close();
  return true;
}

void ExactView::show_optional(const Node& node, const Place& place, const Body& body) {
  const std::string& name = node.form->class_name;
  const Value content = content_of(node);
  const bool has_id = needs_id(node) && !is_lone_value(*body.form);
  if (place.is_optional() && !has_id && !is_optional_class(content.class_name()) &&
      (content.is_null() || !body.parts.back().is_optional()) &&
      place.type.class_for({content.is_null() ? Kind::null : Kind::object}).name == name) {
    return content.is_null() ? json_.raw("null") : tasks_.push_back({{}, {}, content, &body.parts.back()});
  }
  open(place, name, has_id ? &node : nullptr);
  if (!body.parts.empty()) add_member("@value", content, &body.parts.back());
  close();
}

void ExactView::show_container(const Node& node, const Place& place, const Body& body) {
  const Form& form = *node.form;
  const bool is_row = form.view == View::tuple || form.view == View::primitives;
  const std::size_t size = is_row ? node.size : node.elements().size() / (form.view == View::pairs ? 2 : 1);
  const bool has_id = needs_id(node) && !is_lone_value(*body.form);
  const bool has_parts =
      !is_row && (form.parts.size() > 1 || (form.parts.size() == 1 && !is_default_part(node, 0)));
  const bool is_flawed = has_flaw(places_.plan().classes(), node, ReadBy::kryo);
  const bool is_bare =
      !has_id && !has_parts && !is_flawed && can_be_bare(place, form.class_name, {Kind::sequence, size});
  if (!is_bare) {
    open(place, form.class_name, has_id ? &node : nullptr);
    if (is_flawed) mark_flaw();
    if (has_parts) add_parts(node, body);
    form.view == View::primitives ? write_key("@value") : add_member("@value");
  }
  if (form.view == View::primitives) {
    show_primitives(node);
  } else {
    form.view == View::tuple ? add_array(node.items(), body.parts) : add_elements(node, body);
  }
  if (!is_bare) close();
}

void ExactView::show_primitives(const Node& node) {
  if (node.form->primitive == Kind::int8) return json_.base64(bytes_of(node.text()));
  if (node.form->primitive == Kind::char16) return write_exact_text(json_, text_of_node(node));
  json_.raw('[');
  for (bool is_first = true; const Value number : Elements(node)) {
    if (!std::exchange(is_first, false)) json_.raw(',');
    write_exact_number(json_, number);
  }
  json_.raw(']');
}

void ExactView::add_array(std::span<const Value> items, std::span<const Place> places) {
  for (std::size_t i = 0; i < items.size(); ++i)
    tasks_.push_back({i == 0 ? "[" : ",", {}, items[i], &places[i % places.size()]});
  tasks_.push_back({items.empty() ? "[]" : "]"});
}

void ExactView::add_elements(const Node& node, const Body& body) {
  const std::span<const Value> elements = node.elements();
  if (body.is_enum_set())
    return add_array(elements, {&places_.of_enum_member(node.parts().front().as_string(), body.is_java), 1});
  if (node.form->view == View::elements) return add_array(elements, body.loop);
  if (elements.empty()) return tasks_.push_back({"{}"});
  if (add_named_entries(node, body)) return;
  if (node.form->view == View::entries) return add_array(elements, body.loop);
  for (std::size_t i = 0; i < elements.size(); ++i)
    tasks_.push_back({i == 0 ? "[[" : i % 2 == 0 ? "],[" : ",", {}, elements[i], &body.loop[i % 2]});
  tasks_.push_back({"]]"});
}

// As a JSON object, if that keeps all of the map.
bool ExactView::add_named_entries(const Node& node, const Body& body) {
  const bool has_tuples = node.form->view == View::entries;
  const auto is_plain_pair = [&](Value element) {
    const Node* pair = node_of(element);
    return pair != nullptr && pair->origin == Origin::other && pair->form->class_name == pair_class_name &&
           pair->form->view == View::tuple && !uses_.is_repeated(*pair);
  };
  if (has_tuples && !std::ranges::all_of(node.elements(), is_plain_pair)) return false;
  const std::vector<Place>& halves =
      has_tuples ? places_.body(body.loop[0], pair_class_name).parts : body.loop;
  const Elements entries(node);
  LineNotes::Keys keys;
  const bool was_root = std::exchange(is_root_, false);
  for (std::size_t i = 0; i < entries.size() && keys.size() == i; ++i) {
    const Node* key = node_of(entries.entry(i).first);
    if (key != nullptr && key->origin != Origin::code && is_string_form(*key->form) &&
        !key->text().starts_with('@') && !has_lone_surrogate(key->text()) &&
        can_be_bare(halves[0], string_class_name, {Kind::string}))
      keys.emplace_back(key->text());
  }
  is_root_ = was_root;
  LineNotes::Keys sorted = keys;
  std::ranges::sort(sorted);
  if (keys.size() < entries.size() || std::ranges::adjacent_find(sorted) != sorted.end()) return false;
  if (keys.size() > 1 && notes_.orders.try_emplace(std::move(sorted), keys).first->second != keys)
    return false;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    tasks_.push_back({i == 0 ? "{" : ",", {}, entries.entry(i).first, &halves[0]});
    tasks_.push_back({":", {}, entries.entry(i).second, &halves[1]});
  }
  tasks_.push_back({"}"});
  return true;
}

void ExactView::show_calls(const CodeNode& node, const Place& place) {
  using Wire = WireCall::Method;
  open(place, node.layout->form.class_name, &node);
  write_key("@read");
  json_.raw('[');
  std::string_view separator;
  for (const auto& [call, value] : node.calls) {
    const Place* own = places_.of_call(call);
    if (own == nullptr) continue;
    const std::string_view mark = call.method == Wire::marked_ascii    ? R"({"@as":"ascii","@value":)"
                                  : call.method == Wire::char_sequence ? R"({"@as":"chars","@value":)"
                                  : call.method == Wire::flagged_int && call.flag
                                      ? R"({"@as":"flagged","@value":)"
                                      : "";
    tasks_.push_back({std::exchange(separator, ",")});
    tasks_.push_back({mark, {}, value, own});
    if (!mark.empty()) tasks_.push_back({"}"});
  }
  tasks_.push_back({"]"});
  close();
}

void ExactView::note_class(const Descriptor& descriptor) {
  if (implied_.is_local(descriptor) || std::ranges::count(notes_.classes, &descriptor) > 0) return;
  if (descriptor.super != nullptr) note_class(*descriptor.super);
  notes_.classes.push_back(&descriptor);
}

void ExactView::show_tokens(const SerialObject& object, const Place& place) {
  const Descriptor& type = implied_.own(*object.descriptor);
  const bool is_named = object.code == Code::constant || object.code == Code::class_object;
  open(place, object.form->class_name, is_named ? nullptr : &object);
  if (has_flaw(places_.plan().classes(), object, ReadBy::java)) mark_flaw();
  note_class(type);
  write_key("@java");
  notes_.write_class(json_, type);
  if (object.code == Code::constant ||
      (object.code == Code::array && object.form->view == View::primitives)) {
    write_key("@value");
    is_named ? write_exact_text(json_, text_of_node(object)) : show_primitives(object);
  } else if (object.code == Code::array) {
    add_member("@value");
    add_array(object.tokens, places_.serial_body(place, type).loop);
  } else if (object.code == Code::object) {
    const Body& body = places_.serial_body(place, type);
    std::size_t first = 0;
    for_each_level(object, [&](const Level& level) {
      for (std::size_t i = 0; i < level.fields.size(); ++i)
        add_member(body.form->parts[first + i].key, level.fields[i], &body.parts[first + i]);
      first += level.owner->fields.size();
      if (level.fields.size() < level.owner->fields.size()) {
        add_member(made_keys_.emplace_back(key_of_level("@omits", type, level.owner->name)));
        tasks_.push_back({"true"});
      }
      if (level.extras.empty()) return;
      add_member(made_keys_.emplace_back(key_of_level("@data", type, level.owner->name)));
      add_array(level.extras, {&places_.free({}, true), 1});
    });
  }
  close();
}

}  // namespace detail

ExactJsonWriter::ExactJsonWriter(const Setup& setup, Sink& sink)
    : view_(std::make_unique<detail::ExactView>(setup, sink)) {}
ExactJsonWriter::ExactJsonWriter(ExactJsonWriter&&) noexcept = default;
ExactJsonWriter& ExactJsonWriter::operator=(ExactJsonWriter&&) noexcept = default;

ExactJsonWriter::~ExactJsonWriter() {
  try {
    if (view_) finish();
  } catch (...) {  // NOLINT(bugprone-empty-catch): as std::ofstream does; finish() is there to report it.
  }
}

void ExactJsonWriter::write(const Record& record) { view_->add(record, false); }

void ExactJsonWriter::finish() {
  view_->end_scope();
  view_->flush();
}

}  // namespace kryopp
