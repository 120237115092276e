#include "dynamic/code/held_observer.hpp"

#include <string>
#include <utility>

namespace kryopp::detail {

template <class Event>
void HeldObserver::tell(Event event) {
  if (depth_ > 0) {
    events_.emplace_back(std::move(event));
  } else if (!is_skipping_) {
    event();
  }
}

void HeldObserver::hold() {
  is_skipping_ = false;
  ++depth_;
}

void HeldObserver::release() {
  if (depth_ == 1) return flush();
  --depth_;
}

void HeldObserver::flush() {
  depth_ = 0;
  for (const auto& event : std::exchange(events_, {})) event();
  parts_.clear();
  data_kind_ = ByteKind::data;
}

std::size_t HeldObserver::begin_part(std::string_view method) {
  parts_.push_back({Item{0, method}});
  tell([this, part = parts_.size() - 1] {
    parts_[part].item ? observer_->begin_item(*parts_[part].item) : observer_->end_item();
    data_kind_ = parts_[part].kind;
  });
  return parts_.size() - 1;
}

void HeldObserver::begin_root(Serialization serialization) {
  tell([this, serialization] { observer_->begin_root(serialization); });
}

void HeldObserver::end_root() { observer_->end_root(); }

void HeldObserver::stop() {
  is_skipping_ = false;
  flush();
  observer_->stop();
}

void HeldObserver::begin_value(const void* type, std::string_view class_name) {
  tell([this, type, class_name] {
    data_kind_ = ByteKind::data;
    observer_->begin_value(type, class_name);
  });
}

void HeldObserver::end_value() {
  tell([this] {
    data_kind_ = ByteKind::data;
    observer_->end_value();
  });
}

void HeldObserver::begin_item(const Item& item) {
  tell([this, item] { observer_->begin_item(item); });
}

void HeldObserver::end_item() {
  tell([this] { observer_->end_item(); });
}

void HeldObserver::took(ByteKind kind, std::uint64_t offset, std::uint64_t size, const ByteMeaning& meaning) {
  if (depth_ == 0) return tell([&] { observer_->took(kind, offset, size, meaning); });
  const auto text = meaning.text.data() != nullptr ? std::optional<std::string>(meaning.text) : std::nullopt;
  tell([this, kind, offset, size, number = meaning.number, text] {
    observer_->took(kind == ByteKind::data ? data_kind_ : kind, offset, size,
                    {number, text ? std::string_view(*text) : std::string_view()});
  });
}

void HeldObserver::referred(std::uint32_t number, Referent referent) {
  tell([this, number, referent] { observer_->referred(number, referent); });
}

void HeldObserver::numbered(std::uint32_t number) {
  tell([this, number] { observer_->numbered(number); });
}

void HeldObserver::needs_registration(const Registration& type) {
  tell([this, &type] { observer_->needs_registration(type); });
}

}  // namespace kryopp::detail
