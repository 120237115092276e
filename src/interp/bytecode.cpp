#include "interp/bytecode.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace kryopp::detail::interp {
namespace {

using namespace opcode;

std::size_t target_of(std::size_t pc, std::int64_t offset) {
  // One that is out of range is found when it is decoded.
  return pc + static_cast<std::size_t>(offset);
}

void read_switch(ClassBytes operands, std::size_t pc, Instruction& instruction) {
  const auto s4 = [&operands] { return static_cast<std::int32_t>(operands.u4()); };
  operands.take(3 - pc % 4);
  instruction.targets.push_back(target_of(pc, s4()));
  std::uint32_t key = operands.u4();
  if (instruction.op == tableswitch) operands.u4();
  while (!operands.empty()) {
    instruction.keys.push_back(instruction.op == tableswitch ? static_cast<std::int32_t>(key++) : s4());
    instruction.targets.push_back(target_of(pc, s4()));
  }
}

void read_operands(ClassBytes operands, std::size_t pc, Instruction& instruction) {
  const bool is_wide = instruction.op == wide;
  if (is_wide) instruction.op = operands.u1();
  const std::uint8_t op = instruction.op;
  const auto s1 = [&operands] { return std::int32_t{static_cast<std::int8_t>(operands.u1())}; };
  const auto s2 = [&operands] { return std::int32_t{static_cast<std::int16_t>(operands.u2())}; };
  if (op == tableswitch || op == lookupswitch) {
    read_switch(operands, pc, instruction);
  } else if ((op >= ifeq && op <= jsr) || op >= ifnull) {
    instruction.targets = {target_of(pc, op >= goto_w ? static_cast<std::int32_t>(operands.u4()) : s2())};
  } else if (op == bipush || op == sipush || op == newarray) {
    instruction.number = op == sipush ? s2() : s1();
  } else {
    instruction.index = operands.size() == 1 || (op == iinc && !is_wide) ? operands.u1() : operands.u2();
    if (op == iinc) instruction.number = is_wide ? s2() : s1();
    if (op == multianewarray) instruction.number = operands.u1();
  }
}

}  // namespace

bool Instruction::falls_through() const {
  return !returns() && op != athrow && op != goto_w && (op < go_to || op > lookupswitch);
}

Instruction decode(const Method& method, std::size_t pc, Budget& budget) {
  if (pc >= method.code.size()) fail_class_file("a jump leaves its method");
  Instruction instruction{method.code[pc]};
  const std::uint8_t op = instruction.op;
  ClassBytes rest(method.code.subspan(pc + 1));
  skip_operands(op, rest, pc + 1);
  instruction.next = method.code.size() - rest.size();
  const Bytes operands = method.code.subspan(pc + 1, instruction.next - pc - 1);
  budget.spend(1 + operands.size() / 8);
  const auto is_local = [](std::uint8_t code) {
    return (code >= iload && code <= aload) || (code >= istore && code <= astore) || code == iinc;
  };
  if (op > jsr_w || (op == wide && !is_local(operands[0]))) fail_class_file("it has an unknown instruction");
  if (!operands.empty()) read_operands(ClassBytes(operands), pc, instruction);
  if ((op >= iload_0 && op <= aload_3) || (op >= istore_0 && op <= astore_3)) {
    const int offset = op - (op <= aload_3 ? iload_0 : istore_0);
    instruction.op = static_cast<std::uint8_t>((op <= aload_3 ? iload : istore) + offset / 4);
    instruction.index = static_cast<std::uint16_t>(offset % 4);
  }
  return instruction;
}

StackEffect effect_of(const Instruction& instruction, Class& user, Classes& classes) {
  const std::uint8_t op = instruction.op;
  if (instruction.is_call()) {
    const MethodRef& ref = classes.method_at(user, instruction.index);
    std::size_t pops = op == invokestatic || op == invokedynamic ? 0 : 1;
    for (const std::string& parameter : ref.parameters) pops += width_of(parameter);
    return {pops, width_of(ref.result)};
  }
  if (op >= getstatic && op <= putfield) {
    const std::size_t width = classes.field_at(user, instruction.index).width;
    const std::size_t owner = op >= getfield ? 1 : 0;
    return op == getstatic || op == getfield ? StackEffect{owner, width} : StackEffect{owner + width, 0};
  }
  if (op == multianewarray) return {static_cast<std::size_t>(instruction.number), 1};
  // The words that each opcode pops and pushes, sixteen to a line. Those with dots are not looked up.
  constexpr std::string_view effects =
      "00 01 01 01 01 01 01 01 01 02 02 01 01 01 02 02 "
      "01 01 01 01 02 01 02 01 02 01 .. .. .. .. .. .. "
      ".. .. .. .. .. .. .. .. .. .. .. .. .. .. 21 22 "
      "21 22 21 21 21 21 10 20 10 20 10 .. .. .. .. .. "
      ".. .. .. .. .. .. .. .. .. .. .. .. .. .. .. 30 "
      "40 30 40 30 30 30 30 10 20 12 23 34 24 35 46 22 "
      "21 42 21 42 21 42 21 42 21 42 21 42 21 42 21 42 "
      "21 42 21 42 11 22 11 22 21 32 21 32 21 32 21 42 "
      "21 42 21 42 00 12 11 12 21 21 22 11 12 12 21 22 "
      "21 11 11 11 41 21 21 41 41 10 10 10 10 10 10 20 "
      "20 20 20 20 20 20 20 00 01 00 10 10 10 20 10 20 "
      "10 00 .. .. .. .. .. .. .. .. .. 01 11 11 11 10 "
      "11 11 10 10 00 .. 10 10 00 01 ";
  const std::string_view effect = effects.substr(std::size_t{3} * op, 2);
  return {static_cast<std::size_t>(effect[0] - '0'), static_cast<std::size_t>(effect[1] - '0')};
}

bool ends_loop(const Method& method, const Instruction& branch) {
  constexpr std::size_t jump_size = 3;
  const std::size_t target = branch.targets[0];
  if (target < branch.next) return true;
  if (target < branch.next + jump_size || target > method.code.size()) return false;
  ClassBytes jump(method.code.subspan(target - jump_size, jump_size));
  return jump.u1() == go_to &&
         target_of(target - jump_size, static_cast<std::int16_t>(jump.u2())) < branch.next;
}

std::vector<Instruction> reachable_from(const Method& method, std::size_t pc, Budget& budget) {
  std::vector<Instruction> found;
  std::set<std::size_t> seen;
  for (std::vector<std::size_t> pending{pc}; !pending.empty();) {
    const std::size_t at = pending.back();
    pending.pop_back();
    if (!seen.insert(at).second) continue;
    const Instruction& instruction = found.emplace_back(decode(method, at, budget));
    pending.insert(pending.end(), instruction.targets.begin(), instruction.targets.end());
    if (instruction.falls_through()) pending.push_back(instruction.next);
  }
  return found;
}

bool can_return(const Method& method, std::size_t pc, Budget& budget) {
  return std::ranges::any_of(reachable_from(method, pc, budget), &Instruction::returns);
}

bool is_set_elsewhere(Field& field, Classes& classes, Budget& budget) {
  if (field.is_set_elsewhere) return *field.is_set_elsewhere;
  field.is_set_elsewhere = false;
  for (const auto& [key, method] : field.owner->methods) {
    for (std::size_t pc = 0; pc < method.code.size() && method.ref.name != "<clinit>";) {
      const Instruction instruction = decode(method, pc, budget);
      if (instruction.op == putstatic && &classes.field_at(*field.owner, instruction.index).field == &field)
        field.is_set_elsewhere = true;
      pc = instruction.next;
    }
  }
  return *field.is_set_elsewhere;
}

Handle handle_at(Classes& classes, Class& user, std::uint16_t index) {
  ClassBytes handle = user.pool->body(index, ConstantPool::method_handle);
  const std::uint8_t kind = handle.u1();
  return {kind, &classes.method_at(user, handle.u2())};
}

const Bootstrap& bootstrap_at(Class& user, std::uint16_t index) {
  const std::uint16_t number = user.pool->body(index, ConstantPool::invoke_dynamic).u2();
  if (number >= user.bootstraps.size()) fail_class_file("a bootstrap method is missing");
  return user.bootstraps[number];
}

std::optional<Handle> lambda_body(Classes& classes, Class& user, std::uint16_t index) {
  const Bootstrap& bootstrap = bootstrap_at(user, index);
  const Class& factory = *handle_at(classes, user, bootstrap.handle).method->owner;
  if (factory.name != "java.lang.invoke.LambdaMetafactory" || bootstrap.arguments.size() < 2)
    return std::nullopt;
  return handle_at(classes, user, bootstrap.arguments[1]);
}

// Compilers lay arms out one after another, so the lowest place that is still open is always taken next.
std::optional<Arms> arms_of(const Method& method, const Instruction& branch, Classes& classes,
                            Budget& budget) {
  Arms arms;
  std::map<std::size_t, std::ptrdiff_t> open;  // With the height of the stack there.
  std::set<std::size_t> seen;
  std::ptrdiff_t lowest = 0;
  bool has_returned = false;
  const auto go_on = [&](const Instruction& from, std::ptrdiff_t height) {
    std::vector<std::size_t> places = from.targets;
    if (from.falls_through()) places.push_back(from.next);
    return std::ranges::all_of(places, [&](std::size_t place) {
      return seen.contains(place) ||
             (place >= branch.next && open.emplace(place, height).first->second == height);
    });
  };
  if (!go_on(branch, 0)) return std::nullopt;
  while (open.size() > (has_returned ? 0 : 1)) {
    auto [pc, height] = *open.begin();
    open.erase(open.begin());
    seen.insert(pc);
    budget.allocate(sizeof(Instruction));
    const Instruction& instruction = arms.instructions.emplace_back(decode(method, pc, budget));
    const StackEffect effect = effect_of(instruction, *method.ref.owner, classes);
    lowest = std::min(lowest, height -= static_cast<std::ptrdiff_t>(effect.pops));
    has_returned |= instruction.returns();
    if (instruction.op == jsr || instruction.op == jsr_w || instruction.op == ret ||
        !go_on(instruction, height + static_cast<std::ptrdiff_t>(effect.pushes)))
      return std::nullopt;
  }
  arms.popped = static_cast<std::size_t>(-lowest);
  if (open.empty()) return has_returned ? std::optional(std::move(arms)) : std::nullopt;
  arms.join = open.begin()->first;
  arms.pushed = static_cast<std::size_t>(open.begin()->second - lowest);
  return arms;
}

}  // namespace kryopp::detail::interp
