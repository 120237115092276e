#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "interp/classes.hpp"

namespace kryopp::detail::interp {

/// What has become of a *part*: a value that a serializer has read from its input.
struct PartUse {
  const MethodRef* read_by = nullptr;
  std::size_t site = 0;         ///< The same for each turn of a loop.
  bool is_used = false;         ///< By an instruction or a model, other than to copy it.
  std::uint32_t steerings = 0;  ///< How often it has been tested or computed with.
  bool is_count = false;
  bool is_moved = false;  ///< Its elements, into another collection.
  /// The reason of the first code that has it and is not followed.
  Object* lost_to = nullptr;
  bool is_lost_as_it_is = false;
  // What it can be named after, the best first.
  const Field* field = nullptr;
  const MethodRef* taken_by = nullptr;
  LocalVariable variable = {};
};

/// The parts of one record. A value carries its part's number through variables, fields, boxes and calls.
class Parts {
 public:
  void clear() {
    uses_.clear();
    depends_on_setup = false;
  }
  bool empty() const { return uses_.empty(); }
  std::size_t size() const { return uses_.size(); }
  PartTag add(const PartUse& use) {
    uses_.push_back(use);
    return {static_cast<std::uint32_t>(uses_.size())};
  }
  PartUse& operator[](PartTag tag) { return tag && tag.part <= uses_.size() ? uses_[tag.part - 1] : none_; }
  PartUse& of(Word value) { return (*this)[value.any_tag()]; }
  /// Nothing that is derived names its part.
  PartUse& exactly(Word value) { return value.any_tag().is_derived ? none_ : of(value); }

  /// Both give the tag of what is computed from the values.
  PartTag use(Word value, PartTag others = {}) {
    of(value).is_used = true;
    return PartTag{std::max(value.any_tag().part, others.part)}.derived();
  }
  PartTag steer(Word value, PartTag others = {}) {
    depends_on_setup |= value.tag.is_setting();
    ++of(value).steerings;
    return use(value, others);
  }
  void count(Word value) { (*this)[steer(value)].is_count = true; }
  void lose(Word value, Object* reason) {
    PartUse& part = of(value);
    if (part.lost_to != nullptr) return;
    part.lost_to = reason;
    part.is_lost_as_it_is = !value.any_tag().is_derived;
  }

  /// The code has asked for something that another setup may answer differently, so its calls are not for
  /// that.
  bool depends_on_setup = false;

 private:
  std::vector<PartUse> uses_;
  PartUse none_;
};

}  // namespace kryopp::detail::interp
