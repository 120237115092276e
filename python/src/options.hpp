#pragma once

#include <string>

#include "host.hpp"
#include "source/record_source.hpp"

// The keywords of a call, as `_options.py` has checked and spelled them, with every text as `bytes`.
namespace kryopp::python {

detail::SetupOptions setup_options(const nb::dict& given);

/// `inputs` has a pair for each: its path or name, and None or an iterator of its bytes.
detail::InputOptions input_options(const nb::dict& given, const nb::list& inputs = {});

std::string string_of(nb::handle bytes);

}  // namespace kryopp::python
