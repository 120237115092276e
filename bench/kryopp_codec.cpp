// kryopp, through its public typed API, set up as the JVM's Spark is.
#include <kryopp/kryopp.hpp>

#include "checksum.hpp"
#include "codec.hpp"
#include "user_action.hpp"

namespace bench {

using kryopp::field;
using kryopp::object;
using kryopp::Tag;
namespace jvm = kryopp::jvm;

constexpr auto kryopp_describe(Tag<Click> /*type*/) {
  return object("kryopp.bench.Click", field<"userId", &Click::user_id>, field<"itemId", &Click::item_id>,
                field<"ts", &Click::ts>, field<"page", &Click::page>);
}

constexpr auto kryopp_describe(Tag<Event> /*type*/) {
  return object("kryopp.bench.Event", field<"ts", &Event::ts>, field<"kind", &Event::kind>,
                field<"target", &Event::target>, field<"value", &Event::value>);
}

constexpr auto kryopp_describe(Tag<UserSession> /*type*/) {
  return object("kryopp.bench.UserSession", field<"userId", &UserSession::user_id>,
                field<"sessionId", &UserSession::session_id>,
                field<"events", &UserSession::events, jvm::ArrayList<>>,
                field<"metadata", &UserSession::metadata, jvm::HashMap<>>,
                field<"createdAt", &UserSession::created_at>, field<"expiredAt", &UserSession::expired_at>);
}

constexpr auto kryopp_describe(Tag<Doubles> /*type*/) {
  return object("kryopp.bench.Doubles", field<"values", &Doubles::values, jvm::Array<>>);
}

constexpr auto kryopp_describe(Tag<Ints> /*type*/) {
  return object("kryopp.bench.Ints", field<"values", &Ints::values, jvm::Array<>>);
}

constexpr auto kryopp_describe(Tag<Text> /*type*/) {
  return object("kryopp.bench.Text", field<"text", &Text::text>);
}

constexpr auto kryopp_describe(Tag<Node> /*type*/) {
  return object("kryopp.bench.Node", field<"id", &Node::id>, field<"left", &Node::left>,
                field<"right", &Node::right>, field<"parent", &Node::parent>, field<"link", &Node::link>);
}

namespace {

kryopp::Setup make_setup(bool unsafe) {
  kryopp::SetupBuilder builder = kryopp::spark("4.1");
  builder.add<Click>().add<UserAction>().add<UserSession>().add<Event>();
  builder.add<Doubles>().add<Ints>().add<Text>().add<Node>();
  builder.add("java.util.ArrayList").add("java.util.HashMap").add<Instant>();
  return builder.unsafe(unsafe).build();
}

template <class Record>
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
    for (std::uint64_t sum = 0;;) {
      Record record;
      if (!reader_.read(record)) return sum;
      sum += consume(record);
    }
  }

 private:
  const std::vector<Record>& records_;
  kryopp::Writer writer_;
  kryopp::Reader reader_;
};

}  // namespace

std::unique_ptr<Codec> make_kryopp_codec(const Workload& workload) {
  return make_codec<KryoppCodec>(workload, make_setup(true));
}

std::unique_ptr<Codec> make_kryopp_safe_codec(const Workload& workload) {
  return make_codec<KryoppCodec>(workload, make_setup(false));
}

}  // namespace bench
