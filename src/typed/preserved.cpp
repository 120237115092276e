#include <kryopp/detail/typed/preserved.hpp>

#include <algorithm>
#include <utility>

namespace kryopp::detail {

void AddressSet::add(const void* address) { addresses_.push_back(address); }

bool AddressSet::contains(const void* address) {
  if (!std::exchange(is_sorted_, true)) std::ranges::sort(addresses_);
  return std::ranges::binary_search(addresses_, address);
}

std::shared_ptr<const ClassForm> keep_form(TypedReadState& state, const Registration& type, ClassForm* form, std::string_view tag_class) {
  state.charge(sizeof(ClassForm) + type.name.size());
  auto kept = std::make_shared<ClassForm>(form != nullptr ? std::move(*form) : ClassForm());
  kept->class_name = type.name;
  kept->tag_class = tag_class;
  return kept;
}

}  // namespace kryopp::detail
