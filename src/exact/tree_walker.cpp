#include "exact/tree_walker.hpp"

#include <algorithm>

#include "exact/implied_java.hpp"
#include "exact/scalars.hpp"
#include "model/class_names.hpp"
#include "plan/native.hpp"
#include "runtime/roaring_format.hpp"
#include "views/collection_flaws.hpp"
#include "views/enumerated.hpp"
#include "views/rebuilding.hpp"
#include "views/text_formats.hpp"
#include "views/views.hpp"
#include "wire/message.hpp"
#include "wire/unicode.hpp"

namespace kryopp::detail {
namespace {

using JsonType = JsonValue::Type;

Value shared_again(Value value) {
  const_cast<Node*>(node_of(value))->is_shared = true;  // NOLINT(*-const-cast): the walker has made it.
  return value;
}

bool has_elements(const Form& form) {
  return form.view == View::elements || form.view == View::pairs || form.view == View::entries;
}

[[noreturn]] void fail_rounded(JsonValue number) {
  fail_json(concat(excerpt(number.text()), " may have been rounded, as jq does to a number of this size"),
            "Write it as a string, with all its digits.");
}

// The writers trust that a reader has made these.
void check_fixed_value(const Place& place, const Node& node) {
  if (!is_same_form(*place.fixed->form, *node.form))
    fail_json(concat("a ", node.form->class_name, " cannot stand where a ", place.fixed->form->class_name,
                     " is needed"));
  if (place.step == nullptr) return;
  const Step& step = *place.step;
  if (step.op == Op::class_name) checked_class_name(node.text());
  if (step.op != Op::native) return;
  if (step.native == Native::bit_gaps) {
    const std::span members(static_cast<const std::int32_t*>(node.data), node.size);
    if (!std::ranges::is_sorted(members) || (!members.empty() && members.front() < 0))
      fail_json("the numbers of a BitSet must rise from 0");
  } else if (step.native == Native::roaring) {
    std::string_view rest = node.text();
    const auto next = [&rest]<class T>(T /*zero*/) {
      if (rest.size() < sizeof(T)) fail_json("the bitmap is cut off");
      return load<T>(std::exchange(rest, rest.substr(sizeof(T))).data());
    };
    walk_roaring(next, [](std::uint32_t /*first*/, std::uint32_t /*count*/) {});
  }
}

}  // namespace

TreeWalker::TreeWalker(const Setup& setup, Places& places, JsonTree& tree, Doubt on_doubt)
    : setup_(setup),
      places_(places),
      tree_(tree),
      on_doubt_(std::move(on_doubt)),
      maker_(places.plan(), places.forms()) {}

void fail_json(std::string problem, std::string advice) {
  throw Error(ErrorKind::mismatch, std::move(problem), std::move(advice));
}

void TreeWalker::begin_scope(Arena& arena) {
  arena_ = &arena;
  if (!earlier_.empty()) earlier_ = {};
  strings_.clear();
  lone_values_.clear();
}

Value TreeWalker::walk(JsonValue record, const Place& place, bool is_exact) {
  at = record_ = record;
  is_exact_ = is_exact;
  maker_.begin_record(*arena_);
  if (code_ && !code_->begin_record(*arena_)) code_.reset();
  notes_ = {};
  if (is_exact)
    notes_.read(record, places_.class_forms().descriptors(), places_.class_forms().local_classes(), at);
  find_targets();
  frames_.clear();
  slots_.clear();
  items_.clear();
  visit(record, place, true);
  while (!frames_.empty()) advance(frames_.back());
  for (const auto& [id, json] : ids_) earlier_[id] = targets_[json.index()];
  return items_.back();
}

// A reference may come before its object, if the keys have been sorted.
void TreeWalker::find_targets() {
  if (!ids_.empty()) ids_ = {};
  if (!targets_.empty()) targets_ = {};
  const JsonValue key = is_exact_ ? record_.find("@key") : JsonValue();
  for (std::uint32_t index = record_.index(); index < record_.end(); ++index) {
    if (key && index == key.index()) index = key.end() - 1;
    const JsonValue json = record_.at(index);
    if (!json.is_key()) continue;
    const JsonValue value = record_.at(index + 1);
    if (json.text() == "@id" && value.is(JsonType::number) && marks_of(json.parent()).is_any()) {
      at = value;
      if (!ids_.emplace(read_json_integer(value, Kind::int64), json.parent()).second)
        fail_json(concat("two values have the \"@id\" ", value.text()), "Take it out of the copy.");
      targets_[json.parent().index()];
    } else if (json.text() == "@ref" && value.is(JsonType::string)) {
      if (const JsonValue target = tree_.resolve(value.text())) targets_[target.index()];
    }
  }
}

Value TreeWalker::lone(const void* kind, std::string_view name, const std::function<Value()>& make) {
  Value& known = lone_values_[{kind, std::string(name)}];
  return known.is_null() ? known = make() : shared_again(known);
}

void TreeWalker::remember(JsonValue json, Value value) {
  if (const auto target = targets_.find(json.index()); target != targets_.end()) target->second = value;
}

void TreeWalker::give(Value value, const Wanted& wanted) {
  if (wanted.has_identity) remember(wanted.json, value);
  const Place& place = wanted.place;
  if (place.fixed != nullptr) check_fixed_value(place, *node_of(value));
  items_.push_back(value);
}

// The caller then adds its slots.
void TreeWalker::open(Node& node, JsonValue json, bool has_identity) {
  if (frames_.size() >= setup_.limits().depth) fail_nested_over(setup_.limits().depth);
  if (has_identity) remember(json, ValueAccess::of_node(node));
  items_.push_back(ValueAccess::of_node(node));
  frames_.push_back({&node, json, slots_.size(), slots_.size(), items_.size()});
}

void TreeWalker::doubt(std::string_view text) {
  if (!doubts_.contains(text)) on_doubt_(*doubts_.emplace(text).first);
}

// Takes one step of the innermost object. That may push a frame, so `frame` is not used afterwards.
void TreeWalker::advance(Frame& frame) {
  ++work_;
  if (frame.node->origin == Origin::code) return run_code();
  if (frame.next_slot == slots_.size()) return finish(frame);
  const Slot slot = slots_[frame.next_slot++];
  if (slot.role == Role::given) return items_.push_back(slot.given);
  if (slot.role != Role::entry) return visit(slot.json, *slot.place, slot.role == Role::value);
  const Body& pair = places_.body(*slot.place, pair_class_name);
  if (pair.parts.size() != 2) fail_json("the setup does not write a scala.Tuple2 as its two parts");
  open(new_node<Node>({pair.form, nullptr, 0, 0, false}), slot.json, false);
  slots_.insert(slots_.end(), {{slot.json.key(), &pair.parts[0]}, {slot.json, &pair.parts[1]}});
}

void TreeWalker::finish(const Frame& frame) {
  Node& node = *frame.node;
  at = frame.json;
  maker_.fill(node, *node.form, std::span<const Value>(items_).subspan(frame.first_item));
  if (node.origin == Origin::java_object) static_cast<SerialObject&>(node).tokens = node.items();
  if (node.form->view == View::formatted) check_formatted(node);
  const ClassLibrary& classes = places_.plan().classes();
  if (has_flaw(classes, node, ReadBy::kryo) && !(is_exact_ && frame.json.find("@flawed")))
    refuse_flaw(classes, node, ReadBy::kryo);
  items_.resize(frame.first_item);
  slots_.resize(frame.first_slot);
  frames_.pop_back();
}

TreeWalker::Marks TreeWalker::marks_of(JsonValue json) const {
  Marks marks;
  for (JsonValue member = json.is(JsonType::object) ? json.first() : JsonValue(); member;
       member = member.next()) {
    const std::string_view key = member.key().text();
    if (!key.starts_with('@')) continue;
    JsonValue* mark = key == "@class"       ? &marks.class_name
                      : key == "@value"     ? &marks.value
                      : key == "@id"        ? &marks.id
                      : key == "@ref"       ? &marks.ref
                      : !is_exact_          ? nullptr
                      : key == "@java"      ? &marks.java
                      : key == "@read"      ? &marks.read
                      : key == "@block"     ? &marks.block
                      : key == "@unchecked" ? &marks.unchecked
                      : key == "@misfit"    ? &marks.misfit
                                            : nullptr;
    if (mark != nullptr && *mark) fail_json(concat('"', key, "\" is given twice"));
    if (mark != nullptr) *mark = member;
  }
  return marks;
}

bool TreeWalker::is_mark(JsonValue member) const {
  const std::string_view key = member.key().text();
  if (!key.starts_with('@')) return false;
  if (key == "@class" || key == "@value" || key == "@id" || key == "@ref") return true;
  return is_exact_ &&
         (key == "@java" || key == "@read" || key == "@block" || key == "@unchecked" || key == "@misfit" ||
          key == "@flawed" || (member.parent() == record_ && is_line_key(key)));
}

void TreeWalker::allow_only_marks(JsonValue json) const {
  for (JsonValue member = json.first(); member; member = member.next()) {
    if (is_mark(member)) continue;
    fail_json(concat("there is no field '", excerpt(member.key().text()), "' here"),
              json.find("@ref") ? "This stands for an object that shows elsewhere, so change it there."
                                : "The content of this value is its \"@value\".");
  }
}

void TreeWalker::visit(JsonValue json, const Place& place, bool has_identity) {
  at = json;
  const Marks marks = marks_of(json);
  const bool is_null = marks.is_any() ? marks.value && marks.value.is(JsonType::null) && !marks.class_name
                                      : json.is(JsonType::null) && !place.is_optional();
  if (is_null) {
    if (!place.takes_null) fail_json("this value cannot be null");
    allow_only_marks(json);
    items_.emplace_back();
    return;
  }
  if (place.primitive != Kind::null)
    return items_.push_back(number_in(marks.value ? marks.value : json, place.primitive));
  if (place.is_optional() && needs_wrapper(json, marks)) return visit_optional(json, place);
  if (marks.ref) {
    allow_only_marks(json);
    if (marks.value || marks.class_name)
      fail_json("a reference has nothing but its \"@ref\"", "Change the object where it shows.");
    return visit_reference(marks, place);
  }
  if (const auto known = has_identity ? targets_.find(json.index()) : targets_.end();
      known != targets_.end() && node_of(known->second) != nullptr) {
    check_class(known->second.class_name(), place, marks);
    if (place.fixed != nullptr) fail_json("this value cannot be shared");
    return items_.push_back(shared_again(known->second));
  }
  visit_new({json, marks, marks.is_any() ? marks.value : json, place, has_identity});
}

// None if it is to an earlier record.
JsonValue TreeWalker::target_of(JsonValue ref) {
  JsonValue target;
  if (ref.is(JsonType::string)) {
    target = tree_.resolve(ref.text());
    if (target && !targets_.contains(target.index())) target = {};
  } else {
    const std::int64_t id = read_json_integer(ref, Kind::int64);
    if (const auto found = ids_.find(id); found != ids_.end()) target = found->second;
    if (const auto found = earlier_.find(id);
        !target && found != earlier_.end() && node_of(found->second) != nullptr)
      return {};
  }
  if (target && target.type() >= JsonType::string && !target.find("@ref")) return target;
  fail_json(concat("the \"@ref\" ", ref.description(), " is to no object"),
            "If you have replaced or removed that object, put a copy of it here.");
}

bool TreeWalker::needs_wrapper(JsonValue json, const Marks& marks) {
  if (marks.misfit) return false;
  if (marks.ref) json = target_of(marks.ref);
  if (!json) return !is_optional_class(earlier_[read_json_integer(marks.ref, Kind::int64)].class_name());
  const JsonValue name = json.find("@class");
  return !name || !is_optional_class(name.text());
}

void TreeWalker::visit_optional(JsonValue json, const Place& place) {
  const std::string name = place.type.class_for({json.is(JsonType::null) ? Kind::null : Kind::object}).name;
  const Body& body = places_.body(place, name);
  if (body.parts.size() > 1 || body.is_code() || (body.parts.empty() && !json.is(JsonType::null)))
    fail_json(concat("the setup does not write a ", name, " as its content"), use_the_exact_view);
  if (body.is_java && is_lone_value(*body.form)) {
    return items_.push_back(lone(body.form, {}, [&] {
      return ValueAccess::of_node(new_node(maker_.node(*body.form, std::span<const Value>())));
    }));
  }
  open(new_node<Node>({body.form, nullptr, 0, 0, false}), json, false);
  if (!body.parts.empty())
    slots_.push_back({json, body.parts.data(), json.is(JsonType::null) ? Role::given : Role::value});
}

void TreeWalker::visit_reference(const Marks& own, const Place& place) {
  const JsonValue ref = own.ref;
  const JsonValue target = target_of(ref);
  const Value known = target ? targets_[target.index()] : earlier_[read_json_integer(ref, Kind::int64)];
  if (node_of(known) == nullptr) {
    at = target;
    const Marks marks = marks_of(target);
    return visit_new({target, marks, marks.is_any() ? marks.value : target, place, true});
  }
  const Node& node = *node_of(known);
  if (node.origin != Origin::java_object) check_class(known.class_name(), place, own);
  if (place.fixed != nullptr && holds_values(*node.form)) fail_json("this value cannot be shared");
  if (place.fixed != nullptr) check_fixed_value(place, node);
  items_.push_back(shared_again(known));
}

std::string TreeWalker::class_of(const Wanted& wanted) {
  const Place& place = wanted.place;
  if (wanted.marks.class_name) return std::string(wanted.marks.class_name.expect(JsonType::string).text());
  if (place.fixed != nullptr) return place.fixed->form->class_name;
  const JsonValue content = wanted.content ? wanted.content : wanted.json;
  const std::string text = is_json_text(content) ? read_json_text(content) : "";
  const Kind kind = is_json_text(content)           ? Kind::string
                    : content.is(JsonType::boolean) ? Kind::boolean
                    : content.is(JsonType::number)  ? Kind::int64
                                                    : Kind::sequence;
  const std::optional<PlainClass> found = place.type.find_class({kind, content.size(), text});
  if (!found) {
    fail_json(
        concat("the class of ", content.description(), " is ambiguous where ", place.type.text(),
               " is declared"),
        content.is(JsonType::object)
            ? R"(Give an object its "@class", and write a map as in {"@class": "java.util.HashMap", "@value": {}}.)"
            : concat(R"(Name it, as in {"@class": ")",
                     kind == Kind::sequence ? "java.util.ArrayList" : "java.lang.Long",
                     R"(", "@value": ...}. dump --exact does so.)"));
  }
  if (!found->is_settled && !is_exact_ && !content.is_key())
    doubt(concat("the class of this ", place.type.name(), " is not given, so it becomes a ", found->name));
  return found->name;
}

// The exact view may hold what a type argument rules out, as the JVM does not check those.
void TreeWalker::check_class(std::string_view class_name, const Place& place, const Marks& marks) {
  const std::string_view declared = place.fixed != nullptr ? std::string_view(place.fixed->form->class_name)
                                    : is_exact_            ? place.erased
                                                           : place.type.name();
  if (place.fixed != nullptr ? class_name != declared
                             : !marks.misfit && !places_.may_hold(declared, class_name))
    fail_json(concat("a ", boxed_name(class_name), " cannot stand where ", declared, " is declared"));
}

void TreeWalker::visit_new(const Wanted& wanted) {
  const Marks& marks = wanted.marks;
  if (marks.block) {
    if (&wanted.place != &places_.free({}, true) ||
        (!frames_.empty() && frames_.back().node->origin == Origin::code))
      fail_json(R"(a "@block" belongs in the "@data" of Java serialization)");
    allow_only_marks(wanted.json);
    Node& block = maker_.node<std::uint8_t>(places_.forms().of_array("[B"), read_json_bytes(marks.block));
    block.origin = Origin::java_block;
    return items_.push_back(ValueAccess::of_node(block));
  }
  if (marks.java) return visit_tokens(wanted);
  const std::string name = class_of(wanted);
  if (marks.class_name && open_enumerated(wanted, name)) return;
  const Body& body = places_.body(wanted.place, name);
  if (marks.class_name) check_class(name, wanted.place, marks);
  if (body.is_code() || marks.read) return open_code(wanted, body);
  const Form& form = *body.form;
  // A reader that is told of an abstract class knows no other.
  const bool may_be_as_read = is_exact_ && (wanted.json == record_ || wanted.place.serializer != nullptr ||
                                            name.starts_with("scala."));
  if (body.is_abstract && !may_be_as_read)
    fail_json(concat(name, " is abstract, so no value has it as its class"), "Name a concrete class.");
  if (body.is_java && is_lone_value(form) && holds_values(form)) {
    if (marks.is_any()) allow_only_marks(wanted.json);
    if (wanted.content && (wanted.content.size() > 0 || wanted.content.type() < JsonType::array))
      fail_json(concat("a ", name, " holds nothing"));
    return give(
        lone(&form, {},
             [&] { return ValueAccess::of_node(new_node(maker_.node(form, std::span<const Value>()))); }),
        wanted);
  }
  const bool is_leaf = body.box != Kind::null || !holds_values(form);
  const bool is_by_parts = !is_leaf && !has_elements(form) && !marks.value &&
                           wanted.json.is(JsonType::object) && !is_json_text(wanted.json);
  if (is_by_parts) {
    open(new_node<Node>({&form, nullptr, 0, 0, false}), wanted.json, wanted.has_identity);
    return add_parts(wanted.json, body, wanted.place, false);
  }
  if (!wanted.content && !marks.unchecked) fail_json(concat("a ", name, " needs its \"@value\""));
  if (marks.is_any() && !has_elements(form)) allow_only_marks(wanted.json);
  if (wanted.content) at = wanted.content;
  if (body.box != Kind::null)
    return give(number_in(wanted.content ? wanted.content : wanted.json, body.box), wanted);
  if (kind_of_form(form) == Kind::string) return give(text_in(wanted, body), wanted);
  if (!wanted.content) fail_json(concat("a ", name, " is not made of text"));
  is_leaf ? give(primitives_in(wanted.content, form), wanted) : open_by_content(wanted, body);
}

Value TreeWalker::number_in(JsonValue json, Kind kind) {
  at = json;
  const Value number = read_json_number(json, kind);
  if (!may_be_rounded(json, number)) return number;
  if (is_exact_) fail_rounded(json);
  doubt("a long of this size may have been rounded, if jq has printed it");
  return number;
}

Value TreeWalker::string_of(const Form& form, const std::string& text) {
  const auto note = notes_.strings.find(text);
  const std::int64_t number = note != notes_.strings.end() ? note->second.take() : StringNote::own_object;
  const auto make = [&] {
    Node& node = maker_.text_node(form, text, ++last_serial_);
    if (number == StringNote::interned) node.origin = Origin::interned;
    return ValueAccess::of_node(node);
  };
  if (number == StringNote::own_object) return make();
  Value& known = strings_[{number, text}];
  return known.is_null() ? known = make() : shared_again(known);
}

Value TreeWalker::text_in(const Wanted& wanted, const Body& body) {
  const Form& form = *body.form;
  const bool is_big_number = form.class_name.ends_with(".math.BigDecimal") ||
                             form.class_name.find(".math.BigInt") != std::string::npos;
  const JsonValue json = wanted.content ? wanted.content : wanted.marks.unchecked;
  const bool is_bare_number = is_big_number && json.is(JsonType::number);
  if (is_bare_number && is_finer_than_a_double(json)) fail_rounded(json);
  const std::string text = is_bare_number ? std::string(json.text()) : read_json_text(json);
  work_ += text.size();
  if (is_string_form(form)) return string_of(form, text);
  if (!wanted.content && form.view == View::text && !form.is_singleton)
    return ValueAccess::of_node(maker_.text_node(form, text, ++last_serial_));
  const auto make = [&] {
    return ValueAccess::of_node(new_node(*node_of(places_.class_forms().text(maker_, body, text))));
  };
  return body.is_java && is_lone_value(form) ? lone(&form, text, make) : make();
}

Value TreeWalker::primitives_in(JsonValue json, const Form& form) {
  work_ += json.size() + json.text().size();
  if (form.primitive == Kind::int8 && !json.is(JsonType::array))
    return ValueAccess::of_node(new_node(maker_.node<std::uint8_t>(form, read_json_bytes(json))));
  if (form.primitive == Kind::char16 && !json.is(JsonType::array))
    return ValueAccess::of_node(new_node(maker_.node<char16_t>(form, utf16_of(read_json_text(json)))));
  return with_primitive_type(form.primitive, [&]<class T>(T /*zero*/) {
    T* numbers = maker_.allocate<T>(json.expect(JsonType::array).size());
    const Node& node = new_node<Node>({&form, numbers, 0, static_cast<std::uint32_t>(json.size()), false});
    for (JsonValue element = json.first(); element; element = element.next())
      *numbers++ = ValueAccess::number<T>(number_in(element, form.primitive));
    at = json;
    return ValueAccess::of_node(node);
  });
}

Value TreeWalker::bit_set_in(JsonValue json, const Body& body) {
  Values members;
  for (JsonValue member = json.expect(JsonType::array).first(); member; member = member.next()) {
    members.push_back(number_in(member, Kind::int32));
    if (members.back().as_integer() < 0) fail_json("a BitSet cannot hold a negative number");
  }
  const std::vector<std::int64_t> words =
      members.empty() ? std::vector<std::int64_t>() : words_of(maker_, members);
  return ValueAccess::of_node(
      new_node(maker_.node<Value>(*body.form, std::array{maker_.primitives<std::int64_t>(words)})));
}

bool TreeWalker::open_enumerated(const Wanted& wanted, std::string_view class_name) {
  const JsonValue id = class_name.ends_with('$') ? wanted.json.find("id") : JsonValue();
  const ClassInfo* info = id ? places_.plan().classes().find(class_name) : nullptr;
  if (info == nullptr || !is_scala_enumeration(*info)) return false;
  check_class(enumerated_class_name, wanted.place, wanted.marks);
  members_by_key(wanted.json, class_name, {{"id"}});
  const Body& body = places_.body(wanted.place, enumerated_class_name);
  if (body.form->view != View::enumerated || body.parts.size() != 2 ||
      !is_lone_value(*places_.body(body.parts[0], class_name).form))
    fail_json("the setup writes more of an Enumeration's value than its id", use_the_exact_view);
  const std::int64_t number = read_json_integer(at = id);
  if (!is_exact_) require_enumerated(places_.plan().classes(), {class_name, number});
  const Node& owner = maker_.node(*places_.body(body.parts[0], class_name).form, std::span<const Value>());
  open(new_node<Node>({body.form, nullptr, 0, 0, false}), wanted.json, wanted.has_identity);
  slots_.insert(slots_.end(),
                {{{}, nullptr, Role::given, ValueAccess::of_node(owner)}, {id, &body.parts[1]}});
  return true;
}

void TreeWalker::open_by_content(const Wanted& wanted, const Body& given) {
  const JsonValue content = wanted.content;
  const std::string& name = given.form->class_name;
  const bool is_gathered = given.form->view == View::gathered;
  if (is_gathered && given.form->gathering == Gathering::bit_words && given.parts.size() == 1 &&
      given.parts[0].fixed != nullptr)
    return give(bit_set_in(content, given), wanted);
  const bool is_listed =
      !given.is_java && !has_elements(*given.form) &&
      (rebuild_of(name) != nullptr || (is_gathered && given.form->gathering == Gathering::linked_list));
  const Body& body = is_listed ? places_.listed_body(wanted.place, name) : given;
  const View view = body.form->view;
  open(new_node<Node>({body.form, nullptr, 0, 0, false}), wanted.json, wanted.has_identity);
  if (has_elements(*body.form)) {
    add_parts(wanted.marks.is_any() ? wanted.json : JsonValue(), body, wanted.place, true);
    at = content;
    if (view != View::elements) return add_entries(content, body);
    if (!body.is_enum_set()) return add_elements(content, body.loop);
    const Slot& type = slots_.back();
    const std::string enum_class = type.json ? read_json_text(type.json) : type.given.as_string();
    add_elements(content, {&places_.of_enum_member(enum_class, body.is_java), 1});
  } else if (view == View::tuple) {
    if (content.expect(JsonType::array).size() != body.parts.size())
      fail_json(concat("a ", name, " has ", body.parts.size(), " parts, and not ", content.size()));
    add_elements(content, body.parts);
  } else if ((view == View::optional || view == View::wrapper) && body.parts.size() == 1) {
    slots_.push_back({content, body.parts.data(), content == wanted.json ? Role::content : Role::value});
  } else {
    fail_json(concat("expected the fields of a ", name, ", found ", content.description()),
              view == View::object ? "" : use_the_exact_view);
  }
}

std::vector<JsonValue> TreeWalker::members_by_key(JsonValue json, std::string_view class_name,
                                                  const std::vector<Part>& parts) {
  std::vector<JsonValue> members(parts.size());
  auto part = parts.begin();
  for (JsonValue member = json ? json.first() : JsonValue(); member; member = member.next()) {
    if (is_mark(member)) continue;
    at = member;
    const std::string_view key = member.key().text();
    if (part == parts.end() || part->key != key) part = std::ranges::find(parts, key, &Part::key);
    if (part == parts.end()) {
      std::vector<std::string> keys(parts.size());
      std::ranges::transform(parts, keys.begin(), &Part::key);
      fail_json(concat(class_name, " has no field '", excerpt(key), "'"),
                key == "@data" || key == "@parts" ? use_the_exact_view
                : json.find("@value")             ? "Its content is in its \"@value\"."
                : keys.empty()                    ? ""
                                                  : concat("It has ", listed(keys, " and ", 32), '.'));
    }
    if (std::exchange(members[static_cast<std::size_t>(part++ - parts.begin())], member))
      fail_json(concat("the field '", excerpt(key), "' is given twice"));
  }
  return members;
}

void TreeWalker::add_parts(JsonValue json, const Body& body, const Place& place, bool has_content) {
  const Form& form = *body.form;
  const std::vector<JsonValue> members = members_by_key(json, form.class_name, form.parts);
  at = frames_.back().json;
  for (std::size_t i = 0; i < members.size(); ++i) {
    const std::string& key = form.parts[i].key;
    Slot& slot =
        slots_.emplace_back(Slot{members[i], &body.parts[i], members[i] ? Role::value : Role::given});
    if (members[i]) continue;
    if (form.view != View::object && key == "comparator") {
      if (!is_exact_)
        doubt(concat("a ", form.class_name, " is written with no comparator, though it may have had one"));
    } else if (has_content && (key == "componentType" || body.is_enum_set())) {
      slot.given =
          maker_.string(body.is_enum_set() ? place.type.item(form.class_name).name() : "java.lang.Object");
    } else {
      fail_json(concat("the field '", key, "' of ", form.class_name, " is missing"),
                has_content ? use_the_exact_view : "Give every field, if only as null or 0.");
    }
  }
}

void TreeWalker::add_elements(JsonValue array, std::span<const Place> places) {
  if (array.expect(JsonType::array).size() == 0) return;
  if (places.empty() || array.size() % places.size() != 0)
    fail_json(concat("this array cannot have ", array.size(), " elements"));
  std::size_t index = 0;
  for (JsonValue element = array.first(); element; element = element.next())
    slots_.push_back({element, &places[index++ % places.size()]});
}

void TreeWalker::add_entries(JsonValue json, const Body& body) {
  const bool has_tuples = body.form->view == View::entries;
  if (json.is(JsonType::array)) {
    if (has_tuples) return add_elements(json, body.loop);
    for (JsonValue pair = json.first(); pair; pair = pair.next()) {
      at = pair;
      if (pair.expect(JsonType::array).size() != 2) fail_json("expected a key and a value");
      add_elements(pair, body.loop);
    }
    return;
  }
  std::map<std::string_view, JsonValue> by_key;
  std::vector<JsonValue> members;
  for (JsonValue member = json.expect(JsonType::object).first(); member; member = member.next()) {
    members.push_back(at = member);
    if (!by_key.emplace(member.key().text(), member).second) fail_json("this key is given twice");
  }
  if (!notes_.orders.empty()) {
    LineNotes::Keys sorted;
    for (const auto& entry : by_key) sorted.emplace_back(entry.first);
    if (const auto order = notes_.orders.find(sorted); order != notes_.orders.end())
      std::ranges::transform(order->second, members.begin(),
                             [&](const std::string& key) { return by_key[key]; });
  }
  for (const JsonValue member : members) {
    if (!has_tuples) slots_.push_back({member.key(), body.loop.data()});
    slots_.push_back({member, &body.loop.back(), has_tuples ? Role::entry : Role::value});
  }
}

}  // namespace kryopp::detail
