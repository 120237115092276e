#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <kryopp/detail/runtime/error_path.hpp>
#include <kryopp/detail/runtime/identity_table.hpp>

#include "javaser/java_forms.hpp"

namespace kryopp::detail {

/// Whether `valueOf` takes this box from its cache.
bool is_cached_box(Value number);

/// `ObjectOutputStream`, with its own stack. What was read from Java serialization is written as it came.
class JavaEncoder {
 public:
  JavaEncoder(const Plan& plan, LossGuard& losses) : plan_(plan), forms_(plan, descriptors_, losses) {}

  /// Must be called before a record's values are written, as descriptors are remembered by their address.
  void keep_forms(const std::shared_ptr<const void>& forms);
  void write_header(JavaWriteCursor& cursor);
  void write_reset(JavaWriteCursor& cursor);
  /// `writeObject`. After a failure the stream needs a reset, as handles were given to bytes that are gone.
  void write(JavaWriteCursor& cursor, Value token, ErrorPath& error_path);

 private:
  struct Frame {
    const Descriptor* descriptor;
    std::span<const Value> tokens;
    std::size_t next = 0;
    TokenPlace place = {};
  };

  void forget();
  void advance(Frame& frame);
  void write_extra(Frame& frame, Value token);
  void write_block(Bytes bytes);
  void write_token(Value token);
  void write_box(Value number);
  void write_object(const SerialObject& object, std::optional<Identity> identity);
  void write_string(std::string_view text);
  void write_name(std::string_view name);
  void write_descriptor(const Descriptor* descriptor);
  void write_utf(std::string_view text);
  void write_number(Value number);
  void put(Code code) { out_->write_byte(static_cast<std::uint8_t>(code)); }
  bool refers_back(std::optional<Identity> identity);
  void give_handle(std::optional<Identity> identity);
  std::optional<Identity> identity_of(const Node& node);
  const void* key_of(std::string_view text);
  const Descriptor& own(const Descriptor& descriptor);

  const Plan& plan_;
  DescriptorStore descriptors_{plan_.recipe().limits};
  JavaForms forms_;
  std::optional<JavaWriteCursor> out_;
  IdentityTable handles_;
  std::uint32_t handle_count_ = 0;
  std::vector<Frame> frames_;
  std::set<std::string, std::less<>> keys_;
  std::shared_ptr<const void> source_forms_;
  std::unordered_map<const Descriptor*, const Descriptor*> own_descriptors_;
};

}  // namespace kryopp::detail
