#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include <kryopp/detail/runtime/identity_table.hpp>

#include "plan/plan.hpp"
#include "views/views.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {

inline Enumerated enumerated(const Node& node) {
  const Node* owner = node_of(node.content(0));
  if (owner == nullptr) fail_malformed(node, "belongs to no enumeration");
  return {owner->form->class_name, node.content(1).as_integer()};
}

/// Throws if the enumeration's class shows that none of its values has this id.
inline void require_enumerated(const ClassLibrary& classes, Enumerated value) {
  const ClassInfo* owner = classes.find(value.owner);
  if (owner != nullptr && !owner->enumeration_values.empty() &&
      std::ranges::count(owner->enumeration_values, value.id, &EnumerationValue::id) == 0)
    throw Error(ErrorKind::mismatch, concat(value.owner, " has no value with the id ", value.id));
}

/// An enumeration that is an `object` has one instance of each value, whatever the source said.
inline Identity identity_of_enumerated(const Plan& plan, const Node& node) {
  const Node* owner = node_of(node.content(0));
  if (owner == nullptr || !owner->form->is_singleton) return {nullptr, node.serial};
  const Enumerated value = enumerated(node);
  constexpr std::int64_t clear_of_the_owner = std::int64_t{1} << 32;
  return {&plan.registration(value.owner), static_cast<std::uint64_t>(value.id + clear_of_the_owner)};
}

}  // namespace kryopp::detail
