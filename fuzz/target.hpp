#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <kryopp/stream.hpp>

namespace kryopp::fuzz {

using Seeds = std::vector<std::string>;

/// One parser under test.
struct Target {
  std::string_view name;
  /// May throw `Error`, which is how bad input is refused. Anything else is a fault.
  void (*run)(Bytes input);
  /// Sound inputs, made from a folder that is laid out as tests/data.
  Seeds (*seeds)(const std::filesystem::path& data);
};

extern const Target bytecode, class_file, codecs, detection, jar, java_stream, kryo_dynamic, kryo_typed,
    job_manifest, json_input, redis, serializers, settings, setup_file, shuffle, worker;

/// The one that `--target=NAME` names. Without that, this lists them all and exits.
const Target& chosen_target(std::span<char*> arguments);
/// Its seeds, from tests/data or from `--data=FOLDER`.
Seeds seeds_of(const Target& target, std::span<char*> arguments);
/// What follows `prefix` in an argument; empty if none has it.
std::string_view option(std::span<char*> arguments, std::string_view prefix);

/// Returns whether the input was accepted.
bool accepts(const Target& target, Bytes input);

}  // namespace kryopp::fuzz
