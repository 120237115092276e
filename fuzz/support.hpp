#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <kryopp/error.hpp>
#include <kryopp/limits.hpp>
#include <kryopp/stream.hpp>

namespace kryopp::fuzz {

/// Low, so that a run is quick and an allocation that passes them stands out.
inline constexpr Limits tight_limits{.record_bytes = 1 << 18, .depth = 2000, .empty_elements = 1000};
/// For reading again what was written, which may be larger.
inline constexpr Limits roomy_limits{
    .record_bytes = 1 << 24, .empty_elements = 1 << 18, .stack_bytes = 1 << 22};

/// Aborts, which is how a fuzzer is told of a fault.
[[noreturn]] void fault(std::string_view broken_promise, std::string_view detail = {});
void require_same(std::string_view first, std::string_view second, std::string_view what);
/// False if it throws an `Error`, whose message must be fit for a terminal.
bool succeeds(const std::function<void()>& action);
/// An `Error` is a fault here.
void must(std::string_view what, const std::function<void()>& action);

/// Takes a byte off the front, for a target to choose its settings by. It is 0 at the end.
std::uint8_t take_byte(Bytes& input);
inline std::string_view text_of(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

struct StringSink final : Sink {
  void write(Bytes bytes) override { text += text_of(bytes); }

  std::string text;
};

/// Hands over `step` bytes at a time, so that values straddle refills.
class SteppedSource final : public Source {
 public:
  SteppedSource(Bytes bytes, std::size_t step) : unread_(bytes), step_(step) {}
  std::size_t read(std::span<std::uint8_t> into) override;

 private:
  Bytes unread_;
  std::size_t step_;
};

std::filesystem::path test_data();
/// A folder of this process's own, which goes when it ends.
const std::filesystem::path& scratch_folder();
/// Sorted.
std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder);
std::string read_file(const std::filesystem::path& file);
void write_file(const std::filesystem::path& file, Bytes content);

}  // namespace kryopp::fuzz
