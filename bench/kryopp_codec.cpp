// kryopp, through its public typed API, set up as the JVM's Spark is.
#include "checksum.hpp"
#include "codec.hpp"
#include "descriptions.hpp"
#include "user_action.hpp"

namespace bench {

namespace {

// The long strings and arrays as views of the input.
struct TextView {
  std::string_view text;
};

template <class Number>
struct NumbersView {
  kryopp::ArrayView<Number> values;
};

constexpr auto kryopp_describe(Tag<TextView> /*type*/) {
  return object("kryopp.bench.Text", field<"text", &TextView::text>);
}

template <class Number>
constexpr auto kryopp_describe(Tag<NumbersView<Number>> /*type*/) {
  return object(std::is_integral_v<Number> ? "kryopp.bench.Ints" : "kryopp.bench.Doubles",
                field<"values", &NumbersView<Number>::values>);
}

template <class Record>
struct ViewOf {};
template <>
struct ViewOf<Text> : std::type_identity<TextView> {};
template <>
struct ViewOf<Doubles> : std::type_identity<NumbersView<double>> {};
template <>
struct ViewOf<Ints> : std::type_identity<NumbersView<std::int32_t>> {};

std::uint64_t checksum(const TextView& view) { return text_checksum(view.text); }

template <class Number>
std::uint64_t checksum(const NumbersView<Number>& view) {
  return numbers_checksum(view.values);
}

// A graph's nodes with pointers that own nothing.
struct ArenaNode {
  std::int32_t id = 0;
  kryopp::ArenaPtr<ArenaNode> left;
  kryopp::ArenaPtr<ArenaNode> right;
  kryopp::ArenaPtr<ArenaNode> parent;
  kryopp::ArenaPtr<ArenaNode> link;
};

using ArenaGraph = kryopp::ArenaPtr<ArenaNode>;

constexpr auto kryopp_describe(Tag<ArenaNode> /*type*/) {
  return object("kryopp.bench.Node", field<"id", &ArenaNode::id>, field<"left", &ArenaNode::left>,
                field<"right", &ArenaNode::right>, field<"parent", &ArenaNode::parent>,
                field<"link", &ArenaNode::link>);
}

std::uint64_t checksum(ArenaGraph root) {
  return wrapping_sum(root->right->id, root->link->id, root->left->link->id, root->right->parent->link->id);
}

kryopp::Setup make_setup(bool unsafe) {
  kryopp::SetupBuilder builder = kryopp::spark("4.1");
  builder.add<Click>().add<UserAction>().add<UserSession>().add<Event>();
  builder.add<Doubles>().add<Ints>().add<Text>().add<Node>();
  builder.add("java.util.ArrayList").add("java.util.HashMap").add<Instant>();
  builder.add<Order>().add<Customer>().add<Item>().add<Status>().add("java.util.LinkedHashMap");
  return builder.unsafe(unsafe).buffer({.max = std::size_t{1} << 30}).build();
}

template <class Record, class Decoded, bool reuses, kryopp::WireFormat format = kryopp::kryo4_unsafe>
class KryoppCodec final : public Codec {
 public:
  KryoppCodec(const std::vector<Record>& records, const kryopp::Setup& setup)
      : records_(records), writer_(setup), reader_(setup, kryopp::Bytes()) {}

  std::string_view encode() override {
    writer_.clear();
    for (const Record& record : records_) writer_.write(record);
    return {reinterpret_cast<const char*>(writer_.bytes().data()), writer_.bytes().size()};
  }

  std::uint64_t decode(std::string_view bytes) override {
    reader_.open(kryopp::bytes_of(bytes));
    std::uint64_t sum = 0;
    if constexpr (reuses) {
      for (Decoded record; reader_.read(record);) sum += consume(record);
      return sum;
    }
    while (true) {
      Decoded record;
      if (!reader_.read(record)) return sum;
      sum += consume(record);
    }
  }

 private:
  const std::vector<Record>& records_;
  kryopp::WriterFor<format, true> writer_;
  kryopp::ReaderFor<format, true> reader_;
};

template <class Record>
using Fresh = KryoppCodec<Record, Record, false>;
template <class Record>
using Safe = KryoppCodec<Record, Record, false, kryopp::kryo4_safe>;
template <class Record>
using Reusing = KryoppCodec<Record, Record, true>;
template <class Record>
using Viewing = KryoppCodec<Record, typename ViewOf<Record>::type, false>;

// The graphs to write are copied, by way of their bytes, into arenas of their own.
class ArenaCodec final : public Codec {
 public:
  ArenaCodec(const std::vector<Graph>& graphs, const kryopp::Setup& setup) : codec_(copies_, setup) {
    Fresh<Graph> original(graphs, setup);
    kryopp::Reader reader(setup, kryopp::bytes_of(original.encode()));
    for (ArenaGraph copy; reader.read(copy);) {
      copies_.push_back(copy);
      arenas_.push_back(reader.take_arena());
    }
  }

  std::string_view encode() override { return codec_.encode(); }
  std::uint64_t decode(std::string_view bytes) override { return codec_.decode(bytes); }

 private:
  std::vector<std::shared_ptr<void>> arenas_;
  std::vector<ArenaGraph> copies_;
  Fresh<ArenaGraph> codec_;
};

}  // namespace

std::unique_ptr<Codec> make_kryopp_codec(const Workload& workload) {
  return make_codec<Fresh>(workload, make_setup(true));
}

std::unique_ptr<Codec> make_kryopp_safe_codec(const Workload& workload) {
  return make_codec<Safe>(workload, make_setup(false));
}

std::unique_ptr<Codec> make_kryopp_stepwise_codec(const Workload& workload) {
  return make_codec<Fresh>(workload, make_setup(false));
}

std::unique_ptr<Codec> make_kryopp_arena_codec(const Workload& workload) {
  const auto* graphs = std::get_if<std::vector<Graph>>(&workload.records);
  return graphs != nullptr ? std::make_unique<ArenaCodec>(*graphs, make_setup(true)) : nullptr;
}

std::unique_ptr<Codec> make_kryopp_reuse_codec(const Workload& workload) {
  return make_codec<Reusing>(workload, make_setup(true));
}

std::unique_ptr<Codec> make_kryopp_view_codec(const Workload& workload) {
  return make_codec<Viewing>(workload, make_setup(true));
}

}  // namespace bench
