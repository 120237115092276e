#include "cli/output_guard.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <set>
#include <vector>

#include <kryopp/error.hpp>

#include "files/folders.hpp"
#include "files/input_splits.hpp"
#include "files/part_files.hpp"
#include "wire/message.hpp"
#include "wire/text.hpp"

namespace kryopp::cli {
namespace {

using detail::concat;
using FileStatus = struct stat;

/// Nothing unless it is a regular file. `-` is the standard stream with that descriptor.
std::optional<FileStatus> status_of(const std::string& path, int standard = STDIN_FILENO) {
  FileStatus status{};
  const bool exists = (path == "-" ? fstat(standard, &status) : stat(path.c_str(), &status)) == 0;
  return exists && S_ISREG(status.st_mode) ? std::optional(status) : std::nullopt;
}

/// The files that a command's arguments stand for.
struct FilesRead {
  explicit FilesRead(const CLI::App& command) {
    for (const CLI::Option* option : command.get_options()) {
      const std::string name = option->get_name();
      if (name == "INPUT") {
        add_records(option->results());
      } else if (name == "FILE") {
        for (const std::string& path : option->results()) add_with_logs(data, path);
      } else if (name == "--baseline") {
        for (const std::string& path : option->results()) add_records({path});
      } else if (name == "--classpath") {
        for (std::string_view entries : option->results()) {
          while (!entries.empty()) settings.emplace_back(detail::take_until(entries, ':'));
        }
      } else if (name.ends_with("-setup") || name.ends_with("-properties-file") ||
                 name.ends_with("-event-log")) {
        for (const std::string& path : option->results()) add_with_logs(settings, path);
      }
    }
  }

  static void add_with_logs(std::vector<std::string>& paths, const std::string& path) {
    paths.push_back(path);
    if (!detail::is_folder(path)) return;
    for (const std::filesystem::path& file : detail::entries_of(path)) {
      if (file.filename().string().starts_with("events_")) paths.push_back(file);
    }
  }

  void add_records(const std::vector<std::string>& paths) {
    std::vector<detail::InputSplit> inputs;
    try {
      inputs = detail::inputs_of({{.paths = paths}});
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
      // The command reports it, unless its options mend it.
    }
    std::set<std::string> streams;
    for (const detail::InputSplit& input : inputs) {
      const bool is_stream = input.kind != detail::SplitKind::shuffle && input.paths.size() == 1;
      if (is_stream) streams.insert(input.paths.front());
      for (const std::string& path : input.paths) {
        (is_stream ? whole_streams : data).push_back(path);
        settings.push_back(detail::hadoop_crc_of(path));
      }
      settings.insert(settings.end(), {input.index_path, input.checksum_path});
    }
    for (const std::string& path : paths) {
      if (detail::is_folder(path)) settings.push_back(path + "/setup.json");
      if (!streams.contains(path)) data.push_back(path);
    }
  }

  std::vector<std::string> whole_streams;  ///< Records that need no other file.
  std::vector<std::string> data;           ///< Other records, and logs.
  std::vector<std::string> settings;       ///< What says how to read them.
};

std::string magic_of(const std::string& path) {
  std::string start(4, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start;
}

// Otherwise the output would lack something that the file has, or would have another input's records too.
bool is_one_plain_stream(const CLI::App& command, const FilesRead& read) {
  const auto is_given = [&](const char* option) { return command.count(option) > 0; };
  return read.whole_streams.size() == 1 && read.data.empty() &&
         std::ranges::none_of(std::array{"--partition", "--framing", "--skip-bytes", "--kind"}, is_given) &&
         (!status_of(read.whole_streams.front()) || !magic_of(read.whole_streams.front()).starts_with("SEQ"));
}

// By their first bytes, because a classpath also has jars that it does not name.
bool holds_classes(const std::string& path) {
  const std::string magic = magic_of(path);
  return magic == "PK\3\4" || magic == "PK\5\6" || magic == "\xca\xfe\xba\xbe" || path.ends_with(".jar");
}

[[noreturn]] void refuse_output(const std::string& output, std::string_view reason,
                                std::string advice = "Write to another file.") {
  throw Error(ErrorKind::bad_setup,
              concat("will not write to ", output == "-" ? "standard output" : output, ": ", reason),
              std::move(advice));
}

void check_existing_output(const std::string& output, const FileStatus& existing, const CLI::App& command,
                           const FilesRead& read, InPlace in_place) {
  const auto refuse_any_of = [&](const std::vector<std::string>& paths) {
    for (const std::string& path : paths) {
      const std::optional<FileStatus> status = status_of(path);
      if (status && status->st_dev == existing.st_dev && status->st_ino == existing.st_ino) {
        refuse_output(output, concat("this command reads that file",
                                     path == output || path == "-" ? "" : " as " + path));
      }
    }
  };
  refuse_any_of(read.data);
  refuse_any_of(read.settings);
  const bool is_replaced = !detail::names_an_open_file(output);
  if (in_place == InPlace::nothing || !is_replaced || !is_one_plain_stream(command, read))
    refuse_any_of(read.whole_streams);
  if (!is_replaced) return;
  if (existing.st_size > 0 && holds_classes(output)) refuse_output(output, "it is a jar or a class file");
  if (const std::string checksums = detail::hadoop_crc_of(std::filesystem::canonical(output));
      status_of(checksums)) {
    refuse_output(output, concat("its checksums in ", checksums, " would no longer match"),
                  "Write to another file, or remove that one first.");
  }
}

}  // namespace

detail::Readers protect_inputs(const CLI::App& command, const std::string& output, InPlace in_place) {
  const FilesRead read(command);
  if (const std::optional<FileStatus> existing = status_of(output, STDOUT_FILENO))
    check_existing_output(output, *existing, command, read, in_place);
  detail::Readers readers;
  for (const std::vector<std::string>* paths : {&read.whole_streams, &read.data}) {
    for (const std::string& path : *paths) {
      if (const std::optional<FileStatus> status = status_of(path)) readers.narrow_to(*status);
    }
  }
  return readers;
}

void commit_records(detail::FileSink& output, const std::string& path, std::uint64_t records) {
  if (records == 0 && output.replaces_data()) {
    throw Error(
        ErrorKind::truncated, detail::concat("no records came in, so ", path, " is left as it was"),
        "Check the input, or the command before the pipe. If an empty file is right, remove this one first.");
  }
  output.commit();
}

void refuse_terminal(const detail::FileSink& output) {
  if (!output.is_terminal()) return;
  throw Error(ErrorKind::bad_setup, "the output is binary, and would go to a terminal",
              "Give -o FILE, or pipe it on.");
}

}  // namespace kryopp::cli
