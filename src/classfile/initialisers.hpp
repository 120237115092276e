#pragma once

#include "classfile/constant_pool.hpp"
#include "model/class_info.hpp"

namespace kryopp::detail {

/// Notes which of an enum's constants have a class of their own. Only the bytecode of the static
/// initialiser says so; it is scanned, not run.
void find_enum_bodies(ClassBytes initialiser, const ConstantPool& pool, ClassInfo& info);

/// Finds the values of a Scala `Enumeration` in its constructor and its static initialiser.
class EnumerationScanner {
 public:
  void scan(ClassBytes code, const ConstantPool& pool, std::string_view object_class);
  std::vector<EnumerationValue> values() const;

 private:
  struct Call {
    std::string field;
    std::optional<std::int32_t> id;
  };

  std::vector<Call> calls_;
  std::int32_t first_id_ = 0;
  bool is_clear_ = true;
};

}  // namespace kryopp::detail
