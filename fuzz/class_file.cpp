// A class file, and all that is made of its class: layouts, a setup file and a generated header.

#include "classfile/class_file.hpp"

#include <zip.h>

#include <kryopp/dynamic.hpp>
#include <kryopp/setup_file.hpp>

#include "classpath/serial_version.hpp"
#include "gen/generate.hpp"
#include "jobs.hpp"
#include "plan/plan.hpp"
#include "support.hpp"
#include "target.hpp"

namespace kryopp::fuzz {
namespace {

/// No classpath gives these.
bool is_of_jdk(std::string_view name) { return name.starts_with("java."); }

/// One class in front of those of tests/data, among which its relatives are.
class PatchedClasses final : public ClassSource {
 public:
  explicit PatchedClasses(detail::ClassInfo patch) : patch_(std::move(patch)) {}

  std::optional<detail::ClassInfo> find(std::string_view name) const override {
    static const detail::ClassLibrary others(test_classes(), {});
    if (is_of_jdk(name)) return std::nullopt;
    if (name == patch_.name) return patch_;
    const detail::ClassInfo* other = others.find(name);
    return other != nullptr ? std::optional(*other) : std::nullopt;
  }

 private:
  detail::ClassInfo patch_;
};

void run_class_file(Bytes input) {
  const detail::ClassInfo info = detail::parse_class_file(input, detail::computed_serial_version);
  if (is_of_jdk(info.name)) return;
  const auto classes = std::make_shared<const PatchedClasses>(info);
  constexpr Serializer serializers[] = {Serializer::field, Serializer::compatible, Serializer::tagged,
                                        Serializer::version, Serializer::java};
  SetupBuilder builder = (input.size() % 2 == 0 ? kryo4() : kryo5()).registration_required(false);
  const std::size_t choice = input.size() / 2 % 8;
  choice < std::size(serializers) ? builder.add(info.name, serializers[choice]) : builder.add(info.name);
  const Setup setup = builder.classes(classes).limits(tight_limits).build();

  succeeds([&] {
    // Ones are marks that say "new", empty collections and small numbers.
    const std::vector<std::uint8_t> ones(100, 1);
    Record record;
    ValueReader(setup, ones).read_object(info.name, record);
    to_json(record.value());
    succeeds([&] { ValueWriter(setup).write_object(record); });
    JavaWriter(setup).write(record);
  });
  succeeds([&] {
    detail::GenOptions options;
    options.roots = {info.name};
    options.application = classes;
    detail::generate_header(setup, options);
  });
  const std::string saved = format_setup(setup);
  must("loading a saved class",
       [&] { require_same(saved, format_setup(parse_setup(saved).build()), "the class"); });
}

Seeds class_file_seeds(const std::filesystem::path& data) {
  Seeds seeds;
  for (const char* name : {"app-java.jar", "app-2.13.jar"}) {
    const std::unique_ptr<zip_t, decltype(&zip_discard)> jar(
        zip_open((data / name).c_str(), ZIP_RDONLY, nullptr), zip_discard);
    zip_stat_t entry;
    for (zip_uint64_t index = 0; zip_stat_index(jar.get(), index, 0, &entry) == 0; ++index) {
      if (!std::string_view(entry.name).ends_with(".class")) continue;
      zip_file_t* member = zip_fopen_index(jar.get(), index, 0);
      zip_fread(member, seeds.emplace_back(entry.size, '\0').data(), entry.size);
      zip_fclose(member);
    }
  }
  return seeds;
}

}  // namespace

const Target class_file{"class-file", run_class_file, class_file_seeds};

}  // namespace kryopp::fuzz
