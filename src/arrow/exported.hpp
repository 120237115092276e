#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace kryopp::detail::arrow {

/// The children of an exported `ArrowSchema` or `ArrowArray`. A consumer may move one out, and then releases
/// it.
template <class Exported>
class ExportedChildren {
 public:
  explicit ExportedChildren(std::size_t count) : children_(count) {
    for (Exported& child : children_) pointers_.push_back(&child);
  }
  ExportedChildren(const ExportedChildren&) = delete;
  ExportedChildren& operator=(const ExportedChildren&) = delete;
  ~ExportedChildren() {
    for (Exported& child : children_) {
      if (child.release != nullptr) child.release(&child);
    }
  }

  Exported& operator[](std::size_t index) { return children_[index]; }
  void attach_to(Exported& parent) {
    parent.n_children = static_cast<std::int64_t>(pointers_.size());
    parent.children = pointers_.data();
  }

 private:
  std::vector<Exported> children_;
  std::vector<Exported*> pointers_;
};

/// Makes `owned` last until the consumer releases `out`.
template <class Exported, class Owned>
void hand_over(std::unique_ptr<Owned> owned, Exported& out) {
  out.private_data = owned.release();
  out.release = [](Exported* released) {
    delete static_cast<Owned*>(released->private_data);
    released->release = nullptr;
  };
}

}  // namespace kryopp::detail::arrow
