#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include <kryopp/detail/runtime/identity_table.hpp>

#include "model/node.hpp"
#include "origin.hpp"
#include "python_types.hpp"

namespace kryopp::python {

/// The value within any optionals.
Value without_optionals(Value value);
bool is_tuple(Value value);
inline bool is_container(Kind kind) {
  return kind == Kind::object || kind == Kind::sequence || kind == Kind::map;
}

/// Makes Python values of records. It has its own queue, as a record can be a long linked list.
class ToPython {
 public:
  /// A value that is no container has its origin too, if `dumps` would need that.
  nb::object convert(Origin origin);

  /// Of a value that is null, a number, text or bytes. Its record must have been given to `use_forms_of`.
  nb::object scalar(Value value);
  void use_forms_of(const Record& record);

 private:
  struct FormInfo {
    nb::object class_name;
    nb::object parser;  ///< For the text of a time or the like; else invalid.
    std::vector<nb::object> keys;
  };

  const FormInfo& info_of(const detail::Form& form);
  nb::object make(Value value);
  nb::object make_empty(Value value, Kind kind);
  nb::object make_container(const nb::object& type);
  nb::object make_keyed_map(Value map);
  nb::object make_key(Value value, int depth);
  void fill(Value value, nb::handle container);
  void fill_object(const detail::Node& node, nb::handle object);
  void spend(std::size_t bytes);

  const PythonTypes& types_ = PythonTypes::get();
  std::shared_ptr<const void> forms_;
  std::unordered_map<const detail::Form*, FormInfo> infos_;
  detail::IdentityTable indexes_;
  std::vector<nb::object> made_;  // One for each of the origin's values.
  Origin* origin_ = nullptr;
  nb::object origin_object_;
  std::size_t spent_ = 0;
  std::size_t next_pause_ = 0;
  std::string text_;
};

}  // namespace kryopp::python
