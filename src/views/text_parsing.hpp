#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "views/node_maker.hpp"

namespace kryopp::detail {

/// Gives the form of a class that another holds, as Scala's `BigDecimal` holds Java's.
using FormOfClass = std::function<const Form&(std::string_view class_name)>;

/// The inverse of `text_of_node`. Throws if the class has no such text, or if that is not all of the value.
Value parse_text(NodeMaker& maker, const Form& form, std::string_view text, const FormOfClass& form_of);
Value parse_character(std::string_view text);

/// The class that the JVM gives this text of a `ZoneId`, a `TimeZone` or a `Charset`; any other as it is.
std::string class_of_text(std::string_view declared, std::string_view text);

}  // namespace kryopp::detail
