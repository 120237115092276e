#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <kryopp/detail/plan/registration.hpp>

namespace kryopp::detail {

/// What a serializer is told of one field, or of its elements, keys or values.
struct Binding {
  std::string class_name = {};       ///< If given, it is left off the wire.
  SerializerChoice serializer = {};  ///< If named, it writes them in place of their class's own.
  std::optional<bool> can_be_null = std::nullopt;
  std::optional<bool> variable_length_encoding = std::nullopt;
};

/// The slot of a value whose class is left off the wire.
inline Slot slot_of(const Binding& binding) {
  return binding.can_be_null.value_or(true) ? Slot::known : Slot::sure;
}

/// For `Step::serializer`.
inline std::shared_ptr<const SerializerChoice> serializer_of(const Binding& binding) {
  return binding.serializer.name.empty() ? nullptr
                                         : std::make_shared<const SerializerChoice>(binding.serializer);
}

/// The setters that were called on a JVM serializer, as far as they shape the bytes.
struct SerializerOptions {
  // Of the field serializers.
  std::optional<bool> fields_can_be_null;
  std::optional<bool> fixed_field_types;
  std::optional<bool> ignore_synthetic_fields;
  std::optional<bool> serialize_transient;
  std::optional<bool> extended_field_names;
  std::optional<bool> variable_length_encoding;
  std::optional<bool> chunked_encoding;
  std::optional<bool> read_unknown_data;
  std::optional<bool> skip_unknown_tags;
  /// It was made while references were off, and so gives no mark to a `String` field even if they are on.
  std::optional<bool> bare_strings;
  std::vector<std::string> removed_fields;
  std::map<std::string, Binding, std::less<>> fields;

  // Of `CollectionSerializer`, `MapSerializer` and their subclasses.
  std::optional<Binding> elements;
  std::optional<Binding> keys;
  std::optional<Binding> values;

  std::vector<Step> steps;  ///< Of `steps_serializer`.

  // Of `unknown_serializer`.
  std::string jvm_class;
  /// If `Recipe::code` made it: that code, and the number of the object there.
  const void* maker = nullptr;
  std::uint32_t instance = 0;
  bool is_made_by_kryo = false;  ///< From its class, for each class that it writes.
  /// If another serializer's code passes it to Kryo: all that its layout needs.
  std::shared_ptr<const Layout> given_layout;
};

/// Two names that are not of JVM classes: hand-written code whose steps are given, or are not.
inline constexpr std::string_view steps_serializer = "steps";
inline constexpr std::string_view unknown_serializer = "unknown";

inline const SerializerOptions& options_of(const SerializerChoice& choice) {
  static const SerializerOptions none;
  return choice.options ? *choice.options : none;
}

}  // namespace kryopp::detail
