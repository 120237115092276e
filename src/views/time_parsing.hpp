#pragma once

#include <string_view>
#include <vector>

#include "views/node_maker.hpp"

namespace kryopp::detail {

/// Throws, because the text is not one that the form's class has. `example` is one that it has.
[[noreturn]] void fail_text(const Form& form, std::string_view text, std::string_view example);

/// The inverse of `append_time`: the parts of a time of this form, with each number as a `long`. It also
/// takes a time of day without seconds, and an instant with any offset.
std::vector<NamedValue> parse_time(NodeMaker& maker, const Form& form, std::string_view text);

}  // namespace kryopp::detail
