#pragma once

#include <cstdint>
#include <memory>

#include <kryopp/detail/typed/select.hpp>

namespace kryopp {

/// What the typed readers have in common.
class BasicReader {
 public:
  /// Bytes consumed so far: the offset of the next record.
  std::uint64_t total() const noexcept { return state_->input.total(); }
  /// Begins a new stream.
  void open(Bytes bytes);
  void open(Source& source);
  /// `Kryo.reset()`, for when auto-reset is off: call it where the writer did.
  void reset() { state_->reset(); }

  /// Hands over the objects that the last record's `ArenaPtr`s point to. They last as long as the result.
  /// With auto-reset off later records may point to them too, so keep it until `reset()`.
  [[nodiscard]] std::shared_ptr<void> take_arena() { return state_->take_kept(); }

 protected:
  BasicReader(const Setup& setup, Bytes bytes);
  BasicReader(const Setup& setup, Source& source);

  detail::TypedReadState& state() const noexcept { return *state_; }

 private:
  std::unique_ptr<detail::TypedReadState> state_;
};

/// Reads a stream of Kryo records into C++ values. It is for one thread at a time, and is meant to be
/// reused. A read that throws consumes nothing, so the record can be tried as another type; the value
/// that it was reading into is left valid, but with any content.
///
/// It takes any setup, and is fastest for one that has the format and the reference tracking that are named
/// here, which are compiled in.
template <WireFormat format, bool references>
class ReaderFor : public BasicReader {
 public:
  /// The bytes are not copied, and must outlive this object.
  ReaderFor(const Setup& setup, Bytes bytes) : BasicReader(setup, bytes) {}
  /// The source must outlive this object.
  ReaderFor(const Setup& setup, Source& source) : BasicReader(setup, source) {}

  /// `kryo.readClassAndObject`. Returns false at the end of the stream; a cut-off record throws.
  template <class JvmTag = Auto, class T>
  KRYOPP_INLINE bool read(T& value) {
    return read_record<detail::InSlot<T, JvmTag, detail::Slot::any>>(value);
  }

  /// `kryo.readObject`: the record has no class.
  template <class JvmTag = Auto, class T>
  KRYOPP_INLINE bool read_object(T& value) {
    return read_record<detail::InSlot<T, JvmTag, detail::Slot::sure>>(value);
  }

 private:
  using Mode = detail::CompiledSettings<format, references>;

  template <class Part, class T>
  KRYOPP_INLINE bool read_record(T& value) {
    if constexpr (Part::max_unchecked_bytes <= detail::small_record_bytes) {
      return decode<Part>(value);
    } else {
      return decode_apart<Part>(value);
    }
  }

  template <class Part, class T>
  KRYOPP_NOINLINE bool decode_apart(T& value) {
    return decode<Part>(value);
  }

  template <class Part, class T>
  KRYOPP_INLINE bool decode(T& value) {
    constexpr detail::Slot slot = Part::slots.usual;
    detail::TypedReadState& shared = state();
    try {
      if (shared.input.at_end()) return false;
      if (is_compiled_) [[likely]] {
        detail::Decoder<Mode> decoder(shared);
        shared.begin_record();
        Part::read(decoder, value);
        if (shared.end_record()) [[likely]] {
          if constexpr (slot != detail::Slot::any) decoder.require_progress();
          decoder.end_record();
          return true;
        }
      }
      detail::read_record(shared, detail::read_member<typename Part::Codec, T>, slot, std::addressof(value));
      return true;
    } catch (...) {
      shared.fail_record();
    }
  }

  bool is_compiled_ = detail::is_compiled_for<Mode>(state());
};

/// It has Spark's default settings compiled in.
using Reader = ReaderFor<kryo4_unsafe, true>;

}  // namespace kryopp
