#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plan/plan.hpp"

namespace kryopp::detail {

/// What the fields of a new object hold when Kryo begins to read into it.
class InitialFields {
 public:
  InitialFields(const Plan& plan, std::string_view class_name) : plan_(plan), class_name_(class_name) {}

  /// Of a field of the class or a superclass. Nothing if it is null or zero.
  std::optional<InitialField> of(const FieldInfo& field, std::size_t part);

 private:
  const InitialValues* values_of(const ClassInfo& type);

  const Plan& plan_;
  std::string class_name_;
  std::optional<InitialValues>
      constructed_;  // Following the code takes time, so it waits until it is needed.
};

/// Of the fields that a layout writes and the nodes of `source` do not hold, but for those that are null or
/// zero.
std::vector<InitialField> initial_fields_beyond(const Plan& plan, const Layout& layout, const Form& source);

}  // namespace kryopp::detail
