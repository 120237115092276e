#pragma once

#include <kryopp/detail/wire/numbers.hpp>

namespace kryopp::detail {

/// Settings that the compiler knows, so that their branches vanish. Auto-reset is on.
template <WireFormat format, bool has_references>
struct FixedSettings {
  using Format = StaticFormat<format>;
  static constexpr bool is_general = false;
  static constexpr bool references = has_references;
  static constexpr bool has_kryo5_containers = format == kryo5_safe || format == kryo5_unsafe;
  static constexpr bool tracks_enums = !has_kryo5_containers;

  static constexpr bool applies(WireFormat its_format, bool its_references, bool auto_reset) {
    return its_format == format && its_references == references && auto_reset;
  }
};

using SparkDefaults = FixedSettings<kryo4_unsafe, true>;

/// Whatever a setup says.
struct AnySettings {
  using Format = RuntimeFormat;
  static constexpr bool is_general = true;
};

}  // namespace kryopp::detail
