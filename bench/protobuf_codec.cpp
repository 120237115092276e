// Protobuf works on its own message classes: converting to and from the plain records is not timed.
#include <google/protobuf/arena.h>
#include <google/protobuf/io/coded_stream.h>

#include <utility>

#include "checksum.hpp"
#include "codec.hpp"
#include "peer_support.hpp"
#include "workloads.pb.h"

// In the messages' namespace, so that consume() finds the checksums by argument-dependent lookup.
namespace bench::proto {

inline std::uint64_t checksum(const Click& click) {
  return wrapping_sum(click.user_id(), click.item_id(), click.ts(), click.page().size());
}

inline std::uint64_t checksum(const UserAction& action) {
  return wrapping_sum(action.user_id(), action.item_id(), action.timestamp(), action.action_type().size(),
                      action.device().size(), action.channel().size());
}

inline std::uint64_t checksum(const UserSession& session) {
  const Event& last = session.events(session.events_size() - 1);
  return wrapping_sum(session.session_id().size(), last.ts(), last.target().size(), session.metadata_size(),
                      session.expired_at_nanos() / 1'000'000);
}

inline std::uint64_t checksum(const Order& order) {
  return wrapping_sum(order.id(), order.items_size(), order.status(), order.placed_at_nanos() / 1'000'000);
}

inline std::uint64_t checksum(const Doubles& doubles) {
  const int size = doubles.values_size();
  return wrapping_sum(size, std::bit_cast<std::uint64_t>(doubles.values(size - 1)));
}

inline std::uint64_t checksum(const Ints& ints) {
  return wrapping_sum(ints.values_size(), ints.values(ints.values_size() - 1));
}

inline std::uint64_t checksum(const Text& text) { return text_checksum(text.text()); }

}  // namespace bench::proto

namespace bench {
namespace {

using google::protobuf::Arena;
using google::protobuf::io::CodedInputStream;
using google::protobuf::io::CodedOutputStream;

proto::Click to_message(const Click& click) {
  proto::Click message;
  message.set_user_id(click.user_id);
  message.set_item_id(click.item_id);
  message.set_ts(click.ts);
  message.set_page(click.page);
  return message;
}

proto::UserAction to_message(const UserAction& action) {
  proto::UserAction message;
  message.set_user_id(action.user_id);
  message.set_action_type(action.action_type);
  message.set_item_id(action.item_id);
  message.set_timestamp(action.timestamp);
  message.set_device(action.device);
  message.set_channel(action.channel);
  return message;
}

proto::Event to_message(const Event& event) {
  proto::Event message;
  message.set_ts(event.ts);
  message.set_kind(event.kind);
  message.set_target(event.target);
  message.set_value(event.value);
  return message;
}

proto::Entry to_message(const std::pair<const std::string, std::string>& entry) {
  proto::Entry message;
  message.set_key(entry.first);
  message.set_value(entry.second);
  return message;
}

proto::UserSession to_message(const UserSession& session) {
  proto::UserSession message;
  message.set_user_id(session.user_id);
  message.set_session_id(session.session_id);
  for (const Event& event : session.events) *message.add_events() = to_message(event);
  for (const auto& entry : session.metadata) *message.add_metadata() = to_message(entry);
  message.set_created_at_nanos(session.created_at.time_since_epoch().count());
  message.set_expired_at_nanos(session.expired_at.time_since_epoch().count());
  return message;
}

proto::Customer to_message(const Customer& customer) {
  proto::Customer message;
  message.set_id(customer.id);
  message.set_name(customer.name);
  if (customer.email) message.set_email(*customer.email);
  if (customer.age) message.set_age(*customer.age);
  return message;
}

proto::Item to_message(const Item& item) {
  proto::Item message;
  message.set_sku(item.sku);
  message.set_quantity(item.quantity);
  message.set_price(item.price);
  if (item.note) message.set_note(*item.note);
  return message;
}

proto::Order to_message(const Order& order) {
  proto::Order message;
  message.set_id(order.id);
  if (order.customer) *message.mutable_customer() = to_message(*order.customer);
  for (const Item& item : order.items) *message.add_items() = to_message(item);
  if (order.labels) {
    for (const auto& entry : *order.labels) *message.add_labels() = to_message(entry);
  }
  message.set_placed_at_nanos(order.placed_at.time_since_epoch().count());
  message.set_status(static_cast<std::int32_t>(order.status));
  if (order.coupon) message.set_coupon(*order.coupon);
  return message;
}

proto::Doubles to_message(const Doubles& doubles) {
  proto::Doubles message;
  message.mutable_values()->Add(doubles.values.begin(), doubles.values.end());
  return message;
}

proto::Ints to_message(const Ints& ints) {
  proto::Ints message;
  message.mutable_values()->Add(ints.values.begin(), ints.values.end());
  return message;
}

proto::Text to_message(const Text& text) {
  proto::Text message;
  message.set_text(text.text);
  return message;
}

// A record is the class tag, the message's length as a varint, and the message.
template <Acyclic Record>
class ProtobufCodec final : public Codec {
 public:
  ProtobufCodec(const std::vector<Record>& records, bool reuses) : reuses_(reuses) {
    std::size_t stream_size = 0;
    for (const Record& record : records) {
      const std::size_t size = messages_.emplace_back(to_message(record)).ByteSizeLong();
      stream_size += sizeof kClassTag + CodedOutputStream::VarintSize64(size) + size;
    }
    buffer_.resize(stream_size);
  }

  std::string_view encode() override {
    auto* cursor = reinterpret_cast<std::uint8_t*>(buffer_.data());
    for (const Message& message : messages_) {
      *cursor++ = kClassTag;
      cursor = CodedOutputStream::WriteVarint64ToArray(message.ByteSizeLong(), cursor);
      cursor = message.SerializeWithCachedSizesToArray(cursor);
    }
    return buffer_;
  }

  std::uint64_t decode(std::string_view bytes) override {
    CodedInputStream frames(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                            static_cast<int>(bytes.size()));
    std::uint64_t sum = 0;
    while (!frames.ExpectAtEnd()) {
      check_class_tag(static_cast<std::uint8_t>(frames.ReadTag()));
      int size = 0;
      if (!frames.ReadVarintSizeAsInt(&size) || !frames.Skip(size)) {
        throw std::runtime_error("a protobuf message is cut off");
      }
      sum += decode_one(bytes.data() + frames.CurrentPosition() - size, size);
    }
    return sum;
  }

 private:
  using Message = decltype(to_message(std::declval<Record>()));

  static std::uint64_t parse(Message& message, const char* data, int size) {
    if (!message.ParseFromArray(data, size)) throw std::runtime_error("a protobuf message is malformed");
    return consume(message);
  }

  std::uint64_t decode_one(const char* data, int size) {
    if (reuses_) return parse(reused_, data, size);
    // Each reset has a cost of its own, so the arena is filled first.
    if (bytes_in_arena_ > kBytesPerArena) {
      arena_.Reset();
      bytes_in_arena_ = 0;
    }
    bytes_in_arena_ += static_cast<std::size_t>(size);
    return parse(*Arena::CreateMessage<Message>(&arena_), data, size);
  }

  static constexpr std::size_t kBytesPerArena = std::size_t{2} << 10;

  bool reuses_;
  std::vector<Message> messages_;
  std::string buffer_;
  Message reused_;
  std::vector<char> arena_block_ = std::vector<char>(std::size_t{256} << 10);
  Arena arena_{arena_block_.data(), arena_block_.size()};
  std::size_t bytes_in_arena_ = 0;
};

}  // namespace

std::unique_ptr<Codec> make_protobuf_codec(const Workload& workload) {
  return make_codec<ProtobufCodec>(workload, false);
}

std::unique_ptr<Codec> make_protobuf_reuse_codec(const Workload& workload) {
  return make_codec<ProtobufCodec>(workload, true);
}

}  // namespace bench
