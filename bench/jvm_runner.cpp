// The other end of the commands that Worker.java describes.
#include <fmt/core.h>

#include <sstream>
#include <stdexcept>

#include "checksum.hpp"
#include "child_process.hpp"
#include "runner.hpp"

namespace bench {
namespace {

std::vector<std::string> worker_command(const std::string& jvm_run, const std::string& codec,
                                        const std::string& workload) {
  return {jvm_run, "4.1",
          // This collector works only in pauses, so an idle JVM takes no time from the one being measured.
          "-XX:+UseParallelGC", "-Xmn340m", "-Xms512m", "-Xmx2g",
          // Or page faults would be timed until the young generation has been filled once.
          "-XX:+AlwaysPreTouch",
          // The serializers recurse along the graph's links.
          "-Xss64m",
          // The JVM's own warnings go to standard output by default, among the answers.
          "-Xlog:disable", "-Xlog:all=warning:stderr", "kryopp.bench.Worker", codec, workload};
}

class JvmRunner final : public Runner {
 public:
  JvmRunner(const std::string& jvm_run, const std::string& codec, const Workload& workload)
      : jvm_(worker_command(jvm_run, codec, workload.name)), expected_checksum_(workload.expected_checksum) {}

  std::chrono::nanoseconds run(Direction direction, std::int64_t passes) override {
    std::int64_t elapsed = 0;
    if (direction == Direction::kEncode) {
      ask(fmt::format("encode {}", passes), elapsed);
    } else {
      std::uint64_t decoded_checksum = 0;
      ask(fmt::format("decode {}", passes), elapsed, decoded_checksum);
      verify_checksum(decoded_checksum, expected_checksum_);
    }
    return std::chrono::nanoseconds(elapsed);
  }

  std::string bytes() override {
    std::size_t size = 0;
    ask("bytes", size);
    return jvm_.read(size);
  }

  bool has_jit() const override { return true; }

 private:
  template <class... Numbers>
  void ask(const std::string& command, Numbers&... numbers) {
    jvm_.write_line(command);
    std::istringstream answer(jvm_.read_line());
    if (!(answer >> ... >> numbers)) {
      throw std::runtime_error(fmt::format("the JVM answered '{}' with '{}'", command, answer.str()));
    }
  }

  ChildProcess jvm_;
  std::uint64_t expected_checksum_;
};

}  // namespace

std::unique_ptr<Runner> make_jvm_runner(const std::string& jvm_run, const std::string& codec,
                                        const Workload& workload) {
  return std::make_unique<JvmRunner>(jvm_run, codec, workload);
}

}  // namespace bench
