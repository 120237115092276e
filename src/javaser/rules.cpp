#include "javaser/rules.hpp"

namespace kryopp::detail {

const JavaRules& JavaRules::get() {
  static const JavaRules all = [] {
    JavaRules rules;
    add_jdk_value_rules(rules);
    add_jdk_collection_rules(rules);
    add_external_rules(rules);
    add_scala_value_rules(rules);
    add_scala_2_12_rules(rules);
    add_scala_2_13_rules(rules);
    return rules;
  }();
  return all;
}

}  // namespace kryopp::detail
