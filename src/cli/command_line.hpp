#pragma once

#include <CLI/CLI.hpp>

#include "cli/commands.hpp"

// Each declares a command, whose options will be parsed into `options`.
namespace kryopp::cli {

CLI::App& add_dump_command(CLI::App& app, DumpOptions& options);
CLI::App& add_convert_command(CLI::App& app, ConvertOptions& options);
CLI::App& add_profile_command(CLI::App& app, ProfileOptions& options);
CLI::App& add_check_command(CLI::App& app, CheckOptions& options);
CLI::App& add_setup_command(CLI::App& app, SetupCommandOptions& options);
CLI::App& add_gen_command(CLI::App& app, GenCommandOptions& options);
CLI::App& add_doctor_command(CLI::App& app, DoctorOptions& options);

}  // namespace kryopp::cli
