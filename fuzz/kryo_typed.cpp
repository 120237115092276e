// Records through the typed API. The first byte is the writer's `Job`, and the second chooses the C++ type.

#include <array>
#include <map>
#include <set>
#include <variant>

#include <kryopp/array_view.hpp>
#include <kryopp/library_types.hpp>
#include <kryopp/opaque.hpp>
#include <kryopp/reader.hpp>
#include <kryopp/times.hpp>
#include <kryopp/writer.hpp>

#include "../tests/support/models.hpp"
#include "round_trip.hpp"
#include "support.hpp"
#include "target.hpp"

namespace kryopp::fuzz {
namespace {

/// `shop.Node`. The input can tie these in cycles, so each is listed until it is untied.
struct Link {
  Link() { living().insert(this); }
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  ~Link() { living().erase(this); }

  static std::set<Link*>& living() {
    static std::set<Link*> links;
    return links;
  }

  static void untie_all() {
    std::vector<std::shared_ptr<Link>> loose;
    for (Link* link : living()) {
      loose.insert(loose.end(), {std::move(link->next), std::move(link->back)});
      if (link->children) std::ranges::move(*link->children, std::back_inserter(loose));
    }
  }

  test::Text name;
  std::shared_ptr<Link> next, back;
  std::optional<std::vector<std::shared_ptr<Link>>> children;
};

constexpr auto kryopp_describe(Tag<Link>) {
  return object("com.example.shop.Node", field<"name", &Link::name>, field<"next", &Link::next>,
                field<"back", &Link::back>, field<"children", &Link::children, jvm::ArrayList<>>);
}

/// A member for each family of codecs. No JVM has this class.
struct Sampler {
  std::vector<std::int32_t> ints{0, -1, 300, 1 << 20, INT32_MIN, 5,  6,  7,  8,
                                 9, 10, 11,  12,      13,        14, 15, 16, 17};
  std::vector<std::int64_t> longs{1, INT64_MIN, 1 << 30, 4, 5, 6, 7, 8, 9};
  std::vector<double> doubles{0.5, 1, 2, 3, 4};
  std::vector<std::string> texts{"", "é", "ab", std::string(70, 'x'),
                                 "数据数据数据数据数据数据数据数据\U0001f600"};
  std::map<std::string, std::optional<std::int64_t>> counts{{"a", 1}, {"bc", {}}};
  std::variant<std::monostate, std::string, test::Point> any = test::Point{1, 2};
  std::string_view viewed_text = "a view";
  ArrayView<std::int32_t> viewed_ints;
  Instant at{1, 2};
  BigDecimal price;
  ZonedDateTime zoned;
  std::vector<Locale> locales{{"en", "US"}, {"de", "CH", "1996"}};
  BitSet bits{{5}};
  Opaque other;
  std::shared_ptr<const std::string> shared = std::make_shared<const std::string>("shared"), again = shared;
};

constexpr auto kryopp_describe(Tag<Sampler>) {
  return object(
      "com.example.Sampler", field<"ints", &Sampler::ints, jvm::Array<>>,
      field<"longs", &Sampler::longs, jvm::Array<>>, field<"doubles", &Sampler::doubles, jvm::Array<>>,
      field<"texts", &Sampler::texts, jvm::ArrayList<>>, field<"counts", &Sampler::counts, jvm::HashMap<>>,
      field<"any", &Sampler::any>, field<"viewedText", &Sampler::viewed_text>,
      field<"viewedInts", &Sampler::viewed_ints>, field<"at", &Sampler::at>, field<"price", &Sampler::price>,
      field<"zoned", &Sampler::zoned>, field<"locales", &Sampler::locales, jvm::ArrayList<>>,
      field<"bits", &Sampler::bits>, field<"other", &Sampler::other>, field<"shared", &Sampler::shared>,
      field<"again", &Sampler::again>);
}

struct ScalaSampler {
  std::vector<test::Click> clicks{test::click(1), test::click(2)};
  std::map<std::string, std::optional<double>> scores{{"a", 1}, {"bc", {}}};
  std::pair<std::int32_t, std::int64_t> pair;
};

constexpr auto kryopp_describe(Tag<ScalaSampler>) {
  return object("com.example.ScalaSampler", field<"clicks", &ScalaSampler::clicks, scala::Seq<>>,
                field<"scores", &ScalaSampler::scores, scala::Map<Auto, scala::Option<>>>,
                field<"pair", &ScalaSampler::pair>);
}

template <class JvmTag = Auto, class T>
std::string encoded(const Setup& setup, const T& value) {
  Writer writer(setup);
  writer.allow_loss();
  writer.write<JvmTag>(value);
  return std::string(text_of(writer.bytes()));
}

template <class T, class JvmTag = Auto>
void check_typed(Job job, Bytes input, std::size_t step) {
  T value{};
  Reader reader(job.tight(), input);
  if (!reader.read<JvmTag>(value)) return;
  must("writing what was read, and reading that", [&] {
    const std::string written = encoded<JvmTag>(job.roomy(), value);
    T again{};
    Reader rereader(job.roomy(), bytes_of(written));
    rereader.read<JvmTag>(again);
    require_same(written, encoded<JvmTag>(job.roomy(), again), "the record");
    SteppedSource source(input, step);
    rereader.open(source);
    rereader.read<JvmTag>(again);
    require_same(written, encoded<JvmTag>(job.roomy(), again), "the record from memory and from a source");
  });
  // Later records reuse the value, and may refer to the first.
  for (int more = 0; more < 4 && reader.read<JvmTag>(value); ++more) encoded<JvmTag>(job.roomy(), value);
}

constexpr std::array typed_checks{check_typed<test::Click>,
                                  check_typed<test::Session>,
                                  check_typed<std::shared_ptr<Link>>,
                                  check_typed<Sampler>,
                                  check_typed<ScalaSampler>,
                                  check_typed<Preserved<std::set<std::int32_t>>, scala::Seq<>>,
                                  check_typed<Opaque>};

void run_typed(Bytes input) {
  const struct Untier {
    ~Untier() { Link::untie_all(); }
  } untier;
  const Job job{take_byte(input)};
  const std::size_t choice = take_byte(input);
  typed_checks[choice % typed_checks.size()](job, input, 1 + choice / typed_checks.size());
}

Seeds typed_seeds(const std::filesystem::path& data) {
  Seeds seeds;
  const auto add = [&](Job job, char type, const std::string& stream) {
    seeds.push_back(std::string{static_cast<char>(job.bits), type} + stream);
  };
  const Job spark_defaults{Job::unsafe | Job::references};
  char type = 0;
  for (const char* name : {"spark41-click.bin", "spark41-session.bin", "spark41-cycles.bin"}) {
    const Records read = read_all(spark_defaults.tight(), bytes_of(read_file(data / "streams" / name)));
    for (const int bits : {0x0c, 0x00, 0x1d, 0x2c, 0x4c, 0x4a, 0x4b, 0x6f}) {
      const Job job{static_cast<std::uint8_t>(bits)};
      succeeds([&] { add(job, type, write_all(read, job.roomy(), Format::kryo)); });
    }
    ++type;
  }
  for (const char* name :
       {"spark41-sorted.bin", "spark41-mutable.bin", "spark41-compact-buffer-of-primitives.bin"})
    add(spark_defaults, 5, read_file(data / "streams" / name));
  for (const char* name :
       {"spark41-cycles.bin", "spark41-java-special-collections.bin", "spark41-enum-sets.bin"})
    add(spark_defaults, 6, read_file(data / "streams" / name));
  succeeds(
      [&] { add(spark_defaults, 6, encoded<jvm::ArrayList<>>(spark_defaults.roomy(), Sampler().locales)); });
  for (Job job{0}; job.bits < Job::never_reset; ++job.bits) {
    succeeds([&] { add(job, 3, encoded(job.roomy(), Sampler())); });
    succeeds([&] { add(job, 4, encoded(job.roomy(), ScalaSampler())); });
  }
  return seeds;
}

}  // namespace

const Target kryo_typed{"kryo-typed", run_typed, typed_seeds};

}  // namespace kryopp::fuzz
