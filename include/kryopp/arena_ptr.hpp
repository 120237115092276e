#pragma once

namespace kryopp {

/// A pointer with identity that owns nothing, for graphs. A reader makes the objects in its arena, where they
/// last until its next call, or as long as the result of `take_arena()`. A writer takes any address.
template <class T>
class ArenaPtr {
 public:
  using element_type = T;

  constexpr ArenaPtr() noexcept = default;
  constexpr ArenaPtr(T* object) noexcept : object_(object) {}

  constexpr T* get() const noexcept { return object_; }
  constexpr T& operator*() const noexcept { return *object_; }
  constexpr T* operator->() const noexcept { return object_; }
  constexpr explicit operator bool() const noexcept { return object_ != nullptr; }
  constexpr bool operator==(const ArenaPtr&) const noexcept = default;

 private:
  T* object_ = nullptr;
};

}  // namespace kryopp
