// The records that are measured. The classes in bench/jvm/kryopp/bench mirror them.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace bench {

using Instant = std::chrono::sys_time<std::chrono::nanoseconds>;

struct Click {
  std::int64_t user_id = 0;
  std::int32_t item_id = 0;
  std::int64_t ts = 0;
  std::string page;
};

struct UserAction {
  std::int64_t user_id = 0;
  std::string action_type;
  std::int64_t item_id = 0;
  std::int64_t timestamp = 0;
  std::string device;
  std::string channel;
};

struct Event {
  std::int64_t ts = 0;
  std::string kind;
  std::string target;
  double value = 0;
};

struct UserSession {
  std::string user_id;
  std::string session_id;
  std::vector<Event> events;
  std::map<std::string, std::string> metadata;
  Instant created_at;
  Instant expired_at;
};

enum class Status : std::uint8_t { placed, paid, shipped, cancelled };

struct Customer {
  std::int64_t id = 0;
  std::string name;
  std::optional<std::string> email;
  std::optional<std::int32_t> age;
};

struct Item {
  std::string sku;
  std::int32_t quantity = 0;
  double price = 0;
  std::optional<std::string> note;
};

struct Order {
  std::int64_t id = 0;
  std::optional<Customer> customer;
  std::vector<Item> items;
  std::optional<std::map<std::string, std::string>> labels;
  Instant placed_at;
  Status status = Status::placed;
  std::optional<std::string> coupon;
};

struct Doubles {
  std::vector<double> values;
};

struct Ints {
  std::vector<std::int32_t> values;
};

struct Text {
  std::string text;
};

struct Node {
  std::int32_t id = 0;
  std::shared_ptr<Node> left;
  std::shared_ptr<Node> right;
  std::weak_ptr<Node> parent;
  std::weak_ptr<Node> link;
};

using Graph = std::shared_ptr<Node>;

using Records =
    std::variant<std::vector<Order>, std::vector<Click>, std::vector<UserAction>, std::vector<UserSession>,
                 std::vector<Doubles>, std::vector<Ints>, std::vector<Text>, std::vector<Graph>>;

struct Workload {
  std::string name;
  Records records;
  std::size_t record_count = 0;
  std::uint64_t expected_checksum = 0;
};

Click click_number(std::int64_t index);

std::vector<std::string> workload_names();
Workload make_workload(const std::string& name);

}  // namespace bench
