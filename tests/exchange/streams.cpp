#include "streams.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <map>
#include <set>
#include <sstream>
#include <stdexcept>

#include <gtest/gtest.h>
#include <kryopp/classpath.hpp>
#include <kryopp/spark.hpp>

#include "registrators.hpp"

namespace exchange {
namespace {

namespace fs = std::filesystem;

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr) throw std::runtime_error(std::string(name) + " is not set: run ctest -L jvm");
  return value;
}

std::vector<std::string> list_in(const kryopp::SparkSettings& settings, std::string_view key) {
  std::istringstream list{std::string(settings.get(key).value())};
  std::vector<std::string> items;
  for (std::string item; std::getline(list, item, ',');) items.push_back(item);
  return items;
}

kryopp::SetupBuilder plain_kryo(const kryopp::SparkSettings& settings) {
  kryopp::SetupBuilder builder =
      settings.get("exchange.system") == "kryo5" ? kryopp::kryo5() : kryopp::kryo4();
  builder.unsafe(settings.get("spark.kryo.unsafe") == "true")
      .references(settings.get("spark.kryo.referenceTracking") == "true")
      .registration_required(settings.get("spark.kryo.registrationRequired") == "true");
  for (const std::string& name : list_in(settings, "spark.kryo.classesToRegister")) builder.add(name);
  return builder;
}

kryopp::Serializer serializer_named(std::string_view name) {
  if (name == "tagged") return kryopp::Serializer::tagged;
  if (name == "version") return kryopp::Serializer::version;
  return name == "compatible" ? kryopp::Serializer::compatible : kryopp::Serializer::compatible_chunked;
}

kryopp::Setup load_setup(const fs::path& folder) {
  kryopp::SparkSettings settings;
  settings.load(folder / "spark.conf");
  kryopp::SetupBuilder builder = settings.get("exchange.system") == "spark"
                                     ? kryopp::spark(spark_release(), settings)
                                     : plain_kryo(settings);
  for (const std::string& name : list_in(settings, "spark.kryo.registrator")) {
    builder.registrator(registrator_named(name));
  }
  for (const std::string& entry : list_in(settings, "exchange.serializers")) {
    const std::size_t at = entry.find('@');
    builder.add(entry.substr(0, at), serializer_named(entry.substr(at + 1)));
  }
  return builder.classes(kryopp::classpath(environment("KRYOPP_CLASSES"))).build();
}

const std::map<fs::path, kryopp::Setup>& setups_by_folder() {
  static const auto setups = [] {
    std::map<fs::path, kryopp::Setup> loaded;
    for (const fs::path& folder : fs::directory_iterator(environment("KRYOPP_STREAMS"))) {
      loaded.emplace(folder, load_setup(folder));
    }
    return loaded;
  }();
  return setups;
}

std::string contents_of(const fs::path& file) {
  std::string contents(fs::file_size(file), '\0');
  std::ifstream(file, std::ios::binary).read(contents.data(), std::ssize(contents));
  return contents;
}

std::string hex_from(kryopp::Bytes bytes, std::size_t offset) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  for (const std::uint8_t byte : bytes.subspan(offset, std::min<std::size_t>(24, bytes.size() - offset))) {
    text += {' ', digits[byte / 16], digits[byte % 16]};
  }
  return text;
}

std::string_view text_of(kryopp::Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace

void JvmStream::expect_same_bytes(kryopp::Bytes written, std::string_view written_from) const {
  if (text_of(written) == contents) return;
  const auto offset = static_cast<std::size_t>(std::ranges::mismatch(written, bytes()).in1 - written.begin());
  ADD_FAILURE() << "the bytes written from " << written_from << " differ from offset " << offset
                << "\n  JVM:   " << hex_from(bytes(), offset) << "\n  kryopp:" << hex_from(written, offset);
}

void JvmStream::reply(kryopp::Bytes written) const {
  std::ofstream(fs::path(file).replace_extension(".kryopp"), std::ios::binary) << text_of(written);
}

std::string spark_release() { return environment("KRYOPP_SPARK"); }

std::vector<std::string> case_names() {
  std::set<std::string> names;
  for (const fs::path& file : fs::recursive_directory_iterator(environment("KRYOPP_STREAMS"))) {
    if (file.extension() == ".jvm") names.insert(file.stem());
  }
  return {names.begin(), names.end()};
}

void for_each_setting(std::string_view case_name, const std::function<void(const JvmStream&)>& check) {
  const testing::TestResult& result = *testing::UnitTest::GetInstance()->current_test_info()->result();
  const int earlier_failures = result.total_part_count();
  bool is_found = false;
  for (const auto& [folder, setup] : setups_by_folder()) {
    const fs::path file = (folder / case_name).concat(".jvm");
    if (!fs::exists(file)) continue;
    is_found = true;
    SCOPED_TRACE(file.string());
    EXPECT_NO_THROW(check({setup, file, contents_of(file)}));
    if (result.total_part_count() > earlier_failures) return;
  }
  EXPECT_TRUE(is_found) << "the JVM wrote no case " << case_name;
}

}  // namespace exchange
