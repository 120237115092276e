#include "doctor/examine.hpp"

#include <gtest/gtest.h>

#include <kryopp/classpath.hpp>
#include <kryopp/spark.hpp>

#include "support/files.hpp"

namespace kryopp::test {

Diagnosis examine(const Texts& files, Request request) {
  const TemporaryFolder folder;
  for (const std::string& text : files)
    request.inputs.push_back(folder.write(std::to_string(request.inputs.size()), bytes_of(text)));
  if (!request.make_setup) {
    request.make_setup = [&request](const std::string& release, const Texts& settings) {
      SparkSettings parsed;
      for (const std::string& setting : settings) parsed.parse(setting);
      return spark(release, parsed).classes(classpath(request.class_path)).build();
    };
  }
  return diagnose(request);
}

std::string rules_of(const Diagnosis& diagnosis) {
  std::string rules;
  for (const Finding& finding : diagnosis.findings)
    rules.append(rules.empty() ? "" : " ").append(finding.rule);
  return rules;
}

std::string said_by(const Diagnosis& diagnosis, std::string_view rule) {
  std::string text;
  for (const Finding& finding : diagnosis.findings) {
    if (finding.rule != rule) continue;
    text += finding.message + '\n' + finding.fix + '\n';
    for (const std::string& line : finding.paste) text += line + '\n';
  }
  return text;
}

void check_rule(const RuleCase& each, const Diagnosis& fired, const Diagnosis& spared) {
  static const std::string manual = read_file(data_path("../../docs/doctor-rules.md")).text();
  SCOPED_TRACE(std::string(each.rule) + " on\n" + each.fires.substr(0, 600));
  const std::string said = said_by(fired, each.rule);
  EXPECT_NE(said, "") << "found only: " << rules_of(fired);
  for (const std::string& part : each.says) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, said);
  EXPECT_EQ(said_by(spared, each.rule), "");
  EXPECT_NE(manual.find("| `" + std::string(each.rule) + "` |"), std::string::npos);
}

void check_rules(const std::vector<RuleCase>& cases) {
  for (const RuleCase& each : cases) check_rule(each, examine({each.fires}), examine({each.spared}));
}

}  // namespace kryopp::test
