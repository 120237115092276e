#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <type_traits>
#include <typeinfo>
#include <vector>

#include <kryopp/detail/runtime/decoder.hpp>
#include <kryopp/preserved.hpp>

namespace kryopp::detail {

class ChunkReader;
class DescribedLayouts;
class HeldObjects;
class KeptMemory;
class SkippedObjects;

/// A place in the input, with how many objects had been numbered there.
struct Bookmark {
  std::uint64_t offset = 0;
  std::uint32_t objects = 0;
};

/// An object that was read into a pointer with identity.
struct SharedObject {
  template <class T>
  KRYOPP_INLINE void hold(const std::shared_ptr<T>& made, const std::type_info& its_type,
                          void (*how_to_clear)(void*), bool weakly) {
    object = made;
    type = &its_type;
    clear = how_to_clear;
    is_weakly_held = weakly;
  }

  /// For an object that the arena owns.
  KRYOPP_INLINE void hold(void* made, const std::type_info& its_type, void (*how_to_clear)(void*),
                          bool weakly) {
    hold(std::shared_ptr<void>(std::shared_ptr<void>(), made), its_type, how_to_clear, weakly);
  }

  std::shared_ptr<void> object;
  const std::type_info* type = nullptr;
  /// Empties the object, so that the cycles of a record that fails do not leak.
  void (*clear)(void*) = nullptr;
  Bookmark end;  ///< Its offset is 0 until the object is whole.
  bool is_weakly_held = false;
};

/// What typed reading adds to `ReadState`. A reference to an object that a `shared_ptr` holds gives that
/// pointer again. Any other is followed by reading the object's bytes once more, into a copy.
class TypedReadState : public ReadState {
 public:
  explicit TypedReadState(const Setup& shared_setup);
  ~TypedReadState();

  /// For evolving classes. Each is made when it is first needed.
  ChunkReader& chunks();
  DescribedLayouts& layouts();
  /// For what no C++ type stands for.
  HeldObjects& held_objects();

  void reset();
  KRYOPP_INLINE void begin_record() {
    mark_stack();
    memory_left_ = limits.record_bytes;
  }
  /// Returns false if the record must be read again, because it has turned out to share objects that have a
  /// provenance: their first copies were made before that was known.
  KRYOPP_INLINE bool end_record() {
    if (shared_count_ != 0 && auto_reset) [[unlikely]] {
      return release_shared();
    }
    return true;
  }
  [[noreturn]] KRYOPP_COLD void fail_record();

  /// Counts memory that is about to be allocated.
  KRYOPP_INLINE void charge(std::size_t bytes) {
    if (bytes > memory_left_) [[unlikely]] {
      fail_memory(bytes);
    }
    memory_left_ -= bytes;
  }

  /// For views: memory that lasts until the next record, or with auto-reset off until `reset()`.
  std::uint8_t* room_to_keep(std::size_t size);
  std::string_view keep(std::string_view text);

  /// For `ArenaPtr`: a new object in that memory.
  template <class T>
  KRYOPP_INLINE T* make_in_arena() {
    constexpr std::size_t alignment = alignof(std::uint64_t);
    constexpr std::size_t size = (sizeof(T) + std::max(alignof(T), alignment) - 1) / alignment * alignment;
    if (size > slab_left_ || slab_record_ != records) [[unlikely]] {
      add_slab(size);
    }
    slab_left_ -= size;
    void* room = slab_ + slab_left_;
    if constexpr (alignof(T) > alignment) {
      std::size_t space = size;
      std::align(alignof(T), sizeof(T), room, space);
    }
    T* object = ::new (room) T();
    if constexpr (!std::is_trivially_destructible_v<T>)
      destroy_later(object, [](void* made) { std::destroy_at(static_cast<T*>(made)); });
    return object;
  }
  /// Gives that memory up, so that no later record reuses it.
  std::shared_ptr<void> take_kept();

  /// Called before the rest of a chunked field is passed over; see `SkippedObjects::note`.
  void note_skipped(Decoder<AnySettings>& decoder, bool is_whole);
  /// Null if references mean what they say.
  const SkippedObjects* skipped();
  /// Only stepwise code corrects a reference that a skipped field has shifted.
  KRYOPP_INLINE bool may_shift_references() const { return has_skipped_; }

  /// The entry lasts until the next call. Throws if the object is held as another C++ type.
  KRYOPP_INLINE SharedObject& shared(std::uint32_t number, const std::type_info& type) {
    if (number >= shared_count_) [[unlikely]] {
      add_shared(number);
    }
    SharedObject& entry = shared_[number];
    if (entry.type != nullptr && *entry.type != type) [[unlikely]] {
      fail_two_types(number);
    }
    return entry;
  }

  /// The same, for a number that has been asked for.
  KRYOPP_INLINE SharedObject& held(std::uint32_t number) { return shared_[number]; }

  /// Moves to an earlier object's body, and returns the place to come back to.
  Bookmark begin_replay(Decoder<AnySettings>& decoder, std::uint32_t number);
  /// Comes back, and returns where the body ended.
  Bookmark end_replay(Decoder<AnySettings>& decoder, Bookmark resume);
  [[noreturn]] KRYOPP_COLD void fail_cycle(std::uint32_t number) const;

  bool is_replaying(std::uint32_t number) const {
    return !replaying_.empty() && replaying_.back().number == number;
  }
  /// If not, an object that is read now has no provenance.
  KRYOPP_INLINE bool watches_copies() const { return gives_ids_ || !replaying_.empty(); }
  Provenance provenance_of(std::uint32_t number);
  static void note_lost_field(Provenance& provenance) { provenance.bits_ |= 1; }
  /// Tells this object from those of other records and other readers.
  std::uint64_t id_of(std::uint32_t number);

  TextRoom text_room;
  bool hides_arguments = false;  ///< See `shows_arguments`.

 private:
  struct Replay {
    std::uint32_t number;
    bool has_moved;  ///< Into or out of a chunked field.
  };

  void add_slab(std::size_t least);
  void destroy_later(void* object, void (*destroy)(void*));
  void forget_kept();
  void add_shared(std::uint32_t number);
  bool release_shared();
  void drop_record();
  void forget_copies();
  void keep_shared(std::size_t count);
  void forget_earlier_skips();
  void keep_skipped(std::uint32_t object_count);
  [[noreturn]] KRYOPP_COLD void fail_memory(std::size_t bytes) const;
  [[noreturn]] KRYOPP_COLD void fail_two_types(std::uint32_t number) const;

  std::size_t memory_left_ = 0;
  std::vector<SharedObject> shared_;  // By number. Those past the count are empty.
  std::size_t shared_count_ = 0;
  std::vector<Replay> replaying_;
  std::unique_ptr<SkippedObjects> skipped_;
  bool has_skipped_ = false;
  std::uint64_t skipped_in_record_ = 0;
  std::unique_ptr<ChunkReader> chunks_;
  std::unique_ptr<DescribedLayouts> layouts_;
  std::unique_ptr<HeldObjects> held_objects_;
  std::unique_ptr<KeptMemory> kept_;
  std::optional<std::uint64_t> kept_for_record_;
  std::uint8_t* slab_ = nullptr;  // A piece of `kept_`, which is handed out from its end.
  std::size_t slab_left_ = 0;
  std::uint64_t slab_record_ = 0;
  std::vector<bool> is_copied_;  // By number.
  // On a record's second reading; and always if a later record may refer to this one.
  bool gives_ids_ = false;
  std::uint64_t first_id_;
  std::optional<std::uint64_t> ids_for_record_;
};

template <class Mode>
KRYOPP_INLINE TypedReadState& typed_state(const Decoder<Mode>& decoder) {
  return static_cast<TypedReadState&>(decoder.state());
}

}  // namespace kryopp::detail
