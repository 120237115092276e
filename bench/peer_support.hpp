// What the C++ peers share.
#pragma once

#include <concepts>
#include <cstdint>
#include <stdexcept>
#include <tuple>
#include <type_traits>

#include "workloads.hpp"

namespace bench {

// Kryo starts each record with a class id, so the peers write and check a byte too.
inline constexpr std::uint8_t kClassTag = 1;

inline void check_class_tag(std::uint8_t tag) {
  if (tag != kClassTag) throw std::runtime_error("a record starts with the wrong class tag");
}

template <class Record>
concept Acyclic = !std::same_as<Record, Graph>;

template <class Type, class... Candidates>
concept OneOf = (std::same_as<std::remove_const_t<Type>, Candidates> || ...);

auto fields(OneOf<Click> auto& click) { return std::tie(click.user_id, click.item_id, click.ts, click.page); }

auto fields(OneOf<UserAction> auto& action) {
  return std::tie(action.user_id, action.action_type, action.item_id, action.timestamp, action.device,
                  action.channel);
}

auto fields(OneOf<Event> auto& event) { return std::tie(event.ts, event.kind, event.target, event.value); }

auto fields(OneOf<UserSession> auto& session) {
  return std::tie(session.user_id, session.session_id, session.events, session.metadata, session.created_at,
                  session.expired_at);
}

auto fields(OneOf<Customer> auto& customer) {
  return std::tie(customer.id, customer.name, customer.email, customer.age);
}

auto fields(OneOf<Item> auto& item) { return std::tie(item.sku, item.quantity, item.price, item.note); }

auto fields(OneOf<Order> auto& order) {
  return std::tie(order.id, order.customer, order.items, order.labels, order.placed_at, order.status,
                  order.coupon);
}

auto fields(OneOf<Doubles, Ints> auto& array) { return std::tie(array.values); }

auto fields(OneOf<Text> auto& text) { return std::tie(text.text); }

auto fields(OneOf<Node> auto& node) {
  return std::tie(node.id, node.left, node.right, node.parent, node.link);
}

template <class Record>
concept HasFields = requires(Record& record) { fields(record); };

}  // namespace bench
