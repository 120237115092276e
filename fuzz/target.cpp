#include "target.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>

#include "support.hpp"

namespace kryopp::fuzz {

std::string_view option(std::span<char*> arguments, std::string_view prefix) {
  for (const std::string_view argument : arguments) {
    if (argument.starts_with(prefix)) return argument.substr(prefix.size());
  }
  return {};
}

const Target& chosen_target(std::span<char*> arguments) {
  const std::array targets{&bytecode,     &class_file, &codecs,       &detection,  &jar,   &java_stream,
                           &kryo_dynamic, &kryo_typed, &job_manifest, &json_input, &redis, &serializers,
                           &settings,     &setup_file, &shuffle,      &worker};
  for (const Target* target : targets) {
    if (target->name == option(arguments, "--target=")) return *target;
  }
  std::fputs("Give --target=NAME, with one of these:\n", stderr);
  for (const Target* target : targets) std::printf("%s\n", std::string(target->name).c_str());
  std::exit(2);
}

Seeds seeds_of(const Target& target, std::span<char*> arguments) {
  const std::string_view data = option(arguments, "--data=");
  return target.seeds(data.empty() ? test_data() : data);
}

bool accepts(const Target& target, Bytes input) {
  return succeeds([&] { target.run(input); });
}

}  // namespace kryopp::fuzz
