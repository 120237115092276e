#pragma once

#include <array>
#include <string>
#include <vector>

#include <kryopp/setup.hpp>

// The setups that may have written some bytes, and the options that name them.
namespace kryopp::detail {

inline constexpr std::array jdks_with_tables{8, 11, 17, 21, 25};

/// The settings that the user has stated, which are not to be varied.
struct FixedSettings {
  bool unsafe = false;
  bool references = false;
  bool fast_output = false;
};

struct Candidate {
  Recipe recipe;
  /// How unusual it is, in bits, which its evidence must make up for.
  double prior_cost = 0;
  /// Nothing but the bytes suggests that its integers have a fixed width.
  bool has_guessed_width = false;
};

/// Spark's releases from the newest, Kryo 4, Kryo 5 and Redisson, each with its defaults.
std::vector<Recipe> default_systems();

/// The system under each choice of the settings that are not fixed.
std::vector<Candidate> variants_of(const Recipe& system, FixedSettings fixed);

/// What the user may have meant by `given`. With `keeps_system`, only its two settings vary.
std::vector<Candidate> rivals_of(const Recipe& given, bool keeps_system);

/// The same setup on each other JDK.
std::vector<Candidate> on_other_jdks(const Recipe& given);

/// Such as `--spark 4.1` or `--kryo 5`.
std::string system_option(const Recipe& recipe);
/// Whether one option names both, as with two releases of Spark.
bool have_one_option(const Recipe& left, const Recipe& right);
/// The options that name it, starting from nothing.
std::string options_for(const Recipe& recipe);
/// The options to add to those of `given`.
std::string options_for(const Recipe& recipe, const Recipe& given);

}  // namespace kryopp::detail
