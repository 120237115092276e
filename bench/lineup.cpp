#include "lineup.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "codec.hpp"

namespace bench {
namespace {

struct Setting {
  const std::string& codec;
  const Workload& workload;
  const std::string& jvm_run;
  const std::vector<Contender>& started;
};

const Contender* find(const std::vector<Contender>& contenders, std::string_view codec) {
  const auto found = std::ranges::find(contenders, codec, &Contender::codec);
  return found == contenders.end() ? nullptr : &*found;
}

template <auto MakeCodec>
std::unique_ptr<Runner> start_native(const Setting& setting) {
  std::unique_ptr<Codec> codec = MakeCodec(setting.workload);
  return codec ? make_native_runner(std::move(codec), setting.workload) : nullptr;
}

std::unique_ptr<Runner> start_jvm(const Setting& setting) {
  return make_jvm_runner(setting.jvm_run, setting.codec, setting.workload);
}

std::unique_ptr<Runner> start_memcpy(const Setting& setting) {
  if (const Contender* spark = find(setting.started, "spark")) return make_memcpy_runner(spark->bytes);
  return make_memcpy_runner(make_jvm_runner(setting.jvm_run, "spark", setting.workload)->bytes());
}

struct Entry {
  std::string_view codec;
  std::unique_ptr<Runner> (*start)(const Setting&);
};

constexpr std::array kEntries{
    Entry{"kryopp", start_native<make_kryopp_codec>},
    Entry{"kryopp-safe", start_native<make_kryopp_safe_codec>},
    Entry{"kryopp-stepwise", start_native<make_kryopp_stepwise_codec>},
    Entry{"kryopp-arena", start_native<make_kryopp_arena_codec>},
    Entry{"kryopp-reuse", start_native<make_kryopp_reuse_codec>},
    Entry{"kryopp-view", start_native<make_kryopp_view_codec>},
    Entry{"spark", start_jvm},
    Entry{"spark-safe", start_jvm},
    Entry{"kryo5", start_jvm},
    Entry{"fory", start_jvm},
    Entry{"java", start_jvm},
    Entry{"protobuf", start_native<make_protobuf_codec>},
    Entry{"protobuf-reuse", start_native<make_protobuf_reuse_codec>},
    Entry{"cereal", start_native<make_cereal_codec>},
    Entry{"msgpack", start_native<make_msgpack_codec>},
    Entry{"memcpy", start_memcpy},
};

constexpr std::array kSameBytes{std::pair{"kryopp", "spark"}, std::pair{"kryopp-arena", "spark"},
                                std::pair{"kryopp-safe", "spark-safe"},
                                std::pair{"kryopp-stepwise", "spark-safe"}};

std::string hex_from(std::string_view bytes, std::size_t offset) {
  std::string hex;
  for (const char byte : bytes.substr(offset, 16))
    hex += fmt::format(" {:02x}", static_cast<unsigned char>(byte));
  return hex;
}

[[noreturn]] void throw_difference(const Contender& ours, const Contender& theirs) {
  const auto offset =
      static_cast<std::size_t>(std::ranges::mismatch(ours.bytes, theirs.bytes).in1 - ours.bytes.begin());
  std::string message = fmt::format("the bytes differ from offset {}", offset);
  for (const Contender* side : {&ours, &theirs}) {
    message += fmt::format("\n  {:<12}{:>8} bytes:{}", side->codec, side->bytes.size(),
                           hex_from(side->bytes, offset));
  }
  throw std::runtime_error(message);
}

}  // namespace

std::vector<std::string> codec_names() {
  std::vector<std::string> names;
  names.reserve(kEntries.size());
  for (const Entry& entry : kEntries) names.emplace_back(entry.codec);
  return names;
}

std::vector<Contender> start_contenders(const Workload& workload, const std::vector<std::string>& codecs,
                                        const std::string& jvm_run) {
  std::vector<Contender> contenders;
  for (const Entry& entry : kEntries) {
    const std::string codec(entry.codec);
    if (std::ranges::find(codecs, codec) == codecs.end()) continue;
    blaming(codec, [&] {
      std::unique_ptr<Runner> runner = entry.start({codec, workload, jvm_run, contenders});
      if (!runner) return;
      std::string bytes = runner->bytes();
      contenders.push_back({codec, std::move(runner), std::move(bytes)});
    });
  }
  return contenders;
}

void verify_same_bytes(const std::vector<Contender>& contenders) {
  for (const auto& [our_codec, their_codec] : kSameBytes) {
    const Contender* ours = find(contenders, our_codec);
    const Contender* theirs = find(contenders, their_codec);
    if (ours == nullptr) continue;
    if (theirs == nullptr) {
      fmt::print(stderr, "note: the bytes of {} are not checked without {}\n", our_codec, their_codec);
    } else if (ours->bytes != theirs->bytes) {
      throw_difference(*ours, *theirs);
    }
  }
}

}  // namespace bench
