#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "plan/layout.hpp"

namespace kryopp::detail {

class Plan;

/// One call that the `read` method of a hand-written serializer makes on its `Input` or its `Kryo`.
struct WireCall {
  enum class Method : std::uint8_t {
    number,         ///< A primitive of `kind`, in `form`.
    big_endian,     ///< The same at full width and in that byte order, whatever the stream's.
    flagged_int,    ///< Kryo 5's `readVarIntFlag`, in `form`, with `flag`.
    numbers,        ///< `count` primitives, with no length.
    string,         ///< As `writeString(String)` writes it.
    marked_ascii,   ///< A string that only `writeAscii` would have written so.
    char_sequence,  ///< Likewise for `writeString(CharSequence)`.
    utf,            ///< `DataInputStream.readUTF`.
    class_name,
    object,       ///< In `slot`; `type` is its class unless the slot is *any*.
    body,         ///< The `read` of the serializer of `type`, with no class and no mark.
    java_object,  ///< From the `ObjectInputStream` that `count` stands for.
    // These have no value.
    java_header,
    suspend_references,  ///< Or with `flag` false, they are as the setup has them again.
    enable_references,   ///< `setReferences(true)`, which is followed only where the setup has them on.
    next_flag,           ///< That of the `flagged_int` which follows.
    has_more,            ///< `flag` is the answer.
  };

  Method method = Method::number;
  Kind kind = Kind::null;
  IntegerForm form = IntegerForm::fixed;
  Slot slot = Slot::any;
  bool flag = false;
  std::uint32_t count = 0;
  const Registration* type = nullptr;
  /// If the call names one. It belongs to the reader's plan; see `Plan::keep`.
  const std::shared_ptr<const SerializerChoice>* serializer = nullptr;

  bool has_value() const { return method < Method::java_header; }
};

struct MadeCall {
  WireCall call;
  Value value;
};

/// What a serializer's code has read. Its content shows the object that the code made, and a writer repeats
/// the calls.
struct CodeNode : Node {
  std::span<const MadeCall> calls = {};
  const Layout* layout = nullptr;
  bool is_null = false;  ///< The serializer accepts null, and this is one.
  /// If the code has asked about its Kryo, the setup that answered.
  const Plan* only_under = nullptr;
};

inline const CodeNode* code_node(const Node* node) {
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-static-cast-downcast): the origin says so.
  return node != nullptr && node->origin == Origin::code ? static_cast<const CodeNode*>(node) : nullptr;
}

}  // namespace kryopp::detail
