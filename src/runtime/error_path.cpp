#include <kryopp/detail/runtime/error_path.hpp>

#include <algorithm>
#include <utility>

#include "wire/message.hpp"

namespace kryopp::detail {

void ErrorPath::add_field(std::string_view name, std::string_view owner) {
  segments_.emplace_back(name);
  add_class(owner);
}

void ErrorPath::add_element(std::size_t index) { segments_.push_back(concat('[', index, ']')); }

void ErrorPath::add_class(std::string_view name) {
  if (class_name_.empty()) class_name_ = name;
}

void ErrorPath::move_into(Location& where) {
  std::ranges::reverse(segments_);
  where.path = join_path(std::exchange(segments_, {}));
  where.class_name = std::exchange(class_name_, {});
}

}  // namespace kryopp::detail
