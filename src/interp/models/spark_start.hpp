#pragma once

#include "interp/models/model.hpp"

namespace kryopp::detail::interp {

/// chill registers the classes of sample values, such as that of `Set(1, 2)`, which no model of a collection
/// knows. So while Spark sets up its Kryo, Scala's library runs as code. This is `Classes::adjust` for that.
void adjust_for_spark_start(Class& type);

}  // namespace kryopp::detail::interp
