#include "chart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <string_view>

namespace bench {
namespace {

constexpr std::array<std::string_view, 3> kWorkloads{"orders", "session", "click"};
constexpr std::array<std::string_view, 8> kCodecs{"kryopp", "fory",  "msgpack", "protobuf",
                                                  "cereal", "kryo5", "spark",   "java"};
constexpr int kPanelWidth = 380;
constexpr int kLine = 18;
constexpr int kPanelHeight = (kCodecs.size() + 2) * kLine;

std::string draw_panel(std::vector<Result> rows, double Result::* time) {
  constexpr int kLabelWidth = 76;
  constexpr double kLongestBar = 230;
  std::ranges::sort(rows, {}, time);
  std::string svg;
  int y = kLine;
  for (const Result& row : rows) {
    y += kLine;
    const double width = kLongestBar * row.*time / rows.back().*time;
    svg += fmt::format(R"(<text x="{}" y="{}" text-anchor="end">{}</text>)", kLabelWidth - 6, y, row.codec);
    svg += fmt::format(R"(<rect x="{}" y="{}" width="{:.1f}" height="13" fill="{}"/>)", kLabelWidth, y - 11,
                       width, row.codec == "kryopp" ? "#2763c4" : "#a9b1bc");
    svg +=
        fmt::format(R"(<text x="{:.1f}" y="{}">{:.0f}</text>)", kLabelWidth + width + 5, y, row.*time) + '\n';
  }
  return svg;
}

}  // namespace

std::string draw_chart(const std::vector<Result>& results) {
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" font-family="sans-serif" font-size="12">)"
      R"(<rect width="100%" height="100%" fill="white"/>)",
      2 * kPanelWidth, kWorkloads.size() * kPanelHeight);
  int top = 0;
  for (const std::string_view workload : kWorkloads) {
    std::vector<Result> rows;
    std::ranges::copy_if(results, std::back_inserter(rows), [&](const Result& result) {
      return result.workload == workload && std::ranges::count(kCodecs, result.codec) > 0;
    });
    for (const bool decodes : {false, true}) {
      svg += fmt::format(R"svg(<g transform="translate({},{})">)svg", decodes ? kPanelWidth : 0, top);
      svg += fmt::format(R"(<text x="8" y="{}" font-weight="bold">{}: ns to {} a record</text>)", kLine,
                         workload, decodes ? "decode" : "encode");
      svg +=
          '\n' + draw_panel(rows, decodes ? &Result::decode_median_ns : &Result::encode_median_ns) + "</g>\n";
    }
    top += kPanelHeight;
  }
  return svg + "</svg>\n";
}

}  // namespace bench
