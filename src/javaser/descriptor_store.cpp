#include "javaser/descriptor_store.hpp"

#include "wire/message.hpp"

namespace kryopp::detail {

const Descriptor* DescriptorStore::find_again(const Descriptor& descriptor) const {
  const auto found = last_by_name_.find(descriptor.name);
  if (found == last_by_name_.end()) return nullptr;
  const Descriptor& last = *found->second;
  const bool is_same = last.version == descriptor.version && last.flags == descriptor.flags &&
                       last.super == descriptor.super && last.fields == descriptor.fields;
  return is_same ? &last : nullptr;
}

const Descriptor& DescriptorStore::intern(Descriptor descriptor) {
  // Each text has its size before it, as it may hold any character.
  std::string key = concat(descriptor.version, ' ', int{descriptor.flags}, ' ',
                           descriptor.super != nullptr ? descriptor.super->index + 1 : 0);
  const auto add_text = [&key](std::string_view text) { key += concat(' ', text.size(), ' ', text); };
  add_text(descriptor.name);
  for (const SerialField& field : descriptor.fields) {
    add_text(field.name);
    add_text(field.primitive == Kind::null ? field.signature : primitive_of(field.primitive).name);
  }
  if (const auto found = by_content_.find(key); found != by_content_.end()) return found->second;

  if (descriptor.super != nullptr && !descriptor.is_externalizable())
    descriptor.levels = descriptor.super->levels;
  std::size_t size = 2 * key.size() + descriptor.fields.size() * sizeof(SerialField);
  // The form of its objects will repeat the names of its superclasses' fields.
  for (const Descriptor* level : descriptor.levels) {
    size += sizeof(const void*);
    for (const SerialField& field : level->fields)
      size += sizeof(Part) + level->name.size() + field.name.size();
  }
  quota_.take(size);
  descriptor.index = by_content_.size();
  Descriptor& added = by_content_.emplace(std::move(key), std::move(descriptor)).first->second;
  added.levels.push_back(&added);
  last_by_name_[added.name] = &added;
  return added;
}

const Descriptor& DescriptorStore::copy_of(const Descriptor& other) {
  Descriptor copy{other.name, other.version, other.flags, other.fields,
                  other.super != nullptr ? &copy_of(*other.super) : nullptr};
  const Descriptor* known = find_again(copy);
  return known != nullptr ? *known : intern(std::move(copy));
}

}  // namespace kryopp::detail
