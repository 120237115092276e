#pragma once

#include <memory>
#include <string_view>

#include <kryopp/classpath.hpp>

#include "runtime/java_converter.hpp"

namespace kryopp::detail {

/// `kryopp::classpath`, which a higher layer defines, as only that has a converter to give.
std::shared_ptr<const ClassSource> open_classpath(std::string_view entries, int java_release,
                                                  JavaConverter converter);

}  // namespace kryopp::detail
