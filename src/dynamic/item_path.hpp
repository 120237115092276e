#pragma once

#include <cstddef>
#include <string_view>

#include <kryopp/detail/plan/trail.hpp>

#include "plan/layout.hpp"

namespace kryopp::detail {

/// What a Java map's item is called in a path, counting keys and values together.
inline std::string_view entry_half(std::size_t element) { return element % 2 == 0 ? "key" : "value"; }

/// Adds an object's item to the path of a failure, as the typed codec would name it.
inline void add_item(Trail& trail, const Layout& layout, std::size_t item) {
  const Form& form = layout.form;
  if (form.view == View::optional) return;
  if (item < form.parts.size()) return trail.add_field(form.parts[item].key, form.class_name);
  if (layout.loop.empty()) return trail.add_field("(removed)", form.class_name);
  const std::size_t element = item - form.parts.size();
  if (form.view == View::pairs) trail.add_field(entry_half(element), {});
  trail.add_element(element / layout.loop_width());
}

}  // namespace kryopp::detail
