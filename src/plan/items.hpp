#pragma once

#include <cstddef>
#include <string_view>

#include "plan/layout.hpp"

namespace kryopp::detail {

/// A place in an object or a container.
struct Item {
  static constexpr std::size_t no_element = SIZE_MAX;

  std::size_t index;      ///< Small, and the same for all items of one class that share a path.
  std::string_view name;  ///< Empty for a plain element, and for the content of an optional.
  std::size_t element = no_element;
};

/// What a Java map's item is called in a path, counting keys and values together.
inline std::string_view entry_half(std::size_t element) { return element % 2 == 0 ? "key" : "value"; }

/// An object's item by its number, counting parts and then elements.
inline Item item_of(const Layout& layout, std::size_t item) {
  const Form& form = layout.form;
  const std::size_t parts = form.parts.size();
  if (form.view == View::optional) return {0, {}};
  if (item < parts) return {item, form.parts[item].key};
  if (layout.loop.empty()) return {parts, "(removed)"};
  const std::size_t element = item - parts;
  if (form.view == View::pairs) return {parts + element % 2, entry_half(element), element / 2};
  return {parts, {}, layout.loop.size() == 1 ? element : element / layout.loop_width()};
}

}  // namespace kryopp::detail
