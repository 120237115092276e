#pragma once

#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

#include <kryopp/detail/typed/select.hpp>

// Two keys are one if these bytes are the same. They never leave the worker, so a key needs no JVM class.
namespace kryopp::detail::worker {

template <class Key>
void append_key(std::string& bytes, const Key& key) {
  if constexpr (std::is_integral_v<Key> || std::is_enum_v<Key>) {
    bytes.append(reinterpret_cast<const char*>(&key), sizeof key);
  } else if constexpr (std::is_floating_point_v<Key>) {
    // As `Double.equals` has it: all NaNs are one key, and the two zeros are not.
    const double number = std::isnan(key) ? std::numeric_limits<double>::quiet_NaN() : key;
    append_key(bytes, load<std::uint64_t>(&number));
  } else if constexpr (std::is_convertible_v<const Key&, std::string_view>) {
    const std::string_view text = key;
    append_key(bytes, static_cast<std::uint32_t>(text.size()));
    bytes += text;
  } else if constexpr (std::is_same_v<Key, Instant> || std::is_same_v<Key, Uuid>) {
    const auto& [high, low] = key;
    append_key(bytes, std::tie(high, low));
  } else if constexpr (is_a<Key, std::chrono::duration>) {
    append_key(bytes, key.count());
  } else if constexpr (is_a<Key, std::chrono::time_point>) {
    append_key(bytes, key.time_since_epoch());
  } else if constexpr (std::is_same_v<Key, std::chrono::year_month_day>) {
    append_key(bytes, std::chrono::sys_days(key));
  } else if constexpr (is_a<Key, std::optional>) {
    append_key(bytes, key.has_value());
    if (key) append_key(bytes, *key);
  } else if constexpr (is_tuple<Key>) {
    std::apply([&bytes](const auto&... parts) { (append_key(bytes, parts), ...); }, key);
  } else if constexpr (is_a<Key, std::vector>) {
    append_key(bytes, static_cast<std::uint32_t>(key.size()));
    for (const typename Key::value_type& element : key) append_key(bytes, element);
  } else {
    static_assert(never<Key>,
                  "kryopp: a key is a number, an enum, a string, a time or a Uuid, or a std::optional, pair, "
                  "tuple or vector of those. For a struct, return std::tie of its members");
  }
}

/// The keys of a batch's records.
struct BatchKeys {
  struct Ends {
    std::size_t key;     ///< In `bytes`.
    std::size_t record;  ///< In the batch.
  };

  std::string bytes;
  std::vector<Ends> ends;
};

}  // namespace kryopp::detail::worker
