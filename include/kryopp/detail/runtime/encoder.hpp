#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <type_traits>
#include <vector>

#include <kryopp/detail/runtime/codec_state.hpp>
#include <kryopp/detail/runtime/identity_table.hpp>
#include <kryopp/detail/runtime/mode.hpp>
#include <kryopp/detail/wire/write_cursor.hpp>

namespace kryopp::detail {

class StepwiseWriter;
class Weigher;

/// The most bytes that a class id and a reference mark take together.
inline constexpr std::size_t longest_frame = 10;

class WriteState : public CodecState {
 public:
  /// Writes one record, as often as it is called.
  using WriteRecord = void (*)(WriteState&, const void* record);

  WriteState(const Setup& shared_setup, Sink* sink, BufferSizes sizes);

  /// Forgets the objects and class names written so far.
  void reset();
  void begin_after_dirty_record();
  /// Called in a handler: throws again, with the place, and for an overflow with what was too large.
  [[noreturn]] KRYOPP_COLD void fail_record(WriteRecord write_again, const void* record,
                                            std::string_view class_name);

  void write_class_by_name(WriteCursor<RuntimeFormat>& cursor, const Registration& type);
  /// Whether a compatible class must write its field names, which it does once.
  bool take_first_use(const Registration& type);
  /// With references off: notes that an object is being written, and throws if it already is.
  void enter_untracked(Identity identity, std::string_view class_name);
  void leave_untracked(Identity identity);
  void enter_weighed(std::string_view name, std::uint64_t position);
  void leave_weighed(std::uint64_t position);

  Output output;
  IdentityTable identities;
  /// Objects in `identities` that their owners may drop, lest another get the same address.
  std::vector<std::shared_ptr<const void>> kept_alive;
  /// Set only while an overflowing record is written again, to be measured.
  Weigher* weigher = nullptr;
  /// Of the typed codec, made when it is first needed.
  std::shared_ptr<StepwiseWriter> stepwise;

 private:
  IdentityTable name_numbers_;
  std::uint32_t name_count_ = 0;
  bool is_broken_ = false;
};

/// All that changes in an `Encoder`. A function returns it in two registers.
struct WritePlace {
  std::uint8_t* at;
  std::size_t objects;
};

/// Kryo's framing, on the way out: class, null and reference mark. It mirrors `Kryo.writeClassAndObject`,
/// `writeObjectOrNull` and `writeObject`, for the typed and the dynamic codec alike.
template <class Mode>
class Encoder : public WriteCursor<typename Mode::Format> {
  using Cursor = WriteCursor<typename Mode::Format>;

 public:
  /// Begins a record.
  KRYOPP_INLINE explicit Encoder(WriteState& state) : Cursor(state.output), state_(&state) {
    if (state.is_dirty) [[unlikely]] {
      state.begin_after_dirty_record();
    }
    objects_ = Mode::is_general ? state.carried_objects : 0;
  }

  template <class Other>
  KRYOPP_INLINE explicit Encoder(const Encoder<Other>& other)
      : Cursor(other), state_(other.state_), objects_(other.objects_) {}

  /// Goes on within a record.
  KRYOPP_INLINE Encoder(WriteState& state, std::uint8_t* at, std::size_t objects)
      : Cursor(state.output), state_(&state), objects_(static_cast<std::uint32_t>(objects)) {
    this->move_to(at);
  }
  KRYOPP_INLINE WritePlace place() const { return {this->address(), objects_}; }

  /// Lets a function go on from here, and takes over from it. Its own address would keep this out of
  /// registers.
  template <class... Parameters>
  KRYOPP_INLINE void call(WritePlace (*function)(WriteState&, std::uint8_t*, std::size_t, Parameters...),
                          std::type_identity_t<Parameters>... arguments) {
    const auto [at, objects] = function(*state_, this->address(), objects_, arguments...);
    this->move_to(at);
    objects_ = static_cast<std::uint32_t>(objects);
  }

  /// Takes over from a copy that has gone on ahead.
  template <class Other>
  KRYOPP_INLINE void resume(const Encoder<Other>& copy) {
    Cursor::resume(copy);
    objects_ = copy.objects_;
  }

  KRYOPP_INLINE void end_record() {
    this->commit();
    ++state_->records;
    if (!auto_reset()) [[unlikely]] {
      state_->carried_objects = objects_;
    }
  }

  KRYOPP_INLINE WriteState& state() const { return *state_; }
  KRYOPP_INLINE bool references() const {
    if constexpr (Mode::is_general) {
      return state_->references;
    } else {
      return Mode::references;
    }
  }
  KRYOPP_INLINE bool auto_reset() const { return !Mode::is_general || state_->auto_reset; }

  KRYOPP_INLINE void write_null(Slot slot, BodyTraits traits) {
    const bool by_body = slot == Slot::known && !references();
    this->write_byte(null_byte(slot, traits, references()));
    if (by_body && traits.null_form == NullForm::class_and_flag) this->write_byte(0);
  }

  KRYOPP_INLINE void write_class(const Registration& type) {
    const std::uint32_t wire_class = type.wire_class;
    if (type.has_one_byte_id()) [[likely]] {
      this->write_byte(static_cast<std::uint8_t>(wire_class));
    } else if (wire_class != named_class && !type.is_refused) {
      this->write_varint(wire_class);
    } else {
      WriteCursor<RuntimeFormat> cursor(*this);
      state_->write_class_by_name(cursor, type);
      Cursor::resume(cursor);
    }
  }

  /// The mark before the body of an object that nothing else can point to.
  KRYOPP_INLINE void begin_body(Slot slot, BodyTraits traits) {
    if (references()) {
      this->write_byte_if(traits.tracked || slot == Slot::known, new_object_mark);
      objects_ += static_cast<std::uint32_t>(traits.tracked);
    } else {
      this->write_byte_if(slot == Slot::known && traits.null_form == NullForm::none, 1);
    }
  }

  /// The mark of an object that may have been written before. Returns whether its body must follow.
  KRYOPP_INLINE bool begin_shared_body(Slot slot, BodyTraits traits, Identity identity) {
    if (references() && traits.tracked) {
      state_->is_dirty = true;
      std::uint32_t& number = state_->identities[identity];
      if (number != IdentityTable::absent) {
        this->write_varint(number + first_reference);
        return false;
      }
      number = objects_;
    }
    begin_body(slot, traits);
    return true;
  }

  KRYOPP_INLINE void write_size(std::size_t size, SizeForm form) {
    Cursor::write_size(size, form.form, form.bias);
  }

  /// `Output.flush()`, which shows in the bytes only within a chunk.
  KRYOPP_INLINE void flush() {}

  /// Brackets a field, or with an empty name a container's elements, for the overflow report.
  KRYOPP_INLINE void enter_part(std::string_view name) {
    if (Mode::is_general && state_->weigher != nullptr) [[unlikely]] {
      state_->enter_weighed(name, this->position());
    }
  }
  KRYOPP_INLINE void leave_part() {
    if (Mode::is_general && state_->weigher != nullptr) [[unlikely]] {
      state_->leave_weighed(this->position());
    }
  }

 private:
  template <class>
  friend class Encoder;

  WriteState* state_;
  std::uint32_t objects_;
};

}  // namespace kryopp::detail
