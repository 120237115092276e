#pragma once

#include <string>
#include <string_view>

#include "cli/interruption.hpp"
#include "files/file_sink.hpp"

namespace kryopp::cli {

/// To a file that appears only when it is whole, or for `-` to standard output.
inline void write_text(const std::string& path, std::string_view text) {
  detail::FileSink output(path, remove_if_interrupted);
  output.write(bytes_of(text));
  output.commit();
}

}  // namespace kryopp::cli
