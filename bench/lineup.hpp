// The codecs by name, and which of them must write the same bytes.
#pragma once

#include <exception>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "runner.hpp"
#include "workloads.hpp"

namespace bench {

struct Contender {
  std::string codec;
  std::unique_ptr<Runner> runner;
  // What it wrote on its first pass.
  std::string bytes;
};

std::vector<std::string> codec_names();

// Starts the named codecs one at a time, in the order of codec_names(). Leaves out any that cannot express
// the workload.
std::vector<Contender> start_contenders(const Workload& workload, const std::vector<std::string>& codecs,
                                        const std::string& jvm_run);

// Throws if a kryopp codec and its Spark counterpart are both present and wrote different bytes.
void verify_same_bytes(const std::vector<Contender>& contenders);

// Runs the action, and puts the subject before the message of any error.
template <class Action>
auto blaming(const std::string& subject, Action action) {
  try {
    return action();
  } catch (const std::exception& error) {
    throw std::runtime_error(subject + ": " + error.what());
  }
}

}  // namespace bench
