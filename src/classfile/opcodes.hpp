#pragma once

#include <cstddef>
#include <cstdint>

#include "classfile/constant_pool.hpp"

namespace kryopp::detail {

/// As chapter 6 of the JVM specification names them. Of a run of similar ones, only the ends are here.
namespace opcode {
// clang-format off
enum Opcode : std::uint8_t {
  nop = 0x00, aconst_null, iconst_m1, iconst_5 = 0x08, lconst_0, fconst_0 = 0x0b, dconst_0 = 0x0e,
  bipush = 0x10, sipush, ldc, ldc_w, ldc2_w,
  iload = 0x15, aload = 0x19, iload_0, aload_0 = 0x2a, aload_3 = 0x2d, iaload, saload = 0x35,
  istore = 0x36, astore = 0x3a, istore_0, astore_3 = 0x4e, iastore, sastore = 0x56,
  pop = 0x57, pop2, dup, dup2_x2 = 0x5e, swap,
  iadd = 0x60, ineg = 0x74, ishl = 0x78, iand = 0x7e, lxor = 0x83, iinc,
  i2l = 0x85, i2b = 0x91, i2c, i2s, lcmp, fcmpl, fcmpg, dcmpl, dcmpg,
  ifeq = 0x99, if_icmpeq = 0x9f, if_acmpeq = 0xa5, if_acmpne, go_to, jsr, ret, tableswitch, lookupswitch,
  ireturn = 0xac, return_void = 0xb1, getstatic, putstatic, getfield, putfield,
  invokevirtual = 0xb6, invokespecial, invokestatic, invokeinterface, invokedynamic,
  new_object = 0xbb, newarray, anewarray, arraylength, athrow, checkcast, instance_of, monitorenter, monitorexit,
  wide = 0xc4, multianewarray, ifnull, ifnonnull, goto_w, jsr_w,
};
// clang-format on
}  // namespace opcode

/// Takes what follows the opcode `op` off `code`, which is at `offset` in its method.
void skip_operands(std::uint8_t op, ClassBytes& code, std::size_t offset);

}  // namespace kryopp::detail
