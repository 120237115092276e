// Whether the bytes of one setup will read under another.

#include "setupfile/setup_diff.hpp"

#include <kryopp/setup_file.hpp>

#include "setupfile/setup_report.hpp"
#include "support/errors.hpp"

namespace kryopp::test {
namespace {

struct DiffCase {
  std::string before;
  std::string after;
  std::string first_line;  ///< Its start. The worst change comes first.
};

void expect_reports(const std::vector<DiffCase>& cases) {
  const auto setup_of = [](const std::string& keys) {
    return parse_setup("{\"version\": 1, " + keys + '}').build();
  };
  for (const DiffCase& each : cases) {
    const std::vector<detail::Change> changes =
        detail::compare_setups(setup_of(each.before), setup_of(each.after));
    const std::string report = detail::changes_report(changes, false);
    EXPECT_TRUE(report.starts_with(each.first_line)) << each.first_line << '\n' << report;
    EXPECT_EQ(detail::stays_readable(changes), !each.first_line.starts_with("breaks")) << report;
    EXPECT_TRUE(detail::compare_setups(setup_of(each.after), setup_of(each.after)).empty()) << each.after;
  }
}

std::string registering(const std::string& calls) {
  return R"("kryo": 5, "classes": {"a.A": {}, "a.B": {}}, "register": [)" + calls + ']';
}

std::string with_fields(const std::string& serializer, const std::string& fields, const std::string& b = "") {
  return R"("kryo": 5, "register": [{"class": "a.A", "serializer": ")" + serializer +
         R"("}], "classes": {"a.A": {"fields": {)" + fields + R"(}}, "a.B": {)" + b + "}}";
}

std::string annotated_int(const std::string& name, const std::string& annotation, int value) {
  return '"' + name + R"(": {"type": "int", "annotations": {"com.esotericsoftware.kryo.serializers.)" +
         annotation + R"(": {"value": ")" + std::to_string(value) + "\"}}}";
}

TEST(SetupDiff, SettingsAndIds) {
  expect_reports({
      {R"("spark": "4.1")", R"("spark": "4.1.2")", "Bytes that the old setup wrote will still read."},
      {R"("spark": "4.0")", R"("spark": "4.1")", "breaks"},
      {R"("kryo": 4)", R"("kryo": 5)", "breaks    the major version"},
      {R"("kryo": 5)", R"("kryo": 5, "references": true)", "breaks    references is now true"},
      {R"("kryo": 5)", R"("kryo": 5, "register": [{"default": "tagged"}])",
       "breaks    the default serializer"},
      {R"("kryo": 5, "registrationRequired": true)", R"("kryo": 5)", "harmless  registrationRequired"},
      {registering(R"("a.A")"), registering(R"("a.A", "a.B")"),
       "harmless  a.B: is newly registered, with id 10"},
      {registering(R"("a.A")"), registering(R"("a.B", "a.A")"), "breaks    a.A: has moved from id 9 to 10"},
      {registering(R"("a.A", "a.B")"), registering(R"("a.A")"), "breaks    a.B: has lost its id 10"},
      {registering(R"("a.A")"), registering(R"("a.B")"), "check     a.A: is now read as a.B"},
      // Spark registers more after the job's calls.
      {R"("spark": "4.1")", R"("spark": "4.1", "register": ["java.util.Stack"])", "breaks    ids "},
  });
}

TEST(SetupDiff, Fields) {
  const std::string x = R"("x": "int")";
  const std::string x_y = R"("x": "int", "y": "int")";
  const std::string b = R"("b": "a.B")";
  const auto fields = [](const std::string& serializer, const std::string& before, const std::string& after,
                         const std::string& line) {
    return DiffCase{with_fields(serializer, before), with_fields(serializer, after), line};
  };
  const auto tag = [](const char* name, int value) {
    return annotated_int(name, "TaggedFieldSerializer$Tag", value);
  };
  const auto colours = [&](const std::string& constants) {
    return with_fields(
        "field", b,
        R"("modifiers": ["final", "enum"], "extends": "java.lang.Enum", "constants": )" + constants);
  };
  expect_reports({
      fields("field", x, x_y, "breaks    a.A: field y is new"),
      fields("field", x_y, x, "breaks    a.A: field y is gone"),
      fields("field", x, R"("x": "double")", "breaks    a.A: field x was int and is now double"),
      fields("field", x, R"("z": "int")", "check     a.A: what field x held is now read into z"),
      fields("field", b, R"("b": "java.lang.Object")", "harmless  a.A: field b was a.B"),
      fields("field", x, x + R"(, "t": {"type": "int", "modifiers": ["transient"]})", "Bytes"),
      fields("compatible", x, x_y, "harmless  a.A: field y is new"),
      fields("compatible", x_y, x, "harmless  a.A: field y is gone"),
      fields("tagged", tag("x", 1), tag("z", 1), "harmless  a.A: tag 1 was field x"),
      fields("tagged", tag("x", 1), tag("x", 2), "breaks    a.A: field x is gone"),
      fields("version", x, x + ',' + annotated_int("y", "VersionFieldSerializer$Since", 1), "harmless"),
      fields("version", x, x_y, "breaks    a.A: field y is new"),
      {with_fields("field", x), with_fields("compatible", x), "breaks    a.A: its serializer was field"},
      {with_fields("field", b), with_fields("field", b, R"("modifiers": ["final"])"),
       "breaks    a.A: field b is written in another way, as a.B is now final"},
      {colours(R"(["RED"])"), colours(R"(["RED", "BLUE"])"), "harmless  a.B: constant BLUE is new"},
      {colours(R"(["RED"])"), colours(R"(["BLUE", "RED"])"),
       "breaks    a.B: constant RED is now read as BLUE"},
  });
}

TEST(SetupDiff, SaysWhatItCouldNotCompare) {
  const kryopp::Setup setup = kryo4().add("a.Missing").build();
  EXPECT_TRUE(contains(detail::changes_report(detail::compare_setups(setup, setup), false),
                       "check     the fields of a.Missing were not compared"));
}

}  // namespace
}  // namespace kryopp::test
