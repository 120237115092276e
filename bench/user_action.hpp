#pragma once

#include <kryopp/describe.hpp>

#include "workloads.hpp"

namespace bench {

constexpr auto kryopp_describe(kryopp::Tag<UserAction> /*type*/) {
  using kryopp::field;
  return kryopp::object("kryopp.bench.UserAction", field<"userId", &UserAction::user_id>,
                        field<"actionType", &UserAction::action_type>, field<"itemId", &UserAction::item_id>,
                        field<"timestamp", &UserAction::timestamp>, field<"device", &UserAction::device>,
                        field<"channel", &UserAction::channel>);
}

}  // namespace bench
