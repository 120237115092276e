#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include <kryopp/detail/plan/encoder.hpp>

#include "dynamic/fitting.hpp"

namespace kryopp::detail {

/// The dynamic encoder: follows layouts through one value, with its own stack.
class ValueEncoder {
 public:
  /// Must be called before the record is written: fittings are remembered by the address of a form.
  void keep_forms_of(const Record& record);
  void write(WriteState& state, Value value, Slot slot);

 private:
  struct Frame {
    const Layout* layout;
    const Step* next;
    const Step* stop;
    std::span<const Value> items;
    std::optional<Identity> untracked;  // If references are off and it could be on a cycle.
    std::size_t taken = 0;
    bool is_in_item = false;
  };

  void advance(Frame& frame);
  void enter_item(Frame& frame);
  void leave_item(Frame& frame);
  void write_step(const Step& step, Value value);
  void write_number(Kind kind, IntegerForm form, Value value);
  void write_object(Slot slot, const Registration* declared, Value value);
  void write_node(Slot slot, const Registration* declared, const Node& node);
  void write_body(const Fitting& fitting, const Node& node);
  void begin_slot(Slot slot, const Registration* declared, const Registration& actual);
  std::optional<Identity> identity_of(const Fitting& fitting, const Node& node) const;
  const Fitting& fitting_for(const Form& form);
  void check_expansion() const;

  std::optional<Encoder<AnySettings>> encoder_;
  std::vector<Frame> frames_;
  Arena scratch_;
  std::uint64_t record_start_ = 0;
  std::uint64_t values_written_ = 0;
  std::unordered_map<const Form*, Fitting> fittings_;
  std::shared_ptr<const void> source_forms_;
};

}  // namespace kryopp::detail
