#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "model/node.hpp"

namespace kryopp::detail {

/// How a reader treats a record whose tree would be very large.
struct Paging {
  std::size_t largest_tree = std::size_t{48} << 20;
  std::uint64_t page_bytes = 64 << 10;
  /// If not 0, its containers have no pages. They keep the elements of one page in this many, and the record
  /// is only fit to be measured.
  std::uint64_t sample_step = 0;
  /// The stream has no other record, which in Java serialization could point into this one.
  bool is_only_record = false;
};

/// Elements of a container in a very large record, which are decoded only while they are needed. In the
/// container, a node of `Origin::page` stands for each item of the first of them. Only the program asks for
/// such records, and only for `JsonView` and `ValueEncoder`.
class Page {
 public:
  /// A node of the container's form, with these elements. It may have pages too.
  virtual std::shared_ptr<const Node> load() const = 0;

  std::size_t turns = 0;  ///< Its elements, or pairs of them.
  std::uint64_t bytes = 0;

 protected:
  ~Page() = default;
};

/// Null for any other value.
inline const Page* page_of(Value value) {
  const Node* node = node_of(value);
  return node != nullptr && node->origin == Origin::page ? static_cast<const Page*>(node->data) : nullptr;
}

/// Calls `use` with every `step`th of a container's elements, loading their pages, while it returns true.
template <class Use>
bool all_paged(std::span<const Value> elements, std::size_t step, const Use& use) {
  for (std::size_t i = 0; i < elements.size(); i += step) {
    const Page* page = page_of(elements[i]);
    if (page != nullptr ? !all_paged(page->load()->elements(), step, use) : !use(elements[i])) return false;
  }
  return true;
}

/// For code that needs all of a container at once.
[[noreturn]] void fail_paged();

}  // namespace kryopp::detail
