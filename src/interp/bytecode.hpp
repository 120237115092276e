#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "classfile/opcodes.hpp"
#include "interp/classes.hpp"

// Looking at code without running it.
namespace kryopp::detail::interp {

Instruction decode(const Method& method, std::size_t pc, Budget& budget);

/// In words.
struct StackEffect {
  std::size_t pops, pushes;
};
StackEffect effect_of(const Instruction& instruction, Class& user, Classes& classes);

/// Whether the code from `pc` on can return, and not only throw.
bool can_return(const Method& method, std::size_t pc, Budget& budget);

/// Whether this is the test of a loop, in one of the two places where compilers put that.
bool ends_loop(const Method& method, const Instruction& branch);

/// The instructions that can follow from `pc` on, unless something is thrown.
std::vector<Instruction> reachable_from(const Method& method, std::size_t pc, Budget& budget);

/// Whether a method of the field's class other than its initialiser stores in it.
bool is_set_elsewhere(Field& field, Classes& classes, Budget& budget);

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
