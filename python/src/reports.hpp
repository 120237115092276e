#pragma once

#include "host.hpp"

// Each gives a report three times: as JSON, as text and as a page. `options` and `inputs` are as for
// `input_options`.
namespace kryopp::python {

nb::tuple profile(const nb::dict& options, const nb::list& inputs, const nb::dict& target, bool wants_what_if,
                  bool hides_keys, std::size_t threads, const nb::bytes& add_on);

nb::tuple doctor(const nb::dict& options, const nb::list& inputs, const nb::bytes& add_on);

}  // namespace kryopp::python
