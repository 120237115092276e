#pragma once

#include <array>
#include <cstddef>
#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>

#include "plan/plan.hpp"

namespace kryopp::detail {

/// The forms of nodes that no Kryo layout made. An input can name any number of classes, so it has a limit.
class FormStore {
 public:
  explicit FormStore(const Limits& limits) : quota_(limits) {}

  /// `make(form)` fills in a new one. `variant` tells the forms of one class apart.
  template <class Make>
  const Form& get(std::string_view class_name, std::string_view variant, Make make) {
    if (const Form* known = find(class_name, variant)) return *known;
    Form form;
    form.class_name = class_name;
    make(form);
    return add(std::move(form), variant);
  }

  /// The form that a serializer of the catalogue would give. A Scala map is a collection of `entries`.
  const Form& of_row(std::string_view class_name, std::string_view row, bool has_entries = false);
  const Form& of_array(std::string_view class_name);
  const Form& of_text(std::string_view class_name);
  /// Of a Scala `object`.
  const Form& of_module(std::string_view class_name);

 private:
  using Key = std::pair<std::string_view, std::string_view>;
  struct KeyHash {
    std::size_t operator()(const Key& key) const {
      return std::hash<std::string_view>()(key.first) + 31 * std::hash<std::string_view>()(key.second);
    }
  };

  const Form* find(std::string_view class_name, std::string_view variant);
  const Form& add(Form form, std::string_view variant);

  std::deque<std::pair<Form, std::string>> forms_;
  std::unordered_map<Key, const Form*, KeyHash> index_;
  // By the addresses of the two texts, which are mostly the same each time. That spares hashing them.
  std::array<const std::pair<const Key, const Form*>*, 64> recent_ = {};
  ClassQuota quota_;
};

}  // namespace kryopp::detail
