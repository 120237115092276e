#pragma once

#include "interp/machine.hpp"

namespace kryopp::detail::interp {

/// What a collection or a map with code of its own holds, such as one of Guava's, found by running its
/// iterator. Null if it is no such object, or if that cannot be followed.
Object* content_by_iterator(Machine& machine, Object& object);

}  // namespace kryopp::detail::interp
