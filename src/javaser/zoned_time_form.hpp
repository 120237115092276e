#pragma once

#include <string_view>

#include "views/form_store.hpp"

namespace kryopp::detail {

inline constexpr std::string_view zoned_time_class = "java.time.ZonedDateTime";

/// Under Java serialization it is an OffsetDateTime and then a zone. Kryo leaves the offset out.
inline const Form& zoned_time_form(FormStore& forms) {
  return forms.get(zoned_time_class, "with offset", [&](Form& made) {
    made = forms.of_row(zoned_time_class, "OffsetDateTimeSerializer");
    made.parts.push_back({"zone"});
  });
}

}  // namespace kryopp::detail
