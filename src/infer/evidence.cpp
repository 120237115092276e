#include "infer/evidence.hpp"

#include <algorithm>
#include <optional>

#include <kryopp/detail/wire/read_cursor.hpp>

#include "plan/declared_types.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

// What a piece of framing says for the setup that expected it there.
constexpr double class_name_bits = 24;
constexpr double class_id_bits = 3;
constexpr double new_object_bits = 6;
constexpr double enum_constant_bits = 3;
constexpr double later_root_bits = 4;
// A misreading takes the spare bytes of a record for more records: nulls and small boxes.
constexpr double null_root_cost = 6;
constexpr double changed_root_cost = 4;

}  // namespace

void Evidence::add_oddity(double cost_in_bits) {
  ++oddities;
  bits -= cost_in_bits;
}

void Evidence::add_to_fingerprint(std::string_view bytes) {
  fingerprint = fingerprint * 1'000'003 + std::hash<std::string_view>()(bytes);
}

void EvidenceGatherer::begin_excerpt(const Excerpt& excerpt) {
  excerpt_ = &excerpt;
  position_ = 0;
  if (excerpt.holds == Excerpt::Holds::pairs) roots_ = 0;
}

void EvidenceGatherer::begin_root(Serialization /*serialization*/) {
  open_.clear();
  has_evolving_class_ = false;
  ++roots_;
}

void EvidenceGatherer::begin_value(const void* type, std::string_view class_name) {
  const Layout* layout = layout_of(type, class_name);
  if (open_.empty()) {
    const void*& last = last_roots_[excerpt_->holds == Excerpt::Holds::pairs ? roots_ % 2 : 0];
    if (last != nullptr && last != type) {
      evidence_.bits -= changed_root_cost;
      ++evidence_.changes_of_root;
    }
    last = type;
  } else if (layout != nullptr) {
    check_place(open_.back(), *layout);
  }
  if (layout != nullptr && layout->scheme != FieldScheme::fixed) has_evolving_class_ = true;
  open_.push_back({layout});
}

const Layout* EvidenceGatherer::layout_of(const void* type, std::string_view class_name) {
  const auto [known, is_new] = layouts_.try_emplace(type, nullptr);
  if (is_new && is_valid_class_name(class_name)) {
    evidence_.classes.emplace(class_name);
    const Layout* linked = plan_.registration(class_name).layout.load();
    if (linked == type) known->second = linked;
  }
  return known->second;
}

void EvidenceGatherer::begin_item(const Item& item) {
  open_.back().item = item.index;
  open_.back().field = item.name;
}

void EvidenceGatherer::check_place(const OpenObject& holder, const Layout& object) {
  if (holder.layout == nullptr || !checked_places_.emplace(holder.layout, holder.item, &object).second)
    return;
  const std::string& holder_name = holder.layout->form.class_name;
  if (!holder.layout->is_by_field && !is_array(holder_name)) return;
  const std::string_view actual = boxed_name(object.form.class_name);
  std::optional<std::string> declared;
  try {
    declared = declared_type(plan_.classes(), holder_name, holder.field);
    if (!declared || may_be_assigned(plan_.classes(), actual, *declared)) return;
  } catch (const Error&) {
    return;  // A superclass is missing, so nothing can be said.
  }
  has_misplaced_object_ = true;
  fail_at(position_, ErrorKind::damaged,
          concat("found a ", actual, " where the class declares a ", *declared), check_the_setup);
}

void EvidenceGatherer::took(ByteKind kind, std::uint64_t offset, std::uint64_t size,
                            const ByteMeaning& meaning) {
  if (kind == ByteKind::reference_mark) body_start_ = offset + size;
  if (size == 0) return;
  position_ = offset + size;
  evidence_.bytes_read += size;
  const Layout* layout = open_.empty() ? nullptr : open_.back().layout;
  switch (kind) {
    case ByteKind::data: return took_data(offset, size, meaning);
    case ByteKind::class_name:
    case ByteKind::class_id: return took_class(kind, offset, size, meaning.text);
    case ByteKind::reference_mark:
      if (open_.empty()) {
        ++evidence_.values;
        evidence_.add_oddity(null_root_cost);
      } else if (excerpt_->bytes[offset] == new_object_mark) {
        evidence_.bits += new_object_bits;
      }
      return;
    case ByteKind::length:
      // Within a chunk, the elements are neither in one piece nor in the stream's format.
      if (layout != nullptr && layout->shape == Shape::primitive_array && !has_evolving_class_)
        add_array(layout->form.primitive, position_, static_cast<std::uint64_t>(meaning.number.as_integer()));
      return;
    case ByteKind::framing: return;
  }
}

void EvidenceGatherer::took_class(ByteKind kind, std::uint64_t offset, std::uint64_t size,
                                  std::string_view name) {
  // Every setup finds the class at the very start.
  if (offset > 0) {
    evidence_.bits += kind == ByteKind::class_name && size > 2 ? class_name_bits : class_id_bits;
    if (open_.size() == 1) evidence_.bits += later_root_bits;
  }
  const Registration* type = kind == ByteKind::class_id ? plan_.find_registered(name) : nullptr;
  const Framework& framework = plan_.recipe().framework;
  if (type != nullptr && !framework.calls_after.empty()) {
    const std::size_t fixed_ids = plan_.dialect().built_in_classes.size() + framework.calls_before.size();
    evidence_.has_ids_that_shift |= type->wire_class - first_class_id >= fixed_ids;
  }
}

void EvidenceGatherer::took_data(std::uint64_t offset, std::uint64_t size, const ByteMeaning& meaning) {
  const Layout* layout = open_.empty() ? nullptr : open_.back().layout;
  if (!meaning.number.is_null()) {
    if (swallows_mark(offset, meaning.number)) evidence_.add_oddity(new_object_bits);
    return add_number(meaning.number, size);
  }
  if (layout != nullptr && layout->shape == Shape::enumeration) return add({}, enum_constant_bits);
  if (meaning.text.empty()) return;
  // A chunk's end can split a text, which then comes once for each piece.
  const Cost cost = cost_of_text(meaning.text);
  add(cost, static_cast<double>(size) * (8 - cost.bits / static_cast<double>(meaning.text.size())));
}

// With references wrongly off, an object's first field takes the mark for a part of its number.
bool EvidenceGatherer::swallows_mark(std::uint64_t offset, Value number) const {
  const Layout* layout = open_.empty() ? nullptr : open_.back().layout;
  const Kind kind = ValueAccess::tag(number);
  return !plan_.recipe().references && offset == body_start_ && layout != nullptr && layout->traits.tracked &&
         excerpt_->bytes[offset] == new_object_mark && (kind == Kind::int32 || kind == Kind::int64) &&
         number.as_integer() != 1;
}

void EvidenceGatherer::add_number(Value number, std::uint64_t size) {
  with_primitive_type(ValueAccess::tag(number), [&]<class T>(T /*zero*/) {
    const T value = ValueAccess::number<T>(number);
    evidence_.add_to_fingerprint({reinterpret_cast<const char*>(&value), sizeof value});
    // Any bytes make a varint, and most make a small one.
    if (size != sizeof(T) || (WideInteger<T> && !plan_.format().fixed_width_integers)) return add({}, 0);
    const Cost cost = cost_of_number(number);
    const double bits = 8.0 * sizeof(T) - cost.bits;
    if (WideInteger<T>) {
      evidence_.integer_bits += bits;
      evidence_.integer_bytes += size;
      const Layout* layout = open_.empty() ? nullptr : open_.back().layout;
      evidence_.has_library_integers |= layout != nullptr && layout->shape != Shape::steps;
    }
    add(cost, bits);
  });
}

// The reader takes an array in one piece, and a large one goes on past the excerpt.
void EvidenceGatherer::add_array(Kind primitive, std::uint64_t offset, std::uint64_t count) {
  constexpr std::uint64_t enough = 64;
  if (primitive == Kind::int8) return;
  Input elements(Bytes(excerpt_->bytes).subspan(offset), plan_.format());
  ReadCursor<RuntimeFormat> cursor(elements);
  with_primitive_type(primitive, [&]<class T>(T /*zero*/) {
    for (std::uint64_t i = 0; i < std::min(count, enough) && cursor.available() >= sizeof(T); ++i) {
      const std::uint64_t start = cursor.position();
      const T number = cursor.template read_number<T>();
      add_number(ValueAccess::of_number(number), cursor.position() - start);
    }
  });
}

void EvidenceGatherer::add(const Cost& cost, double bits) {
  ++evidence_.values;
  evidence_.oddities += static_cast<std::size_t>(cost.is_odd);
  evidence_.bits += bits;
}

}  // namespace kryopp::detail
