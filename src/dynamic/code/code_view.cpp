#include "dynamic/code/code_view.hpp"

#include <algorithm>
#include <array>

#include "interp/iteration.hpp"
#include "interp/models/collections.hpp"
#include "interp/models/values.hpp"
#include "model/class_names.hpp"
#include "runtime/clock_fields.hpp"
#include "views/text_formats.hpp"
#include "views/views.hpp"
#include "wire/text.hpp"

namespace kryopp::detail {
namespace {

using interp::Nature;
using interp::Word;

constexpr const char* leftovers_key = "@parts";

Value number_in(Word word, Kind kind) {
  return with_primitive_type(kind, [word]<class T>(T /*zero*/) {
    return number_value(std::is_floating_point_v<T> ? static_cast<T>(word.real())
                                                    : static_cast<T>(word.bits));
  });
}

bool is_tuple(const interp::Object& object) {
  return object.type->name.starts_with("scala.Tuple") && !object.items.empty();
}

bool may_hold_input(Word word) { return word.any_tag() || (word.object != nullptr && word.object->is_new()); }

bool is_capacity(const interp::PartUse& use, const ReadPart& part) {
  return use.is_count ||
         (ValueAccess::tag(part.value) == Kind::int32 && use.taken_by != nullptr &&
          use.taken_by->name == "<init>" && use.taken_by->owner->name.starts_with("java.util."));
}

// Whether the JDK makes a value of this part that has the same text, as `URI.create` does.
bool is_its_text(Value value, const interp::PartUse& use) {
  constexpr auto parsers =
      std::to_array<std::string_view>({"<init>", "compile", "create", "forLanguageTag", "fromString", "get",
                                       "getInstance", "getTimeZone", "of", "parse", "valueOf"});
  const interp::MethodRef* parser = use.taken_by;
  return node_of(value) != nullptr && node_of(value)->form->view == View::text && parser != nullptr &&
         parser->owner->name.starts_with("java.") && !parser->owner->name.ends_with("Map") &&
         std::ranges::count(parsers, parser->name) > 0;
}

std::string name_for(const interp::PartUse& use, const ReadPart& part) {
  if (use.field != nullptr && use.field->name != "elem") return use.field->name;
  if (!part.field.empty()) return std::string(part.field);
  for (const std::string_view prefix : {"set", "with"}) {
    const std::string_view name =
        use.taken_by != nullptr ? std::string_view(use.taken_by->name) : std::string_view();
    if (name.size() > prefix.size() && name.starts_with(prefix))
      return lower_case(name.substr(prefix.size(), 1)).append(name.substr(prefix.size() + 1));
  }
  return use.variable.name();
}

}  // namespace

ReadPart* CodeView::part_of(interp::PartTag tag) {
  const auto found =
      std::ranges::lower_bound(parts_, tag.part, {}, [](const ReadPart& part) { return part.tag.part; });
  return tag && found != parts_.end() && found->tag.part == tag.part ? &*found : nullptr;
}

void CodeView::account(interp::PartTag tag, const std::string& path) {
  ReadPart* part = part_of(tag);
  if (part == nullptr || part->is_shown) return;
  part->is_shown = !tag.is_derived;
  if (part->is_shown || !part->path) part->path = path;
}

std::string CodeView::inside(const std::string& path, std::string_view segment) const {
  constexpr std::size_t longest = 100;
  if (!wants_paths_ || path.size() > longest) return path;
  return concat(path, path.empty() || segment.starts_with('[') ? "" : ".", segment);
}

Value CodeView::shared(Value value) {
  if (auto* node = const_cast<Node*>(node_of(value))) {  // NOLINT(*-const-cast): this reader has made it.
    node->is_shared = true;
    if (node->serial == Node::no_serial) node->serial = ++last_serial_;
  }
  return value;
}

// It must not pass for the value that other code has made of it.
Value CodeView::marked(Value value, interp::PartTag tag) {
  const interp::MethodRef* read_by = heap_.parts[tag].read_by;
  const Content parts{View::object, {{read_by != nullptr ? read_by->name : "readObject"}}, {value}, false};
  return node_of_content({}, {View::object, {{leftovers_key}}, {node_of_content({}, parts)}, false});
}

Value CodeView::unknown(const interp::Object* reason, std::string_view declared, const std::string& path,
                        Content& holder) {
  constexpr int longest_chain = 16;
  is_complete_ = holder.is_exact = false;
  if (!sources_) {
    sources_.emplace();
    for (ReadPart& part : parts_) {
      const interp::PartUse& use = heap_.parts[part.tag];
      const interp::Object* link = use.lost_to;
      for (int left = longest_chain; link != nullptr && left > 0; --left, link = link->lost) {
        const auto [entry, is_new] =
            sources_->try_emplace(link, use.is_lost_as_it_is && !is_capacity(use, part) ? &part : nullptr);
        if (!is_new && entry->second != &part) entry->second = nullptr;
      }
    }
  }
  const auto found = sources_->find(reason);
  ReadPart* part = found != sources_->end() ? found->second : nullptr;
  if (part == nullptr) return ValueAccess::unknown();
  if (declared == "java.lang.String" || primitive_named(unboxed_name(declared)) != nullptr) {
    part->field = field_name_;
    return ValueAccess::unknown();
  }
  account(part->tag, path);
  return is_its_text(part->value, heap_.parts[part->tag]) ? part->value : marked(part->value, part->tag);
}

std::optional<Value> CodeView::as_read(Word word, const std::string& path, Content& holder) {
  const interp::Object& object = *word.object;
  const interp::PartTag tag = word.any_tag();
  ReadPart* part = tag.is_derived ? nullptr : part_of(tag);
  const bool has_own_node = part != nullptr && node_of(part->value) != nullptr;
  if (!has_own_node && object.node == nullptr) return std::nullopt;
  const Value value = has_own_node ? part->value : ValueAccess::of_node(*object.node);
  // The node of an open object gets all that is done to it, when its own serializer ends.
  const bool is_changed = object.is_new() && object.is_changed && !object.is_open;
  if (is_changed && !heap_.is_lost(object)) {
    // Another place may hold the object as it was read.
    holder.is_exact &= object.nature != Nature::instance || &object == root_;
    if (part != nullptr) heap_.parts[tag].is_moved = true;
    account(tag.derived(), path);
    return std::nullopt;
  }
  const View view = node_of(value)->form->view;
  const std::string& name = object.type->name;
  const bool can_change = view != View::text && view != View::formatted && view != View::constant &&
                          object.access != interp::Access::immutable &&
                          !name.starts_with("scala.collection.immutable.");
  const bool may_differ = is_changed || (can_change && heap_.parts[tag].lost_to != nullptr);
  holder.is_exact &= !may_differ;
  account(tag, path);
  if (!nodes_.try_emplace(&object, nullptr).second && object.is_new()) shared(value);
  return may_differ ? marked(value, tag) : value;
}

std::optional<Value> CodeView::constant_of(interp::Object& object) {
  const std::string& name = object.type->name;
  if (object.nature == Nature::mirror) return maker_.class_object(object.denoted->name);
  if (object.is_new()) return std::nullopt;
  if (name.ends_with('$') && object.type->fields.contains("MODULE$")) return maker_.module(name);
  for (const interp::Class* type : machine_.classes.lineage(*object.type)) {
    if (!interp::is_enum_constant(object) || type->info == nullptr ||
        type->info->superclass != "java.lang.Enum")
      continue;
    const Form& form = maker_.forms().get(type->name, "enum", [type](Form& made) {
      made.view = View::constant;
      made.is_singleton = true;
      for (const EnumConstant& constant : type->info->constants) made.constants.push_back(constant.name);
    });
    const std::int64_t ordinal = object.items[1].bits;
    if (ordinal < 0 || ordinal >= std::ssize(form.constants)) break;
    Node& node = maker_.node(form, std::span<const char>());
    node.size = static_cast<std::uint32_t>(ordinal);
    return ValueAccess::of_node(node);
  }
  return std::nullopt;
}

Value CodeView::numbers_of(interp::Object& array, const std::string& path, Content& holder) {
  if (heap_.is_lost(array)) return unknown(nullptr, {}, path, holder);
  heap_.load(array);
  if (std::ranges::any_of(array.items, &Word::is_opaque)) return unknown(nullptr, {}, path, holder);
  const Form& form = maker_.forms().of_array(array.type->name);
  return with_primitive_type(form.primitive, [&]<class T>(T /*zero*/) {
    Node& node = *(nodes_[&array] = &maker_.node(form, std::span<const T>()));
    T* numbers = maker_.allocate<T>(array.items.size());
    node.data = numbers;
    node.size = static_cast<std::uint32_t>(array.items.size());
    for (const Word item : array.items) {
      account(item.tag, path);
      *numbers++ = ValueAccess::number<T>(number_in(item, form.primitive));
    }
    return ValueAccess::of_node(node);
  });
}

Value CodeView::library_value(interp::Object& object, const std::string& path, Content& holder) {
  const auto& kind = std::any_cast<const interp::LibraryValue&>(object.state);
  if (object.access != interp::Access::immutable && object.lost != nullptr)
    return unknown(nullptr, {}, path, holder);
  if (std::ranges::any_of(object.items, &Word::is_opaque)) return unknown(nullptr, {}, path, holder);
  const Form& usual = maker_.forms().of_row(object.type->name, kind.row);
  Values items;
  for (const Word item : object.items) {
    const Kind primitive = usual.parts.at(items.size()).primitive;
    items.push_back(
        value_of(item, primitive == Kind::null ? "[B" : primitive_of(primitive).name, path, holder));
    if (primitive == Kind::null &&
        (node_of(items.back()) == nullptr || kind_of_form(*node_of(items.back())->form) != Kind::bytes))
      return unknown(nullptr, {}, path, holder);
  }
  if (kind.implies_nanos())
    items.push_back(
        number_value(static_cast<std::int32_t>(floor_modulo(items[0].as_integer(), 1000) * nanos_per_milli)));
  const Form& form = kind.is_its_own
                         ? usual
                         : maker_.forms().get(object.type->name, layout_->form.only_for, [&](Form& made) {
                             made = usual;
                             made.only_for = layout_->form.only_for;
                           });
  Node& node = *(nodes_[&object] = &maker_.node<Value>(form, items));
  check_formatted(node);
  return ValueAccess::of_node(node);
}

// Of what was there before the record, only a constant is part of its value.
bool CodeView::can_show(interp::Object& object) {
  const interp::Traits& traits = interp::traits_of(object);
  if (traits.is_iterator || traits.range || traits.stage != interp::Stage::none) return false;
  // What was read into it afterwards would seem to be missing.
  const bool is_unsure = heap_.is_lost(object) && object.access != interp::Access::immutable &&
                         (object.is_lost_again || object.items.empty());
  if (is_unsure && object.nature != Nature::instance) return false;
  const bool is_container =
      object.nature == Nature::array || object.nature == Nature::collection || is_tuple(object);
  if (!is_container && (object.nature != Nature::instance || !object.type->has_code())) return false;
  if (object.is_new()) return true;
  const auto is_plain = [](const auto& entry) {
    return entry.second.object == nullptr || entry.second.object->nature == Nature::string;
  };
  return (object.lost == nullptr || object.access == interp::Access::immutable) && object.items.empty() &&
         std::ranges::all_of(object.fields, is_plain);
}

Value CodeView::value_of(Word word, std::string_view declared, const std::string& path, Content& holder) {
  machine_.budget.spend(1);
  const Primitive* primitive = primitive_named(declared);
  if (word.object != nullptr && primitive == nullptr) {
    if (const std::optional<Value> value = as_read(word, path, holder)) return *value;
  }
  if (word.is_opaque()) return unknown(word.object, declared, path, holder);
  if (primitive != nullptr || word.object == nullptr) {
    account(word.tag, path);
    return primitive != nullptr ? number_in(word, primitive->kind) : Value();
  }
  interp::Object& object = *word.object;
  if (object.nature == Nature::box) {
    account(word.any_tag(), path);
    return number_in(object.items[0], primitive_named(unboxed_name(object.type->name))->kind);
  }
  if (const auto known = nodes_.find(&object); known != nodes_.end() && known->second != nullptr)
    return shared(ValueAccess::of_node(*known->second));
  if (object.nature == Nature::string ||
      (object.type->name == "java.lang.StringBuilder" && object.lost == nullptr)) {
    account(word.any_tag(), path);
    return ValueAccess::of_node(
        *(nodes_[&object] =
              &maker_.text_node(maker_.forms().of_text(object.type->name), object.text, Node::no_serial)));
  }
  if (const std::optional<Value> constant = constant_of(object)) {
    account(word.any_tag(), path);
    return *constant;
  }
  if (object.state.type() == typeid(interp::LibraryValue)) return library_value(object, path, holder);
  if (!can_show(object)) {
    // Only if its constructor is not followed, and nothing else has been done to it.
    const bool is_made_of_parts =
        object.nature == Nature::instance && !object.is_lost_again && !object.is_changed;
    return unknown(is_made_of_parts ? object.lost : nullptr, declared, path, holder);
  }
  if (object.nature == Nature::array && object.type->name.size() == 2)
    return numbers_of(object, path, holder);
  Node& node = maker_.node(layout_->form, std::span<const Value>());
  nodes_[&object] = &node;
  pending_.push_back({&object, &node, path});
  return ValueAccess::of_node(node);
}

CodeView::Content CodeView::elements_of(interp::Object& object, const std::string& path) {
  const interp::Traits& traits = interp::traits_of(object);
  const std::string& name = object.type->name;
  const bool is_lost = heap_.is_lost(object) && object.access != interp::Access::immutable;
  const bool is_map = traits.keying == interp::Keying::by_key;
  if (!is_lost) heap_.load(object);
  Content content{traits.is_option   ? View::optional
                  : is_tuple(object) ? View::tuple
                  : is_map           ? View::pairs
                                     : View::elements};
  is_complete_ &= !is_lost;
  content.is_exact = object.is_exact && !is_lost && !(is_map && name.starts_with("scala.")) &&
                     (!traits.is_option || name == "scala.Some");
  const std::string declared(object.nature == Nature::array ? component_of(name) : "");
  const std::string inner = traits.is_option ? path : inside(path, "[]");
  for (const Word item : object.items) {
    if (is_map) {
      if (item.object != nullptr) heap_.load(*item.object);
      if (item.object == nullptr || item.object->items.size() != 2) {
        is_complete_ = content.is_exact = false;
        continue;
      }
      content.items.push_back(value_of(item.object->items[0], {}, inside(inner, "key"), content));
      content.items.push_back(value_of(item.object->items[1], {}, inside(inner, "value"), content));
      continue;
    }
    if (content.view != View::elements)
      content.parts.push_back({traits.is_option ? "value" : concat('_', content.parts.size() + 1)});
    content.items.push_back(
        value_of(item, declared, content.view == View::tuple ? inside(path, content.parts.back().key) : inner,
                 content));
  }
  return content;
}

const std::vector<interp::InstanceField>& CodeView::fields_in(interp::Class& type) {
  const auto [entry, is_new] = fields_.try_emplace(&type);
  if (is_new) entry->second = interp::instance_fields(machine_.classes, type);
  return entry->second;
}

// Code that is not followed may have changed a lost object, so only what was read shows of it.
CodeView::Content CodeView::fields_of(interp::Object& object, const std::string& path) {
  heap_.load(object);
  Content content;
  content.is_exact = object.lost == nullptr && object.is_exact &&
                     !interp::has_unknown_fields(machine_.classes, *object.type);
  is_complete_ &= object.lost == nullptr;
  for (const interp::InstanceField& each : fields_in(*object.type)) {
    const auto found = object.fields.find(each.field);
    const bool is_set = found != object.fields.end();
    const Word word = is_set ? found->second : Word();
    const bool is_known =
        is_set ? object.lost == nullptr || each.field->is_final : object.lost == nullptr && !object.is_global;
    if (each.is_transient && (!may_hold_input(word) || word.is_opaque())) continue;
    if (!is_known && !may_hold_input(word)) {
      content.is_exact = false;
      continue;
    }
    const Primitive* primitive = primitive_named(each.info->type);
    content.parts.push_back({each.key, primitive != nullptr ? primitive->kind : Kind::null});
    field_name_ = each.key;
    content.items.push_back(value_of(word, each.info->type, inside(path, each.key), content));
    if (!ValueAccess::is_unknown(content.items.back())) continue;
    content.parts.pop_back();
    content.items.pop_back();
  }
  field_name_ = {};
  return content;
}

// Its other fields do not show then.
interp::Object* CodeView::by_iterator(interp::Object& object) {
  if (object.nature != Nature::instance || object.lost != nullptr || !may_be_collection(*object.type))
    return nullptr;
  interp::Object* content = interp::content_by_iterator(machine_, object);
  hides_fields_ |= content != nullptr;
  return content;
}

bool CodeView::may_be_collection(interp::Class& type) {
  const auto [entry, is_new] = is_collection_.try_emplace(&type);
  if (is_new) {
    entry->second = type.has_code() &&
                    std::ranges::any_of(machine_.classes.supertypes(type), [](const interp::Class* each) {
                      return each->name == "java.util.Collection" || each->name == "java.util.Map";
                    });
  }
  return entry->second;
}

CodeView::Content CodeView::content_of(interp::Object& object, const std::string& path) {
  if (interp::Object* content = by_iterator(object)) return elements_of(*content, path);
  if (object.nature == Nature::instance && !is_tuple(object)) return fields_of(object, path);
  Content elements = elements_of(object, path);
  if (!object.type->has_code() || fields_in(*object.type).empty()) return elements;
  Content content = fields_of(object, path);
  content.is_exact = false;
  content.parts.push_back({"@value"});
  content.items.push_back(node_of_content(object.type->name, elements));
  return content;
}

void CodeView::fill(Node& node, std::string_view class_name, const Content& content) {
  std::string variant{'c', static_cast<char>(content.view)};
  for (const Part& part : content.parts)
    variant.append(part.key).append({' ', static_cast<char>(part.primitive)});
  if (!content.is_exact) variant += layout_->form.only_for;
  const Form& form = maker_.forms().get(class_name, variant, [&](Form& made) {
    made.view = content.view;
    made.parts = content.parts;
    if (!content.is_exact) made.only_for = layout_->form.only_for;
  });
  maker_.fill<Value>(node, form, content.items);
}

Value CodeView::node_of_content(std::string_view class_name, const Content& content) {
  Node& node = maker_.node(layout_->form, std::span<const Value>());
  fill(node, class_name, content);
  return ValueAccess::of_node(node);
}

void CodeView::drain() {
  while (!pending_.empty()) {
    const Pending next = std::move(pending_.back());
    pending_.pop_back();
    fill(*next.node, next.object->type->name, content_of(*next.object, next.path));
  }
}

// The parts of one call in a loop show as an array.
std::optional<Value> CodeView::leftovers() {
  Content content{.is_exact = false};
  std::vector<Values> groups;
  std::map<std::size_t, std::size_t> by_site;
  for (ReadPart& part : parts_) {
    const interp::PartUse& use = heap_.parts[part.tag];
    const bool is_lost = use.lost_to != nullptr && !use.is_count;
    const bool is_hidden =
        hides_fields_ && use.field != nullptr &&
        (node_of(part.value) == nullptr || kind_of_form(*node_of(part.value)->form) < Kind::sequence);
    const bool has_only_steered =
        use.is_used && ((is_complete_ && !is_hidden) || use.is_count || use.is_moved || part.path);
    if (part.is_shown || (has_only_steered && !is_lost) || (use.is_moved && !is_lost)) continue;
    const auto [group, is_new] = by_site.try_emplace(use.site, groups.size());
    if (is_new) {
      std::string key = name_for(use, part);
      if (key.empty() || std::ranges::count(content.parts, key, &Part::key) > 0)
        key = concat(key.empty() ? use.read_by->name : key, '#', groups.size() + 1);
      content.parts.push_back({std::move(key)});
      groups.emplace_back();
    }
    groups[group->second].push_back(part.value);
    part.path = inside(leftovers_key, content.parts[group->second].key);
  }
  if (groups.empty()) return std::nullopt;
  for (const Values& group : groups)
    content.items.push_back(group.size() == 1 ? group[0] : maker_.array("[Ljava.lang.Object;", group));
  return node_of_content({}, content);
}

// Nothing says that such a `read` takes all that `write` has written.
void CodeView::refuse_stub(const Content& fields) {
  const auto is_dropped = [this](const ReadPart& part) {
    const interp::PartUse& use = heap_.parts[part.tag];
    return !part.is_shown && !use.is_used && !use.is_moved && use.lost_to == nullptr &&
           use.field == nullptr && use.taken_by == nullptr && !part.path && node_of(part.value) != nullptr &&
           node_of(part.value)->form->view == View::text;
  };
  if (fields.items.empty() || parts_.empty() || !pending_.empty() || !std::ranges::all_of(parts_, is_dropped))
    return;
  throw Error(ErrorKind::unsupported,
              concat("the read method for ", layout_->form.class_name,
                     " keeps nothing of what it reads, so the fields that were written are not known"),
              "Describe the steps of its write method in a setup file (see docs/serializers.md).");
}

void CodeView::show(CodeNode& node, Word result, std::span<ReadPart> parts, bool wants_paths) {
  layout_ = node.layout;
  parts_ = parts;
  wants_paths_ = wants_paths;
  is_complete_ = true;
  hides_fields_ = false;
  root_ = result.object;
  if (!nodes_.empty()) nodes_ = {};
  sources_.reset();
  const std::string& class_name = layout_->form.class_name;
  const bool is_own = root_ != nullptr && root_->is_new() && root_->nature == Nature::instance &&
                      root_->type->has_code() && !may_be_collection(*root_->type) &&
                      root_->type->name == class_name &&
                      (root_->node == nullptr || (root_->is_changed && !heap_.is_lost(*root_)));
  Content content{.is_exact = false};
  Value inner;
  if (is_own) {
    heap_.parts.of(result).is_moved = true;
    nodes_[root_] = &node;
    content = fields_of(*root_, {});
    refuse_stub(content);
  } else {
    // A JDK value or a collection is told by its part alone. Any other object keeps its class.
    const bool is_plain = (class_name.starts_with("java.") && class_name != "java.lang.String") ||
                          may_be_collection(machine_.classes.named(class_name));
    inner = value_of(result, is_plain ? "" : "java.lang.String", {}, content);
  }
  drain();
  const std::optional<Value> rest = leftovers();
  if (!is_own && !ValueAccess::is_unknown(inner)) {
    const Node* own = node_of(inner);
    if (!rest && own != nullptr && own->form->class_name == class_name && !own->is_shared &&
        own->origin == Origin::other) {
      node.form = own->form;
      node.data = own->data;
      node.size = own->size;
      return;
    }
    content.view = rest ? View::object : View::optional;
    content.parts.push_back({"@value"});
    content.items.push_back(inner);
  }
  if (rest) {
    content.is_exact = false;
    content.parts.push_back({leftovers_key});
    content.items.push_back(*rest);
  }
  fill(node, class_name, content);
}

}  // namespace kryopp::detail
