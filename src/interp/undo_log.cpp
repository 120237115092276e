#include "interp/undo_log.hpp"

#include <algorithm>
#include <unordered_set>

namespace kryopp::detail::interp {
namespace {

bool holds_input(Words pending) {
  std::unordered_set<const Object*> seen;
  while (!pending.empty()) {
    const Word value = pending.back();
    pending.pop_back();
    if (value.any_tag() || value.is_opaque()) return true;
    if (value.object == nullptr || !value.object->is_new() || !seen.insert(value.object).second) continue;
    pending.insert(pending.end(), value.object->items.begin(), value.object->items.end());
    for (const auto& [field, held] : value.object->fields) pending.push_back(held);
  }
  return false;
}

}  // namespace

void UndoLog::note(Object& object, const Field& field) {
  const auto found = object.fields.find(&field);
  fields_.try_emplace({&object, &field},
                      found != object.fields.end() ? std::optional(found->second) : std::nullopt);
}

std::size_t UndoLog::note_items(Object& object) {
  if (contents_.contains(&object)) return 0;
  contents_[&object] = {object.items, object.text, object.state};
  return object.items.size();
}

// A number that has changed is a flag or a counter. Scala's mark of a lazy value goes back with that value.
std::optional<Word> UndoLog::settled(const Field& field, std::optional<Word> before, Word after) const {
  const bool has_other_number =
      after.bits != before.value_or(Word()).bits && !field.name.starts_with("bitmap$");
  return has_other_number || holds_input({after}) ? Word::of(stale) : before;
}

void UndoLog::settle(Object& object, Content before) const {
  if (object.nature == Nature::array) {
    before.items.resize(object.items.size());
    for (std::size_t i = 0; Word & item : object.items) {
      const Word old = before.items[i++];
      item = item.bits != old.bits || item.object != old.object || item.tag ? Word::of(stale) : old;
    }
    return;
  }
  const bool is_cache =
      object.text == before.text && !holds_input(object.items) &&
      (object.nature == Nature::collection ? object.items.size() >= before.items.size()
                                           : before.items.empty() || before.state.has_value());
  object.items = std::move(before.items);
  object.text = std::move(before.text);
  object.state = std::move(before.state);
  if (!is_cache && object.lost == nullptr) object.lost = stale;
}

void UndoLog::undo() {
  for (const auto& [place, before] : fields_) {
    auto& fields = place.first->fields;
    const std::optional<Word> value = settled(*place.second, before, fields[place.second]);
    value ? void(fields[place.second] = *value) : void(fields.erase(place.second));
  }
  for (const auto& [field, before] : statics_) field->value = settled(*field, before, *field->value);
  for (auto& [object, before] : contents_) settle(*object, std::move(before));
  for (Object* object : viewed_)
    std::erase_if(object->views, [](const Object* view) { return view->is_new(); });
  fields_.clear();
  statics_.clear();
  contents_.clear();
  viewed_.clear();
}

}  // namespace kryopp::detail::interp
