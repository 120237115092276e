// The records as the classes of bench/jvm/kryopp/bench.
#pragma once

#include <kryopp/kryopp.hpp>

#include "workloads.hpp"

namespace bench {

using kryopp::field;
using kryopp::object;
using kryopp::Tag;
namespace jvm = kryopp::jvm;

constexpr auto kryopp_describe(Tag<Click> /*type*/) {
  return object("kryopp.bench.Click", field<"userId", &Click::user_id>, field<"itemId", &Click::item_id>,
                field<"ts", &Click::ts>, field<"page", &Click::page>);
}

constexpr auto kryopp_describe(Tag<Event> /*type*/) {
  return object("kryopp.bench.Event", field<"ts", &Event::ts>, field<"kind", &Event::kind>,
                field<"target", &Event::target>, field<"value", &Event::value>);
}

constexpr auto kryopp_describe(Tag<UserSession> /*type*/) {
  return object("kryopp.bench.UserSession", field<"userId", &UserSession::user_id>,
                field<"sessionId", &UserSession::session_id>,
                field<"events", &UserSession::events, jvm::ArrayList<>>,
                field<"metadata", &UserSession::metadata, jvm::HashMap<>>,
                field<"createdAt", &UserSession::created_at>, field<"expiredAt", &UserSession::expired_at>);
}

constexpr auto kryopp_describe(Tag<Status> /*type*/) {
  return kryopp::enumeration("kryopp.bench.Order$Status", Status::placed, Status::paid, Status::shipped,
                             Status::cancelled);
}

constexpr auto kryopp_describe(Tag<Customer> /*type*/) {
  return object("kryopp.bench.Order$Customer", field<"id", &Customer::id>, field<"name", &Customer::name>,
                field<"email", &Customer::email>, field<"age", &Customer::age>);
}

constexpr auto kryopp_describe(Tag<Item> /*type*/) {
  return object("kryopp.bench.Order$Item", field<"sku", &Item::sku>, field<"quantity", &Item::quantity>,
                field<"price", &Item::price>, field<"note", &Item::note>);
}

constexpr auto kryopp_describe(Tag<Order> /*type*/) {
  return object("kryopp.bench.Order", field<"id", &Order::id>, field<"customer", &Order::customer>,
                field<"items", &Order::items, jvm::ArrayList<>>,
                field<"labels", &Order::labels, jvm::LinkedHashMap<>>, field<"placedAt", &Order::placed_at>,
                field<"status", &Order::status>, field<"coupon", &Order::coupon>);
}

constexpr auto kryopp_describe(Tag<Doubles> /*type*/) {
  return object("kryopp.bench.Doubles", field<"values", &Doubles::values, jvm::Array<>>);
}

constexpr auto kryopp_describe(Tag<Ints> /*type*/) {
  return object("kryopp.bench.Ints", field<"values", &Ints::values, jvm::Array<>>);
}

constexpr auto kryopp_describe(Tag<Text> /*type*/) {
  return object("kryopp.bench.Text", field<"text", &Text::text>);
}

constexpr auto kryopp_describe(Tag<Node> /*type*/) {
  return object("kryopp.bench.Node", field<"id", &Node::id>, field<"left", &Node::left>,
                field<"right", &Node::right>, field<"parent", &Node::parent>, field<"link", &Node::link>);
}

}  // namespace bench
