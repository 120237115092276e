#include "classfile/constant_pool.hpp"

#include <algorithm>

#include <kryopp/detail/wire/numbers.hpp>
#include <kryopp/error.hpp>

#include "model/class_names.hpp"
#include "wire/message.hpp"
#include "wire/unicode.hpp"

namespace kryopp::detail {
namespace {

std::size_t body_size(std::uint8_t tag) {
  // By tag, from 0 to 20; a dot marks one that is unused or has its own length.
  constexpr std::string_view sizes = "...4488224444..324422";
  if (tag >= sizes.size() || sizes[tag] == '.')
    fail_class_file(concat("it has a constant of kind ", int{tag}));
  return static_cast<std::size_t>(sizes[tag] - '0');
}

std::uint64_t u8_of(ClassBytes bytes) {
  return in_byte_order(load<std::uint64_t>(bytes.take(8).data()), false);
}

std::string with_dots(std::string name) {
  std::ranges::replace(name, '/', '.');
  return name;
}

}  // namespace

void fail_class_file(std::string_view problem) {
  throw Error(ErrorKind::damaged, concat("this is not a sound class file: ", problem),
              "Rebuild it, or fetch it again.");
}

Bytes ClassBytes::take(std::size_t count) {
  if (count > rest_.size()) fail_class_file("it ends too early");
  const Bytes taken = rest_.first(count);
  rest_ = rest_.subspan(count);
  return taken;
}

std::uint16_t ClassBytes::u2() { return in_byte_order(load<std::uint16_t>(take(2).data()), false); }
std::uint32_t ClassBytes::u4() { return in_byte_order(load<std::uint32_t>(take(4).data()), false); }

ConstantPool::ConstantPool(ClassBytes& bytes) : constants_(bytes.u2()) {
  for (std::size_t index = 1; index < constants_.size(); ++index) {
    const std::uint8_t tag = bytes.u1();
    constants_[index] = {tag, bytes.take(tag == utf8 ? bytes.u2() : body_size(tag))};
    if (tag == int64 || tag == float64) ++index;
  }
}

ClassBytes ConstantPool::body(std::uint16_t index, std::uint8_t tag) const {
  if (tag == 0 || tag_of(index) != tag) {
    fail_class_file(concat("constant ", index, " is not of kind ", int{tag}));
  }
  return ClassBytes(constants_[index].body);
}

std::string ConstantPool::text(std::uint16_t index) const {
  ClassBytes bytes = body(index, utf8);
  const Bytes units = bytes.take(bytes.size());
  std::string text;
  if (!append_units(text, text_of(units.data(), units.size()))) fail_class_file("a name is not valid text");
  return text;
}

std::string ConstantPool::class_name(std::uint16_t index) const {
  std::string name = with_dots(text(body(index, class_ref).u2()));
  // Other names are only looked up, but an array's is taken apart.
  if (is_array(name) && !is_valid_class_name(name))
    fail_class_file(concat("'", excerpt(name), "' is not a type"));
  return name;
}

std::int32_t ConstantPool::integer(std::uint16_t index) const {
  return static_cast<std::int32_t>(body(index, int32).u4());
}

std::int64_t ConstantPool::long_integer(std::uint16_t index) const {
  return static_cast<std::int64_t>(u8_of(body(index, int64)));
}

bool ConstantPool::has_text(std::string_view text) const {
  return std::ranges::any_of(constants_, [&](const Constant& constant) {
    return constant.tag == utf8 && std::ranges::equal(constant.body, bytes_of(text));
  });
}

std::string ConstantPool::field_name(std::uint16_t index) const {
  ClassBytes reference = body(index, field_ref);
  reference.u2();
  return text(body(reference.u2(), name_and_type).u2());
}

ClassBytes ConstantPool::method_body(std::uint16_t index) const {
  return body(index, tag_of(index) == interface_method_ref ? interface_method_ref : method_ref);
}

std::string ConstantPool::method(std::uint16_t index) const {
  ClassBytes reference = method_body(index);
  reference.u2();
  ClassBytes parts = body(reference.u2(), name_and_type);
  const std::string name = text(parts.u2());
  return name + text(parts.u2());
}

bool ConstantPool::is_integer(std::uint16_t index) const { return tag_of(index) == int32; }

std::string ConstantPool::type_name(std::uint16_t index) const {
  const std::string descriptor = with_dots(text(index));
  if (descriptor == "V") return "void";
  // An array's name is a bracket and its component's descriptor.
  const std::string array_name = '[' + descriptor;
  if (!is_valid_class_name(array_name)) fail_class_file(concat("'", excerpt(descriptor), "' is not a type"));
  return std::string(component_of(array_name));
}

}  // namespace kryopp::detail
