#include <kryopp/record_builder.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_map>
#include <unordered_set>

#include <kryopp/dynamic.hpp>

#include "dynamic/class_forms.hpp"
#include "dynamic/passed_over.hpp"
#include "dynamic/record_editor.hpp"
#include "javaser/meanings.hpp"
#include "model/class_names.hpp"
#include "plan/declared_types.hpp"
#include "plan/wire_call.hpp"
#include "views/collection_flaws.hpp"
#include "views/node_maker.hpp"
#include "views/text_formats.hpp"
#include "views/text_parsing.hpp"
#include "views/views.hpp"
#include "wire/message.hpp"

namespace kryopp {
namespace {

using namespace detail;

[[noreturn]] void fail_misfit(std::string problem, std::string advice = {}) {
  throw Error(ErrorKind::mismatch, std::move(problem), std::move(advice));
}

bool is_floating(Kind kind) { return kind == Kind::float32 || kind == Kind::float64; }

std::string range_of(Kind kind) {
  return with_primitive_type(kind, []<class T>(T /*zero*/) -> std::string {
    if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
      return concat("That goes from ", std::int64_t{std::numeric_limits<T>::min()}, " to ",
                    std::int64_t{std::numeric_limits<T>::max()}, '.');
    } else {
      return {};
    }
  });
}

// A float takes the nearest value, unless that overflows. Any other number must stay as it is.
Value as_primitive(Value value, Kind kind) {
  const Kind given = ValueAccess::tag(value);
  if (given == kind) return value;
  const bool is_integer = given >= Kind::int8 && given <= Kind::char16;
  const Value result = with_primitive_type(kind, [&]<class T>(T /*zero*/) {
    if (is_floating(given) && is_floating(kind)) {
      const auto nearest = static_cast<T>(value.as_double());
      return std::isinf(nearest) == std::isinf(value.as_double()) ? ValueAccess::of_number(nearest) : Value();
    }
    if (!is_integer || kind == Kind::boolean) return Value();
    const auto number = static_cast<T>(value.as_integer());
    const bool is_kept = static_cast<long double>(number) == static_cast<long double>(value.as_integer());
    return is_kept ? ValueAccess::of_number(number) : Value();
  });
  if (result.is_null())
    fail_misfit(concat(to_json(value), " does not fit the type ", primitive_of(kind).name),
                is_integer ? range_of(kind) : "");
  return result;
}

// Null unless the part is one of the fields that the stream held.
Value* token_of_field(const SerialObject& object, std::size_t index) {
  const std::vector<Part> fields = parts_of(*object.descriptor);
  const Form& form = *object.form;
  if (form.view != View::object || index >= fields.size() || fields[index].key != form.parts[index].key)
    return nullptr;
  const Value* found = nullptr;
  std::size_t first = 0;
  for_each_level(object, [&](const Level& level) {
    if (index >= first && index - first < level.fields.size()) found = &level.fields[index - first];
    first += level.owner->fields.size();
  });
  return const_cast<Value*>(found);
}

}  // namespace

class RecordBuilder::State {
  /// What the nodes of a built record point to.
  struct BuiltForms {
    Setup setup;
    FormStore store;
    DescriptorStore descriptors;
  };

  struct BuiltStorage : ReadStorage {
    /// Records of other setups, to whose plans the calls of hand-written serializers point.
    std::vector<std::shared_ptr<const void>> sources;
  };

  struct PendingCopy {
    Value* slot;
    Node* shown_by;
  };

 public:
  State(const Setup& setup, bool is_for_java)
      : forms_(
            std::make_shared<BuiltForms>(setup, FormStore(setup.limits()), DescriptorStore(setup.limits()))),
        plan_(Plan::of(setup)),
        is_for_java_(is_for_java || setup.prefers_java()),
        maker(plan_, forms_->store) {
    begin_record();
  }

  const Layout& layout_of(std::string_view class_name) const {
    return plan_.layout(plan_.registration(checked_class_name(class_name)));
  }

  const Layout& concrete_layout_of(std::string_view class_name) const {
    const ClassInfo* info = is_array(class_name) ? nullptr : plan_.classes().find(class_name);
    if (info != nullptr && (info->modifiers & modifier::is_abstract) != 0)
      throw Error(ErrorKind::mismatch, concat(class_name, " is abstract, so no value has it as its class"),
                  "Name a concrete class, such as java.util.ArrayList for a List.");
    return layout_of(class_name);
  }

  const Form& container_form_of(std::string_view class_name) const {
    const Layout& layout = concrete_layout_of(class_name);
    const Form* of_scala = scala_container_form(plan_, forms_->store, class_name);
    return of_scala != nullptr ? *of_scala : layout.form;
  }

  template <class Made = Node>
  Value own(const Made& made) {
    Node& node = *std::construct_at(maker.allocate<Made>(1), made);
    node.serial = ++last_serial_;
    owned_.insert(&node);
    return ValueAccess::of_node(node);
  }

  Value text(std::string_view declared, std::string_view text) {
    const ClassForm made =
        class_forms_.of(class_of_text(checked_class_name(declared), text), nullptr, is_for_java_);
    if (made.box == Kind::char16) return parse_character(text);
    return own(*node_of(class_forms_.text(maker, made, text)));
  }

  /// The form's parts, at their defaults, and then these elements.
  Value make(const Form& form, std::span<const Value> elements) {
    Values items;
    for (const Part& part : form.parts) items.push_back(ValueAccess::default_of(part.primitive));
    for (const Value element : elements) items.push_back(placed(element, form.class_name, {}));
    if (!form.parts.empty() && form.parts.front().key == "componentType")
      items.front() = maker.string("java.lang.Object");
    const Value made = own(maker.node<Value>(form, items));
    changed_.insert(node_of(made));
    return made;
  }

  Node& own_node(Value value) const {
    const Node* node = node_of(value);
    if (node == nullptr)
      fail_misfit(concat(value.is_null() ? "null" : "a number", " has nothing that could be changed"));
    if (!owned_.contains(node))
      throw Error(ErrorKind::mismatch, "this value is not an object of this builder",
                  "Call edit() on its record first.");
    return const_cast<Node&>(*node);
  }

  void set_item(Node& node, std::size_t index, Value value) {
    const Form& form = *node.form;
    if (form.view == View::primitives) {
      return with_primitive_type(form.primitive, [&]<class T>(T /*zero*/) {
        static_cast<T*>(const_cast<void*>(node.data))[index] =
            ValueAccess::number<T>(as_primitive(value, form.primitive));
      });
    }
    const Part* part = index < form.parts.size() ? &form.parts[index] : nullptr;
    const_cast<Value&>(node.items()[index]) =
        part != nullptr && part->primitive != Kind::null
            ? as_primitive(value, part->primitive)
            : placed(value, form.class_name, part != nullptr && form.view == View::object ? part->key : "");
  }

  void change(Node& node, std::size_t index, Value value) {
    set_item(node, index, value);
    changed_.insert(&node);
    const SerialObject* object = serial_object(ValueAccess::of_node(node));
    if (Value* token =
            object != nullptr && index < node.form->parts.size() ? token_of_field(*object, index) : nullptr) {
      *token = node.items()[index];
    } else {
      node.origin = Origin::other;
    }
    if (const auto owner = history_.shown_by.find(&node); owner != history_.shown_by.end())
      history_.note_change(*owner->second);
  }

  RecordEditor editor(RecordBuilder& builder) {
    return {builder, history_, plan_.classes(), is_for_java_ ? ReadBy::java : ReadBy::kryo};
  }

  void require_own(Value collection, Kind kind) const {
    own_node(collection);
    if (collection.kind() != kind)
      fail_misfit(concat("a ", collection.class_name(), " is not a ", kind == Kind::map ? "map" : "sequence"),
                  collection.kind() == Kind::optional ? "Make a new one, and set that in its place." : "");
  }

  Value taken(Value value) { return taken(value, nullptr); }

  Value edit(const Record& record) {
    for (const Loss& loss : passed_over(record)) storage_->passed_over.push_back(loss);
    return taken(record.value(), &record);
  }

  Record build(Value root) {
    for (const Node* node : changed_) refuse_flaw(plan_.classes(), *node, ReadBy::kryo);
    Record record;
    ValueAccess::root(record) = placed(root, {}, {});
    ValueAccess::storage(record) = std::move(storage_);
    begin_record();
    return record;
  }

  void begin_record() {
    storage_ = std::make_shared<BuiltStorage>();
    storage_->forms = forms_;
    maker.begin_record(storage_->arena);
    owned_.clear();
    placed_.clear();
    changed_.clear();
    history_ = {};
  }

 private:
  // Puts the value in a field, or in an array or a collection if `field` is empty.
  Value placed(Value value, std::string_view holder, std::string_view field) {
    const bool has_type = is_array(holder) || (!field.empty() && plan_.classes().find(holder) != nullptr);
    if (const auto type =
            has_type && !value.is_null() ? declared_type(plan_.classes(), holder, field) : std::nullopt) {
      if (const Primitive* boxed = primitive_named(unboxed_name(*type)))
        return as_primitive(value, boxed->kind);
      if (!may_be_assigned(plan_.classes(), value.class_name(), *type))
        fail_misfit(concat("a ", value.class_name(), " is not a ", *type, ", as ", holder, " declares"));
    }
    value = taken(value);
    if (const Node* node = node_of(value); node != nullptr && !placed_.insert(node).second)
      own_node(value).is_shared = true;
    return value;
  }

  // With its own stack, as a record can be a long linked list. An address names a node only during this
  // call, since a reader uses it again for the next record.
  Value taken(Value value, const Record* source) {
    if (node_of(value) == nullptr || owned_.contains(node_of(value))) return value;
    std::unordered_map<const Node*, Value> copies;
    std::vector<PendingCopy> pending{{&value, nullptr}};
    while (!pending.empty()) {
      const auto [slot, shown_by] = pending.back();
      pending.pop_back();
      const Node* original = node_of(*slot);
      if (original == nullptr || original->form == nullptr || owned_.contains(original)) continue;
      const auto [copy, is_new] = copies.try_emplace(original);
      if (is_new) copy->second = copy_with_origin(*original, source);
      *slot = copy->second;
      if (slot != &value) placed_.insert(node_of(*slot));
      if (is_new) add_content(own_node(*slot), shown_by, pending);
    }
    return value;
  }

  // Tokens and calls are copied first. A node that only the items lead to is then a mere view of those.
  void add_content(Node& node, Node* shown_by, std::vector<PendingCopy>& pending) {
    if (shown_by != nullptr) history_.shown_by[&node] = shown_by;
    const SerialObject* object = serial_object(ValueAccess::of_node(node));
    const CodeNode* code = code_node(&node);
    const auto add = [&](const Value& item, Node* owner) {
      pending.push_back({const_cast<Value*>(&item), owner});
    };
    for (const Value& item : holds_values(*node.form) ? node.items() : std::span<const Value>())
      add(item, object != nullptr || code != nullptr ? &node : shown_by);
    for (const Value& token : object != nullptr ? object->tokens : std::span<const Value>())
      add(token, nullptr);
    for (const MadeCall& call : code != nullptr ? code->calls : std::span<const MadeCall>())
      add(call.value, nullptr);
  }

  Value copy_with_origin(const Node& original, const Record* source) {
    Node copy = shallow_copy(original);
    if (const SerialObject* object = serial_object(ValueAccess::of_node(original))) {
      return own(SerialObject{copy, object->code, object->is_deferred,
                              &forms_->descriptors.copy_of(*object->descriptor), maker.keep(object->tokens),
                              object->unboxed});
    }
    if (const CodeNode* code = code_node(&original); code != nullptr && keeps_plan_of(*code, source))
      return own(CodeNode{copy, maker.keep(code->calls), code->layout, code->is_null, code->only_under});
    if (copy.origin != Origin::java_block && copy.origin != Origin::interned) copy.origin = Origin::other;
    return own(copy);
  }

  bool keeps_plan_of(const CodeNode& code, const Record* source) {
    if (plan_.registration(code.layout->form.class_name).layout == code.layout) return true;
    if (source != nullptr &&
        (storage_->sources.empty() || storage_->sources.back() != ValueAccess::storage(*source)))
      storage_->sources.push_back(ValueAccess::storage(*source));
    return source != nullptr;
  }

  Node shallow_copy(const Node& original) {
    const Form& form = *original.form;
    std::string variant =
        concat("copy ", static_cast<int>(form.view), ' ', static_cast<int>(form.text_format),
               form.unfit_for_kryo != nullptr ? " unfit" : "", form.only_for);
    for (const Part& part : form.parts)
      variant += concat(' ', part.key, ' ', static_cast<int>(part.primitive));
    for (const std::string& constant : form.constants) variant += ' ' + constant;
    Node copy = original;
    copy.form = &forms_->store.get(form.class_name, variant, [&](Form& made) { made = form; });
    if (form.view == View::primitives) {
      with_primitive_type(form.primitive, [&]<class T>(T /*zero*/) {
        copy.data = maker.keep(std::span(static_cast<const T*>(original.data), original.size)).data();
      });
    } else if (form.view != View::constant) {
      copy.data = form.view == View::text
                      ? static_cast<const void*>(maker.keep(std::span(original.text())).data())
                      : maker.keep(original.items()).data();
    }
    return copy;
  }

  std::shared_ptr<BuiltForms> forms_;
  const Plan& plan_;
  bool is_for_java_;
  ClassForms class_forms_{plan_, forms_->store};
  std::shared_ptr<BuiltStorage> storage_;
  std::unordered_set<const Node*> owned_;
  std::unordered_set<const Node*> placed_;
  std::unordered_set<const Node*> changed_;  // Or made. The others are written as they came.
  EditHistory history_;
  std::uint64_t last_serial_ = take_serial_range();

 public:
  NodeMaker maker;
};

RecordBuilder::RecordBuilder(const Setup& setup, bool is_for_java)
    : state_(std::make_unique<State>(setup, is_for_java)) {}
RecordBuilder::RecordBuilder(RecordBuilder&&) noexcept = default;
RecordBuilder& RecordBuilder::operator=(RecordBuilder&&) noexcept = default;
RecordBuilder::~RecordBuilder() = default;

Value RecordBuilder::boolean(bool value) { return ValueAccess::of_number(value); }

Value RecordBuilder::integer(std::int64_t value) {
  return integer(value, std::in_range<std::int32_t>(value) ? Kind::int32 : Kind::int64);
}

Value RecordBuilder::integer(std::int64_t value, Kind kind) {
  if (kind < Kind::int8 || kind > Kind::char16) fail_misfit("that is not a kind of integer");
  return as_primitive(ValueAccess::of_number(value), kind);
}

Value RecordBuilder::floating(double value, Kind kind) {
  if (!is_floating(kind)) fail_misfit("that is not a kind of floating-point number");
  return as_primitive(ValueAccess::of_number(value), kind);
}

Value RecordBuilder::string(std::string_view text) {
  return state_->own(*node_of(state_->maker.string(text)));
}

Value RecordBuilder::bytes(Bytes bytes) { return state_->own(*node_of(state_->maker.primitives(bytes))); }

Value RecordBuilder::constant(std::string_view enum_class, std::string_view name) {
  const Form& form = state_->layout_of(enum_class).form;
  const auto found = std::ranges::find(form.constants, name);
  if (found == form.constants.end()) fail_misfit(concat(enum_class, " has no constant ", name));
  return state_->own(
      {&form, nullptr, Node::no_serial, static_cast<std::uint32_t>(found - form.constants.begin()), false});
}

Value RecordBuilder::text(std::string_view class_name, std::string_view text) {
  return state_->text(class_name, text);
}

Value RecordBuilder::object(std::string_view class_name, std::span<const NamedValue> fields) {
  const Layout& layout = state_->concrete_layout_of(class_name);
  if (layout.shape != Shape::steps) fail_misfit(concat("a ", class_name, " is not made of fields"));
  const Value made = state_->make(layout.form, {});
  for (const auto& [field, value] : fields)
    state_->set_item(state_->own_node(made), index_of_part(layout.form, field), value);
  if (layout.form.view == View::formatted) check_formatted(*node_of(made));
  return made;
}

Value RecordBuilder::sequence(std::string_view class_name, std::span<const Value> elements) {
  const Form& form = state_->container_form_of(class_name);
  if (form.view == View::elements) return state_->make(form, elements);
  Value made;
  if (form.view == View::primitives) {
    with_primitive_type(form.primitive, [&]<class T>(T /*zero*/) {
      T* numbers = state_->maker.allocate<T>(elements.size());
      made =
          state_->own({&form, numbers, Node::no_serial, static_cast<std::uint32_t>(elements.size()), false});
    });
  } else if ((form.view == View::tuple || form.view == View::optional) &&
             form.parts.size() == elements.size()) {
    made = state_->make(form, {});
  } else if (form.view == View::optional && elements.empty() && class_name.starts_with("java.")) {
    // Even the number of an OptionalInt is null.
    made = state_->make(form, {});
    const_cast<Value&>(node_of(made)->parts().back()) = {};
  } else {
    fail_misfit(concat("a ", class_name, " cannot be made of ", elements.size(), " elements"),
                form.view == View::object && class_name.starts_with("scala.") ? name_the_release : "");
  }
  for (std::size_t i = 0; i < elements.size(); ++i) state_->set_item(state_->own_node(made), i, elements[i]);
  return made;
}

Value RecordBuilder::map(std::string_view class_name, std::span<const Entry> entries) {
  const Form& form = state_->container_form_of(class_name);
  if (form.view != View::pairs && form.view != View::entries)
    fail_misfit(concat(class_name, " is not a map"));
  Values items;
  for (const auto& [key, value] : entries) {
    if (form.view == View::pairs) items.push_back(key);
    items.push_back(form.view == View::pairs ? value : sequence("scala.Tuple2", {key, value}));
  }
  return state_->make(form, items);
}

Value RecordBuilder::enum_set(std::string_view enum_class, std::span<const Value> constants) {
  return state_->editor(*this).enum_set(checked_class_name(enum_class), constants);
}

Value RecordBuilder::edit(const Record& record) { return state_->edit(record); }

Value RecordBuilder::copy_of(const Record& record, Value original) {
  return state_->editor(*this).copy_of(record, original);
}

Value RecordBuilder::another_like(const Record& record, Value original) {
  return state_->editor(*this).another_like(record, original);
}

Value RecordBuilder::enumerated(const Record& record, Value original, std::int64_t id) {
  return state_->editor(*this).enumerated(record, original, id);
}

void RecordBuilder::set(Value object, std::string_view field, Value value) {
  Node& node = state_->own_node(object);
  if (object.kind() != Kind::object)
    throw Error(ErrorKind::mismatch, concat("a ", object.class_name(), " cannot be changed by field"),
                "Make a new one, and set that in its place.");
  state_->change(node, index_of_part(*node.form, field), value);
}

void RecordBuilder::set(Value sequence, std::size_t index, Value element) {
  state_->require_own(sequence, Kind::sequence);
  if (index >= sequence.size()) fail_misfit(concat("a ", sequence.class_name(), " has no element ", index));
  Node& node = state_->own_node(ValueAccess::of_node(unwrapped(*node_of(sequence))));
  if (node.form->view == View::gathered)
    fail_misfit(concat("a ", node.form->class_name,
                       " does not keep its elements in a row, so make another sequence"));
  state_->editor(*this).require_order(sequence, index, element);
  state_->change(node, index + (node.form->view == View::elements ? node.form->parts.size() : 0), element);
}

void RecordBuilder::assign(Value sequence, std::span<const Value> elements) {
  state_->require_own(sequence, Kind::sequence);
  Values own;
  for (const Value element : elements) own.push_back(state_->taken(element));
  state_->editor(*this).assign(sequence, own);
}

void RecordBuilder::assign(Value map, std::span<const Entry> entries) {
  state_->require_own(map, Kind::map);
  std::vector<Entry> own;
  for (const auto& [key, value] : entries) own.emplace_back(state_->taken(key), state_->taken(value));
  state_->editor(*this).assign(map, own);
}

Record RecordBuilder::build(Value root) { return state_->build(root); }

void RecordBuilder::clear() { state_->begin_record(); }

}  // namespace kryopp
