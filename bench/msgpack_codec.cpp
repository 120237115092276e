#include <msgpack.hpp>

#include <span>

#include "checksum.hpp"
#include "codec.hpp"
#include "peer_support.hpp"

// A record is an array of its fields, as MSGPACK_DEFINE would make it.
template <bench::HasFields Record>
struct msgpack::adaptor::pack<Record> {
  template <class Stream>
  msgpack::packer<Stream>& operator()(msgpack::packer<Stream>& packer, const Record& record) const {
    std::apply([&](auto&... field) { msgpack::type::make_define_array(field...).msgpack_pack(packer); },
               fields(record));
    return packer;
  }
};

template <bench::HasFields Record>
struct msgpack::adaptor::convert<Record> {
  const msgpack::object& operator()(const msgpack::object& object, Record& record) const {
    std::apply([&](auto&... field) { msgpack::type::make_define_array(field...).msgpack_unpack(object); },
               fields(record));
    return object;  // NOLINT(bugprone-return-const-ref-from-parameter): msgpack sets the signature.
  }
};

MSGPACK_ADD_ENUM(bench::Status)

// An instant is a count of nanoseconds. msgpack's own adaptor needs Boost.
template <>
struct msgpack::adaptor::pack<bench::Instant> {
  template <class Stream>
  msgpack::packer<Stream>& operator()(msgpack::packer<Stream>& packer, bench::Instant instant) const {
    return packer.pack(instant.time_since_epoch().count());
  }
};

template <>
struct msgpack::adaptor::convert<bench::Instant> {
  const msgpack::object& operator()(const msgpack::object& object, bench::Instant& instant) const {
    instant = bench::Instant(std::chrono::nanoseconds(object.as<std::int64_t>()));
    return object;  // NOLINT(bugprone-return-const-ref-from-parameter): msgpack sets the signature.
  }
};

namespace bench {
namespace {

// Strings stay in the input until they are converted, so that they are copied only once.
bool refer_to_input(msgpack::type::object_type /*type*/, std::size_t /*size*/, void* /*context*/) {
  return true;
}

template <Acyclic Record>
class MsgpackCodec final : public Codec {
 public:
  explicit MsgpackCodec(const std::vector<Record>& records) : records_(records) {}

  std::string_view encode() override {
    buffer_.clear();
    msgpack::packer packer(buffer_);
    for (const Record& record : records_) packer.pack(kClassTag).pack(record);
    return {buffer_.data(), buffer_.size()};
  }

  std::uint64_t decode(std::string_view bytes) override {
    std::uint64_t sum = 0;
    for (std::size_t offset = 0; offset < bytes.size();) {
      // The tag is a positive fixint, which is its own byte.
      check_class_tag(static_cast<std::uint8_t>(bytes[offset++]));
      zone_.clear();
      Record record;
      msgpack::unpack(zone_, bytes.data(), bytes.size(), offset, refer_to_input).convert(record);
      sum += consume(record);
    }
    return sum;
  }

 private:
  // Holds the parse tree of the largest record without allocating.
  static constexpr std::size_t kZoneBytes = std::size_t{64} << 10;

  std::span<const Record> records_;
  msgpack::sbuffer buffer_;
  msgpack::zone zone_{kZoneBytes};
};

}  // namespace

std::unique_ptr<Codec> make_msgpack_codec(const Workload& workload) {
  return make_codec<MsgpackCodec>(workload);
}

}  // namespace bench
