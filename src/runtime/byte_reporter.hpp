#pragma once

#include <algorithm>
#include <cstdint>
#include <type_traits>

#include "model/node.hpp"
#include "runtime/byte_observer.hpp"
#include "runtime/chunk_reader.hpp"

namespace kryopp::detail {

struct ReportedSoFar {
  std::uint64_t from = 0;  ///< Where the next run begins, as the decoder counts.
  const ChunkReader* chunks = nullptr;
  std::uint64_t reported = 0;  ///< Within chunks, the end of the last run as the stream counts.
};

/// A decoder's side of a `ByteObserver`: it turns the decoder's positions into runs of the stream's bytes.
/// An observer of a final class is always there, and only counts: see `UsualSteps`.
template <class Observer>
class ByteReporter {
 public:
  static constexpr bool is_off = std::is_same_v<Observer, NoObserver>;
  static constexpr bool only_counts = std::is_final_v<Observer>;

  void attach(Observer* observer) { observer_ = observer; }
  KRYOPP_INLINE Observer& observer() const { return *observer_; }
  KRYOPP_INLINE bool is_in_chunks() const { return at_.chunks != nullptr; }
  /// After the observer has been given the bytes up to here directly.
  KRYOPP_INLINE void pass_to(std::uint64_t position) {
    observer_->add_to_total(position - at_.from);
    at_.from = position;
  }

  /// Lets a decoder that is not compiled for this observer report for a while.
  template <class Read>
  void lend(Read read) {
    ByteReporter<ByteObserver> borrower;
    borrower.attach(observer_);
    borrower.at_ = at_;
    read(borrower);
    at_ = borrower.at_;
  }

  KRYOPP_INLINE bool is_on() const { return !is_off && (only_counts || observer_ != nullptr); }

  template <class Cursor>
  KRYOPP_INLINE void begin_root(Serialization serialization, const Cursor& cursor) {
    start_at(cursor.position());
    if (is_on()) observer_->begin_root(serialization);
  }
  KRYOPP_INLINE void end_root() {
    if (is_on()) observer_->end_root();
  }
  KRYOPP_INLINE void stop() {
    if (is_on()) observer_->stop();
  }
  KRYOPP_INLINE void begin_value(const void* type, std::string_view name) {
    if (is_on()) observer_->begin_value(type, name);
  }
  KRYOPP_INLINE void end_value() {
    if (is_on()) observer_->end_value();
  }
  KRYOPP_INLINE void begin_item(const Item& item) {
    if (is_on()) observer_->begin_item(item);
  }
  KRYOPP_INLINE void end_item() {
    if (is_on()) observer_->end_item();
  }
  KRYOPP_INLINE void numbered(std::uint32_t number) {
    if (is_on()) observer_->numbered(number);
  }

  /// The next run begins here, outside any chunk.
  KRYOPP_INLINE void start_at(std::uint64_t position) { at_ = {position}; }

  /// Reports the bytes from the last run up to the cursor.
  template <class Cursor>
  KRYOPP_INLINE void took(ByteKind kind, const Cursor& cursor, const ByteMeaning& meaning = {}) {
    if (!is_on()) return;
    const std::uint64_t position = cursor.position();
    if (at_.chunks != nullptr) [[unlikely]] {
      return took_in_chunks(kind, position, meaning);
    }
    observer_->took(kind, at_.from, position - at_.from, meaning);
    at_.from = position;
  }

  template <class Cursor>
  KRYOPP_INLINE void took_null(const Cursor& cursor) {
    took(ByteKind::reference_mark, cursor, {{}, "null"});
  }

  template <class Cursor>
  KRYOPP_INLINE void took_length(std::size_t length, const Cursor& cursor) {
    took(ByteKind::length, cursor, {ValueAccess::of_number(static_cast<std::int64_t>(length))});
  }

  template <class Cursor>
  KRYOPP_INLINE void took_reference(std::uint32_t number, Referent referent, const Cursor& cursor) {
    if (is_on()) observer_->referred(number, referent);
    took(ByteKind::reference_mark, cursor);
  }

  template <class Cursor>
  KRYOPP_INLINE void took_class(const Registration& type, const Cursor& cursor) {
    if (!is_on()) return;
    took(type.wire_class == named_class ? ByteKind::class_name : ByteKind::class_id, cursor, {{}, type.name});
    uses(type);
  }

  KRYOPP_INLINE void uses(const Registration& type) {
    if (is_on() && type.wire_class == named_class) observer_->needs_registration(type);
  }

  /// After `ChunkReader::open`, with the decoder's new position.
  void opened(const ChunkReader& chunks, std::uint64_t position) {
    if (!is_on()) return;
    if (at_.chunks == nullptr) at_.reported = at_.from;
    at_.chunks = &chunks;
    at_.from = position;
  }

  /// Likewise after `ChunkReader::close`.
  void closed(std::uint64_t position) {
    if (!is_on()) return;
    report_chunk_lengths(at_.chunks->locate(position - 1).offset + 1);
    if (at_.chunks->depth() == 0) at_.chunks = nullptr;
    at_.from = position;
  }

 private:
  template <class>
  friend class ByteReporter;

  KRYOPP_NOINLINE void took_in_chunks(ByteKind kind, std::uint64_t position, ByteMeaning meaning) {
    while (at_.from < position) {
      const ChunkReader::Run run = at_.chunks->locate(at_.from);
      const std::uint64_t size = std::min(run.size, position - at_.from);
      report_chunk_lengths(run.offset);
      observer_->took(kind, run.offset, size, meaning);
      at_.reported += size;
      at_.from += size;
    }
  }

  void report_chunk_lengths(std::uint64_t end) {
    observer_->took(ByteKind::length, at_.reported, end - at_.reported, {{}, "of a chunk"});
    at_.reported = end;
  }

  Observer* observer_ = nullptr;
  ReportedSoFar at_;
};

}  // namespace kryopp::detail
