#pragma once

#include "classfile/constant_pool.hpp"
#include "model/class_info.hpp"

namespace kryopp::detail {

/// Notes which of an enum's constants have a class of their own. Only the bytecode of the static
/// initialiser says so; it is scanned, not run.
void find_enum_bodies(ClassBytes initialiser, const ConstantPool& pool, ClassInfo& info);

}  // namespace kryopp::detail
