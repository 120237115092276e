#pragma once

#include <memory>
#include <string_view>

namespace kryopp {

class ClassSource;

/// Jars, class folders and `dir/*`, separated by `:` as for `java`. Classes are read when they are
/// needed, and never run. Pass the result to `SetupBuilder::classes`.
std::shared_ptr<const ClassSource> classpath(std::string_view entries);

}  // namespace kryopp
