#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <kryopp/error.hpp>

#include "plan/layout.hpp"
#include "runtime/field_sequence.hpp"

namespace kryopp::detail {

/// The sink of a `RecordWalker` that keeps nothing.
class Discarder {
 public:
  static constexpr bool keeps_nothing = true;

  void null() {}
  void number(auto /*value*/) {}
  void number_next_object() {}
  void reference(std::uint32_t /*number*/) {}
  void text(const Form& /*form*/, std::string_view /*text*/) {}
  void constant(const Form& /*form*/, std::size_t /*ordinal*/) {}
  void begin_object(const Form& /*form*/) {}
  void begin_fields(const Layout& /*layout*/) {}
  void unknown_field(const Layout& /*layout*/, const FieldSequence& /*fields*/) {}
  void keep_field(std::size_t /*part*/) {}
  void end_fields(const Layout& /*layout*/) {}
  void end_object() {}
  void end_record() {}

  template <class T>
  T* primitives(const Form& /*form*/, std::size_t count) {
    numbers_.clear();
    return numbers_.allocate<T>(count);
  }
  void release_numbers() { numbers_ = Arena(); }

  [[noreturn]] static void java_object(auto&&... /*place*/) {
    throw Error(ErrorKind::unsupported,
                "it holds a Java serialization stream, which only the dynamic API reads");
  }
  [[noreturn]] static void begin_code(const Registration& type, const Layout& /*layout*/) {
    throw Error(ErrorKind::unsupported,
                "it holds a " + type.name + ", whose serializer only the dynamic API can follow");
  }

 private:
  Arena numbers_;
};

}  // namespace kryopp::detail
