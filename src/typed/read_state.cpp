#include <kryopp/detail/typed/read_state.hpp>

#include <algorithm>

#include <kryopp/detail/typed/runtime.hpp>

#include "model/arena.hpp"
#include "plan/chunk_reader.hpp"
#include "typed/described_layouts.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {

TypedReadState::TypedReadState(const Setup& shared_setup) : ReadState(shared_setup) {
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

void TypedReadState::reset() {
  if (chunks_) chunks_->clear();
  ReadState::reset();
  shared_.clear();
  kept_for_record_.reset();
}

// Clearing here, and not as each record begins, costs types without views nothing.
std::uint8_t* TypedReadState::room_to_keep(std::size_t size) {
  charge(size);
  if (!kept_) kept_ = std::make_unique<Arena>();
  if (!kept_for_record_ || (auto_reset && *kept_for_record_ != records)) kept_->clear();
  kept_for_record_ = records;
  return kept_->allocate<std::uint8_t>(size);
}

std::string_view TypedReadState::keep(std::string_view text) {
  char* room = reinterpret_cast<char*>(room_to_keep(text.size()));
  return {room, text.copy(room, text.size())};
}

void TypedReadState::add_shared(std::uint32_t number) {
  const std::size_t size = std::size_t{number} + 1 + number / 4;
  charge((size - shared_.size()) * sizeof(SharedObject));
  shared_.resize(size);
}

void TypedReadState::release_shared() {
  for (std::size_t number = 0; number < shared_.size(); ++number) {
    if (shared_[number].is_weakly_held && shared_[number].object.use_count() == 1)
      fail_unowned(*objects[number].type);
  }
  shared_.clear();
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
  charge(end.offset - objects[replaying_.back().number].offset);
  if (replaying_.back().has_moved) chunks_->come_back(decoder);
  replaying_.pop_back();
  decoder.jump(resume.offset, resume.objects);
  return end;
}

void TypedReadState::fail_record() {
  replaying_.clear();
  if (auto_reset) kept_for_record_.reset();
  if (chunks_) chunks_->forget_from(input.total());
  for (std::size_t number = carried_objects; number < shared_.size(); ++number) {
    if (shared_[number].object) shared_[number].clear(shared_[number].object.get());
  }
  shared_.resize(std::min<std::size_t>(shared_.size(), carried_objects));
  ReadState::fail_record(input.total());
}

void TypedReadState::fail_cycle(std::uint32_t number) const {
  throw Error(
      ErrorKind::cycle,
      concat("the record has a cycle through a ", objects[number].type->name, " that C++ holds by value"),
      "Hold every object of the cycle, the record itself too, by shared_ptr or weak_ptr.");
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
