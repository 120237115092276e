#include "profile/path_names.hpp"

#include "model/class_names.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

// Each line's classes are nested in wrappers.
std::string_view without_shell_wrappers(std::string_view name) {
  if (!is_from_shell(name)) return name;
  for (const std::string_view wrapper : {"$iw$", "$Helper$"}) {
    if (const std::size_t at = name.rfind(wrapper); at != std::string_view::npos)
      return name.substr(at + wrapper.size());
  }
  return name;
}

}  // namespace

std::string source_name(std::string_view class_name) {
  if (!is_valid_class_name(class_name)) return std::string(class_name);
  std::string brackets;
  for (; is_array(class_name); class_name = component_of(class_name)) brackets += "[]";
  return concat(without_shell_wrappers(class_name), brackets, is_from_shell(class_name) ? " (shell)" : "");
}

std::string root_segment(std::string_view class_name) {
  if (is_array(class_name)) return "array";
  const std::string_view name = without_shell_wrappers(boxed_name(class_name));
  return excerpt(name.substr(name.rfind('.') + 1));
}

std::string item_segment(const Item& item, bool is_exact) {
  std::string segment;
  if (item.element != Item::no_element) segment = is_exact ? concat('[', item.element, ']') : "[]";
  return concat(segment, item.name.empty() || item.name.starts_with('[') ? "" : ".", excerpt(item.name));
}

void CurrentPath::begin_root(std::string_view name) { segments_.assign(1, std::string(name)); }

void CurrentPath::begin_value(std::string_view class_name) {
  if (segments_.size() == 1 && segments_.front().empty()) segments_.front() = root_segment(class_name);
  segments_.emplace_back();
}

std::string CurrentPath::text() const {
  constexpr std::size_t kept = 6;
  std::string path;
  for (std::size_t i = 0; i < segments_.size(); ++i) {
    if (i == kept && segments_.size() > 2 * kept + 1) {
      path += concat(".(", segments_.size() - 2 * kept, " more)");
      i = segments_.size() - kept;
    }
    path += segments_[i];
  }
  return path;
}

}  // namespace kryopp::detail
