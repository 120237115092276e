#pragma once

#include <string>

#include <kryopp/setup.hpp>
#include <kryopp/stream.hpp>

namespace kryopp::detail {

/// Converts one object between Java serialization and the Kryo of a setup. That takes the dynamic codec,
/// which the core cannot link to, so the class source that `kryopp::classpath` gives has this as a second
/// base.
struct JavaConverter {
  std::string (*to_kryo)(const Setup& setup, Bytes java);
  std::string (*to_java)(const Setup& setup, Bytes kryo);
};

}  // namespace kryopp::detail
