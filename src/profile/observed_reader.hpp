#pragma once

#include <cstddef>

#include "dynamic/access.hpp"
#include "files/split_reader.hpp"
#include "profile/batch_splitter.hpp"
#include "profile/record_observer.hpp"

namespace kryopp::detail {

/// Reads splits, and tells an observer what each of their bytes is.
class ObservedReader {
 public:
  /// `files` and the observer must outlive this object.
  ObservedReader(const RecordFiles& files, const Setup& setup, RecordObserver& observer)
      : splits_(files, setup), observer_(observer), batches_(observer) {
    splits_.set_paging(Paging());
  }

  /// `index` is the split's among those of the inputs. The observer has seen a record when `use` gets it.
  SplitSummary read(std::size_t index, const InputSplit& split, const RecordUser& use) {
    const SplitKind kind = splits_.open(split);
    observer_.begin_split({index, split.name, split.partition}, splits_.has_keys());
    ReaderAccess::observe(values(),
                          kind == SplitKind::object_file ? static_cast<ByteObserver&>(batches_) : observer_);
    return splits_.read_rest(use);
  }

  const SplitReader& splits() const { return splits_; }
  void close() { splits_.close(); }
  ValueReader& values() { return splits_.values(); }

 private:
  SplitReader splits_;
  RecordObserver& observer_;
  BatchSplitter batches_;
};

}  // namespace kryopp::detail
