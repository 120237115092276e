#include "profile/site_tree.hpp"

#include <algorithm>

#include "model/class_names.hpp"
#include "profile/path_names.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

constexpr std::size_t deepest_site = 32;
constexpr std::size_t most_sites = 20'000;

// A list of lists is not recursion, so a container may come within itself a few times.
Site* recurring_body(const Site& value) {
  const std::string_view name = value.class_name;
  const bool is_container = is_array(name) || name.starts_with("scala.") || name.starts_with("java.");
  std::size_t allowed = is_container ? 3 : 0;
  for (Site* outer = value.owner; outer != nullptr; outer = outer->owner) {
    if (outer->type == value.type && allowed-- == 0) return outer;
  }
  return nullptr;
}

}  // namespace

Site* Site::find_value(const void* its_type) {
  const auto found = std::ranges::lower_bound(values, its_type, {}, &std::pair<const void*, Site*>::first);
  return found != values.end() && found->first == its_type ? found->second : nullptr;
}

void SiteTree::make_room(std::vector<Site*>& items, std::size_t count) { items.resize(count); }

SiteTree::SiteTree() : elsewhere_(add_root("", "")) { elsewhere_.depth = deepest_site; }

Site& SiteTree::add_root(std::string_view name, std::string_view class_name) {
  Site& root = sites_.emplace_back();
  root.path = name;
  root.class_name = class_name;
  return root;
}

Site& SiteTree::find_value(Site& item, const void* type, std::string_view class_name) {
  if (Site* known = item.find_value(type)) return *known;
  if (&item != &elsewhere_ && (item.depth >= deepest_site || sites_.size() >= most_sites))
    return find_value(elsewhere_, type, class_name.empty() ? item.class_name : class_name);
  Site& value = add_value(item, class_name);
  value.type = type;
  if (Site* outer = recurring_body(value)) value.body = outer;
  item.values.emplace(std::ranges::lower_bound(item.values, type, {}, &std::pair<const void*, Site*>::first),
                      type, &value);
  return value;
}

Site& SiteTree::add_value(const Site& item, std::string_view class_name) {
  Site& value = sites_.emplace_back();
  value.owner = item.owner;
  value.depth = item.depth + 1;
  value.is_group = class_name.empty();
  value.class_name = value.is_group ? item.class_name : boxed_name(class_name);
  value.parent_path = item.parent_path;
  value.path = !item.path.empty() ? item.path
                                  : concat(&item == &elsewhere_ ? "(deep) " : "", root_segment(class_name));
  return value;
}

Site& SiteTree::add_item(Site& body, Item item) {
  Site& site = sites_.emplace_back();
  site.owner = &body;
  site.depth = body.depth;
  site.class_name = body.class_name;
  site.path = body.path + item_segment(item, false);
  site.parent_path = site.path == body.path ? body.parent_path : body.path;
  if (item.index >= body.items.size()) body.items.resize(item.index + 1);
  return *(body.items[item.index] = &site);
}

}  // namespace kryopp::detail
