#pragma once

#include <cstddef>
#include <cstdint>
#include <ranges>
#include <span>

#include <kryopp/detail/wire/numbers.hpp>

namespace kryopp {

namespace detail {
template <class T>
struct ArrayViewBody;
}

/// A JVM array of primitives that lies in someone else's memory, as a `std::string_view` does. It is no
/// `std::span`, because Kryo does not align its numbers.
template <class T>
class ArrayView {
 public:
  using value_type = T;

  ArrayView() = default;
  ArrayView(std::span<const T> numbers)
      : ArrayView(reinterpret_cast<const std::uint8_t*>(numbers.data()), numbers.size()) {}

  std::size_t size() const noexcept { return size_; }
  bool empty() const noexcept { return size_ == 0; }
  T operator[](std::size_t index) const noexcept { return detail::load<T>(bytes_ + index * sizeof(T)); }

  /// The numbers, as a random-access range.
  auto values() const noexcept {
    return std::views::iota(std::uint32_t{0}, static_cast<std::uint32_t>(size_)) |
           std::views::transform([view = *this](std::size_t index) { return view[index]; });
  }

 private:
  friend struct detail::ArrayViewBody<T>;

  ArrayView(const std::uint8_t* bytes, std::size_t size) : bytes_(bytes), size_(size) {}

  const std::uint8_t* bytes_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace kryopp
