#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "exact/places.hpp"
#include "javaser/java_forms.hpp"

namespace kryopp::detail {

/// How often the bytes of some records point to each object.
class NodeUses {
 public:
  void count_in(Value root);
  void clear();
  bool is_repeated(const Node& node) const;
  /// Whether some `String` with this text is repeated, or is interned.
  bool is_shared_text(std::string_view text) const { return !texts_.empty() && texts_.contains(text); }

 private:
  std::unordered_map<const Node*, std::uint32_t> counts_;  // Of those that may be shared.
  std::unordered_set<std::string_view> texts_;
  std::vector<const Node*> pending_;
};

/// Whether the JVM has one of each such value, and it holds nothing.
inline bool is_lone_value(const Form& form) { return form.is_singleton && form.parts.empty(); }
bool is_same_number(Value left, Value right);

/// Tells the objects of a Java stream that `JavaEncoder` would write just so from their meaning. The exact
/// view shows those as it does under Kryo, and the others token by token.
class ImpliedJava {
 public:
  ImpliedJava(Places& places, const NodeUses& uses);

  /// Forgets the objects so far.
  void clear();
  bool is_implied(const SerialObject& object);

  /// The same description in the store of `Places::class_forms`.
  const Descriptor& own(const Descriptor& read);
  /// Whether that one is what the classpath gives.
  bool is_local(const Descriptor& descriptor);

 private:
  using TokenPairs = std::vector<std::pair<Value, Value>>;

  bool decide(const SerialObject& object);
  const ClassForm* form_of(const std::string& class_name);
  bool has_plain_parts(const Node& node);
  bool is_first_of_its_kind(const SerialObject& object, std::string key);
  bool gives_tokens(const Node& candidate, const SerialObject& object);
  bool add_tokens(const Node& made, const SerialObject& read, TokenPairs& pending);
  bool is_same_token(Value made, Value read, TokenPairs& pending);

  Places& places_;
  const NodeUses& uses_;
  LossGuard losses_;
  JavaForms java_forms_;
  Arena scratch_;
  NodeMaker maker_;
  int depth_ = 0;
  std::unordered_map<std::string, std::optional<ClassForm>> forms_;
  std::unordered_map<const Descriptor*, const Descriptor*> own_descriptors_;
  std::unordered_map<const Descriptor*, bool> are_local_;
  std::unordered_map<const Node*, bool> decided_;
  std::unordered_map<std::string, const Node*> first_of_kinds_;
};

}  // namespace kryopp::detail
