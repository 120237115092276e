// Sums a few fields of a record in constant time, as Checksums.java does.
#pragma once

#include <bit>
#include <chrono>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "workloads.hpp"

namespace bench {

// Adds as a Java long does.
template <class... Integers>
std::uint64_t wrapping_sum(Integers... values) {
  return (static_cast<std::uint64_t>(values) + ...);
}

// The first and last characters. The workloads hold only one-byte and three-byte ones, and start in ASCII.
inline std::uint64_t text_checksum(std::string_view text) {
  const auto from_end = [text](std::size_t distance) -> unsigned {
    return static_cast<unsigned char>(text.at(text.size() - distance));
  };
  unsigned last = from_end(1);
  if (last >= 0x80) last = (from_end(3) & 0x0F) << 12 | (from_end(2) & 0x3F) << 6 | (last & 0x3F);
  return wrapping_sum(text.front(), last);
}

inline std::uint64_t checksum(const Click& click) {
  return wrapping_sum(click.user_id, click.item_id, click.ts, click.page.size());
}

inline std::uint64_t checksum(const UserAction& action) {
  return wrapping_sum(action.user_id, action.item_id, action.timestamp, action.action_type.size(),
                      action.device.size(), action.channel.size());
}

inline std::uint64_t checksum(const UserSession& session) {
  const Event& last = session.events.at(session.events.size() - 1);
  const auto expiry = std::chrono::floor<std::chrono::milliseconds>(session.expired_at.time_since_epoch());
  return wrapping_sum(session.session_id.size(), last.ts, last.target.size(), session.metadata.size(),
                      expiry.count());
}

inline std::uint64_t checksum(const Order& order) {
  const auto placed = std::chrono::floor<std::chrono::milliseconds>(order.placed_at.time_since_epoch());
  return wrapping_sum(order.id, order.items.size(), order.status, placed.count());
}

template <class Numbers>
std::uint64_t numbers_checksum(const Numbers& values) {
  if (values.empty()) throw std::runtime_error("an array is empty");
  const auto last = values[values.size() - 1];
  if constexpr (std::is_integral_v<decltype(last)>) {
    return wrapping_sum(values.size(), last);
  } else {
    return wrapping_sum(values.size(), std::bit_cast<std::uint64_t>(last));
  }
}

inline std::uint64_t checksum(const Doubles& doubles) { return numbers_checksum(doubles.values); }

inline std::uint64_t checksum(const Ints& ints) { return numbers_checksum(ints.values); }

inline std::uint64_t checksum(const Text& text) { return text_checksum(text.text); }

inline std::uint64_t checksum(const Graph& graph) {
  const auto follow = [](const std::weak_ptr<Node>& edge) -> const Node& {
    const Node* node = edge.lock().get();
    if (node == nullptr) throw std::runtime_error("a graph lacks one of its edges");
    return *node;
  };
  const Node& root = follow(graph);
  const Node& right = follow(root.right);
  return wrapping_sum(right.id, follow(root.link).id, follow(follow(root.left).link).id,
                      follow(follow(right.parent).link).id);
}

// The checksum of a decoded record. The barrier stops the compiler from building only the summed fields.
template <class Record>
std::uint64_t consume(const Record& record) {
  asm volatile("" : : "r"(&record) : "memory");
  return checksum(record);
}

inline void verify_checksum(std::uint64_t decoded, std::uint64_t expected) {
  if (decoded == expected) return;
  throw std::runtime_error("the decoded records sum to " + std::to_string(decoded) + ", not " +
                           std::to_string(expected));
}

}  // namespace bench
