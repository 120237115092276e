#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "classfile/opcodes.hpp"
#include "interp/classes.hpp"

// Looking at code without running it.
namespace kryopp::detail::interp {

struct Instruction {
  std::uint8_t op = 0;      ///< After `wide`. A load or store of a numbered local has the general opcode.
  std::uint16_t index = 0;  ///< Of its local or its constant.
  std::int32_t number = 0;  ///< What it pushes or adds, or its array's type or dimensions.
  std::size_t next = 0;
  std::vector<std::size_t> targets = {};  ///< A switch's default comes first.
  std::vector<std::int32_t> keys = {};    ///< Of a switch's other targets.

  bool is_call() const { return op >= opcode::invokevirtual && op <= opcode::invokedynamic; }
  bool returns() const { return op >= opcode::ireturn && op <= opcode::return_void; }
  bool falls_through() const;
};

Instruction decode(const Method& method, std::size_t pc, Budget& budget);

/// In words.
struct StackEffect {
  std::size_t pops, pushes;
};
StackEffect effect_of(const Instruction& instruction, Class& user, Classes& classes);

/// Whether the code from `pc` on can return, and not only throw.
bool can_return(const Method& method, std::size_t pc, Budget& budget);

/// What a lambda's `invokedynamic` makes its body of.
struct Handle {
  std::uint8_t kind;  ///< As in table 5.4.3.5-A of the JVM specification.
  const MethodRef* method;
};
Handle handle_at(Classes& classes, Class& user, std::uint16_t index);
const Bootstrap& bootstrap_at(Class& user, std::uint16_t index);
/// Nothing if the `invokedynamic` of this constant makes no lambda.
std::optional<Handle> lambda_body(Classes& classes, Class& user, std::uint16_t index);

/// The arms of a branch, up to where they meet again.
struct Arms {
  std::vector<Instruction> instructions;
  std::optional<std::size_t> join;  ///< Nothing if they meet only by returning.
  std::size_t popped = 0;           ///< Of the words that were on the stack before them.
  std::size_t pushed = 0;
};

/// Nothing if they never meet, or if the branch steers a loop.
std::optional<Arms> arms_of(const Method& method, const Instruction& branch, Classes& classes,
                            Budget& budget);

}  // namespace kryopp::detail::interp
