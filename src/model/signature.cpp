#include "model/signature.hpp"

#include <algorithm>

#include "model/class_names.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

class SignatureParser {
 public:
  explicit SignatureParser(std::string_view text) : whole_(text), rest_(text) {}

  ClassSignature class_signature() {
    ClassSignature signature;
    if (skip('<')) {
      while (!skip('>')) {
        signature.parameters.push_back(identifier());
        if (!skip(':')) fail();
        skip(':');  // An interface may stand in for the class bound.
        signature.bounds.push_back(type(0));
        while (skip(':')) type(0);
      }
    }
    do {
      signature.supertypes.push_back(type(0));
    } while (!rest_.empty());
    signature.superclass_arguments = signature.supertypes.front().arguments;
    return signature;
  }

  TypeSignature type(int depth) {
    constexpr int deepest = 64;
    if (depth > deepest) fail();
    TypeSignature found;
    const bool is_unbounded = skip('*');
    found.is_wildcard = is_unbounded || skip('+') || skip('-');
    while (!is_unbounded && skip('[')) ++found.dimensions;
    if (is_unbounded) {
      found.name = "java.lang.Object";
    } else if (skip('T')) {
      found.is_variable = true;
      found.name = identifier();
      if (!skip(';')) fail();
    } else if (skip('L')) {
      class_type(found, depth);
    } else {
      const std::string array = concat('[', rest_.substr(0, 1));
      if (!is_valid_class_name(array)) fail();
      rest_.remove_prefix(1);
      found.name = component_of(array);
    }
    return found;
  }

 private:
  // Of Outer<A>.Inner<B>, reflection gives the class Outer$Inner and the argument B.
  void class_type(TypeSignature& found, int depth) {
    do {
      found.name += concat(found.name.empty() ? "" : "$", identifier());
      found.arguments.clear();
      if (skip('<')) {
        while (!skip('>')) found.arguments.push_back(type(depth + 1));
      }
    } while (skip('.'));
    std::ranges::replace(found.name, '/', '.');
    if (!skip(';') || !is_valid_class_name(found.name)) fail();
  }

  std::string identifier() {
    const std::size_t size = rest_.find_first_of(".;[<>:");
    if (size == 0 || size == std::string_view::npos) fail();
    std::string name(rest_.substr(0, size));
    rest_.remove_prefix(size);
    return name;
  }

  bool skip(char c) {
    if (!rest_.starts_with(c)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  [[noreturn]] void fail() const {
    throw Error(ErrorKind::damaged,
                concat("a class file has the malformed signature '", excerpt(whole_), "'"),
                "Rebuild its jar.");
  }

  std::string_view whole_;
  std::string_view rest_;
};

}  // namespace

TypeSignature parse_type_signature(std::string_view text) { return SignatureParser(text).type(0); }

ClassSignature parse_class_signature(std::string_view text) {
  return text.empty() ? ClassSignature{} : SignatureParser(text).class_signature();
}

}  // namespace kryopp::detail
