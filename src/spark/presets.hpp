#pragma once

#include <string_view>

#include <kryopp/setup.hpp>

namespace kryopp::detail {

/// The Kryo of a library's defaults, by the name that `--preset` takes. Throws if there is none.
SetupBuilder preset_named(std::string_view name);

}  // namespace kryopp::detail
