#pragma once

#include <string>
#include <unordered_map>

#include "javaser/protocol.hpp"
#include "plan/plan.hpp"

namespace kryopp::detail {

/// Keeps one of each descriptor, beyond a stream's resets. An input can name any number, so it has a limit.
class DescriptorStore {
 public:
  explicit DescriptorStore(const Limits& limits) : quota_(limits) {}

  /// Its superclass must be from this store.
  const Descriptor& intern(Descriptor descriptor);
  /// The same for one of another store.
  const Descriptor& copy_of(const Descriptor& other);
  /// Null unless the last one of this name is the same. A stream repeats its descriptions after each reset.
  const Descriptor* find_again(const Descriptor& descriptor) const;

 private:
  std::unordered_map<std::string, Descriptor> by_content_;
  std::unordered_map<std::string_view, const Descriptor*> last_by_name_;
  ClassQuota quota_;
};

}  // namespace kryopp::detail
