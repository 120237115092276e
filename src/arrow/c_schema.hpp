#pragma once

#include <kryopp/detail/arrow/abi.hpp>

#include "arrow/column.hpp"

namespace kryopp::detail::arrow {

/// What Arrow's types do not say is in each field's metadata, so the second gives back what the first took.
void export_table(const Column& table, ArrowSchema& out);
/// Throws if the schema has a type that no table of kryopp's has.
Column import_table(const ArrowSchema& schema);

}  // namespace kryopp::detail::arrow
