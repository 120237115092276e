#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <kryopp/detail/plan/registration.hpp>
#include <kryopp/detail/runtime/error_path.hpp>
#include <kryopp/setup.hpp>

namespace kryopp::detail {

class WorkQuota;

/// For a `ClassKey`: `FieldSerializer`, or its compatible, tagged or version form.
inline constexpr std::string_view any_field_serializer = "a field serializer";

/// A class that compiled code names, with the serializer that the code mirrors.
struct ClassKey {
  static constexpr std::size_t cache_size = 128;

  constexpr ClassKey(std::string_view class_name, std::string_view mirrored,
                     std::string_view name_under_scala_2_12 = {})
      : name(class_name), serializer(mirrored), old_scala_name(name_under_scala_2_12) {
    std::uint32_t hash = 2166136261;
    for (const char c : name) hash = (hash ^ static_cast<std::uint8_t>(c)) * 16777619;
    cache_index = (hash ^ (hash >> 16)) % cache_size;
  }

  std::string_view name;
  std::string_view serializer;  ///< Empty if the class can have no other. It may be "A or B".
  std::string_view old_scala_name;
  std::size_t cache_index = 0;
};

/// All that precedes the fields of a new object with its class, where that is a small id and, with references
/// on, a mark. Most objects begin so, and one comparison can then stand for all the checks of their class.
struct ShortHead {
  const ClassKey* key = nullptr;  ///< Null if the class has no such head.
  std::uint16_t bytes = 0;
};

/// What a reader and a writer both keep between records.
class CodecState {
 public:
  explicit CodecState(Setup shared_setup);

  /// The class's registration, for one comparison once it has been looked up.
  KRYOPP_INLINE const Registration& bind(const ClassKey& key) {
    const Binding& binding = bindings_[key.cache_index];
    if (binding.key == &key) [[likely]] {
      return *binding.registration;
    }
    return bind_slowly(key);
  }

  /// Once the class has been bound, and if its compiled code is right for it.
  KRYOPP_INLINE const ShortHead& short_head(const ClassKey& key) const {
    return bindings_[key.cache_index].head;
  }
  /// For a class that has one.
  KRYOPP_INLINE const Registration& bound(const ClassKey& key) const {
    return *bindings_[key.cache_index].registration;
  }

  /// Throws if the JVM would refuse to use this class.
  KRYOPP_INLINE void require_usable(const Registration& type) const {
    if (type.is_refused) [[unlikely]] {
      fail_refused(type);
    }
  }

  /// Recursive code calls this on each level, and its outermost caller `mark_stack()`.
  KRYOPP_INLINE void check_stack() const {
    if (stack_top_ - stack_position() > limits.stack_bytes) [[unlikely]] {
      fail_too_deep();
    }
  }
  KRYOPP_INLINE void mark_stack() { stack_top_ = stack_position(); }

  /// A hand-written serializer may turn references off for a part of a record.
  void suspend_references(bool suspends) {
    are_references_suspended = suspends && setup.references();
    references = !suspends && setup.references();
  }

  const Setup setup;
  const Plan& plan;
  const Limits limits;
  bool references;
  bool are_references_suspended = false;
  const bool auto_reset;
  const bool tracks_enums;
  const bool has_kryo5_containers;
  const bool has_scala_2_12;
  /// Whether the last record left anything that the next one must clear. Flat ones leave nothing.
  bool is_dirty = false;
  /// The objects that earlier records numbered, if auto-reset is off.
  std::uint32_t carried_objects = 0;
  std::uint64_t records = 0;
  const Registration& string_class;
  ErrorPath error_path;
  WorkQuota* quota = nullptr;  ///< Only the program sets one.

 private:
  struct Binding {
    const ClassKey* key = nullptr;
    const Registration* registration = nullptr;
    ShortHead head;
  };

  KRYOPP_INLINE static std::uintptr_t stack_position() {
    return reinterpret_cast<std::uintptr_t>(__builtin_dwarf_cfa());
  }

  const Registration& bind_slowly(const ClassKey& key);
  [[noreturn]] KRYOPP_COLD void fail_refused(const Registration& type) const;
  [[noreturn]] KRYOPP_COLD void fail_too_deep() const;

  std::uintptr_t stack_top_ = 0;
  std::array<Binding, ClassKey::cache_size> bindings_;
};

}  // namespace kryopp::detail
