#pragma once

#include <kryopp/detail/wire/read_cursor.hpp>
#include <kryopp/dynamic.hpp>

namespace kryopp::detail {

class ByteObserver;
class ReadState;
struct Paging;
struct Registration;

/// Reads Kryo's top-level objects in a `ValueReader`'s place, whose record is then null.
class Skimmer {
 public:
  virtual ~Skimmer() = default;
  /// Returns false to leave this one to the reader. `root` is as for `RecordWalker::walk`.
  virtual bool skim(const Registration* root) = 0;
  /// Reads on over records of one object each that no one need be given, and adds each to `records`.
  virtual void skim_more(const Registration* /*root*/, std::uint64_t& /*records*/) {}
};

/// The library's way to the bytes between and within a `ValueReader`'s records.
struct ReaderAccess {
  static Input& input(ValueReader& reader);
  static ReadState& state(ValueReader& reader);
  /// Of a stream from which a record has been read.
  static bool is_java(ValueReader& reader);
  /// Each must live while the reader reads.
  static void observe(ValueReader& reader, ByteObserver& observer);
  static void skim_with(ValueReader& reader, Skimmer* skimmer);
  /// For a skimmer that has told the observer of the next record up to its first Java stream or interpreted
  /// serializer, and leaves that record to the reader.
  static void take_over(ValueReader& reader);
  /// Lets a very large record have pages, if this is not null. It must live while it is set.
  static void page_with(ValueReader& reader, const Paging* paging);
  /// What a `Paging::sample_bytes` has left out of the last record.
  static std::uint64_t omitted_bytes(ValueReader& reader);
  /// Lets the skimmer go on, if it has read the last record.
  static void skim_more(ValueReader& reader, std::uint64_t& records);
  /// Whether the last top-level object could have been read without those before it.
  static bool began_afresh(ValueReader& reader);
};

struct WriterAccess {
  static Output& output(BasicWriter& writer) { return writer.state().output; }
  /// From now on, what a `ValueWriter` or a `JavaWriter` writes is taken from the quota.
  static void draw_on(BasicWriter& writer, WorkQuota& quota) { writer.state().quota = &quota; }
};

}  // namespace kryopp::detail
