#include "exact/implied_java.hpp"

#include <algorithm>

#include "javaser/java_encoder.hpp"
#include "runtime/native_rules.hpp"
#include "views/views.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {

void NodeUses::count_in(Value root) {
  const auto add = [this](Value value) {
    const Node* node = node_of(value);
    if (node == nullptr || node->form == nullptr) return;
    const bool is_repeat = node->is_shared && ++counts_[node] > 1;
    if ((is_repeat || node->origin == Origin::interned) && is_string_form(*node->form))
      texts_.insert(node->text());
    if (!is_repeat) pending_.push_back(node);
  };
  for (add(root); !pending_.empty();) {
    const Node& node = *pending_.back();
    pending_.pop_back();
    if (const SerialObject* object = serial_object(ValueAccess::of_node(node))) {
      std::ranges::for_each(object->tokens, add);
    } else if (const CodeNode* code = code_node(&node)) {
      std::ranges::for_each(code->calls, add, &MadeCall::value);
    } else if (holds_values(*node.form)) {
      std::ranges::for_each(node.items(), add);
    }
  }
}

void NodeUses::clear() {
  if (!counts_.empty()) counts_ = {};
  if (!texts_.empty()) texts_ = {};
}

bool NodeUses::is_repeated(const Node& node) const {
  const auto found = node.is_shared ? counts_.find(&node) : counts_.end();
  return found != counts_.end() && found->second > 1;
}

bool is_same_number(Value left, Value right) {
  return node_of(left) == nullptr && ValueAccess::tag(left) == ValueAccess::tag(right) &&
         ValueAccess::number<std::uint64_t>(left) == ValueAccess::number<std::uint64_t>(right);
}

ImpliedJava::ImpliedJava(Places& places, const NodeUses& uses)
    : places_(places),
      uses_(uses),
      java_forms_(places.plan(), places.class_forms().descriptors(), losses_),
      maker_(places.plan(), places.forms()) {}

void ImpliedJava::clear() {
  if (own_descriptors_.empty() && decided_.empty() && first_of_kinds_.empty()) return;
  own_descriptors_ = {};
  decided_ = {};
  first_of_kinds_ = {};
}

const Descriptor& ImpliedJava::own(const Descriptor& read) {
  const Descriptor*& known = own_descriptors_[&read];
  return known != nullptr ? *known : *(known = &places_.class_forms().descriptors().copy_of(read));
}

bool ImpliedJava::is_local(const Descriptor& descriptor) {
  const auto [entry, is_new] = are_local_.try_emplace(&descriptor, false);
  try {
    if (is_new)
      entry->second = &places_.class_forms().local_classes().descriptor(descriptor.name) == &descriptor;
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the classpath has no such class.
  }
  return entry->second;
}

const ClassForm* ImpliedJava::form_of(const std::string& class_name) {
  const auto [entry, is_new] = forms_.try_emplace(class_name);
  try {
    if (is_new) entry->second = places_.class_forms().of(class_name, nullptr, true);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): likewise.
  }
  return entry->second ? &*entry->second : nullptr;
}

bool ImpliedJava::is_implied(const SerialObject& object) {
  if (object.is_shared) {
    const auto [entry, is_new] = decided_.try_emplace(&object, false);
    if (!is_new) return entry->second;
  }
  if (depth_++ == 0) {
    java_forms_.begin_record();
    scratch_.clear();
    maker_.begin_record(scratch_);
  }
  bool answer = false;
  try {
    answer = !object.is_deferred && is_local(own(*object.descriptor)) && decide(object);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): its meaning cannot be written.
  }
  --depth_;
  if (object.is_shared) decided_[&object] = answer;
  return answer;
}

// The encoder writes all such values as one object.
bool ImpliedJava::is_first_of_its_kind(const SerialObject& object, std::string key) {
  return first_of_kinds_.try_emplace(std::move(key), &object).first->second == &object;
}

// A rule may look into what is wrapped, which then needs a meaning too. It may also have made up a list that
// the setup wants cell by cell.
bool ImpliedJava::has_plain_parts(const Node& node) {
  constexpr int deepest = 8;
  const bool is_looked_into = node.form->view == View::wrapper || node.form->view == View::gathered;
  return std::ranges::all_of(node.parts(), [&](Value part) {
    const Node* made = node_of(part);
    if (const SerialObject* object = serial_object(part))
      return !is_looked_into || object->code != Code::object || (depth_ < deepest && is_implied(*object));
    if (made == nullptr || made->form == &NativeForms::get().constants) return true;
    const ClassForm* wanted = form_of(made->form->class_name);
    return wanted != nullptr && is_same_form(*wanted->form, *made->form);
  });
}

bool ImpliedJava::decide(const SerialObject& object) {
  const std::string& name = object.form->class_name;
  if (!object.unboxed.is_null()) {
    return is_cached_box(object.unboxed)
               ? is_first_of_its_kind(object,
                                      concat(name, ' ', ValueAccess::number<std::uint64_t>(object.unboxed)))
               : !uses_.is_repeated(object);
  }
  const ClassForm* wanted = form_of(name);
  if (wanted == nullptr || wanted->box != Kind::null) return false;
  const Form& form = *wanted->form;
  if (kind_of_form(form) == Kind::string) {
    if (kind_of_node(object) != Kind::string) return false;
    return gives_tokens(*node_of(places_.class_forms().text(maker_, *wanted, text_of_node(object))), object);
  }
  if (!is_same_form(form, *object.form) || form.view == View::enumerated) return false;
  if (form.is_singleton && (object.size > 0 || !is_first_of_its_kind(object, name))) return false;
  return has_plain_parts(object) &&
         gives_tokens({&form, object.data, Node::no_serial, object.size, false}, object);
}

bool ImpliedJava::gives_tokens(const Node& candidate, const SerialObject& object) {
  TokenPairs pending;
  std::unordered_set<const Node*> seen;
  if (!add_tokens(candidate, object, pending)) return false;
  while (!pending.empty()) {
    const auto [made, read] = pending.back();
    pending.pop_back();
    const Node* node = node_of(made);
    if (node != nullptr && node_of(read) == (node == &candidate ? &object : node)) continue;
    // What has an identity of its own would be written once, and then be referred to.
    const bool has_identity = node != nullptr && node->serial != Node::no_serial;
    if (node == &candidate || (has_identity && !seen.insert(node).second)) return false;
    if (!is_same_token(made, read, pending)) return false;
  }
  return true;
}

bool ImpliedJava::add_tokens(const Node& made, const SerialObject& read, TokenPairs& pending) {
  const SerialObject lowered = java_forms_.to_java(made);
  if (lowered.code != read.code || lowered.descriptor != &own(*read.descriptor) ||
      lowered.tokens.size() != read.tokens.size())
    return false;
  for (std::size_t i = 0; i < read.tokens.size(); ++i)
    pending.emplace_back(lowered.tokens[i], read.tokens[i]);
  return holds_values(*made.form) || read.code == Code::object || has_same_data(made, read);
}

bool ImpliedJava::is_same_token(Value made, Value read, TokenPairs& pending) {
  const Node* node = node_of(made);
  const Node* token = node_of(read);
  const SerialObject* object = serial_object(read);
  if (node == nullptr) {
    return object == nullptr
               ? is_same_number(made, read)
               : !made.is_null() && is_same_number(made, object->unboxed) && is_implied(*object);
  }
  if (token == nullptr || node->form == nullptr || token->form == nullptr || serial_object(made) != nullptr)
    return false;
  if (is_block(made) || is_string_form(*node->form)) {
    return node->origin == token->origin && node->serial == Node::no_serial && object == nullptr &&
           node->text() == token->text() && (node->origin == Origin::interned || !uses_.is_repeated(*token));
  }
  if (object == nullptr) return false;
  if (!node->form->is_singleton) return !uses_.is_repeated(*object) && add_tokens(*node, *object, pending);
  return node->form->class_name == token->form->class_name && is_implied(*object) &&
         form_of(token->form->class_name)->form->is_singleton &&
         (holds_values(*node->form) || has_same_data(*node, *token));
}

}  // namespace kryopp::detail
