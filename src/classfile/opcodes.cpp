#include "classfile/opcodes.hpp"

#include <array>

namespace kryopp::detail {
namespace {

/// The bytes that follow each opcode, but for the switches and `wide`.
constexpr auto operand_sizes = [] {
  using namespace opcode;
  struct Run {
    std::size_t first, last;
    std::uint8_t size;
  };
  std::array<std::uint8_t, 256> sizes{};
  for (const Run run : {Run{bipush, bipush, 1},
                        {sipush, sipush, 2},
                        {ldc, ldc, 1},
                        {ldc_w, ldc2_w, 2},
                        {iload, aload, 1},
                        {istore, astore, 1},
                        {iinc, iinc, 2},
                        {ifeq, jsr, 2},
                        {ret, ret, 1},
                        {getstatic, invokestatic, 2},
                        {invokeinterface, invokedynamic, 4},
                        {new_object, new_object, 2},
                        {newarray, newarray, 1},
                        {anewarray, anewarray, 2},
                        {checkcast, instance_of, 2},
                        {multianewarray, multianewarray, 3},
                        {ifnull, ifnonnull, 2},
                        {goto_w, jsr_w, 4}}) {
    for (std::size_t op = run.first; op <= run.last; ++op) sizes[op] = run.size;
  }
  return sizes;
}();

}  // namespace

void skip_operands(std::uint8_t op, ClassBytes& code, std::size_t offset) {
  if (op == opcode::wide) {
    code.take(code.u1() == opcode::iinc ? 4 : 2);
  } else if (op == opcode::tableswitch || op == opcode::lookupswitch) {
    code.take((4 - offset % 4) % 4 + 4);
    const std::uint32_t first = code.u4();
    code.take(op == opcode::lookupswitch ? std::size_t{first} * 8 : std::size_t{code.u4() - first + 1} * 4);
  } else {
    code.take(operand_sizes[op]);
  }
}

}  // namespace kryopp::detail
