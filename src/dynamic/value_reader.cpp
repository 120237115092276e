#include <kryopp/dynamic.hpp>

#include "dynamic/reader_access.hpp"
#include "dynamic/record_walker.hpp"
#include "dynamic/value_builder.hpp"

namespace kryopp {
namespace detail {

class ValueDecoder {
 public:
  explicit ValueDecoder(const Setup& setup)
      : state(setup), builder_(state.limits.record_bytes), walker_(state, builder_) {}

  bool read(const Registration* root, Record& record) {
    try {
      if (state.input.at_end()) return false;
    } catch (...) {
      state.fail_record(state.input.total());
    }
    ValueAccess::root(record) = Value();
    std::shared_ptr<RecordStorage>& held = ValueAccess::storage(record);
    // Later records may point into earlier ones while their objects keep their numbers.
    if (state.carried_objects == 0) renew_storage(held == storage_ ? 2 : 1);
    if (held != storage_) held = storage_;
    builder_.begin_record(storage_->arena, state.carried_objects);
    walker_.walk(root);
    ValueAccess::root(record) = builder_.end_record();
    return true;
  }

  const Registration& root_class(std::string_view name) {
    if (root_ == nullptr || root_->name != name) root_ = &state.plan.registration(checked_class_name(name));
    return *root_;
  }

  ReadState state;

 private:
  void renew_storage(long own_holders) {
    if (storage_ && storage_.use_count() == own_holders) {
      // A copy of the record may have been dropped on another thread, which must be done with it.
      std::atomic_thread_fence(std::memory_order_acquire);
      storage_->arena.clear();
    } else {
      storage_ = std::make_shared<RecordStorage>();
      storage_->forms = Plan::share(state.setup);
    }
  }

  ValueBuilder builder_;
  RecordWalker<ValueBuilder> walker_;
  std::shared_ptr<RecordStorage> storage_;
  const Registration* root_ = nullptr;
};

Input& ReaderAccess::input(ValueReader& reader) { return reader.decoder_->state.input; }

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

void ValueReader::open(Bytes bytes) { decoder_->state.open(bytes); }

void ValueReader::open(Source& source) {
  open(Bytes());
  decoder_->state.input.reset(source);
}

void ValueReader::reset() { decoder_->state.reset(); }

}  // namespace kryopp
