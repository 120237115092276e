// The cases that kryopp.setups.Cases wrote: the bytes of a real Kryo after some calls, and a setup file for
// them.

#include <cstdlib>

#include <kryopp/classpath.hpp>
#include <kryopp/dynamic.hpp>
#include <kryopp/setup_file.hpp>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/json.hpp"
#include "support/jvm_streams.hpp"
#include "support/losses.hpp"

namespace kryopp::test {
namespace {

struct SetupCase {
  JvmStream stream;
  std::string json;
  std::string plain;  ///< In hex: what a Kryo without the calls writes.
  bool is_of_newer_class;
};

template <class Check>
void for_each_case(Check check) {
  const char* file = std::getenv("KRYOPP_CASES");
  const char* classes = std::getenv("KRYOPP_CLASSES");
  ASSERT_TRUE(file != nullptr && classes != nullptr) << "run this through ctest";
  const std::vector<std::string> lines = split(read_file(file).text(), '\n');
  ASSERT_FALSE(lines.empty());
  for (const std::string& line : lines) {
    const std::vector<std::string> cells = split(line, '\t');
    SCOPED_TRACE(cells.at(0));
    const auto run = [&] {
      check(SetupCase{{cells.at(0), parse_setup(cells.at(1)).classes(classpath(classes)), hex(cells.at(2))},
                      cells.at(3),
                      cells.at(4),
                      cells.at(0).starts_with("newer bytes")});
    };
    EXPECT_NO_THROW(run());
  }
}

void expect_agreement(const SetupCase& each, const kryopp::Setup& setup) {
  const Buffer& bytes = each.stream.bytes;
  if (!each.is_of_newer_class) {
    EXPECT_EQ(convert(setup, bytes, setup), bytes);
    EXPECT_EQ(bytes_of_json(setup, exact_view(setup, bytes)), bytes);
  }
  if (each.json != "-") {
    EXPECT_EQ(json_lines(setup, bytes), std::vector{each.json});
    return;
  }
  if (each.plain == "-") return;
  SetupBuilder plain = setup.format() == kryo4_safe ? kryo4() : kryo5();
  plain.registration_required(false)
      .references(setup.references())
      .classes(classpath(std::getenv("KRYOPP_CLASSES")));
  // A plain Kryo drops transient and optional fields, on the JVM too.
  EXPECT_EQ(convert_with_loss(setup, bytes, plain.build()).bytes, hex(each.plain));
}

TEST(SetupCases, ReadAndWriteAsOnTheJvm) {
  for_each_case([](const SetupCase& each) { expect_agreement(each, each.stream.builder.build()); });
}

TEST(SetupCases, AreTheSameWhenSavedAndLoaded) {
  for_each_case([](const SetupCase& each) {
    const std::string saved = format_setup(each.stream.builder.build());
    SetupBuilder loaded = parse_setup(saved);
    EXPECT_EQ(format_setup(loaded.build()), saved);
    loaded.classes(classpath(std::getenv("KRYOPP_CLASSES")));
    EXPECT_EQ(format_setup(loaded.build()), saved);
    expect_agreement(each, loaded.build());
  });
}

TEST(SetupCases, SurviveCutsAndDamage) {
  const Consume consume = [](const kryopp::Setup& setup, Bytes bytes) {
    ValueReader reader(setup, bytes);
    ValueWriter writer(setup);
    writer.allow_loss();
    for (Record record; reader.read(record); writer.write(record)) {
      error_from([&] { to_json(record.value(), setup.limits()); });
    }
  };
  for_each_case([&](const SetupCase& each) {
    // The others differ only in options, and reach no more code.
    if (each.json == "-") return;
    expect_cuts_are_reported(each.stream, consume);
    expect_damage_is_survived(each.stream, consume);
  });
}

}  // namespace
}  // namespace kryopp::test
