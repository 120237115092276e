#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "doctor/diagnosis.hpp"

namespace kryopp::test {

using detail::doctor::Diagnosis;
using detail::doctor::Finding;
using detail::doctor::Request;
using Texts = std::vector<std::string>;

inline const std::string use_kryo = "spark.serializer=org.apache.spark.serializer.KryoSerializer\n";

/// Diagnoses files with these contents. Unless the request makes its own setup, it is Spark's.
Diagnosis examine(const Texts& files, Request request = {});

/// The ids of its findings, parted by spaces.
std::string rules_of(const Diagnosis& diagnosis);

/// All that the findings of a rule say, with what is to be pasted. Empty if there are none.
std::string said_by(const Diagnosis& diagnosis, std::string_view rule);

/// A rule that must fire on one input, saying these things, and not on one that is much like it.
struct RuleCase {
  std::string_view rule;
  std::string fires;
  Texts says;
  std::string spared;
};

/// Also checks that the manual has the rule.
void check_rule(const RuleCase& each, const Diagnosis& fired, const Diagnosis& spared);
void check_rules(const std::vector<RuleCase>& cases);

}  // namespace kryopp::test
