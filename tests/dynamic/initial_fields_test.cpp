#include <gtest/gtest.h>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace kryopp::test {
namespace {

// Kryo 4's CompatibleFieldSerializer wrote these when each class had only the field id.
Outcome run_on_old_bytes(Arguments arguments) {
  return run_kryopp(std::move(arguments), hex("0c 01  01 69 e4  01 0e 00"));
}

Arguments reading(const std::string& name, Arguments arguments) {
  arguments.insert(arguments.end(), {"--kryo", "4", "--register", name + "@compatible", "--classpath",
                                     data_path("defaults/defaults.jar")});
  return arguments;
}

const std::string account_json =
    R"({"@class":"shop.Account","active":true,"country":"IE","credit":5000000000,"fee":1.0,"floor":-300,)"
    R"("grade":"B","id":7,"level":2,"note":null,"rate":0.1})"
    "\n";

TEST(AFieldThatTheBytesLack, HasTheLiteralOfItsConstructor) {
  EXPECT_TRUE(prints(run_on_old_bytes(reading("shop.Account", {"dump", "-"})), account_json));
  const Outcome converted = run_on_old_bytes(reading("shop.Account", {"convert", "-", "-o", "-"}));
  EXPECT_TRUE(
      prints(run_kryopp(reading("shop.Account", {"dump", "-"}), bytes_of(converted.out)), account_json));
}

TEST(AFieldThatTheBytesLack, KeepsItsLiteralInASetupFile) {
  const TemporaryFolder folder;
  ASSERT_TRUE(prints(run_kryopp(reading("shop.Account", {"setup", "-o", folder.path("v2.json")})), ""));
  EXPECT_TRUE(prints(run_on_old_bytes({"dump", "-", "--setup", folder.path("v2.json")}), account_json));
}

TEST(AFieldThatTheBytesLack, IsZeroIfNoConstructorIsCalled) {
  EXPECT_TRUE(prints(run_on_old_bytes(reading("shop.Guest", {"dump", "-"})),
                     R"({"@class":"shop.Guest","country":null,"id":7,"level":0})"
                     "\n"));
}

TEST(AFieldThatTheBytesLack, HasWhatItsConstructorComputes) {
  const std::string json =
      R"({"@class":"shop.Team","id":7,"members":[],"motto":null,"plan":"PAID","quotas":{},)"
      R"("role":"owner","seats":50,"title":"team-50"})"
      "\n";
  EXPECT_TRUE(prints(run_on_old_bytes(reading("shop.Team", {"dump", "-"})), json));
  const Outcome converted = run_on_old_bytes(reading("shop.Team", {"convert", "-", "-o", "-"}));
  EXPECT_TRUE(contains(converted.out, "java.util.TreeMa"));
  EXPECT_TRUE(prints(run_kryopp(reading("shop.Team", {"dump", "-"}), bytes_of(converted.out)), json));
  const TemporaryFolder folder;
  ASSERT_TRUE(prints(run_kryopp(reading("shop.Team", {"setup", "-o", folder.path("v2.json")})), ""));
  EXPECT_TRUE(prints(run_on_old_bytes({"dump", "-", "--setup", folder.path("v2.json")}), json));
}

TEST(AFieldThatTheBytesLack, IsLeftOutAndIsALossIfOnlyAJvmCanTellIt) {
  const std::string loss =
      "what the constructor of shop.Session puts in the fields began, number, scopes and token";
  const Outcome dumped = run_on_old_bytes(reading("shop.Session", {"dump", "-"}));
  EXPECT_TRUE(fails(dumped, 0, loss));
  EXPECT_EQ(dumped.out, "{\"@class\":\"shop.Session\",\"id\":7,\"retries\":3}\n");
  EXPECT_TRUE(fails(run_on_old_bytes(reading("shop.Session", {"convert", "-", "-o", "-"})), 1, loss));
  const Outcome allowed =
      run_on_old_bytes(reading("shop.Session", {"convert", "-", "-o", "-", "--allow-loss"}));
  EXPECT_TRUE(contains(run_kryopp(reading("shop.Session", {"dump", "-"}), bytes_of(allowed.out)).out,
                       R"("began":0,"id":7,"number":0,"retries":3,"scopes":null,"token":null)"));
}

TEST(AFieldThatTheBytesLack, IsZeroIfKryoIsToldToCallNoConstructor) {
  const TemporaryFolder folder;
  const std::string setup =
      folder.write("setup.json", bytes_of(R"({"version": 1, "kryo": 4, "instantiator": "none",
      "register": [{"class": "shop.Account", "serializer": "compatible"}]})"));
  EXPECT_TRUE(contains(
      run_on_old_bytes({"dump", "-", "--setup", setup, "--classpath", data_path("defaults/defaults.jar")})
          .out,
      R"("active":false,"country":null)"));
}

TEST(AFieldThatOnlyTheTargetHas, HasWhatItsConstructorGivesIt) {
  const auto converted = [](const std::string& name) {
    const TemporaryFolder folder;
    const std::string old_class = R"({"version": 1, "kryo": 4, "register": [")" + name +
                                  R"("], "classes": {")" + name + R"(": {"fields": {"id": "int"}}}})";
    run_kryopp(reading(name, {"setup", "-o", folder.path("v2.json")}));
    return run_kryopp({"convert", "-", "-o", "-", "--setup", folder.write("v1.json", bytes_of(old_class)),
                       "--to-setup", folder.path("v2.json")},
                      hex("0c 01 0e"));
  };
  EXPECT_TRUE(
      prints(run_kryopp(reading("shop.Account", {"dump", "-"}), bytes_of(converted("shop.Account").out)),
             account_json));
  EXPECT_TRUE(fails(converted("shop.Session"), 1, "what the constructor of shop.Session puts in"));
}

}  // namespace
}  // namespace kryopp::test
