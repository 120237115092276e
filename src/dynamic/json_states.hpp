#pragma once

#include <cstdint>
#include <deque>

#include "dynamic/json_text.hpp"
#include "model/node.hpp"
#include "model/pointer_map.hpp"

namespace kryopp::detail {

/// A place between the items of one object's JSON, with the text that comes before the next item and the
/// text that would end the object. So keys are escaped once, and commas need no branch.
struct JsonState {
  /// What the next item is.
  enum class Role : std::uint8_t {
    plain,
    named_key,  ///< Of a map whose keys have been strings so far.
    first_key,  ///< `next` is the state for a string, and `other` for any other key.
    entry,      ///< A tuple, whose two items go on from `next`.
    hidden,     ///< A part of a collection or map, such as its comparator.
    unfit,      ///< Whatever it is, the record needs a tree.
    built,      ///< It goes into a node.
    after_built,
  };

  Role role = Role::plain;
  bool ends_empty = false;  ///< If the object ends here, a later reference shows it again.
  const JsonState* next = nullptr;
  const JsonState* other = nullptr;
  JsonText::Prepared before = JsonText::Prepared();
  JsonText::Prepared end = JsonText::Prepared();
};

/// The states of each form's JSON.
class JsonStates {
 public:
  JsonStates();

  /// Null if the JSON of such an object can only be made of its node.
  KRYOPP_INLINE const JsonState* first_of(const Form& form) {
    return by_form_.get(form, [&] { return add_form(form); });
  }

  const JsonState root;
  const JsonState built{JsonState::Role::built};
  const JsonState after_built{JsonState::Role::after_built};

 private:
  JsonState& add(JsonState::Role role, std::string before, std::string end = {});
  const JsonState* add_form(const Form& form);
  const JsonState* add_object(const Form& form);
  const JsonState* add_map(bool has_entries);
  const JsonState* after_parts(const Form& form, const JsonState* first);

  std::deque<JsonState> states_;
  const JsonState* array_;
  const JsonState* pairs_ = add_map(false);
  const JsonState* entries_ = add_map(true);
  const JsonState* optional_;
  PointerMap<Form, const JsonState*> by_form_;
};

}  // namespace kryopp::detail
