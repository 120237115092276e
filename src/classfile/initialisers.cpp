#include "classfile/initialisers.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "classfile/opcodes.hpp"

namespace kryopp::detail {

using namespace opcode;

// Each constant is a `new` of its class, its constructor's arguments, and a `putstatic`.
void find_enum_bodies(ClassBytes initialiser, const ConstantPool& pool, ClassInfo& info) {
  std::map<std::string, std::string> class_by_field;
  std::string first_created;
  for (const std::size_t size = initialiser.size(); !initialiser.empty();) {
    const std::uint8_t op = initialiser.u1();
    if (op == new_object && first_created.empty()) {
      first_created = pool.class_name(initialiser.u2());
    } else if (op == putstatic) {
      class_by_field.emplace(pool.field_name(initialiser.u2()), first_created);
      first_created.clear();
    } else {
      skip_operands(op, initialiser, size - initialiser.size());
    }
  }
  for (EnumConstant& constant : info.constants) {
    const std::string& created = class_by_field[constant.name];
    if (created.starts_with(info.name + '$')) constant.body_class = created;
  }
}

// Each value is a call of `Value`, with a literal id or none, whose result goes straight into its field.
void EnumerationScanner::scan(ClassBytes code, const ConstantPool& pool, std::string_view object_class) {
  std::optional<std::int32_t> pushed;
  bool has_called = false;
  for (const std::size_t size = code.size(); !code.empty();) {
    const std::uint8_t op = code.u1();
    const std::optional<std::int32_t> last = std::exchange(pushed, std::nullopt);
    const bool follows_call = std::exchange(has_called, false);
    if (op >= iconst_m1 && op <= iconst_5) {
      pushed = op - iconst_m1 - 1;
    } else if (op == bipush || op == sipush) {
      pushed = op == bipush ? static_cast<std::int8_t>(code.u1()) : static_cast<std::int16_t>(code.u2());
    } else if (op == ldc || op == ldc_w) {
      const std::uint16_t index = op == ldc ? code.u1() : code.u2();
      pushed = pool.is_integer(index) ? pool.integer(index) : last;
    } else if (op == invokevirtual || op == invokespecial) {
      const std::string method = pool.method(code.u2());
      has_called = method.starts_with("Value(");
      const bool takes_id = method.starts_with("Value(I") || method == "<init>(I)V";
      if (takes_id && !last) is_clear_ = false;
      if (has_called) calls_.push_back({"", takes_id ? last : std::nullopt});
      if (takes_id && !has_called) first_id_ = last.value_or(0);
    } else if (follows_call && (op == putstatic || op == putfield)) {
      calls_.back().field = pool.field_name(code.u2());
    } else if (op == new_object) {
      // It may be of a subclass of Val, which takes an id too.
      const std::string created = pool.class_name(code.u2());
      if (created == "scala.Enumeration$Val" ||
          (created.starts_with(object_class) && created != object_class))
        is_clear_ = false;
    } else {
      skip_operands(op, code, size - code.size());
    }
  }
}

std::vector<EnumerationValue> EnumerationScanner::values() const {
  std::vector<EnumerationValue> values;
  if (!is_clear_ || std::ranges::count(calls_, "", &Call::field) > 0) return values;
  auto next = static_cast<std::uint32_t>(first_id_);
  for (const Call& call : calls_) {
    values.push_back({call.field, call.id.value_or(static_cast<std::int32_t>(next))});
    next = static_cast<std::uint32_t>(values.back().id) + 1;
  }
  return values;
}

}  // namespace kryopp::detail
