#include <kryopp/detail/typed/read_state.hpp>

#include <algorithm>

#include <kryopp/detail/typed/runtime.hpp>

#include "model/node.hpp"
#include "runtime/chunk_reader.hpp"
#include "runtime/skipped_objects.hpp"
#include "typed/described_layouts.hpp"
#include "typed/held_value.hpp"
#include "typed/kept_memory.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {

TypedReadState::TypedReadState(const Setup& shared_setup)
    : ReadState(shared_setup), first_id_(take_serial_range()) {
  forget_copies();
  if (references && !auto_reset) ReadCursor<RuntimeFormat>(input).keep_history();
}

TypedReadState::~TypedReadState() = default;

ChunkReader& TypedReadState::chunks() {
  if (!chunks_) chunks_ = std::make_unique<ChunkReader>(references);
  return *chunks_;
}

DescribedLayouts& TypedReadState::layouts() {
  if (!layouts_) layouts_ = std::make_unique<DescribedLayouts>(*this);
  return *layouts_;
}

HeldObjects& TypedReadState::held_objects() {
  if (!held_objects_) held_objects_ = std::make_unique<HeldObjects>();
  held_objects_->begin(*this);
  return *held_objects_;
}

void TypedReadState::reset() {
  if (held_objects_) held_objects_->clear();
  if (chunks_) chunks_->clear();
  ReadState::reset();
  keep_shared(0);
  keep_skipped(0);
  forget_kept();
  ids_for_record_.reset();
  forget_copies();
}

// Clearing here, and not as each record begins, costs types without views nothing.
std::uint8_t* TypedReadState::room_to_keep(std::size_t size) {
  charge(size);
  if (!kept_) kept_ = std::make_unique<KeptMemory>();
  if (!kept_for_record_ || (auto_reset && *kept_for_record_ != records)) kept_->clear();
  kept_for_record_ = records;
  return kept_->allocate(size);
}

std::string_view TypedReadState::keep(std::string_view text) {
  char* room = reinterpret_cast<char*>(room_to_keep(text.size()));
  return {room, text.copy(room, text.size())};
}

void TypedReadState::add_slab(std::size_t least) {
  constexpr std::size_t slab_bytes = 1024;
  const std::size_t size = std::max(least, slab_bytes);
  slab_ = room_to_keep(size);
  slab_left_ = size;
  slab_record_ = records;
}

void TypedReadState::destroy_later(void* object, void (*destroy)(void*)) {
  kept_->destroy_later(object, destroy);
}

void TypedReadState::forget_kept() {
  kept_for_record_.reset();
  slab_left_ = 0;
}

std::shared_ptr<void> TypedReadState::take_kept() {
  forget_kept();
  return std::move(kept_);
}

void TypedReadState::add_shared(std::uint32_t number) {
  const std::size_t count = std::size_t{number} + 8 + number / 4;
  charge((count - shared_count_) * sizeof(SharedObject));
  if (count > shared_.size()) shared_.resize(count);
  shared_count_ = count;
}

void TypedReadState::keep_shared(std::size_t count) {
  for (; shared_count_ > count; --shared_count_) shared_[shared_count_ - 1] = {};
}

void TypedReadState::note_skipped(Decoder<AnySettings>& decoder, bool is_whole) {
  if (!replaying_.empty()) return;
  if (!skipped_) skipped_ = std::make_unique<SkippedObjects>();
  forget_earlier_skips();
  skipped_->note(decoder, is_whole);
  skipped_in_record_ = records;
  if (!skipped_->is_empty()) has_skipped_ = true;
}

// Clearing here, and not as each record begins, costs other records nothing.
void TypedReadState::forget_earlier_skips() {
  if (has_skipped_ && auto_reset && skipped_in_record_ != records) keep_skipped(0);
}

const SkippedObjects* TypedReadState::skipped() {
  forget_earlier_skips();
  return has_skipped_ ? skipped_.get() : nullptr;
}

void TypedReadState::keep_skipped(std::uint32_t object_count) {
  if (skipped_) skipped_->begin_record(object_count);
  has_skipped_ = skipped_ && !skipped_->is_empty();
}

bool TypedReadState::release_shared() {
  if (!is_copied_.empty() && !gives_ids_) {
    drop_record();
    gives_ids_ = true;
    return false;
  }
  forget_copies();
  for (std::size_t number = 0; number < shared_count_; ++number) {
    if (shared_[number].is_weakly_held && shared_[number].object.use_count() == 1)
      fail_unowned(*objects[number].type);
  }
  keep_shared(0);
  return true;
}

void TypedReadState::forget_copies() {
  is_copied_.clear();
  gives_ids_ = references && !auto_reset;
}

Provenance TypedReadState::provenance_of(std::uint32_t number) {
  if (auto_reset) {
    // This makes `end_record` look.
    if (shared_count_ == 0) add_shared(0);
    if (number >= is_copied_.size()) is_copied_.resize(std::size_t{number} + 1);
    if (!replaying_.empty()) is_copied_[number] = true;
    if (!is_copied_[number]) return {};
  }
  Provenance provenance;
  provenance.bits_ = id_of(number) << 1;
  return provenance;
}

std::uint64_t TypedReadState::id_of(std::uint32_t number) {
  if (!ids_for_record_ || (auto_reset && *ids_for_record_ != records)) first_id_ += objects.size();
  ids_for_record_ = records;
  return first_id_ + number;
}

Bookmark TypedReadState::begin_replay(Decoder<AnySettings>& decoder, std::uint32_t number) {
  check_stack();
  if (std::ranges::find(replaying_, number, &Replay::number) != replaying_.end()) fail_cycle(number);
  const Bookmark resume{decoder.position(), decoder.object_count()};
  replaying_.push_back({number, chunks_ && chunks_->revisit(decoder, number)});
  decoder.jump(objects[number].offset, number + 1);
  return resume;
}

Bookmark TypedReadState::end_replay(Decoder<AnySettings>& decoder, Bookmark resume) {
  const Bookmark end{decoder.position(), decoder.object_count()};
  const auto [number, has_moved] = replaying_.back();
  // The reference lies inside the object that it refers to.
  if (!has_moved && end.offset >= resume.offset) fail_cycle(number);
  charge(end.offset - objects[number].offset);
  if (has_moved) chunks_->come_back(decoder);
  replaying_.pop_back();
  decoder.jump(resume.offset, resume.objects);
  return end;
}

void TypedReadState::drop_record() {
  replaying_.clear();
  if (held_objects_) held_objects_->clear();
  if (auto_reset) forget_kept();
  if (chunks_) chunks_->forget_from(input.total());
  for (std::size_t number = carried_objects; number < shared_count_; ++number) {
    if (shared_[number].object) shared_[number].clear(shared_[number].object.get());
  }
  keep_shared(carried_objects);
  keep_skipped(carried_objects);
}

void TypedReadState::fail_record() {
  drop_record();
  forget_copies();
  ReadState::fail_record(input.total());
}

void TypedReadState::fail_cycle(std::uint32_t number) const {
  throw Error(
      ErrorKind::cycle,
      concat("the record has a cycle through a ", objects[number].type->name, " that C++ holds by value"),
      "Hold every object of the cycle, the record itself too, by shared_ptr, weak_ptr or ArenaPtr, or all in "
      "one Opaque.");
}

void TypedReadState::fail_memory(std::size_t bytes) const {
  throw Error(ErrorKind::limit,
              concat("the record claims ", bytes, " more bytes of memory, which takes it over the limit of ",
                     limits.record_bytes),
              raise_record_limit);
}

void TypedReadState::fail_two_types(std::uint32_t number) const {
  throw Error(ErrorKind::mismatch,
              concat("one ", objects[number].type->name, " is shared by pointers to two C++ types"),
              "Use one type for it, or hold it by value in one of the places.");
}

}  // namespace kryopp::detail
