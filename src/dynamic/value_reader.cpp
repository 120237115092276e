#include <kryopp/dynamic.hpp>

#include "dynamic/access.hpp"
#include "dynamic/paged_record.hpp"
#include "dynamic/passed_over.hpp"
#include "dynamic/value_builder.hpp"
#include "javaser/java_pager.hpp"
#include "plan/refusals.hpp"
#include "runtime/record_walker.hpp"

namespace kryopp {
namespace detail {

namespace {

#ifdef __has_feature
#if __has_feature(thread_sanitizer)
#define KRYOPP_CLANG_SANITIZES_THREADS
#endif
#endif

void acquire_from_last_owner([[maybe_unused]] const std::shared_ptr<RecordStorage>& storage) {
#if defined(__SANITIZE_THREAD__) || defined(KRYOPP_CLANG_SANITIZES_THREADS)
  // ThreadSanitizer cannot see a fence. Dropping a copy acquires too, but is slower.
  std::shared_ptr<RecordStorage>(storage).reset();
#else
  std::atomic_thread_fence(std::memory_order_acquire);
#endif
}

}  // namespace

class ValueDecoder {
 public:
  explicit ValueDecoder(const Setup& setup)
      : state(setup),
        java_classes_(std::make_shared<StreamClasses>(Plan::share(setup))),
        builder_(state, *java_classes_),
        walker_(Decoder<AnySettings>(state), builder_) {}

  void open(Bytes bytes) {
    paged_.reset();
    java_pager_.reset();
    state.open(bytes);
    is_java_.reset();
  }

  bool read(const Registration* root, Record& record) {
    paged_.reset();
    java_pager_.reset();
    try {
      if (!has_record(root)) return false;
    } catch (...) {
      state.fail_record(state.input.total());
    }
    ValueAccess::root(record) = Value();
    ValueAccess::origin(record).reset();
    last_root_ = root;
    began_afresh = *is_java_ ? !java_->has_handles() : state.auto_reset;
    if (skimmer != nullptr && !*is_java_ && skimmer->skim(root)) return true;
    std::shared_ptr<RecordStorage>& held = ValueAccess::storage(record);
    // Later records may point into earlier ones while their objects keep their numbers.
    if (*is_java_ ? !java_->has_handles() : state.carried_objects == 0) renew_storage(held);
    if (held != storage_) held = storage_;
    if (*is_java_) {
      read_java(record);
    } else {
      ValueAccess::root(record) = read_kryo(root);
    }
    return true;
  }

  const Registration& root_class(std::string_view name) {
    if (root_ == nullptr || root_->name != name) root_ = &state.plan.registration(checked_class_name(name));
    return *root_;
  }

  void observe(ByteObserver& observer) {
    if (!observed_walker_) observed_walker_.emplace(Decoder<AnySettings>(state), builder_);
    builder_.observer = &held_.emplace(observer);
    observed_walker_->observe(*held_);
    java_report_.attach(&observer);
  }

  void take_over() { held_->skip(); }

  void skim_more(std::uint64_t& records) {
    if (skimmer != nullptr && !is_java()) skimmer->skim_more(last_root_, records);
  }

  std::uint64_t omitted_bytes() const {
    return paged_ ? paged_->omitted_bytes() : java_pager_ ? java_pager_->omitted_bytes() : 0;
  }
  bool is_java() const { return is_java_.value_or(false); }

  ReadState state;
  Skimmer* skimmer = nullptr;
  bool began_afresh = false;
  const Paging* paging = nullptr;

 private:
  // A record without its class can begin with any bytes.
  bool has_record(const Registration* root) {
    if (state.input.at_end()) return false;
    if (!is_java_) {
      const bool is_java = root == nullptr && begins_java_stream(state.input);
      if (!is_java) require_kryo_settings(state.plan.recipe());
      if (is_java && !java_) java_.emplace(*java_classes_);
      is_java_ = is_java;
    }
    return !*is_java_ || java_->skip_to_object(state.input, java_report_);
  }

  Value read_kryo(const Registration* root) {
    const auto build = [&](std::size_t largest) {
      builder_.stop_at(largest);
      builder_.begin_record(storage(), state.carried_objects);
      observed_walker_ ? observed_walker_->walk(root) : walker_.walk(root);
      return builder_.root();
    };
    // An observer would be told of the bytes twice.
    if (paging == nullptr || !state.auto_reset || observed_walker_) return build(SIZE_MAX);
    try {
      return build(paging->largest_tree);
    } catch (const Oversized&) {
      storage_->arena = Arena();
    }
    paged_ = PagedRecord::read(state, *java_classes_, root, *paging);
    return paged_ ? paged_->value() : build(SIZE_MAX);
  }

  void read_java(Record& record) {
    if (paging != nullptr && paging->is_only_record)
      java_pager_.emplace(*java_, state.input, storage_->arena, *paging);
    JavaReadCursor cursor(state.input);
    java_report_.begin_root(Serialization::java, cursor);
    try {
      ValueAccess::origin(record) = java_->read(cursor, storage_->arena, state.error_path, java_report_);
      ValueAccess::root(record) = java_->record_of(*ValueAccess::origin(record));
      java_report_.end_root();
    } catch (...) {
      java_report_.stop();
      fail_java(cursor.position());
    }
    cursor.commit();
    ++state.records;
  }

  // Called in a handler.
  [[noreturn]] void fail_java(std::uint64_t offset) {
    try {
      java_->fail_if_aborted(state.input, storage_->arena, state.error_path);
      throw;
    } catch (...) {
      state.fail_record(offset);
    }
  }

  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-static-cast-downcast): `renew_storage` has made it.
  ReadStorage& storage() const { return static_cast<ReadStorage&>(*storage_); }

  void renew_storage(const std::shared_ptr<RecordStorage>& held) {
    // Records that take turns, as a shuffle's key and value do, each keep their own.
    if (held.use_count() == 1 && held->forms == java_classes_) storage_ = held;
    if (storage_ && storage_.use_count() == (held == storage_ ? 2 : 1)) {
      // A copy of the record may have been dropped on another thread, which must be done with it.
      acquire_from_last_owner(storage_);
      storage_->arena.clear();
      storage().passed_over.clear();
    } else {
      storage_ = std::make_shared<ReadStorage>();
      storage_->forms = java_classes_;
    }
  }

  std::shared_ptr<StreamClasses> java_classes_;
  std::optional<JavaDecoder> java_;
  JavaDecoder::Reporter java_report_;
  std::optional<bool> is_java_;  // Unknown until the stream's first bytes are here.
  std::optional<HeldObserver> held_;
  ValueBuilder builder_;
  RecordWalker<ValueBuilder> walker_;
  std::optional<RecordWalker<ValueBuilder, ByteObserver>> observed_walker_;
  std::shared_ptr<RecordStorage> storage_;
  const Registration* root_ = nullptr;
  const Registration* last_root_ = nullptr;
  std::unique_ptr<PagedRecord> paged_;
  std::optional<JavaPager> java_pager_;
};

Input& ReaderAccess::input(ValueReader& reader) { return reader.decoder_->state.input; }
ReadState& ReaderAccess::state(ValueReader& reader) { return reader.decoder_->state; }
void ReaderAccess::observe(ValueReader& reader, ByteObserver& observer) {
  reader.decoder_->observe(observer);
}
void ReaderAccess::take_over(ValueReader& reader) { reader.decoder_->take_over(); }
void ReaderAccess::skim_with(ValueReader& reader, Skimmer* skimmer) { reader.decoder_->skimmer = skimmer; }
void ReaderAccess::skim_more(ValueReader& reader, std::uint64_t& records) {
  reader.decoder_->skim_more(records);
}
void ReaderAccess::page_with(ValueReader& reader, const Paging* paging) { reader.decoder_->paging = paging; }
std::uint64_t ReaderAccess::omitted_bytes(ValueReader& reader) { return reader.decoder_->omitted_bytes(); }
bool ReaderAccess::began_afresh(ValueReader& reader) { return reader.decoder_->began_afresh; }
bool ReaderAccess::is_java(ValueReader& reader) { return reader.decoder_->is_java(); }

}  // namespace detail

ValueReader::ValueReader(const Setup& setup, Bytes bytes)
    : decoder_(std::make_unique<detail::ValueDecoder>(setup)) {
  open(bytes);
}

ValueReader::ValueReader(const Setup& setup, Source& source) : ValueReader(setup, Bytes()) { open(source); }
ValueReader::ValueReader(ValueReader&&) noexcept = default;
ValueReader& ValueReader::operator=(ValueReader&&) noexcept = default;
ValueReader::~ValueReader() = default;

bool ValueReader::read(Record& record) { return decoder_->read(nullptr, record); }

bool ValueReader::read_object(std::string_view class_name, Record& record) {
  return decoder_->read(&decoder_->root_class(class_name), record);
}

std::uint64_t ValueReader::total() const noexcept { return decoder_->state.input.total(); }

void ValueReader::open(Bytes bytes) { decoder_->open(bytes); }

void ValueReader::open(Source& source) {
  open(Bytes());
  decoder_->state.input.reset(source);
}

void ValueReader::reset() { decoder_->state.reset(); }

}  // namespace kryopp
