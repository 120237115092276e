#pragma once

#include <functional>
#include <vector>

#include "files/parallel_jobs.hpp"
#include "profile/profile.hpp"
#include "profile/record_observer.hpp"
#include "profile/window_sample.hpp"

namespace kryopp::detail {

/// Gives one more observer for each reader, of which a thread has one for each part. It must outlive the
/// call.
using ObserverMaker = std::function<RecordObserver&()>;

/// Reads the inputs once, and finds all of a profile but its what-if. For that it fills `sample`, if given.
Profile profile_inputs(const RecordFiles& files, std::vector<InputSplit> inputs, const Setup& setup,
                       const WorkOptions& options, const ObserverMaker& also = {},
                       WindowSample* sample = nullptr);

}  // namespace kryopp::detail
