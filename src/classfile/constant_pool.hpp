#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <kryopp/stream.hpp>

namespace kryopp::detail {

[[noreturn]] void fail_class_file(std::string_view problem);

/// Big-endian numbers out of a part of a class file.
class ClassBytes {
 public:
  explicit ClassBytes(Bytes bytes) : rest_(bytes) {}

  bool empty() const { return rest_.empty(); }
  std::size_t size() const { return rest_.size(); }
  Bytes take(std::size_t count);
  std::uint8_t u1() { return take(1)[0]; }
  std::uint16_t u2();
  std::uint32_t u4();

 private:
  Bytes rest_;
};

class ConstantPool {
 public:
  enum Tag : std::uint8_t {
    utf8 = 1,
    int32 = 3,
    float32 = 4,
    int64 = 5,
    float64 = 6,
    class_ref = 7,
    string_ref = 8,
    field_ref = 9,
    method_ref = 10,
    interface_method_ref = 11,
    name_and_type = 12,
    method_handle = 15,
    method_type = 16,
    invoke_dynamic = 18
  };

  explicit ConstantPool(ClassBytes& bytes);

  /// 0 if there is no such constant.
  std::uint8_t tag_of(std::uint16_t index) const {
    return index < constants_.size() ? constants_[index].tag : std::uint8_t{0};
  }
  /// Throws unless the constant is of this kind.
  ClassBytes body(std::uint16_t index, std::uint8_t tag) const;

  std::string text(std::uint16_t index) const;
  /// As `Class.getName()` spells it.
  std::string class_name(std::uint16_t index) const;
  std::int32_t integer(std::uint16_t index) const;
  std::int64_t long_integer(std::uint16_t index) const;
  /// Whether any name or string is this ASCII text.
  bool has_text(std::string_view text) const;
  /// The name of the field that a `putstatic` sets.
  std::string field_name(std::uint16_t index) const;
  /// The name and descriptor of a class's method, as in `Value(I)V`.
  std::string method(std::uint16_t index) const;
  bool is_integer(std::uint16_t index) const;
  /// A field descriptor such as `Ljava/lang/String;`, as `Class.getName()` spells the type.
  std::string type_name(std::uint16_t index) const;

 private:
  struct Constant {
    std::uint8_t tag = 0;
    Bytes body;
  };

  ClassBytes method_body(std::uint16_t index) const;

  std::vector<Constant> constants_;
};

/// Takes a list of attributes off `bytes`, and calls `use(name, body)` for each.
void for_each_attribute(ClassBytes& bytes, const ConstantPool& pool, auto use) {
  for (int left = bytes.u2(); left > 0; --left) {
    const std::string name = pool.text(bytes.u2());
    use(name, ClassBytes(bytes.take(bytes.u4())));
  }
}

}  // namespace kryopp::detail
