#include "gen/declarations.hpp"

#include <deque>

namespace kryopp::detail {
namespace {

class DependencyOrder {
 public:
  Declarations of(const Declarations& roots) {
    pending_.assign(roots.begin(), roots.end());
    for (; !pending_.empty(); pending_.pop_front()) add(pending_.front());
    return ordered_;
  }

 private:
  void add(const Declaration* declaration) {
    if (declaration == nullptr || !seen_.insert(declaration).second) return;
    add(declaration->base);
    for (const Declaration* used : declaration->uses) used->is_shared ? pending_.push_back(used) : add(used);
    ordered_.push_back(declaration);
  }

  std::deque<const Declaration*> pending_;
  std::set<const Declaration*> seen_;
  Declarations ordered_;
};

bool reaches(const Declaration& from, const Declaration& goal, std::set<const Declaration*>& seen) {
  Declarations next = from.uses;
  if (from.base != nullptr) next.push_back(from.base);
  for (const Declaration* it : next) {
    if (it == &goal || (seen.insert(it).second && reaches(*it, goal, seen))) return true;
  }
  return false;
}

}  // namespace

Declarations in_dependency_order(const Declarations& roots) { return DependencyOrder().of(roots); }

std::set<std::string> recursive_structs(const Declarations& declarations) {
  std::set<std::string> keys;
  for (const Declaration* declaration : declarations) {
    std::set<const Declaration*> seen;
    if (declaration->kind == Declaration::Kind::structure && reaches(*declaration, *declaration, seen))
      keys.insert(declaration->key);
  }
  return keys;
}

}  // namespace kryopp::detail
