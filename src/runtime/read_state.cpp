#include <kryopp/detail/runtime/decoder.hpp>

#include <algorithm>

#include "model/class_names.hpp"
#include "plan/plan.hpp"
#include "plan/refusals.hpp"
#include "runtime/work_quota.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

constexpr std::size_t shortest_name = 4;

// Names are a few words long, so a call of `memcmp` would take longer than this.
KRYOPP_INLINE bool begins_with_name(Bytes ahead, const Registration* type) {
  if (type == nullptr) return false;
  const Bytes name = type->encoded_name;
  if (name.size() - 1 >= ahead.size()) return false;
  if (name.size() < 8) return std::ranges::equal(name, ahead.first(name.size()));
  const auto differs = [&](std::size_t at) {
    return load<std::uint64_t>(&name[at]) != load<std::uint64_t>(&ahead[at]);
  };
  const std::size_t last = name.size() - 8;
  for (std::size_t at = 0; at < last; at += 8) {
    if (differs(at)) return false;
  }
  return !differs(last);
}

std::size_t size_of_varint(std::uint32_t value) {
  std::array<std::uint8_t, longest_varint<std::uint32_t>> bytes{};
  return static_cast<std::size_t>(put_varint(bytes.data(), value) - bytes.data());
}

[[noreturn]] void fail_lost_name(std::uint64_t offset, std::uint32_t number) {
  fail_at(
      offset - size_of_varint(number), ErrorKind::mismatch,
      concat("class name number ", number, " seems to have been given in a field that the class has lost"),
      "The JVM cannot read this either. Keep that field, or have the writer register the class.");
}

}  // namespace

ReadState::ReadState(const Setup& shared_setup)
    : CodecState(shared_setup),
      input(Bytes(), setup.format(), limits),
      common_classes(plan.common_classes()) {}

void ReadState::open(Bytes bytes) {
  input.reset(bytes);
  records = 0;
  reset();
}

void ReadState::reset() {
  name_count_ = 0;
  if (!field_names.empty()) field_names.clear();
  skipped_bytes = 0;
  carried_objects = 0;
  first_new_object = objects.data();
  is_dirty = false;
}

SeenObject* ReadState::grow_objects() {
  const std::size_t used = objects.size();
  const std::size_t room = std::max<std::size_t>(32, objects.size() * 2);
  if (objects.size() * sizeof(SeenObject) > limits.record_bytes || room > longest_array) {
    throw Error(ErrorKind::limit, concat("over ", objects.size(), " objects are being tracked"),
                raise_record_limit);
  }
  // Only what is resized takes memory, so a large table does that in steps.
  constexpr std::size_t longest_step = 1 << 16;
  if (used == objects.capacity()) objects.reserve(room);
  objects.resize(std::min(objects.capacity(), used + longest_step));
  first_new_object = objects.data() + carried_objects;
  return objects.data() + used;
}

void ReadState::check_empty_elements(std::size_t count) const {
  // The dynamic codec, which alone has a quota, comes here for each element.
  constexpr std::size_t element_cost = 8;
  if (quota != nullptr) quota->spend(element_cost);
  if (count <= limits.empty_elements) return;
  throw Error(ErrorKind::limit,
              concat("the record claims over ", limits.empty_elements, " elements that take no bytes"),
              "If it really has them, raise Limits::empty_elements (--max-empty-elements).");
}

const Registration* ReadState::read_other_class(ReadCursor<RuntimeFormat>& cursor, std::uint32_t wire_class) {
  if (wire_class == null_class) return nullptr;
  if (wire_class == named_class) return &read_class_name(cursor);
  const auto id = static_cast<std::int32_t>(wire_class - first_class_id);
  if (const Registration* type = plan.find_by_id(id)) return type;
  fail_at(cursor.position() - size_of_varint(wire_class), ErrorKind::unknown_class,
          concat("no class is registered with id ", wire_class - first_class_id), check_the_setup);
}

// DefaultClassResolver.readName. Writers number their names in order.
const Registration& ReadState::read_class_name(ReadCursor<RuntimeFormat>& cursor) {
  const std::uint32_t number = cursor.read_varint();
  const std::uint64_t offset = cursor.position();
  if (const Registration* type = repeated_name(number, offset)) return *type;
  if (const Registration* type = expected_name(number, offset, cursor.ahead())) {
    cursor.read_bytes(type->encoded_name.size());
    return *type;
  }
  // Fields that were passed over may have had the numbers before this one.
  if (number > name_count_ + skipped_bytes / shortest_name) {
    fail_at(offset - size_of_varint(number), ErrorKind::damaged,
            concat("class name number ", number, " comes before number ", name_count_), check_the_setup);
  }
  if (number < name_count_ && names_[number].type == nullptr) fail_lost_name(offset, number);
  const Registration& type = read_new_name(cursor, number);
  if (number >= names_.size()) names_.resize(std::size_t{number} + 1);
  for (std::size_t unseen = name_count_; unseen < number; ++unseen) {
    names_[unseen] = {};
    skipped_bytes -= shortest_name;
  }
  note_name(number, offset, type);
  return type;
}

KRYOPP_INLINE void ReadState::note_name(std::uint32_t number, std::uint64_t offset,
                                        const Registration& type) {
  SeenName& name = names_[number];
  if (name.type != &type) {
    auto* const last = std::find(name.earlier.begin(), name.earlier.end() - 1, &type);
    std::shift_right(name.earlier.begin(), last + 1, 1);
    name.earlier.front() = std::exchange(name.type, &type);
  }
  name.offset = offset;
  name_count_ = std::max<std::size_t>(name_count_, number + 1);
  is_dirty = true;
}

const Registration* ReadState::expected_name(std::uint32_t number, std::uint64_t offset, Bytes ahead) {
  if (number != name_count_ || number >= names_.size()) return nullptr;
  const SeenName& name = names_[number];
  const Registration* type = name.type;
  for (const auto* other = name.earlier.begin(); !begins_with_name(ahead, type); type = *other++) {
    if (other == name.earlier.end()) return nullptr;
  }
  note_name(number, offset, *type);
  return type;
}

const Registration& ReadState::read_new_name(ReadCursor<RuntimeFormat>& cursor, std::uint32_t number) {
  const std::uint64_t offset = cursor.position();
  cursor.read_string(name_text_);
  if (const auto known = named_.find(name_text_); known != named_.end()) return *known->second;
  if (!is_valid_class_name(name_text_) || printable(name_text_) != name_text_) {
    if (name_text_.find("$$Lambda") != std::string::npos) refuse(excerpt(name_text_), "ClosureSerializer");
    if (skipped_bytes >= shortest_name) fail_lost_name(offset, number);
    fail_at(offset, ErrorKind::damaged, concat("'", excerpt(name_text_), "' is not a class name"),
            check_the_setup);
  }
  const Registration& type = plan.registration(name_text_);
  require_usable(type);
  named_.emplace(type.name, &type);
  return type;
}

std::uint32_t ReadState::read_reference(ReadCursor<RuntimeFormat>& cursor, Slot slot,
                                        const Registration& type, std::uint32_t object_count) const {
  const std::uint64_t offset = cursor.position();
  const std::uint32_t mark = cursor.read_varint();
  const std::uint32_t number = mark - first_reference;
  if (number < object_count && (objects[number].type == &type || may_stand_for(*objects[number].type, type)))
    return number;
  if (mark == 0 && slot == Slot::known) fail_null(offset, type);
  std::string problem = concat("expected the mark that begins a ", type.name, ", found ", mark);
  if (number < object_count) {
    problem += concat(": a reference to a ", objects[number].type->name);
  } else if (references && mark >= first_reference) {
    problem += concat(": a reference to object ", number, ", of ", object_count, " so far");
  }
  fail_at(offset, ErrorKind::damaged, problem, check_the_setup);
}

void ReadState::fail_null(std::uint64_t offset, const Registration& type) {
  fail_at(offset, ErrorKind::mismatch, concat("found null where the C++ type needs a ", type.name),
          "Make it a std::optional or a smart pointer.");
}

void ReadState::fail_ordinal(std::uint64_t offset, std::size_t ordinal, std::size_t count,
                             const Registration& type) {
  fail_at(offset, ErrorKind::damaged,
          concat("ordinal ", ordinal, " is past the ", count, " constants of ", type.name), check_the_setup);
}

void ReadState::fail_record(std::uint64_t offset) {
  Location where;
  where.record = records + 1;
  error_path.move_into(where);
  try {
    throw;
  } catch (const Error& error) {
    where.offset = error.where().offset.value_or(offset);
    throw error.at(where);
  }
}

}  // namespace kryopp::detail
