#pragma once

#include "doctor/diagnosis.hpp"
#include "source/setup_options.hpp"

namespace kryopp::detail::job {

/// What the source options ask of the doctor. The caller adds the inputs.
doctor::Request doctor_request(const SetupOptions& options, const SetupContext& context);

}  // namespace kryopp::detail::job
