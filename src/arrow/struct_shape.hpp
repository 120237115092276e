#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "model/node.hpp"
#include "plan/class_library.hpp"

namespace kryopp::detail::arrow {

/// These stand where a class's name would: for a shuffle's record or a map's entry, and for a table of
/// records that have no fields.
inline constexpr std::string_view pair_class = "(key, value)";
inline constexpr std::string_view lone_value_class = "(value)";

/// The fields that the nodes of one form have in a table.
struct StructShape {
  enum class Source : std::uint8_t {
    fields,     ///< The node's parts.
    arguments,  ///< The same, and each is of one of the class's type arguments: a tuple or a pair.
    left,       ///< Scala's `Left`, whose field is named apart from that of `Right`, as their types differ.
    right,
    gathered,    ///< A specialised tuple.
    placed,      ///< An instant and its zone or offset.
    enumerated,  ///< A value of a Scala `Enumeration`.
  };

  std::string class_name;
  std::vector<Part> fields;
  Source source = Source::fields;

  /// Then the node's parts are the values, in order.
  bool is_plain() const { return source < Source::gathered; }
};

/// Of a form of `Type::structure`.
StructShape shape_of(const Form& form);
StructShape pair_shape();
StructShape tuple_shape(std::size_t size);
StructShape either_shape(bool is_left);
StructShape enumerated_shape();

/// The values of a node's fields, of which some are made up here.
class FieldValues {
 public:
  FieldValues(const Node& node, const StructShape& shape, const ClassLibrary& classes);
  FieldValues(const FieldValues&) = delete;
  FieldValues& operator=(const FieldValues&) = delete;

  /// As many as the shape has fields.
  std::span<const Value> values() const { return values_; }

 private:
  void take_placed(const Node& node);
  void take_enumerated(const Node& node, const ClassLibrary& classes);

  std::span<const Value> values_;
  std::vector<Value> made_;
  std::array<Node, 2> nodes_{};
  std::array<Value, 2> instant_;
  std::string zone_;
};

/// A map's entry as a node of a shuffle's record.
class PairNode {
 public:
  explicit PairNode(std::pair<Value, Value> entry);
  PairNode(const PairNode&) = delete;
  PairNode& operator=(const PairNode&) = delete;

  Value value() const { return ValueAccess::of_node(node_); }

 private:
  std::array<Value, 2> items_;
  Node node_;
};

/// It lasts as long as the text.
Node text_node(std::string_view text);

}  // namespace kryopp::detail::arrow
