#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace kryopp::cli {

/// The add-on's jar that was built or installed with this program.
std::optional<std::filesystem::path> own_add_on();
/// The given jar, or else that one. Throws if there is none.
std::filesystem::path find_add_on(const std::string& given);

/// While it lives, each Spark driver that this program's children start saves its samples in `folder`. It
/// works through the environment, so the command is not changed, and may be a script.
class AddOnAgent {
 public:
  AddOnAgent(const std::filesystem::path& jar, const std::filesystem::path& folder);
  AddOnAgent(const AddOnAgent&) = delete;
  AddOnAgent& operator=(const AddOnAgent&) = delete;
  ~AddOnAgent();

 private:
  std::string temporary_;
};

}  // namespace kryopp::cli
