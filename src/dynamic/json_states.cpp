#include "dynamic/json_states.hpp"

#include "wire/message.hpp"
#include "wire/text_sink.hpp"

namespace kryopp::detail {
namespace {

using Role = JsonState::Role;

std::string json_string(std::string_view text) {
  TextSink sink;
  JsonText json(sink);
  json.string(text);
  json.end_line();
  json.flush();
  sink.text.pop_back();
  return std::move(sink.text);
}

}  // namespace

JsonStates::JsonStates() {
  JsonState& array = add(Role::plain, "[", "[]");
  JsonState& element = add(Role::plain, ",", "]");
  array.next = element.next = &element;
  JsonState& optional = add(Role::plain, "", "null");
  optional.next = &add(Role::unfit, "");
  array.ends_empty = optional.ends_empty = true;
  array_ = &array;
  optional_ = &optional;
}

JsonState& JsonStates::add(Role role, std::string before, std::string end) {
  return states_.emplace_back(JsonState{.role = role,
                                        .before = JsonText::Prepared(std::move(before)),
                                        .end = JsonText::Prepared(std::move(end))});
}

const JsonState* JsonStates::add_form(const Form& form) {
  switch (form.view) {
    case View::object: return add_object(form);
    case View::tuple: return array_;
    case View::elements: return after_parts(form, array_);
    case View::pairs: return after_parts(form, pairs_);
    case View::entries: return after_parts(form, entries_);
    case View::optional: return form.parts.size() <= 1 ? optional_ : nullptr;
    default: return nullptr;
  }
}

const JsonState* JsonStates::add_object(const Form& form) {
  std::string before = form.class_name.empty() ? "{" : concat("{\"@class\":", json_string(form.class_name));
  const JsonState* first = nullptr;
  const JsonState** link = &first;
  for (const Part& part : form.parts) {
    const char* comma = before == "{" ? "" : ",";
    JsonState& state = add(Role::plain, concat(std::exchange(before, {}), comma, json_string(part.key), ':'));
    *std::exchange(link, &state.next) = &state;
  }
  JsonState& last = add(Role::unfit, "", before + '}');
  last.ends_empty = form.is_singleton && form.parts.empty();
  *link = &last;
  return first;
}

const JsonState* JsonStates::add_map(bool has_entries) {
  const auto at_turn = [&](JsonState& key, const char* end) -> JsonState& {
    JsonState& state = has_entries ? add(Role::entry, "") : key;
    if (has_entries) state.next = &key;
    state.end = JsonText::Prepared(end);
    return state;
  };
  const auto add_style = [&](Role key_role, const char* first, const char* between, const char* later,
                             const char* end) {
    JsonState& first_key = add(Role::plain, first);
    JsonState& value = add(Role::plain, between);
    JsonState& later_key = add(key_role, later);
    first_key.next = later_key.next = &value;
    value.next = &at_turn(later_key, end);
    return &first_key;
  };
  JsonState& choice = add(Role::first_key, "");
  choice.next = add_style(Role::named_key, "{", ":", ",", "}");
  choice.other = add_style(Role::plain, "[[", ",", "],[", "]]");
  JsonState& first = at_turn(choice, "{}");
  first.ends_empty = true;
  return &first;
}

const JsonState* JsonStates::after_parts(const Form& form, const JsonState* first) {
  for (std::size_t left = form.parts.size(); left > 0; --left) {
    JsonState& part = add(Role::hidden, "");
    part.next = std::exchange(first, &part);
  }
  return first;
}

}  // namespace kryopp::detail
