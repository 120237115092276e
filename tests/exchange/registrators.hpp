#pragma once

#include <string_view>

#include <kryopp/setup.hpp>

namespace exchange {

using Registrator = void (*)(kryopp::SetupBuilder&);

/// The function that makes the calls of this class in kryopp.exchange.Registrators.
Registrator registrator_named(std::string_view class_name);

}  // namespace exchange
