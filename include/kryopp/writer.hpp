#pragma once

#include <memory>

#include <kryopp/basic_writer.hpp>
#include <kryopp/detail/typed/select.hpp>

namespace kryopp {

/// Writes C++ values as a stream of Kryo records. It takes any setup, and is fastest for one that has the
/// format and the reference tracking that are named here, which are compiled in.
template <WireFormat format, bool references>
class WriterFor : public BasicWriter {
 public:
  /// Into memory, up to the setup's `buffer.max`; see `bytes()`.
  explicit WriterFor(const Setup& setup) : BasicWriter(setup, nullptr) {}
  /// The sink must outlive this object.
  WriterFor(const Setup& setup, Sink& sink) : BasicWriter(setup, &sink) {}

  /// `kryo.writeClassAndObject`, which is how Spark writes every record.
  template <class JvmTag = Auto, class T>
  KRYOPP_INLINE void write(const T& value) {
    write_record<detail::InSlot<T, JvmTag, detail::Slot::any>>(value);
  }

  /// `kryo.writeObject`: no class, so the reader must know it.
  template <class JvmTag = Auto, class T>
  KRYOPP_INLINE void write_object(const T& value) {
    write_record<detail::InSlot<T, JvmTag, detail::Slot::sure>>(value);
  }

  /// `Kryo.reset()`, for when auto-reset is off: later records will not refer to earlier ones.
  void reset() { state().reset(); }

  /// From now on, writes an object even if its `Provenance` says that it has lost a field.
  void allow_loss() { detail::allow_loss(state()); }

 private:
  using Mode = detail::CompiledSettings<format, references>;

  template <class Part, class T>
  KRYOPP_INLINE void write_record(const T& value) {
    if constexpr (Part::max_unchecked_bytes <= detail::small_record_bytes) {
      encode<Part>(value);
    } else {
      encode_apart<Part>(value);
    }
  }

  template <class Part, class T>
  KRYOPP_NOINLINE void encode_apart(const T& value) {
    encode<Part>(value);
  }

  template <class Part, class T>
  KRYOPP_INLINE void encode(const T& value) {
    constexpr detail::WriteMember stepwise = detail::write_member<typename Part::Codec, T>;
    constexpr detail::Slot slot = Part::slots.usual;
    detail::WriteState& shared = state();
    try {
      if (!is_compiled_) [[unlikely]] {
        return detail::write_record(shared, stepwise, slot, std::addressof(value));
      }
      detail::Encoder<Mode> encoder(shared);
      shared.mark_stack();
      Part::write(encoder, value);
      encoder.end_record();
    } catch (...) {
      detail::fail_to_write(shared, stepwise, slot, std::addressof(value), Part::Codec::declared.name);
    }
  }

  bool is_compiled_ = detail::is_compiled_for<Mode>(state());
};

/// It has Spark's default settings compiled in.
using Writer = WriterFor<kryo4_unsafe, true>;

}  // namespace kryopp
