// Generates the same records as Records.java. An index counts from 1.
#include "workloads.hpp"

#include <fmt/core.h>

#include <array>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "checksum.hpp"

namespace bench {
namespace {

constexpr std::int64_t kStartMillis = 1'727'650'000'000;
constexpr std::size_t kArrayLength = 1024;
constexpr std::size_t kTextBytes = 1024;
constexpr std::size_t kGraphNodes = 1000;
constexpr std::array kKinds{"click", "view", "order", "scroll", "purchase"};
constexpr std::array kLabels{"campaign", "channel", "gift", "priority", "region"};

class SplitMix {
 public:
  std::uint64_t next() {
    std::uint64_t z = state_ += 0x9E3779B97F4A7C15;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return z ^ (z >> 31);
  }
  std::uint32_t below(std::size_t bound) { return static_cast<std::uint32_t>((next() >> 1) % bound); }
  double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

 private:
  std::uint64_t state_ = 1;
};

Click make_click(std::int64_t index, SplitMix& /*random*/) { return click_number(index); }

UserAction make_action(std::int64_t index, SplitMix& /*random*/) {
  return {.user_id = index % 100'000,
          .action_type = kKinds[static_cast<std::size_t>(index % 3)],
          .item_id = index % 50'000,
          .timestamp = kStartMillis + 1000 * index,
          .device = index % 2 == 0 ? "iOS" : "Android",
          .channel = index % 4 == 0 ? "organic" : "paid"};
}

Event make_event(SplitMix& random) {
  return {.ts = kStartMillis + random.below(86'400'000),
          .kind = kKinds[random.below(kKinds.size())],
          .target = fmt::format("/p/{}", random.below(100'000)),
          .value = random.fraction()};
}

UserSession make_session(std::int64_t index, SplitMix& random) {
  UserSession session;
  session.user_id = fmt::format("user-{}", index);
  session.session_id = fmt::format("sess-{:016x}", random.next());
  for (int i = 0; i < 20; ++i) session.events.push_back(make_event(random));
  for (int i = 0; i < 8; ++i) {
    session.metadata.emplace(fmt::format("k{}", i), fmt::format("value-{}", random.below(1000)));
  }
  session.created_at = Instant(std::chrono::milliseconds(kStartMillis + 1000 * index + random.below(1000)));
  session.expired_at = session.created_at + std::chrono::hours(1);
  return session;
}

std::string make_word(SplitMix& random) {
  std::string word(3 + random.below(9), ' ');
  for (char& letter : word) letter = static_cast<char>('a' + random.below(26));
  return word;
}

// One in ten has a character outside ASCII.
std::string make_phrase(SplitMix& random) {
  std::string phrase = make_word(random);
  const std::uint32_t kind = random.below(20);
  phrase += kind == 0 ? "\u00e9 " : kind == 1 ? "\u4e2d " : " ";
  return phrase + make_word(random);
}

Customer make_customer(SplitMix& random) {
  Customer customer;
  customer.id = random.below(1'000'000);
  customer.name = make_phrase(random);
  if (random.below(3) != 0) customer.email = make_word(random) + "@example.com";
  if (random.below(4) != 0) customer.age = 18 + random.below(60);
  return customer;
}

Item make_item(SplitMix& random) {
  Item item;
  item.sku = fmt::format("SKU-{}", random.below(100'000));
  item.quantity = static_cast<std::int32_t>(1 + random.below(5));
  item.price = random.below(50'000) / 100.0;
  if (random.below(5) == 0) item.note = make_phrase(random);
  return item;
}

Order make_order(std::int64_t index, SplitMix& random) {
  Order order;
  order.id = index;
  if (random.below(10) != 0) order.customer = make_customer(random);
  while (random.below(6) != 0) order.items.push_back(make_item(random));
  if (random.below(2) == 0) {
    order.labels.emplace();
    for (const char* label : kLabels) {
      if (random.below(5) < 2) order.labels->emplace(label, make_word(random));
    }
  }
  order.placed_at = Instant(std::chrono::milliseconds(kStartMillis + 37 * index));
  order.status = static_cast<Status>(random.below(4));
  if (random.below(8) == 0) order.coupon = make_word(random);
  return order;
}

Doubles make_doubles(std::int64_t /*index*/, SplitMix& random) {
  Doubles doubles{std::vector<double>(kArrayLength)};
  for (double& value : doubles.values) value = random.fraction();
  return doubles;
}

Ints make_ints(std::int64_t /*index*/, SplitMix& random) {
  Ints ints{std::vector<std::int32_t>(kArrayLength)};
  for (std::int32_t& value : ints.values) {
    const std::uint64_t bits = random.next();
    value = static_cast<std::int32_t>(bits >> 32) >> (bits & 31);
  }
  return ints;
}

void append_ascii(std::string& text, SplitMix& random) { text += static_cast<char>(32 + random.below(95)); }

void append_cjk(std::string& text, SplitMix& random) {
  const std::uint32_t code_point = 0x4E00 + random.below(0x5000);
  text += static_cast<char>(0xE0 | code_point >> 12);
  text += static_cast<char>(0x80 | (code_point >> 6 & 0x3F));
  text += static_cast<char>(0x80 | (code_point & 0x3F));
}

Text make_ascii_text(std::int64_t /*index*/, SplitMix& random) {
  std::string text;
  while (text.size() < kTextBytes) append_ascii(text, random);
  return {text};
}

Text make_cjk_text(std::int64_t /*index*/, SplitMix& random) {
  std::string text;
  for (bool cjk_run = false; text.size() < kTextBytes; cjk_run = !cjk_run) {
    for (std::uint32_t run = 1 + random.below(8); run > 0 && text.size() < kTextBytes; --run) {
      if (cjk_run && text.size() + 3 <= kTextBytes) {
        append_cjk(text, random);
      } else {
        append_ascii(text, random);
      }
    }
  }
  return {text};
}

Graph make_graph(std::int64_t /*index*/, SplitMix& random) {
  std::vector<std::shared_ptr<Node>> nodes(kGraphNodes);
  for (auto& node : nodes) node = std::make_shared<Node>();
  for (std::size_t k = 0; k < kGraphNodes; ++k) {
    Node& node = *nodes[k];
    node.id = static_cast<std::int32_t>(k);
    if (2 * k + 1 < kGraphNodes) node.left = nodes[2 * k + 1];
    if (2 * k + 2 < kGraphNodes) node.right = nodes[2 * k + 2];
    if (k > 0) node.parent = nodes[(k - 1) / 2];
    node.link = nodes[random.below(kGraphNodes)];
  }
  return nodes.front();
}

template <auto MakeRecord, std::int64_t Count>
Workload generate(const std::string& name) {
  SplitMix random;
  std::vector<decltype(MakeRecord(1, random))> records;
  std::uint64_t sum = 0;
  for (std::int64_t index = 1; index <= Count; ++index) {
    sum += checksum(records.emplace_back(MakeRecord(index, random)));
  }
  return {.name = name, .records = std::move(records), .record_count = Count, .expected_checksum = sum};
}

struct Generator {
  std::string_view name;
  Workload (*generate)(const std::string& name);
};

constexpr std::array kGenerators{
    Generator{"orders", generate<make_order, 300'000>},
    Generator{"session", generate<make_session, 1000>},
    Generator{"click", generate<make_click, 10'000>},
    Generator{"action", generate<make_action, 10'000>},
    Generator{"doubles", generate<make_doubles, 256>},
    Generator{"ints", generate<make_ints, 256>},
    Generator{"text-ascii", generate<make_ascii_text, 1000>},
    Generator{"text-cjk", generate<make_cjk_text, 1000>},
    Generator{"graph", generate<make_graph, 32>},
};

}  // namespace

Click click_number(std::int64_t index) {
  return {.user_id = index,
          .item_id = static_cast<std::int32_t>(index % 500),
          .ts = kStartMillis + index,
          .page = fmt::format("/p/{}", index)};
}

std::vector<std::string> workload_names() {
  std::vector<std::string> names;
  names.reserve(kGenerators.size());
  for (const Generator& generator : kGenerators) names.emplace_back(generator.name);
  return names;
}

Workload make_workload(const std::string& name) {
  for (const Generator& generator : kGenerators) {
    if (generator.name == name) return generator.generate(name);
  }
  throw std::invalid_argument("unknown workload: " + name);
}

}  // namespace bench
