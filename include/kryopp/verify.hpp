#pragma once

#include <string>
#include <vector>

#include <kryopp/detail/verify/outline.hpp>

namespace kryopp {

/// Compares the descriptions of these types, and of all that they hold, with the classes on the setup's
/// classpath. Returns a line for each difference, such as
/// `com.example.Click.ts: is long, but is described as int`. Needs the target `kryopp::kryopp`.
template <class... Types>
[[nodiscard]] std::vector<std::string> verify(const Setup& setup) {
  static_assert(sizeof...(Types) > 0 && (detail::Described<Types> && ...),
                "kryopp: verify<T...> takes structs and enums that have a kryopp_describe");
  return detail::differences(setup, {detail::outline_class<Types>...});
}

}  // namespace kryopp
