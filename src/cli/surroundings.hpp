#pragma once

#include <string>

#include "files/file_sink.hpp"
#include "source/record_source.hpp"

// What the program adds to the library's work: its environment, its terminal and its messages.
namespace kryopp::cli {

using detail::InputOptions;
using detail::RecordSource;
using detail::SetupOptions;
using detail::Setups;

/// The columns that a report on standard output may fill.
std::size_t screen_width();
/// To a file that appears only when it is whole, or for `-` to standard output.
void write_text(const std::string& path, std::string_view text, const detail::Readers& readers = {});
/// Prints each different warning once.
void warn(const std::string& message);
/// Prints why a line is passed over, and counts it.
void report_bad_line(const Error& error);
std::uint64_t bad_line_count();
/// One for each core, unless `--threads` has given another number than 0.
std::size_t thread_count(std::size_t given);
/// With `SPARK_HOME`, and with warnings printed.
detail::SetupContext program_context(std::string class_path = {});
/// Opens the source, and says which setup was detected.
RecordSource open_input(InputOptions options);

}  // namespace kryopp::cli
