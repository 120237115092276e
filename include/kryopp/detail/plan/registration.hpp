#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <typeinfo>
#include <vector>

#include <kryopp/detail/plan/step.hpp>
#include <kryopp/detail/wire/compiler.hpp>

namespace kryopp::detail {

struct Stepwise;
struct Layout;
struct SerializerOptions;
template <class Mode>
class Decoder;
template <class Mode>
class Encoder;

/// What stands in for a hand-written JVM serializer: compiled for one C++ type, and as steps.
struct CustomLayout {
  const std::type_info* type;
  void (*write)(Encoder<Stepwise>&, const void* value);
  void (*read)(Decoder<Stepwise>&, void* value);
  std::vector<Step> steps;
};

/// The serializer that a class is given.
struct SerializerChoice {
  /// The JVM serializer's class, shortened as in the catalogue. Empty for the class's default.
  std::string name = {};
  /// Kryo's own `new FieldSerializer`, which leaves synthetic fields out even under Spark.
  bool is_explicit = false;
  std::shared_ptr<const CustomLayout> custom = nullptr;
  std::shared_ptr<const SerializerOptions> options = nullptr;
};

/// One call of `Kryo.register`.
struct RegisterCall {
  std::string class_name;
  std::optional<std::int32_t> id = std::nullopt;
  SerializerChoice serializer = {};
  /// The call passes a serializer, so it takes effect on a class that is registered already.
  bool replaces = false;
};

/// A class on the wire: null, a name, or its id + 2.
inline constexpr std::uint32_t null_class = 0;
inline constexpr std::uint32_t named_class = 1;
inline constexpr std::uint32_t first_class_id = 2;

/// A reference mark is null, "new", or an earlier object's number + 2.
inline constexpr std::uint8_t new_object_mark = 1;
inline constexpr std::uint32_t first_reference = 2;

/// What a setup knows of a class. As in Kryo, an unregistered class gets one too when it is first met.
struct Registration {
  KRYOPP_INLINE bool has_one_byte_id() const {
    return wire_class - first_class_id < 0x80 - first_class_id && !is_refused;
  }

  std::uint32_t wire_class = named_class;
  /// Unregistered where that is required, or robbed of its id by a later registration.
  bool is_refused = false;
  SerializerChoice serializer;
  /// How many of `Recipe::default_rules` had been made when it got its default serializer.
  std::size_t default_rules = SIZE_MAX;
  std::string name;
  std::vector<std::uint8_t> encoded_name;              ///< Only if it goes by name.
  mutable std::atomic<const Layout*> layout{nullptr};  ///< Linked on first use; see `Plan::layout`.
  // For typed code, which binds a class before it looks at these; see `Plan::leave_rolled`.
  mutable bool is_unrolled = true;  ///< Whether the code compiled for its C++ type has the right layout.
  mutable BodyTraits traits;        ///< Of a described class.
};

}  // namespace kryopp::detail
