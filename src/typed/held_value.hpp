#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <unordered_map>
#include <vector>

#include <kryopp/detail/typed/codec.hpp>

#include "model/node.hpp"
#include "typed/java_tokens.hpp"

// What no C++ type stands for is held as the dynamic codec's nodes. A node's serial is its reader's `id_of`.
namespace kryopp::detail {

/// All such objects of one record, which may point to each other. It changes only while that is being read.
struct HeldRecord {
  explicit HeldRecord(const CodecState& state) : setup(state.setup) {}

  /// An `Arena` would keep a whole block alive for the sake of one comparator.
  template <class T>
  T* allocate(std::size_t count) {
    return reinterpret_cast<T*>(blocks.emplace_back(new std::byte[count * sizeof(T)]).get());
  }

  Setup setup;  ///< It owns the nodes' forms.
  std::vector<std::unique_ptr<std::byte[]>> blocks;
  /// The objects that members of other types have copies of.
  std::map<const Node*, Provenance> copies;
  /// Those whose bytes had other fields than their class has.
  std::set<const Node*> incomplete;
  /// Those that came in Java serialization, which are nothing but a class and a token.
  std::map<const Node*, const JavaToken*> java_objects;
  JavaTokens tokens;
};

/// What a reader knows of them.
class HeldObjects {
 public:
  struct JavaObject {
    const JavaToken* token;
    std::size_t size;
  };

  /// Drops what is known of another record.
  void begin(const CodecState& state);
  void clear();

  std::shared_ptr<HeldRecord> record;
  std::unordered_map<std::uint32_t, Node*> numbered;
  std::map<const void*, JavaTokenReader> java_streams;
  std::map<std::uint64_t, JavaObject> java_objects;  ///< By offset.
  std::unique_ptr<TypedReadState> flat_reader;       ///< See java_containers.hpp.

 private:
  std::uint64_t for_record_ = 0;
};

struct OpaqueAccess {
  static Opaque make(std::shared_ptr<const HeldRecord> record, Value value) {
    Opaque made;
    made.record_ = std::move(record);
    made.value_ = value;
    return made;
  }
  static const std::shared_ptr<const HeldRecord>& record(const Opaque& opaque) { return opaque.record_; }
  static Value value(const Opaque& opaque) { return opaque.value_; }
  static const Node* node(const Opaque& opaque) { return node_of(opaque.value_); }
};

/// The value of one step.
Opaque read_held(Decoder<AnySettings>& decoder, const Step& step);
void write_held(Encoder<Stepwise>& encoder, const Step& step, const Opaque& value);

[[noreturn]] KRYOPP_COLD void fail_shared_generic(const Registration& type);

/// What `getClass()` would give, as this setup knows it.
RuntimeClass class_of_held(const Plan& plan, Value value);

}  // namespace kryopp::detail
