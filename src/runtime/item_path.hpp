#pragma once

#include <cstddef>
#include <string_view>

#include <kryopp/detail/runtime/error_path.hpp>

#include "plan/items.hpp"

namespace kryopp::detail {

/// Adds an object's item to the path of a failure, as the typed codec would name it.
inline void add_item(ErrorPath& error_path, const Layout& layout, std::size_t item) {
  const Item place = item_of(layout, item);
  const bool is_element = place.element != Item::no_element;
  if (!place.name.empty())
    error_path.add_field(place.name, is_element ? std::string_view() : layout.form.class_name);
  if (is_element) error_path.add_element(place.element);
}

}  // namespace kryopp::detail
