#pragma once

#include <CLI/CLI.hpp>
#include <string>

#include "files/file_sink.hpp"

namespace kryopp::cli {

/// Which of its inputs a command may replace.
enum class InPlace { nothing, streams };

/// Throws if `output` is a jar, or under any name a file that the parsed command reads. Else gives those who
/// may read all of its inputs, and so may read the output.
detail::Readers protect_inputs(const CLI::App& command, const std::string& output,
                               InPlace in_place = InPlace::nothing);

/// Throws if there are no records, and that would empty a file that has some.
void commit_records(detail::FileSink& output, const std::string& path, std::uint64_t records);
/// For binary output.
void refuse_terminal(const detail::FileSink& output);

}  // namespace kryopp::cli
