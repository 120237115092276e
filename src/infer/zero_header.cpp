#include "infer/zero_header.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <kryopp/dynamic.hpp>

#include "infer/trial.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

// Real streams begin with one null often enough.
constexpr std::size_t shortest_header = 2;
constexpr double least_chance = 1.0 / 1024;

// Whether the records after the first `zeros` bytes have so many nulls that those may be nulls too. Runs of
// that very length are more headers.
bool has_many_nulls(const Setup& setup, const Sample& sample, Bytes rest, std::size_t zeros) {
  constexpr std::size_t enough = 4096;
  std::size_t records = 0, nulls = 0, run = 0;
  bool has_other_run = false;
  ValueReader reader(setup, rest);
  try {
    for (Record record; records < enough && reader.total() < rest.size(); ++records) {
      const bool is_null = rest[reader.total()] == 0;
      sample.root_class.empty() ? reader.read(record) : reader.read_object(sample.root_class, record);
      const std::size_t ended = std::exchange(run, is_null ? run + 1 : 0);
      has_other_run |= !is_null && ended != 0 && ended != zeros;
      nulls += static_cast<std::size_t>(is_null);
    }
  } catch (const Error&) {
    run = 0;
  }
  const double share = static_cast<double>(nulls) / static_cast<double>(std::max<std::size_t>(records, 1));
  return (has_other_run || run != 0) && std::pow(share, zeros) >= least_chance;
}

}  // namespace

void refuse_zero_header(const Recipe& recipe, const Sample& sample) {
  // Without references, a record that has no class begins with its own data.
  if (sample.is_from_spark || (!sample.root_class.empty() && !recipe.references)) return;
  for (const Excerpt& excerpt : sample.excerpts) {
    const auto first = std::ranges::find_if(excerpt.bytes, [](std::uint8_t byte) { return byte != 0; });
    const auto zeros = static_cast<std::size_t>(first - excerpt.bytes.begin());
    if (excerpt.holds != Excerpt::Holds::records || zeros < shortest_header || first == excerpt.bytes.end())
      continue;
    if (has_many_nulls(with_trial_limits(recipe), sample, Bytes(excerpt.bytes).subspan(zeros), zeros)) return;
    fail_in(
        excerpt.place, ErrorKind::damaged,
        concat("the stream begins with ", zeros, " zero bytes, which are more like a header than like ",
               zeros, " null records"),
        "Give the header's whole size with --skip-bytes, or --framing length if each value has its length "
        "before it. Redisson's compressed values need --preset redisson. If they are null records, name the "
        "writer and give --as-given.");
  }
}

}  // namespace kryopp::detail
