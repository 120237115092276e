#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <kryopp/setup.hpp>

#include "plan/class_library.hpp"
#include "plan/class_quota.hpp"
#include "plan/dialect.hpp"
#include "plan/layout.hpp"

namespace kryopp::detail {

inline constexpr std::int32_t highest_id = INT32_MAX - first_class_id;

/// The library's way into a `SetupBuilder`.
struct BuilderAccess {
  static Recipe& recipe(SetupBuilder& builder) { return builder.recipe_; }
  static SetupBuilder of(Recipe recipe) { return SetupBuilder(std::move(recipe)); }
};

inline SetupBuilder builder_of(Recipe recipe) { return BuilderAccess::of(std::move(recipe)); }

/// The inside of a `Setup`: Kryo's class resolver. Ids are settled at construction. Layouts and
/// unregistered classes are added on first use, under a lock, and never change or move afterwards.
class Plan {
 public:
  explicit Plan(Recipe recipe);

  static const Plan& of(const Setup& setup) { return *setup.plan_; }
  static std::shared_ptr<const Plan> share(const Setup& setup) { return setup.plan_; }

  const Recipe& recipe() const { return recipe_; }
  const Dialect& dialect() const { return *recipe_.dialect; }
  WireFormat format() const;
  /// Whether type arguments leave classes off the wire.
  bool optimizes_generics() const { return recipe_.optimized_generics.value_or(dialect().reads_generics); }
  const ClassLibrary& classes() const { return classes_; }

  /// A box gives its primitive's registration. The name must be valid.
  const Registration& registration(std::string_view name) const;
  const Registration& box(Kind kind) const {
    return *boxes_[static_cast<std::size_t>(&primitive_of(kind) - jvm_primitives.data())];
  }
  const Registration* find_registered(std::string_view name) const;
  const Registration* find_by_id(std::int32_t id) const;
  const std::map<std::int32_t, Registration*>& by_id() const { return by_id_; }
  /// The lower ids as a table, by `wire_class`, with null for a gap.
  std::span<const Registration* const> common_classes() const { return common_classes_; }

  /// The class that an enum constant goes under: an unregistered one with a body has its own.
  const Registration& class_of_constant(const Registration& enum_class, std::string_view body_class) const;

  /// Throws if the class is missing or its serializer is not in the catalogue.
  const Layout& layout(const Registration& type) const {
    const Layout* linked = type.layout.load(std::memory_order_acquire);
    return linked != nullptr ? *linked : link(type);
  }

  /// The class as it is where a step gives it `serializer`, if that is not null. This is only for its body:
  /// on the wire the class is still `type`. The serializer must belong to a layout of this plan.
  const Registration& under(const SerializerChoice* serializer, const Registration& type) const {
    return serializer == nullptr ? type : bind(*serializer, type);
  }

  /// Makes a serializer that code has come up with one of this plan's. The first of each key stays.
  const std::shared_ptr<const SerializerChoice>& keep(
      const std::string& key, std::shared_ptr<const SerializerChoice> serializer) const;

  /// Notes that typed code must follow this class's layout step by step.
  void leave_rolled(const Registration& type, BodyTraits traits) const;

 private:
  void apply(const RegisterCall& call, std::size_t default_rules);
  const Registration& bind(const SerializerChoice& serializer, const Registration& type) const;
  const Layout& link(const Registration& type) const;

  Recipe recipe_;
  ClassLibrary classes_;
  std::deque<Registration> registered_;
  std::unordered_map<std::string_view, Registration*> by_name_;
  std::map<std::int32_t, Registration*> by_id_;
  std::int32_t lowest_free_id_ = 0;
  std::vector<const Registration*> common_classes_;
  std::vector<const Registration*> boxes_;

  mutable std::mutex mutex_;
  mutable std::map<std::string, Registration, std::less<>> unregistered_;
  mutable ClassQuota unregistered_quota_{recipe_.limits};
  mutable std::map<std::pair<const SerializerChoice*, const Registration*>, Registration> bound_;
  mutable std::deque<Layout> layouts_;
  mutable std::map<std::string, std::shared_ptr<const SerializerChoice>> kept_;
};

}  // namespace kryopp::detail
