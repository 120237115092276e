#pragma once

#include <cstddef>

#include <kryopp/detail/typed/runtime.hpp>

#include "plan/layout.hpp"

namespace kryopp::detail {

/// Whether a comparator or an `Ordering` comes before the elements.
bool has_ordering(const Layout& layout);

/// The inverse of `read_container_head`. Only Kryo 5 needs the census.
ContainerHead write_container_head(Encoder<Stepwise>& encoder, const Registration& type,
                                   const ClassForm& form, std::size_t size, const ElementCensus& census);

}  // namespace kryopp::detail
