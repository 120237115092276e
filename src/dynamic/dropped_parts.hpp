#pragma once

#include <cstddef>
#include <vector>

#include "plan/plan.hpp"
#include "views/loss_guard.hpp"

namespace kryopp::detail {

/// What is lost when the nodes of one form are written with another layout.
class DroppedParts {
 public:
  DroppedParts() = default;
  DroppedParts(const Plan& target_plan, const Form& source, const Layout& target);

  bool is_empty() const { return always_.empty() && constructed_.empty() && conditional_.empty(); }
  KRYOPP_INLINE void report(const Node& node, LossGuard& guard) const {
    if (!always_.empty()) guard.report(always_);
    if (!constructed_.empty() && node.origin != Origin::java_object) guard.report(constructed_);
    if (!conditional_.empty()) report_conditional(node, guard);
  }
  /// Fills in the target's parts that the node lacks, as Kryo would have when it read the node. Java
  /// serialization calls no constructor of the class.
  void initialise(const Node& node, std::span<Value> parts) const {
    for (const InitialField& field : initial_) {
      if (field.value && node.origin != Origin::java_object) parts[field.part] = *field.value;
    }
  }

 private:
  struct Conditional {
    std::size_t index;
    bool (*matters)(const Node& owner, Value part);
    Loss loss;
    std::string_view java_field = {};  // If given, the value is this field of a Java stream's object.
  };

  void report_conditional(const Node& node, LossGuard& guard) const;

  std::vector<Loss> always_;
  std::vector<InitialField> initial_;
  std::vector<Loss> constructed_;  // Those of `initial_` that are not known.
  std::vector<Conditional> conditional_;
};

}  // namespace kryopp::detail
