// Hand-written serializers. An input is either records for sound code, or a class file for sound records.

#include <kryopp/classpath.hpp>
#include <kryopp/configure.hpp>

#include "patched_code.hpp"
#include "round_trip.hpp"
#include "support.hpp"
#include "target.hpp"
#include "wire/text.hpp"

namespace kryopp::fuzz {
namespace {

std::shared_ptr<const ClassSource> serializers_in(const std::filesystem::path& data) {
  return classpath((data / "serializers/java.jar").string() + ':' +
                   (data / "serializers/scala-2.13.jar").string());
}

Setup setup_with(std::shared_ptr<const ClassSource> code, bool is_scala, const Limits& limits) {
  SetupBuilder builder = kryo4().limits(limits).classes(std::move(code));
  run_configuration(builder, is_scala ? "ser.Routes.newKryo" : "ser.Cases.newKryo");
  return builder.build();
}

// Each begins with whether it is of the Scala code.
Seeds written_records(const std::filesystem::path& data) {
  Seeds seeds;
  const std::string table = read_file(data / "serializers/expected.tsv");
  for (std::string_view rows = table; !rows.empty();) {
    std::string_view row = detail::take_until(rows, '\n');
    std::string& seed = seeds.emplace_back(1, detail::take_until(row, '\t') == "route" ? '\1' : '\0');
    for (row = detail::take_until(row, '\t'); !row.empty(); row.remove_prefix(2))
      seed += static_cast<char>(std::stoi(std::string(row.substr(0, 2)), nullptr, 16));
  }
  return seeds;
}

void run_serializers(Bytes input) {
  static const std::shared_ptr<const ClassSource> sound = serializers_in(test_data());
  if (text_of(input).starts_with("\xca\xfe")) {
    static const Seeds streams = written_records(test_data());
    const auto code = std::make_shared<const PatchedCode>(input, *sound);
    const bool is_scala = code->name().starts_with("ser.Route");
    const Setup setup = setup_with(code, is_scala, tight_limits);
    for (const std::string& stream : streams) {
      if ((stream[0] != 0) == is_scala)
        succeeds([&] { write_all(read_all(setup, bytes_of(stream).subspan(1)), setup, Format::kryo); });
    }
    return;
  }
  static const std::array setups{setup_with(sound, false, tight_limits),
                                 setup_with(sound, true, tight_limits)};
  const Setup& setup = setups.at(take_byte(input) % 2);
  const Records read = read_all(setup, input);
  if (read.records.empty()) throw Error(ErrorKind::damaged, "there is no whole record");
  require_same(read.json, read_all(setup, input, 3).json, "the records from memory and from a source");
  require_same(read.json, read_all(setup, bytes_of(write_all(read, setup, Format::kryo))).json,
               "the records and their copies");
}

Seeds serializer_seeds(const std::filesystem::path& data) {
  Seeds seeds = written_records(data);
  const std::shared_ptr<const ClassSource> source = serializers_in(data);
  for (const std::string& name : source->names()) {
    std::string bytes(text_of(*source->class_file(name)));
    if (bytes.find("readByte") != std::string::npos || bytes.find("readString") != std::string::npos)
      seeds.push_back(std::move(bytes));
  }
  return seeds;
}

}  // namespace

const Target serializers{"serializers", run_serializers, serializer_seeds};

}  // namespace kryopp::fuzz
