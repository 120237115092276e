#include <kryopp/detail/typed/preserved.hpp>

#include <algorithm>
#include <atomic>
#include <utility>

namespace kryopp::detail {

void AddressSet::add(const void* address) { addresses_.push_back(address); }

bool AddressSet::contains(const void* address) {
  if (!std::exchange(is_sorted_, true)) std::ranges::sort(addresses_);
  return std::ranges::binary_search(addresses_, address);
}

struct FormHandle::Shared {
  ClassForm form;
  std::atomic<std::size_t> handles = 1;
};

FormHandle::FormHandle(ClassForm&& form) : shared_(new Shared{std::move(form)}) {}

const ClassForm& FormHandle::operator*() const { return shared_->form; }

void FormHandle::retain() const noexcept { ++shared_->handles; }

void FormHandle::release(Shared* shared) noexcept {
  if (--shared->handles == 0) delete shared;
}

FormHandle keep_form(TypedReadState& state, const Registration& type, ClassForm* form,
                     std::string_view tag_class) {
  state.charge(sizeof(ClassForm) + type.name.size());
  ClassForm kept = form != nullptr ? std::move(*form) : ClassForm();
  kept.class_name = type.name;
  kept.tag_class = tag_class;
  return FormHandle(std::move(kept));
}

const ClassForm* form_for(const FormHandle& handle, std::string_view tag_class) {
  return (*handle).tag_class == tag_class ? &*handle : nullptr;
}

}  // namespace kryopp::detail
