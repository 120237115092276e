#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <kryopp/detail/plan/recipe.hpp>

#include "analysis/profile.hpp"

// The list of classes to register, and the forms in which a job takes it.
namespace kryopp::detail {

enum class Language : std::uint8_t { scala, java };

/// Whether a call only gives a class the next id, so that `classesToRegister` could make it.
bool is_plain_call(const RegisterCall& call);

/// The job's plain calls in their order, and then the classes that it lacks, the most used first.
std::vector<std::string> registration_list(const Recipe& recipe, const KryoNeeds& needs);

/// A class name with the escapes that Java, Scala and properties files share.
std::string escaped_name(std::string_view name);

/// A line for a properties file. Nothing if Spark would not read a name back, as one with a comma.
std::optional<std::string> registration_setting(const std::vector<std::string>& classes);

/// A `KryoRegistrator`, or outside Spark a class with the same method.
std::string registrator_source(const Profile& profile, Language language);

}  // namespace kryopp::detail
