#include "profile/tally.hpp"

#include <cmath>

#include "plan/layout.hpp"

namespace kryopp::detail {
namespace {

constexpr std::size_t first_large_size = 4096;
constexpr std::size_t paths_per_record = 3;

// A constant with a body goes under its own class, but it is the enum that must be registered.
const std::string& name_to_register(const Registration& type) {
  const Layout* layout = type.layout.load(std::memory_order_acquire);
  return layout != nullptr && layout->shape == Shape::enumeration ? layout->form.class_name : type.name;
}

std::string path_of(const Site& site) { return site.path.empty() ? "null" : site.path; }

// A job often takes a tuple apart, and then its members are records too.
bool is_record(const Site& site) {
  constexpr std::size_t deepest_member = 3;
  if (site.type == nullptr || site.is_group || site.depth > deepest_member) return false;
  for (const Site* owner = site.owner; owner != nullptr; owner = owner->owner) {
    if (!owner->class_name.starts_with("scala.Tuple")) return false;
  }
  return true;
}

}  // namespace

Tally::Tally()
    : plain_root_(tree_.add_root("", "(null)")),
      key_root_(tree_.add_root("key", "(null)")),
      value_root_(tree_.add_root("value", "(null)")),
      framing_(tree_.add_root("(framing)", "(framing)")),
      site_(&framing_),
      small_sizes_(first_large_size) {
  open_.push({&framing_, &framing_, &framing_, 0});
}

void Tally::referred(std::uint32_t number, Referent referent) {
  --site_->objects;
  if (referent == Referent::in_java) return;
  // Objects are numbered as they begin, so the numbers of the open ones rise.
  const bool is_open = std::ranges::binary_search(open_, number + 1, {}, &Open::numbered);
  count(is_open ? needs_.cyclic : referent == Referent::constant ? needs_.repeated : needs_.shared, *site_);
}

void Tally::count_unregistered(Site& site, const Registration& type) {
  Occurrences& uses = unregistered_[&type];
  count(uses, site);
  site.unregistered = &type;
  site.unregistered_uses = &uses.count;
}

std::uint64_t& Tally::large_size(std::uint64_t size) {
  large_weight_ += large_weight(size);
  return large_sizes_[size];
}

double Tally::large_weight(std::uint64_t size) {
  return size < first_large_size ? 0 : static_cast<double>(size) * std::sqrt(static_cast<double>(size)) / 16;
}

void Tally::count(Occurrences& occurrences, const Site& site) const {
  if (occurrences.count++ > 0) return;
  occurrences.place = place();
  occurrences.path = site.path;
}

void Tally::keep_large_record(std::uint64_t size) {
  std::map<std::string, std::uint64_t> weights;
  for (const Site& site : tree_.sites()) {
    if (site.latest_end > record_start_ && &site != &framing_)
      weights[path_of(site)] += site.latest_end - record_start_;
  }
  LargeRecord& record = largest_.emplace_back(LargeRecord{size, place(), {}, {}});
  for (const auto& [path, bytes] : weights) record.heaviest_paths.push_back({path, bytes});
  sort_by_weight(record.heaviest_paths);
  record.heaviest_paths.resize(std::min(weights.size(), paths_per_record));
  keep_largest(largest_);
  if (largest_.size() == Profile::most_records) least_large_size_ = largest_.back().bytes + 1;
}

LargeRecord* Tally::latest_if_large() {
  if (latest_size() + 1 < least_large_size_) return nullptr;
  const auto found = std::ranges::find_if(largest_, [this](const LargeRecord& record) {
    return record.place.record == place().record && record.place.split == place().split;
  });
  return found == largest_.end() ? nullptr : &*found;
}

void Tally::add_to(Profile& profile) const {
  for (const Site& site : tree_.sites()) {
    if (site.objects == 0 && site.owner == nullptr && site.bytes.sum() == 0) continue;
    profile.kinds.add(site.bytes);
    ClassWeight& type = profile.classes[site.class_name];
    type.own.add(site.bytes);
    type.objects += site.is_group ? 0 : site.objects;
    PathWeight& path = profile.paths[path_of(site)];
    path.own.add(site.bytes);
    path.parent = site.parent_path;
  }
  for (std::size_t size = 0; size < small_sizes_.size(); ++size) {
    if (small_sizes_[size] > 0) profile.record_sizes[size] += small_sizes_[size];
  }
  for (const auto& [size, count] : large_sizes_) profile.record_sizes[size] += count;
  profile.largest.insert(profile.largest.end(), largest_.begin(), largest_.end());
  for (const Serialization each : {Serialization::kryo, Serialization::java}) {
    if (has_met_[static_cast<std::size_t>(each)]) profile.serializations.insert(each);
  }
  profile.needs.add(needs());
}

KryoNeeds Tally::needs() const {
  KryoNeeds needs = needs_;
  for (const auto& [type, uses] : unregistered_) needs.unregistered[name_to_register(*type)].add(uses);
  for (const Site& site : tree_.sites()) {
    if (is_record(site)) needs.record_classes.insert(site.class_name);
  }
  return needs;
}

std::set<std::string> Tally::written_classes() const {
  std::set<std::string> names;
  for (const Site& site : tree_.sites()) {
    if (site.objects > 0 && !site.is_group) names.insert(site.class_name);
  }
  return names;
}

void keep_largest(std::vector<LargeRecord>& records) {
  std::ranges::sort(records, [](const LargeRecord& a, const LargeRecord& b) {
    return a.bytes != b.bytes ? a.bytes > b.bytes : a.place.is_before(b.place);
  });
  records.resize(std::min(records.size(), Profile::most_records));
}

}  // namespace kryopp::detail
