#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "origin.hpp"
#include "python_types.hpp"

namespace kryopp::python {

inline bool is_container(Kind kind) {
  return kind == Kind::object || kind == Kind::sequence || kind == Kind::map;
}

/// Makes Python values of records. It has its own queue, as a record can be a long linked list.
class ToPython {
 public:
  /// A value that is no container has its origin too, if `dumps` would need that.
  nb::object convert(Origin origin);

  /// Of a value that is null, a number, text or bytes.
  nb::object scalar(Value value);

 private:
  struct Key {
    std::string name;
    nb::object text;
  };

  struct ClassTexts {
    nb::object name;
    nb::object parser;      ///< For the text of a time or the like; else invalid.
    std::vector<Key> keys;  ///< Of the last object. Another of the class may have other fields.
  };

  struct NameHash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  /// In `made_`, by identity.
  using Places = std::unordered_map<const void*, std::size_t>;

  ClassTexts& texts_of(std::string_view class_name);
  nb::object make(Value value);
  nb::object make_empty(Value value, Kind kind);
  nb::object make_container(const nb::object& type);
  nb::object make_keyed_map(Value map);
  nb::object make_key(Value value, int depth);
  void fill(Value value, nb::handle container);
  void fill_object(Value value, nb::handle object);
  void spend(std::size_t bytes);

  const PythonTypes& types_ = PythonTypes::get();
  std::unordered_map<std::string, ClassTexts, NameHash, std::equal_to<>> classes_;
  Places shared_;
  std::vector<nb::object> made_;  // One for each of the origin's values.
  Origin* origin_ = nullptr;
  nb::object origin_object_;
  std::size_t spent_ = 0;
  std::size_t next_pause_ = 0;
};

}  // namespace kryopp::python
