#pragma once

#include <span>
#include <string_view>

#include <kryopp/detail/plan/recipe.hpp>
#include <kryopp/wire_format.hpp>

namespace kryopp::detail {

/// What differs between major versions of Kryo. Codecs read these properties, never a version number.
struct Dialect {
  WireFormat safe;
  WireFormat unsafe;
  bool references_by_default;
  bool tracks_enums;
  /// What `new Kryo()` registers, from id 0. Each entry names one class, not its subtypes.
  std::span<const DefaultSerializer> built_in_classes;
  /// In order of precedence. Arrays, and classes that match none, are settled by `default_serializer`.
  std::span<const DefaultSerializer> default_serializers;
};

extern const Dialect kryo4_dialect;

}  // namespace kryopp::detail
