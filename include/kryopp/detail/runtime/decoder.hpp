#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include <kryopp/detail/runtime/codec_state.hpp>
#include <kryopp/detail/runtime/mode.hpp>
#include <kryopp/detail/wire/read_cursor.hpp>

namespace kryopp::detail {

/// Where an object's body began, so that a later reference can be checked and followed.
struct SeenObject {
  std::uint64_t offset;
  const Registration* type;
};

/// The fields that the bytes named for one compatible class.
struct NamedFields {
  std::uint64_t offset = 0;
  std::vector<std::string> names;
  /// As indices into a layout's fields. Typed code has a layout for each C++ type of the class.
  std::map<const Layout*, std::vector<std::size_t>> matches;
};

class ReadState : public CodecState {
 public:
  explicit ReadState(const Setup& shared_setup);

  /// Begins a new stream.
  void open(Bytes bytes);
  /// Forgets the objects and class names read so far.
  void reset();
  /// Called in a handler: throws again, with the place. `offset` serves if the error has none.
  [[noreturn]] KRYOPP_COLD void fail_record(std::uint64_t offset);

  /// A class that is not in `common_classes`. Gives null for null.
  const Registration* read_other_class(ReadCursor<RuntimeFormat>& cursor, std::uint32_t wire_class);
  /// The class of this name number, if it has had its name in this record. `offset` is after the number.
  KRYOPP_INLINE const Registration* repeated_name(std::uint32_t number, std::uint64_t offset) const {
    // At the offset of its first appearance the name follows, also when those bytes are read again.
    return number < name_count_ && names_[number].offset != offset ? names_[number].type : nullptr;
  }
  /// The class whose name the bytes begin with, if that has had this number in one of the last records.
  const Registration* expected_name(std::uint32_t number, std::uint64_t offset, Bytes ahead);
  /// A mark other than "new": gives the number that it refers to, or throws.
  std::uint32_t read_reference(ReadCursor<RuntimeFormat>& cursor, Slot slot, const Registration& type,
                               std::uint32_t object_count) const;
  [[noreturn]] KRYOPP_COLD static void fail_null(std::uint64_t offset, const Registration& type);
  [[noreturn]] KRYOPP_COLD static void fail_ordinal(std::uint64_t offset, std::size_t ordinal,
                                                    std::size_t count, const Registration& type);
  /// Throws if a record may not have this many elements that take no bytes.
  void check_empty_elements(std::size_t count) const;
  /// Returns the first of the new entries.
  KRYOPP_COLD SeenObject* grow_objects();

  Input input;
  std::map<const Registration*, NamedFields> field_names;
  /// Of chunked fields that were passed over, in which class names may have had their numbers.
  std::size_t skipped_bytes = 0;
  const std::span<const Registration* const> common_classes;  ///< By `wire_class`.
  /// By number. Its size is only room: the decoder holds the count.
  std::vector<SeenObject> objects;
  SeenObject* first_new_object = nullptr;  ///< The entry after the `carried_objects`.

 private:
  struct SeenName {
    std::uint64_t offset = 0;
    const Registration* type = nullptr;
    /// Other classes that have had this number, the latest first.
    std::array<const Registration*, 3> earlier = {};
  };

  const Registration& read_class_name(ReadCursor<RuntimeFormat>& cursor);
  const Registration& read_new_name(ReadCursor<RuntimeFormat>& cursor, std::uint32_t number);
  void note_name(std::uint32_t number, std::uint64_t offset, const Registration& type);

  // Entries past the count are those of earlier records, which tend to name the same classes.
  std::vector<SeenName> names_;
  std::size_t name_count_ = 0;
  std::string name_text_;
  std::map<std::string_view, const Registration*> named_;  // Spares the lock of the plan.
};

/// All that changes in a `Decoder`. A function returns it in two registers.
struct ReadPlace {
  const std::uint8_t* at;
  SeenObject* next_object;
};

/// Kryo's framing, on the way in: the inverse of `Encoder`.
template <class Mode>
class Decoder : public ReadCursor<typename Mode::Format> {
  using Cursor = ReadCursor<typename Mode::Format>;

 public:
  /// What `begin_body` gives when the body follows.
  static constexpr std::uint32_t new_object = 0xffffffff;

  /// Begins a record.
  KRYOPP_INLINE explicit Decoder(ReadState& state)
      : Cursor(state.input), state_(&state), next_object_(state.first_new_object) {
    if (state.is_dirty && auto_reset()) [[unlikely]] {
      state.reset();
    }
  }

  template <class Other>
  KRYOPP_INLINE explicit Decoder(const Decoder<Other>& other)
      : Cursor(other), state_(other.state_), next_object_(other.next_object_) {}

  /// Goes on within a record.
  KRYOPP_INLINE Decoder(ReadState& state, const std::uint8_t* at, SeenObject* next_object)
      : Cursor(state.input), state_(&state), next_object_(next_object) {
    this->move_to(at);
  }
  KRYOPP_INLINE ReadPlace place() const { return {this->address(), next_object_}; }

  /// Lets a function go on from here, and takes over from it. Its own address would keep this out of
  /// registers.
  template <class... Parameters>
  KRYOPP_INLINE void call(ReadPlace (*function)(ReadState&, const std::uint8_t*, SeenObject*, Parameters...),
                          std::type_identity_t<Parameters>... arguments) {
    const auto [at, next_object] = function(*state_, this->address(), next_object_, arguments...);
    this->move_to(at);
    next_object_ = next_object;
  }

  /// Takes over from a copy that has gone on ahead.
  template <class Other>
  KRYOPP_INLINE void resume(const Decoder<Other>& copy) {
    Cursor::resume(copy);
    next_object_ = copy.next_object_;
  }

  KRYOPP_INLINE void end_record() {
    this->commit();
    ++state_->records;
    if (!auto_reset()) [[unlikely]] {
      state_->carried_objects = object_count();
      state_->first_new_object = next_object_;
    }
  }

  /// An object without fields, class or mark takes no bytes, and a stream of them would never end.
  KRYOPP_INLINE void require_progress() const {
    if (this->position() == state_->input.total()) {
      this->fail(ErrorKind::damaged, "a record of this class takes no bytes, and yet bytes are left");
    }
  }

  KRYOPP_INLINE ReadState& state() const { return *state_; }
  KRYOPP_INLINE bool references() const {
    if constexpr (Mode::is_general) {
      return state_->references;
    } else {
      return Mode::references;
    }
  }
  KRYOPP_INLINE bool auto_reset() const { return !Mode::is_general || state_->auto_reset; }
  /// How many objects have been numbered.
  KRYOPP_INLINE std::uint32_t object_count() const {
    return static_cast<std::uint32_t>(next_object_ - state_->objects.data());
  }

  /// Goes back to, or on from, a place where `count` objects had been numbered. Reading the same bytes
  /// again gives their objects the same numbers.
  KRYOPP_INLINE void jump(std::uint64_t offset, std::uint32_t count) {
    this->seek(offset);
    next_object_ = state_->objects.data() + count;
  }

  /// Consumes a null, if that is what the slot holds.
  KRYOPP_INLINE bool take_null(Slot slot, BodyTraits traits) {
    if (slot == Slot::sure) return false;
    const bool by_body = slot == Slot::known && !references();
    if (by_body && traits.null_form == NullForm::in_body) return false;
    if (!this->skip_if(null_byte(slot, traits, references()))) return false;
    if (by_body && traits.null_form == NullForm::class_and_flag) this->read_byte();
    return true;
  }

  /// Gives null for null.
  KRYOPP_INLINE const Registration* read_class() {
    const std::uint32_t wire_class = this->read_varint();
    if (wire_class < state_->common_classes.size()) [[likely]] {
      if (const Registration* type = state_->common_classes[wire_class]) [[likely]] {
        return type;
      }
    }
    ReadCursor<RuntimeFormat> cursor(*this);
    const Registration* type = state_->read_other_class(cursor, wire_class);
    Cursor::resume(cursor);
    return type;
  }

  KRYOPP_INLINE bool has_mark(Slot slot, BodyTraits traits) const {
    return detail::has_mark(slot, traits, references());
  }

  /// Reads the mark, where null is an error. Gives `new_object`, or the number of an earlier one.
  KRYOPP_INLINE std::uint32_t begin_body(Slot slot, BodyTraits traits, const Registration& type) {
    const bool numbered = references() && traits.tracked;
    if (has_mark(slot, traits)) {
      if (!this->skip_if(new_object_mark)) [[unlikely]] {
        ReadCursor<RuntimeFormat> cursor(*this);
        const std::uint32_t number =
            state_->read_reference(cursor, slot, type, numbered ? object_count() : 0);
        Cursor::resume(cursor);
        return number;
      }
    } else if (slot == Slot::known && take_null(slot, traits)) [[unlikely]] {
      ReadState::fail_null(this->position() - 1, type);
    }
    if (numbered) number_object(type);
    return new_object;
  }

  /// `read_class` and `begin_body` in one, if this class's short head comes next.
  /// It makes no call, and so also fails where the bytes or the table of objects end.
  KRYOPP_INLINE bool take_short_head(Slot slot, BodyTraits traits, const Registration& type,
                                     std::uint16_t head) {
    const bool numbered = references() && traits.tracked;
    if (numbered && next_object_ == std::to_address(state_->objects.end())) [[unlikely]]
      return false;
    if (slot == Slot::any) {
      if (!this->skip_first_bytes(head, has_mark(slot, traits) ? 2 : 1)) [[unlikely]]
        return false;
    } else if (has_mark(slot, traits)) {
      if (this->available() == 0 || !this->skip_if(new_object_mark)) [[unlikely]]
        return false;
    } else if (slot == Slot::known) {
      Decoder probe = *this;
      if (this->available() == 0 || probe.take_null(slot, traits)) [[unlikely]]
        return false;
    }
    if (numbered) *next_object_++ = {this->position(), &type};
    return true;
  }

  /// `begin_body` where references are common.
  KRYOPP_INLINE std::uint32_t begin_shared_body(Slot slot, BodyTraits traits, const Registration& type) {
    if (references() && traits.tracked && this->peek_byte() > 1) {
      const std::uint64_t start = this->position();
      const std::uint32_t number = this->read_varint() - first_reference;
      if (number < object_count() && state_->objects[number].type == &type) [[likely]] {
        return number;
      }
      this->seek(start);
    }
    return begin_body(slot, traits, type);
  }

  KRYOPP_INLINE std::size_t read_size(SizeForm form) { return Cursor::read_size(form.form, form.bias); }

  /// An enum's ordinal, of `count` constants.
  KRYOPP_INLINE std::size_t read_ordinal(std::size_t count, const Registration& type) {
    const std::size_t ordinal = read_size(enum_ordinal);
    if (ordinal >= count) [[unlikely]] {
      ReadState::fail_ordinal(this->position() - 1, ordinal, count, type);
    }
    return ordinal;
  }

 private:
  template <class>
  friend class Decoder;

  KRYOPP_INLINE void number_object(const Registration& type) {
    if (next_object_ == std::to_address(state_->objects.end())) [[unlikely]] {
      next_object_ = state_->grow_objects();
    }
    *next_object_++ = {this->position(), &type};
  }

  ReadState* state_;
  SeenObject* next_object_;
};

}  // namespace kryopp::detail
