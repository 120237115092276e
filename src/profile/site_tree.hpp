#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <kryopp/detail/wire/compiler.hpp>

#include "profile/profile.hpp"

namespace kryopp::detail {

/// Where bytes are counted: an item of a class at some path, or the objects of one class in such an item.
struct Site {
  /// Of an item: the site of its objects of this type, or null if it has had none.
  KRYOPP_INLINE Site* known_value(const void* its_type) {
    return last_type == its_type ? last_value : find_value(its_type);
  }
  Site* find_value(const void* its_type);

  KindBytes bytes;
  std::uint64_t objects = 0;
  /// The start of the latest record that has bytes here, plus those bytes. That is never past the next start.
  std::uint64_t latest_end = 0;
  // The unregistered class that was last met here, and its count.
  const Registration* unregistered = nullptr;
  std::uint64_t* unregistered_uses = nullptr;

  // Of an item: the sites of its objects, sorted by type, and the one that was used last.
  const void* last_type = nullptr;
  Site* last_value = nullptr;
  std::vector<std::pair<const void*, Site*>> values;
  // Of an object: the site that has its items, which is an outer one where a class recurs.
  Site* body = this;
  std::vector<Site*> items;
  const void* type = nullptr;
  bool is_group = false;

  Site* owner = nullptr;  ///< The enclosing object's.
  std::size_t depth = 0;
  std::string class_name;
  std::string path;
  std::string parent_path;
};

/// The sites that an input has reached. Their number is bounded whatever it holds: the paths of a class
/// that contains itself are folded into the outermost, and past a limit paths begin afresh at each class.
class SiteTree {
 public:
  SiteTree();

  /// The item that holds top-level objects. Without a name, their paths begin with their class.
  Site& add_root(std::string_view name, std::string_view class_name);

  KRYOPP_INLINE Site& value_in(Site& item, const void* type, std::string_view class_name) {
    if (item.last_type != type) [[unlikely]] {
      item.last_value = &find_value(item, type, class_name);
      item.last_type = type;
    }
    return *item.last_value;
  }

  Site& add_item(Site& body, Item item);
  KRYOPP_COLD static void make_room(std::vector<Site*>& items, std::size_t count);

  const std::deque<Site>& sites() const { return sites_; }

 private:
  Site& find_value(Site& item, const void* type, std::string_view class_name);
  Site& add_value(const Site& item, std::string_view class_name);

  std::deque<Site> sites_;
  Site& elsewhere_;
};

}  // namespace kryopp::detail
