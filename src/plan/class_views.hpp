#pragma once

#include <string_view>

#include "plan/plan.hpp"

namespace kryopp::detail {

/// chill's test for a Scala `object`. Always false without chill.
bool is_scala_object(const Plan& plan, std::string_view name);

/// Settles what a library class means, where its serializer alone does not say.
void choose_view(const Plan& plan, Layout& layout);

/// The same for a form whose parts are the class's fields.
void choose_field_view(const Plan& plan, Form& form);

}  // namespace kryopp::detail
