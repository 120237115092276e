// A class file, whose code is run as a registrator and as a constructor.

#include <kryopp/classpath.hpp>
#include <kryopp/setup_file.hpp>
#include <kryopp/spark.hpp>

#include "interp/constructors.hpp"
#include "interp/registrators.hpp"
#include "patched_code.hpp"
#include "plan/plan.hpp"
#include "support.hpp"
#include "target.hpp"

namespace kryopp::fuzz {
namespace {

std::shared_ptr<const ClassSource> code_in(const std::filesystem::path& data, const std::string& scala) {
  return classpath((data / "registrators/java.jar").string() + ':' +
                   (data / "defaults/defaults.jar").string() + ':' +
                   (data / ("registrators/scala-" + scala + ".jar")).string());
}

void run_bytecode(Bytes input) {
  static const std::shared_ptr<const ClassSource> others = code_in(test_data(), "2.13");
  const auto code = std::make_shared<const PatchedCode>(input, *others);
  if (code->name().starts_with("java.")) return;
  constexpr detail::interp::RunLimits limits{.steps = 200'000, .memory = 4 << 20, .depth = 50};
  detail::interp::initial_values(code, code->name(), limits);
  if (text_of(input).find("registerClasses") == std::string_view::npos) return;
  SetupBuilder job = spark("4.1").classes(code);
  detail::Recipe& recipe = detail::BuilderAccess::recipe(job);
  recipe.missing_registrator = code->name();
  detail::interp::run_registrators(recipe, {}, limits);
  recipe.classes = nullptr;
  const Setup setup = job.build();
  const Setup loaded = parse_setup(format_setup(setup)).build();
  for (const detail::RegisterCall& call : recipe.calls) {
    if (setup.id_of(call.class_name) != loaded.id_of(call.class_name))
      fault("a saved setup keeps its ids", call.class_name);
  }
}

Seeds bytecode_seeds(const std::filesystem::path& data) {
  Seeds seeds;
  for (const char* scala : {"2.12", "2.13"}) {
    const std::shared_ptr<const ClassSource> source = code_in(data, scala);
    for (const std::string& name : source->names()) {
      std::string bytes(text_of(*source->class_file(name)));
      const bool has_work = bytes.find("registerClasses") != std::string::npos || name.starts_with("shop.");
      if (has_work && std::ranges::count(seeds, bytes) == 0) seeds.push_back(std::move(bytes));
    }
  }
  return seeds;
}

}  // namespace

const Target bytecode{"bytecode", run_bytecode, bytecode_seeds};

}  // namespace kryopp::fuzz
