#pragma once

#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include <kryopp/detail/typed/description.hpp>

// What a value needs to be written back as it was read, where a plain C++ type has no place for it.
namespace kryopp {

namespace detail {
struct ClassForm;
class TypedReadState;
template <class Inner>
struct PreservedBody;

/// A shared `ClassForm`, or none. Unlike a `shared_ptr` it adds next to no code to each struct that has one.
class FormHandle {
 public:
  FormHandle() = default;
  explicit FormHandle(ClassForm&& form);
  FormHandle(const FormHandle& other) noexcept : shared_(other.shared_) {
    if (shared_ != nullptr) retain();
  }
  FormHandle(FormHandle&& other) noexcept : shared_(std::exchange(other.shared_, nullptr)) {}
  FormHandle& operator=(FormHandle other) noexcept {
    std::swap(shared_, other.shared_);
    return *this;
  }
  ~FormHandle() {
    if (shared_ != nullptr) release(shared_);
  }

  explicit operator bool() const { return shared_ != nullptr; }
  const ClassForm& operator*() const;

 private:
  struct Shared;

  void retain() const noexcept;
  static void release(Shared* shared) noexcept;

  Shared* shared_ = nullptr;
};

template <class T>
concept Keyed = requires { typename T::key_type; };

/// The keys of a set or map in the order of the bytes. Any other type has no need of them.
template <class T>
struct KeyOrder {};
template <Keyed T>
struct KeyOrder<T> : std::vector<typename T::key_type> {};
}  // namespace detail

/// What a reader knows of an object, apart from its fields. A struct keeps it in a member named
/// `kryopp_provenance`, which its description does not list. It takes no part in comparisons.
class Provenance {
 public:
  /// The same number in all the copies of an object that the JVM shared, and 0 in other objects. A writer
  /// makes one object again of those copies that are still equal.
  constexpr std::uint64_t shared_id() const { return bits_ >> 1; }
  /// Whether the bytes held a field that the struct lacks. A writer refuses such an object.
  constexpr bool has_lost_field() const { return (bits_ & 1) != 0; }

  constexpr bool operator==(const Provenance& /*other*/) const { return true; }
  constexpr std::strong_ordering operator<=>(const Provenance& /*other*/) const {
    return std::strong_ordering::equal;
  }

 private:
  friend class detail::TypedReadState;

  std::uint64_t bits_ = 0;
};

/// A container, date or tuple that is written back with the class, comparator, order and sharing that it was
/// read with. It is a `T` in every other way, and takes the same tag. One that was never read is written as
/// the tag says.
///
/// `declared_as` only makes types differ. Give fields of different JVM types different ones, so that
/// assigning one to the other copies the content alone, and not a class that the other cannot hold.
template <class T, FixedString declared_as = "">
class Preserved : public T {
 public:
  using Content = T;

  using T::T;
  Preserved() = default;
  Preserved(const T& content) : T(content) {}
  Preserved(T&& content) : T(std::move(content)) {}

  /// These two replace the content, and keep the class.
  template <class Other>
    requires(!std::same_as<std::remove_cvref_t<Other>, Preserved> && std::is_assignable_v<T&, Other>)
  Preserved& operator=(Other&& content) {
    static_cast<T&>(*this) = std::forward<Other>(content);
    return *this;
  }
  template <class Container = T>
  Preserved& operator=(std::initializer_list<typename Container::value_type> elements) {
    static_cast<T&>(*this) = elements;
    return *this;
  }

  /// Keeps the content alone, which is then written as the tag says.
  void forget_origin() {
    kryopp_provenance = {};
    form_ = {};
    order_ = {};
  }

  Provenance kryopp_provenance;

 private:
  template <class Inner>
  friend struct detail::PreservedBody;

  detail::FormHandle form_;  // None if the tag says it all.
  [[no_unique_address]] detail::KeyOrder<T> order_;
};

namespace detail {
template <class T>
inline constexpr bool is_preserved = false;
template <class T, FixedString declared_as>
inline constexpr bool is_preserved<Preserved<T, declared_as>> = true;

template <class T>
concept HasProvenance = std::same_as<decltype(T::kryopp_provenance), Provenance>;
}  // namespace detail

}  // namespace kryopp

// For structured bindings. NOLINTBEGIN(bugprone-std-namespace-modification,modernize-type-traits)
template <class T, kryopp::FixedString declared_as>
  requires requires { std::tuple_size<T>::value; }
struct std::tuple_size<kryopp::Preserved<T, declared_as>> : std::tuple_size<T> {};

template <std::size_t index, class T, kryopp::FixedString declared_as>
struct std::tuple_element<index, kryopp::Preserved<T, declared_as>> : std::tuple_element<index, T> {};
// NOLINTEND(bugprone-std-namespace-modification,modernize-type-traits)
