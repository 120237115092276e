#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "runtime/byte_observer.hpp"

namespace kryopp::detail {

/// Stands before another observer. What a hand-written serializer reads gets its names only when the code has
/// ended, so this holds everything back until then.
class HeldObserver : public ByteObserver {
 public:
  explicit HeldObserver(ByteObserver& observer) : observer_(&observer) {}

  /// The observer has already been told of the next record, up to where it will `resume` or `hold`.
  void skip() { is_skipping_ = true; }
  void resume() { is_skipping_ = false; }
  void hold();
  void release();

  /// In place of `begin_item`. It has this name until `name_part`.
  std::size_t begin_part(std::string_view method);
  /// Without an item it is the object's own, and its bytes are of this kind.
  void name_part(std::size_t part, std::optional<Item> item, ByteKind kind) { parts_[part] = {item, kind}; }

  void begin_root(Serialization serialization) override;
  void end_root() override;
  void stop() override;
  void begin_value(const void* type, std::string_view class_name) override;
  void end_value() override;
  void begin_item(const Item& item) override;
  void end_item() override;
  void took(ByteKind kind, std::uint64_t offset, std::uint64_t size, const ByteMeaning& meaning) override;
  void referred(std::uint32_t number, Referent referent) override;
  void numbered(std::uint32_t number) override;
  void needs_registration(const Registration& type) override;

 private:
  struct NamedPart {
    std::optional<Item> item;
    ByteKind kind = ByteKind::data;
  };

  template <class Event>
  void tell(Event event);
  void flush();

  ByteObserver* observer_;
  std::size_t depth_ = 0;
  bool is_skipping_ = false;
  std::vector<std::function<void()>> events_;
  std::vector<NamedPart> parts_;
  ByteKind data_kind_ = ByteKind::data;
};

}  // namespace kryopp::detail
