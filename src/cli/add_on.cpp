#include "cli/add_on.hpp"

#include <unistd.h>
#include <zip.h>

#include <cstdlib>
#include <cstring>

#include <kryopp/error.hpp>

#include "wire/message.hpp"

namespace kryopp::cli {
namespace {

constexpr const char* add_on_name = "kryopp-spark.jar";

// The path in -javaagent cannot hold a '='. So the agent is only this manifest, beside a link to the add-on.
constexpr std::string_view agent_manifest =
    "Manifest-Version: 1.0\nPremain-Class: kryopp.spark.live.Agent\nClass-Path: kryopp-spark.jar\n";

void write_agent_jar(const std::string& path) {
  zip_t* jar = zip_open(path.c_str(), ZIP_CREATE, nullptr);
  zip_source_t* text =
      jar == nullptr ? nullptr : zip_source_buffer(jar, agent_manifest.data(), agent_manifest.size(), 0);
  if (text == nullptr || zip_file_add(jar, "META-INF/MANIFEST.MF", text, 0) < 0 || zip_close(jar) != 0)
    detail::fail_in(path, ErrorKind::io, "cannot write this file", "Make room in /tmp.");
}

// A JVM does not start if its agent is missing, as it is from the jar of an older release.
bool has_agent(const std::filesystem::path& path) {
  zip_t* jar = zip_open(path.c_str(), ZIP_RDONLY, nullptr);
  if (jar == nullptr) return false;
  const bool is_found = zip_name_locate(jar, "kryopp/spark/live/Agent.class", 0) >= 0;
  zip_discard(jar);
  return is_found;
}

}  // namespace

std::optional<std::filesystem::path> own_add_on() {
  std::error_code ignored;
  const std::filesystem::path program = std::filesystem::canonical("/proc/self/exe", ignored).parent_path();
  // A build tree, an installation, and a build tree within another.
  for (const char* place : {".", "../share/java", ".."}) {
    const std::filesystem::path jar = program / place / add_on_name;
    if (!program.empty() && has_agent(jar)) return std::filesystem::canonical(jar);
  }
  return std::nullopt;
}

std::filesystem::path find_add_on(const std::string& given) {
  if (!given.empty()) {
    if (has_agent(given)) return std::filesystem::canonical(given);
    throw Error(ErrorKind::bad_setup, given + " is not the add-on of this kryopp",
                detail::concat("Give the ", add_on_name, " that came with it."));
  }
  if (const std::optional<std::filesystem::path> own = own_add_on()) return *own;
  throw Error(ErrorKind::bad_setup,
              detail::concat(add_on_name, " is neither beside this program nor in ../share/java from there"),
              "Build it with 'make spark', or give its path with --add-on.");
}

AddOnAgent::AddOnAgent(const std::filesystem::path& jar, const std::filesystem::path& folder)
    : temporary_("/tmp/kryopp-XXXXXX") {
  if (mkdtemp(temporary_.data()) == nullptr)
    detail::fail_in(temporary_, ErrorKind::io, std::strerror(errno), "kryopp run needs to write in /tmp.");
  std::filesystem::create_symlink(jar, detail::concat(temporary_, '/', add_on_name));
  write_agent_jar(temporary_ + "/agent.jar");
  // Spark gives these options to a driver that runs on this machine, and to no other JVM.
  const char* options = std::getenv("SPARK_SUBMIT_OPTS");
  const std::string with_agent =
      detail::concat(options == nullptr ? "" : options, " -javaagent:", temporary_, "/agent.jar");
  setenv("SPARK_SUBMIT_OPTS", with_agent.c_str(), 1);
  setenv("KRYOPP_RUN_FOLDER", std::filesystem::canonical(folder).c_str(), 1);
}

AddOnAgent::~AddOnAgent() {
  std::error_code ignored;
  std::filesystem::remove_all(temporary_, ignored);
}

}  // namespace kryopp::cli
