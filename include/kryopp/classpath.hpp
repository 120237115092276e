#pragma once

#include <memory>
#include <string_view>

namespace kryopp {

/// An opaque handle to the classes of a classpath. It may be shared among threads.
class ClassSource;

/// Jars, class folders and `dir/*`, separated by `:`. It picks the class that `java` would, and also looks
/// into Spring Boot jars and wars. Of a multi-release jar it takes the classes for `java_release`. Classes
/// are read when they are needed, and at most interpreted. Pass the result to `SetupBuilder::classes`.
std::shared_ptr<const ClassSource> classpath(std::string_view entries, int java_release = 17);

}  // namespace kryopp
