#pragma once

#include <CLI/CLI.hpp>
#include <string>

#include "cli/surroundings.hpp"

// The options that several commands have.
namespace kryopp::cli {

/// `prefix` is `--` or `--to-`.
void add_setup_options(CLI::App& command, SetupOptions& options, const std::string& prefix,
                       const std::string& group);
void add_root_option(CLI::App& command, std::string& root, const std::string& name, const std::string& group);
void add_classpath_option(CLI::App& command, std::string& class_path, const std::string& group);
/// Returns the option of the inputs themselves, which it makes required.
CLI::Option* add_input_options(CLI::App& command, InputOptions& options);
void add_page_option(CLI::App& command, std::string& page);
void add_unpacked_limit(CLI::App& command, std::uint64_t& limit);
void add_threads_option(CLI::App& command, std::size_t& threads);

// As CLI11's validators: each mends the text, or returns what is wrong with it.
std::string expand_size(std::string& text);
std::string check_number(std::string& text);
std::string check_count(std::string& text);
CLI::Option* add_framing_option(CLI::App& command, const std::string& name, Framing& framing);

}  // namespace kryopp::cli
