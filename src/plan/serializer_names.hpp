#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include <kryopp/setup.hpp>

namespace kryopp::detail {

struct SerializerName {
  Serializer serializer;
  std::string_view short_name;  ///< On the command line and in a setup file.
  std::string_view jvm_name;
};

inline constexpr std::array serializer_names{
    SerializerName{Serializer::field, "field", "FieldSerializer"},
    SerializerName{Serializer::compatible, "compatible", "CompatibleFieldSerializer"},
    SerializerName{Serializer::compatible_chunked, "compatible-chunked",
                   "CompatibleFieldSerializer with chunks"},
    SerializerName{Serializer::tagged, "tagged", "TaggedFieldSerializer"},
    SerializerName{Serializer::version, "version", "VersionFieldSerializer"},
    SerializerName{Serializer::java, "java", "JavaSerializer"},
};

/// `FieldSerializer` or one of Kryo's subclasses of it, by its name in the catalogue.
inline bool is_field_serializer(std::string_view name) {
  const auto* found = std::ranges::find(serializer_names, name, &SerializerName::jvm_name);
  return found != serializer_names.end() && found->serializer != Serializer::java;
}

/// A serializer's class as the catalogue shortens it. One of Kryo's factories gives what it makes.
inline std::string catalogue_name(std::string_view class_name) {
  constexpr std::string_view chill = "com.twitter.";
  constexpr std::string_view factory = "Factory";
  if (class_name.starts_with("com.twitter.chill.")) return std::string(class_name.substr(chill.size()));
  const auto is_in = [&](std::string_view place) { return class_name.find(place) != std::string_view::npos; };
  if (is_in(".SerializerFactory$") && class_name.ends_with("FieldSerializerFactory")) {
    class_name.remove_suffix(factory.size());
  } else if (!is_in("kryo.serializers.") && !is_in("kryo5.serializers.")) {
    return std::string(class_name);
  }
  return std::string(class_name.substr(class_name.find_last_of(".$") + 1));
}

}  // namespace kryopp::detail
