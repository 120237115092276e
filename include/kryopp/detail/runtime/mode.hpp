#pragma once

#include <kryopp/detail/wire/numbers.hpp>

namespace kryopp::detail {

/// Settings that the compiler knows, so that their branches vanish. Auto-reset is on.
template <WireFormat wire_format, bool has_references>
struct CompiledSettings {
  using Format = StaticFormat<wire_format>;
  static constexpr WireFormat format = wire_format;
  static constexpr bool is_general = false;
  static constexpr bool references = has_references;
  static constexpr bool has_kryo5_containers = format == kryo5_safe || format == kryo5_unsafe;
  static constexpr bool tracks_enums = !has_kryo5_containers;
};

/// Whatever a setup says.
struct AnySettings {
  using Format = RuntimeFormat;
  static constexpr bool is_general = true;
};

}  // namespace kryopp::detail
