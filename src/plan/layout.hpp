#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <kryopp/detail/plan/step.hpp>

#include "model/node.hpp"
#include "plan/generic_types.hpp"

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
  java_stream,  ///< Kryo's `JavaSerializer`.
  code,         ///< A hand-written serializer whose calls depend on the bytes, and which is interpreted.
};

/// How a reader tells which fields the bytes hold.
enum class FieldScheme : std::uint8_t { fixed, by_name, by_tag, by_version, by_code };

/// A field that the bytes of another form of the class may lack, or hold in another order.
struct EvolvingField {
  static constexpr std::size_t removed = SIZE_MAX;

  std::string name;
  std::int32_t number = 0;  ///< Its tag, or the version that added it.
  std::vector<Step> row;
  std::size_t part = removed;  ///< A deprecated one is read but not kept.
};

/// What a class's constructor puts in a field, and so what the JVM leaves there if the bytes lack it.
struct InitialField {
  std::size_t part;
  std::optional<Value> value = {};  ///< Nothing if it is not known.
  std::shared_ptr<const void> storage = nullptr;
};

/// What `UsualSteps` must know of a class under its setup.
struct UsualForm {
  enum class Body : std::uint8_t { other, steps, string, ordinal, int32, int64, varint32, varint64, float64 };

  Body body = Body::other;
  bool is_numbered = false;
  /// In a *known* slot: the byte that says null, and whether any other value has a mark.
  std::uint8_t null_byte = 0;
  bool has_known_mark = false;
  std::uint32_t item_count = 0;  ///< Above every `Item::index`.
};

/// How one class is written under one setup.
struct Layout {
  Shape shape = Shape::steps;
  BodyTraits traits;
  UsualForm usual;
  std::vector<Step> head;  ///< The named parts, and the size.
  std::vector<Step> loop;  ///< One element, or one key and value.
  Form form;
  /// Whether the parts are the class's own fields, which the JVM leaves at their defaults if not read.
  bool is_by_field = false;
  /// The serializer has options or given steps, which compiled code does not mirror.
  bool is_configured = false;
  /// Unless it is `fixed`, `head` serves for writing only, and reading goes by `fields`.
  FieldScheme scheme = FieldScheme::fixed;
  std::vector<EvolvingField> fields;
  std::vector<InitialField> initial_fields;
  std::vector<Step> unknown_field;  ///< The row for one that the class does not have, if it can be skipped.
  TypeParameters parameters;
  const void* shared_serializer = nullptr;  ///< Stands for a `JavaSerializer` that writes other classes too.
  std::vector<std::string> body_classes;    ///< Of an enum's constants, by ordinal.
  /// The hand-written serializer from whose code this layout comes. Its `Form::only_for` tells two instances
  /// of one class apart.
  std::shared_ptr<const SerializerChoice> hand_written;
  bool is_given = false;  ///< By the code of another, which passes it to Kryo.

  const void* serializer_instance() const { return shared_serializer != nullptr ? shared_serializer : this; }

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
