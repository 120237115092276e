#include "classfile/enum_bodies.hpp"

#include <array>
#include <map>

namespace kryopp::detail {
namespace {

enum Opcode : std::uint8_t {
  increment = 0x84,
  table_switch = 0xaa,
  lookup_switch = 0xab,
  put_static = 0xb3,
  new_object = 0xbb,
  wide = 0xc4,
};

/// The bytes that follow each opcode, but for the switches and `wide`.
constexpr auto operand_sizes = [] {
  struct Run {
    std::size_t first, last;
    std::uint8_t size;
  };
  std::array<std::uint8_t, 256> sizes{};
  for (const Run run : {Run{0x10, 0x10, 1},
                        {0x11, 0x11, 2},
                        {0x12, 0x12, 1},
                        {0x13, 0x14, 2},
                        {0x15, 0x19, 1},
                        {0x36, 0x3a, 1},
                        {0x84, 0x84, 2},
                        {0x99, 0xa8, 2},
                        {0xa9, 0xa9, 1},
                        {0xb2, 0xb8, 2},
                        {0xb9, 0xba, 4},
                        {0xbb, 0xbb, 2},
                        {0xbc, 0xbc, 1},
                        {0xbd, 0xbd, 2},
                        {0xc0, 0xc1, 2},
                        {0xc5, 0xc5, 3},
                        {0xc6, 0xc7, 2},
                        {0xc8, 0xc9, 4}}) {
    for (std::size_t opcode = run.first; opcode <= run.last; ++opcode) sizes[opcode] = run.size;
  }
  return sizes;
}();

void skip_operands(std::uint8_t opcode, ClassBytes& code, std::size_t offset) {
  if (opcode == wide) {
    code.take(code.u1() == increment ? 4 : 2);
  } else if (opcode == table_switch || opcode == lookup_switch) {
    code.take((4 - offset % 4) % 4 + 4);
    const std::uint32_t first = code.u4();
    code.take(opcode == lookup_switch ? std::size_t{first} * 8 : std::size_t{code.u4() - first + 1} * 4);
  } else {
    code.take(operand_sizes[opcode]);
  }
}

}  // namespace

// Each constant is a `new` of its class, its constructor's arguments, and a `putstatic`.
void find_enum_bodies(ClassBytes initialiser, const ConstantPool& pool, ClassInfo& info) {
  std::map<std::string, std::string> class_by_field;
  std::string first_created;
  for (const std::size_t size = initialiser.size(); !initialiser.empty();) {
    const std::uint8_t opcode = initialiser.u1();
    if (opcode == new_object && first_created.empty()) {
      first_created = pool.class_name(initialiser.u2());
    } else if (opcode == put_static) {
      class_by_field.emplace(pool.field_name(initialiser.u2()), first_created);
      first_created.clear();
    } else {
      skip_operands(opcode, initialiser, size - initialiser.size());
    }
  }
  for (EnumConstant& constant : info.constants) {
    const std::string& created = class_by_field[constant.name];
    if (created.starts_with(info.name + '$')) constant.body_class = created;
  }
}

}  // namespace kryopp::detail
