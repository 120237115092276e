// The worker of `make bench-spark`. kryopp.bench.GroupSummary does the same on the JVM.
#include <vector>

#include <kryopp/worker.hpp>

#include "user_action.hpp"

namespace {

using bench::UserAction;

struct GroupSummary {
  std::int64_t groups = 0;
  std::int64_t records = 0;
  std::int64_t checksum = 0;
};

constexpr auto kryopp_describe(kryopp::Tag<GroupSummary> /*type*/) {
  using kryopp::field;
  return kryopp::object("kryopp.bench.GroupSummary", field<"groups", &GroupSummary::groups>,
                        field<"records", &GroupSummary::records>, field<"checksum", &GroupSummary::checksum>);
}

std::uint64_t mix(std::uint64_t hash, std::int64_t number) {
  hash = (hash ^ static_cast<std::uint64_t>(number)) * 0x9E3779B97F4A7C15;
  return hash ^ (hash >> 32U);
}

// String.hashCode, for ASCII.
std::uint64_t mix(std::uint64_t hash, const std::string& text) {
  std::uint32_t code = 0;
  for (const char c : text) code = 31 * code + static_cast<std::uint8_t>(c);
  return mix(hash, static_cast<std::int32_t>(code));
}

GroupSummary summarise(std::int64_t user, const std::vector<UserAction>& group) {
  std::uint64_t sum = 0;
  for (const UserAction& action : group) {
    const std::uint64_t numbers = mix(mix(mix(0, action.user_id), action.item_id), action.timestamp);
    sum += mix(mix(mix(numbers, action.action_type), action.device), action.channel);
  }
  return {1, std::ssize(group), static_cast<std::int64_t>(mix(mix(sum, user), std::ssize(group)))};
}

}  // namespace

int main() {
  std::vector<UserAction> group;
  return kryopp::Worker()
      .group_by_key<UserAction, GroupSummary>("summarise", &UserAction::user_id,
                                              [&group](std::int64_t user, auto& actions, auto& results) {
                                                // Gathered whole, as Spark's groupByKey does.
                                                group.clear();
                                                for (UserAction& action : actions)
                                                  group.push_back(std::move(action));
                                                results.write(summarise(user, group));
                                              })
      .serve();
}
