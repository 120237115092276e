#pragma once

#include <string>
#include <string_view>

#include <kryopp/setup.hpp>

// Slips of the pen that would otherwise give other bytes than were meant, without a word.
namespace kryopp::cli {

void warn(const std::string& message);
void warn_if_misspelt(std::string_view setting_key);
/// Of the classes that only the target registers.
void warn_of_missing_classes(const Setup& source, const Setup& target);
/// Of registered classes, when a setup is shown or saved with a classpath.
void warn_of_unrecorded_classes(const Setup& setup);
void warn_of_one_classpath(std::string_view old_file);

}  // namespace kryopp::cli
