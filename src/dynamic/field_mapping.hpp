#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "dynamic/dropped_parts.hpp"
#include "plan/plan.hpp"
#include "views/rebuilding.hpp"

namespace kryopp::detail {

/// How the nodes that one layout made fit another layout of their class: under another setup, a class
/// may have another serializer, other fields or other constants.
class FieldMapping {
 public:
  static constexpr std::size_t longest_usual_name = 128;

  /// Throws if the target needs something that such nodes do not hold.
  FieldMapping(const Plan& target_plan, const Form& source, const SerializerChoice* serializer = nullptr);
  /// To the layout of an `Op::nested`, which has no class.
  FieldMapping(const Plan& target_plan, const Form& source, const Layout& nested);

  const Registration& type() const { return *type_; }
  /// Stands for the JVM's instance of the serializer.
  const Registration& body_type() const { return *body_type_; }
  const Layout& layout() const { return *layout_; }
  const DroppedParts& dropped() const { return dropped_; }
  /// Whether the layout is for the library value that such a node extends, and so needs that one's fitting.
  bool writes_base() const { return writes_base_; }
  /// Whether such a node is a plain string or a row of steps, and is told from others by its address alone.
  bool is_usual() const { return is_usual_; }

  /// The node's parts and elements as the target's steps take them. `room` is for the row itself.
  std::span<const Value> items(const Node& node, NodeMaker& maker, Arena& room) const {
    return is_same_ ? node.items() : rearranged(node, maker, room);
  }

  /// Of an enum constant, in the target's class.
  std::size_t ordinal(const Node& node) const;
  /// Empty unless the node is an enum constant with a body.
  std::string_view body_class(const Node& node) const {
    return layout_->shape == Shape::enumeration ? std::string_view(layout_->body_classes[ordinal(node)])
                                                : std::string_view();
  }
  /// The class that the node goes under.
  const Registration& class_of(const Plan& plan, const Node& node) const {
    return plan.class_of_constant(*type_, body_class(node));
  }

 private:
  void match(const Plan& target_plan, const Form& source);
  void match_parts(const Form& source);
  std::span<const Value> rearranged(const Node& node, NodeMaker& maker, Arena& room) const;
  std::span<const Value> head_and_tail(const Node& list, NodeMaker& maker) const;
  std::span<const Value> rebuilt(const Node& node, NodeMaker& maker) const;

  const Registration* type_ = nullptr;
  const Registration* body_type_ = nullptr;
  const Layout* layout_;
  DroppedParts dropped_;
  bool writes_base_ = false;
  bool is_usual_ = false;
  bool is_same_ = false;
  bool is_reordered_ = false;  // The target has only some of the same fields, as after Java serialization.
  Rebuild rebuild_ = nullptr;
  const Form* list_end_ = nullptr;    // Nil, if the target writes a List cell by cell and the source did not.
  std::vector<std::size_t> sources_;  // For each of the target's parts or the source's constants.
};

}  // namespace kryopp::detail
