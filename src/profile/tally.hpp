#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

#include "model/stack.hpp"
#include "profile/record_observer.hpp"
#include "profile/site_tree.hpp"

namespace kryopp::detail {

/// The observer that counts bytes by path, class and kind. What runs for every field is in this header, so
/// that a decoder can inline it, and comes to a few additions.
class Tally final : public RecordObserver {
 public:
  Tally();

  KRYOPP_INLINE void begin_root(Serialization serialization) override {
    if (count_root()) record_start_ = total_;
    root_start_ = total_;
    serialization_ = serialization;
    has_met_[static_cast<std::size_t>(serialization)] = true;
    site_ = is_in_key() ? &key_root_ : has_keys() ? &value_root_ : &plain_root_;
    open_.truncate(1);
  }

  KRYOPP_INLINE void end_root() override {
    if (serialization_ == Serialization::kryo)
      needs_.largest_value = std::max(needs_.largest_value, total_ - root_start_);
    site_ = &framing_;
    if (!is_in_key()) end_record(total_ - record_start_);
  }

  KRYOPP_INLINE void begin_value(const void* type, std::string_view class_name) override {
    open(*site_, tree_.value_in(*site_, type, class_name));
  }

  KRYOPP_INLINE void end_value() override {
    site_ = open_.top().item;
    open_.pop();
  }

  KRYOPP_INLINE void begin_item(const Item& item) override {
    Site& body = *open_.top().body;
    site_ = item.index < body.items.size() ? body.items[item.index] : nullptr;
    if (site_ == nullptr) site_ = &tree_.add_item(body, item);
  }
  KRYOPP_INLINE void end_item() override { site_ = open_.top().value; }

  KRYOPP_INLINE void took(ByteKind kind, std::uint64_t /*offset*/, std::uint64_t size,
                          const ByteMeaning& /*meaning*/) override {
    add(*site_, kind, size);
    total_ += size;
  }

  KRYOPP_INLINE void numbered(std::uint32_t number) override { open_.top().numbered = number + 1; }
  void referred(std::uint32_t number, Referent referent) override;
  KRYOPP_INLINE void needs_registration(const Registration& type) override { count_use(*site_, type); }

  // For `UsualSteps`, which goes to the sites itself.
  /// `end_root` and `begin_root`, where records have no keys.
  KRYOPP_INLINE void begin_next_record() {
    needs_.largest_value = std::max(needs_.largest_value, latest_size());
    end_record(latest_size());
    count_keyless_root();
    record_start_ = root_start_ = total_;
    site_ = &plain_root_;
  }
  KRYOPP_INLINE Site& current_site() const { return *site_; }
  KRYOPP_INLINE Site& open_site() const { return *open_.top().value; }
  /// Those of the innermost object's first `count` items, with null for any that has not been met.
  KRYOPP_INLINE Site* const* item_sites(std::size_t count) const {
    std::vector<Site*>& items = open_.top().body->items;
    if (items.size() < count) [[unlikely]] {
      SiteTree::make_room(items, count);
    }
    return items.data();
  }
  KRYOPP_INLINE void open(Site& item, Site& value) {
    ++value.objects;
    open_.push({&item, &value, value.body, open_.top().numbered});
    site_ = &value;
  }
  KRYOPP_INLINE void add(Site& site, ByteKind kind, std::uint64_t size, std::uint64_t mark = 0,
                         std::uint64_t data = 0) const {
    site.bytes[static_cast<std::size_t>(kind)] += size;
    site.bytes[static_cast<std::size_t>(ByteKind::reference_mark)] += mark;
    site.bytes[static_cast<std::size_t>(ByteKind::data)] += data;
    site.latest_end = std::max(site.latest_end, record_start_) + size + mark + data;
  }
  KRYOPP_INLINE void add_to_total(std::uint64_t size) { total_ += size; }
  KRYOPP_INLINE void count_use(Site& site, const Registration& type) {
    if (site.unregistered != &type) [[unlikely]] {
      return count_unregistered(site, type);
    }
    ++*site.unregistered_uses;
  }

  /// Of the latest top-level object.
  Serialization serialization() const { return serialization_; }
  std::uint64_t total() const { return total_; }
  std::uint64_t latest_size() const { return total_ - record_start_; }
  /// What a record adds to `Window::extra_weight`, and that of all records since the last call.
  static double large_weight(std::uint64_t size);
  double take_large_weight() { return std::exchange(large_weight_, 0); }
  /// The latest record, if it is among the largest so far.
  LargeRecord* latest_if_large();

  /// Leaves `PathWeight::total` out, and `Profile::largest` unsorted.
  void add_to(Profile& profile) const;
  KryoNeeds needs() const;
  /// Those that have had an object.
  std::set<std::string> written_classes() const;

 private:
  struct Open {
    Site* item;
    Site* value;
    Site* body;
    std::uint32_t numbered;  // The number of the innermost object that has one, plus 1.
  };

  KRYOPP_INLINE void end_record(std::uint64_t size) {
    ++(size < small_sizes_.size() ? small_sizes_[size] : large_size(size));
    if (size >= least_large_size_) [[unlikely]] {
      keep_large_record(size);
    }
  }
  std::uint64_t& large_size(std::uint64_t size);
  void count_unregistered(Site& site, const Registration& type);
  void keep_large_record(std::uint64_t size);
  void count(Occurrences& occurrences, const Site& site) const;

  SiteTree tree_;
  Site& plain_root_;
  Site& key_root_;
  Site& value_root_;
  Site& framing_;
  Site* site_;
  Stack<Open> open_;  // The first stands for no object.
  std::uint64_t total_ = 0;
  std::uint64_t record_start_ = 0;
  std::uint64_t root_start_ = 0;
  Serialization serialization_ = Serialization::kryo;
  std::array<bool, 2> has_met_ = {};

  // An input of n bytes has at most sqrt(2n) different sizes, so they can all be counted.
  std::vector<std::uint64_t> small_sizes_;
  std::map<std::uint64_t, std::uint64_t> large_sizes_;
  double large_weight_ = 0;
  std::uint64_t least_large_size_ = 0;
  std::vector<LargeRecord> largest_;

  KryoNeeds needs_;
  std::unordered_map<const Registration*, Occurrences> unregistered_;
};

/// Largest first, and earliest among equals; drops all but `Profile::most_records`.
void keep_largest(std::vector<LargeRecord>& records);

}  // namespace kryopp::detail
