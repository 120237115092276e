#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <kryopp/detail/plan/step.hpp>

#include "model/node.hpp"

namespace kryopp::detail {

/// The few kinds of body that are code. Everything else is a row of steps.
enum class Shape : std::uint8_t {
  steps,
  box,
  string,
  char_sequence,
  primitive_array,
  enumeration,
  class_object,
};

/// How one class is written under one setup.
struct Layout {
  Shape shape = Shape::steps;
  BodyTraits traits;
  std::vector<Step> head;  ///< The named parts, and the size.
  std::vector<Step> loop;  ///< One element, or one key and value.
  Form form;
  /// Whether the parts are the class's own fields, which the JVM leaves at their defaults if not read.
  bool is_by_field = false;
  std::vector<std::string> body_classes;  ///< Of an enum's constants, by ordinal.

  /// The items of one turn of the loop.
  std::size_t loop_width() const {
    return static_cast<std::size_t>(std::ranges::count_if(loop, &Step::has_value));
  }
};

/// Throws, because the bytes of this field or element depend on whether a missing class is final.
[[noreturn]] void fail_unresolved(const Step& step);

/// Whether an object of one class may be found in a slot that implies another.
bool may_stand_for(const Registration& actual, const Registration& implied);

}  // namespace kryopp::detail
