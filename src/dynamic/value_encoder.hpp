#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <kryopp/detail/runtime/collection_head.hpp>

#include "dynamic/field_mapping.hpp"
#include "javaser/bridge.hpp"
#include "model/page.hpp"
#include "model/pointer_map.hpp"
#include "model/stack.hpp"
#include "plan/wire_call.hpp"
#include "runtime/chunk_writer.hpp"
#include "runtime/generic_scope.hpp"

namespace kryopp::detail {

/// The dynamic encoder: follows layouts through one value, with its own stack.
class ValueEncoder {
 public:
  explicit ValueEncoder(const Plan& plan)
      : plan_(plan), generics_(plan), bridge_(plan, losses_), maker_(plan, made_forms_) {}

  void write_record(WriteState& state, const Record& record, Slot slot);
  void allow_loss(LossHandler handler) { losses_.allow(std::move(handler)); }
  void note_flushes(FlushPoints* flushes) { chunks_.note_flushes(flushes); }

 private:
  using Piece = ChunkWriter::Piece;
  enum class Outcome : std::uint8_t { done, pushed, unusual };

  struct OpenPage {
    std::shared_ptr<const Node> node;
    Arena::Mark mark;
  };

  struct Frame {
    const FieldMapping* mapping;
    const GenericType* generic;
    std::size_t scope;
    const Step* next;
    const Step* stop;
    std::span<const Value> items;
    std::size_t taken = 0;
    bool has_census = false;
    bool is_page = false;
    bool is_code = false;  // Its calls are the last of `calls_`.
    bool is_untracked = false;
    bool is_weighed = false;  // Its current item.

    /// Begins the next turn of the loop if it must.
    KRYOPP_INLINE bool has_step() {
      if (next != stop) return true;
      if (taken == items.size()) return false;
      next = layout().loop.data();
      stop = std::to_address(layout().loop.end());
      return true;
    }
    const Layout& layout() const { return mapping->layout(); }
    std::span<const Value> loop_items() const { return items.subspan(layout().form.parts.size()); }
    std::size_t loops() const {
      const std::size_t width = layout().loop_width();
      std::size_t count = 0;
      for (std::size_t i = layout().form.parts.size(); i + width <= items.size(); i += width)
        count += page_of(items[i]) != nullptr ? page_of(items[i])->turns : 1;
      return count;
    }
  };

  /// Mappings are remembered by the address of a form.
  void keep_forms_of(const Record& record);
  void write(WriteState& state, Value value, Slot slot);
  void advance(Frame& frame);
  void write_usual_steps();
  Outcome write_usual_item(Encoder<AnySettings>& out, Frame& frame, const Step& step);
  void open_page(Frame& outer, const Page& page);
  void end_frame(Frame& frame);
  void weigh_item(Frame& frame, const Step& step);
  void stop_weighing(Frame& frame);
  void push_frame(const FieldMapping& mapping, const GenericType* generic, const Node& node);
  void mark_untracked(Identity identity);
  void write_step(Frame& frame, const Step& step, Value value);
  void begin_calls(const FieldMapping& mapping, const GenericType* generic, const Node& node);
  void end_calls(Frame& frame);
  void repeat_call(Frame& frame);
  void write_bare_body(const Placement& place, const GenericType* generic, Value value);
  bool is_null_here(const Placement& place, const Node& node) const;
  void take_census(Frame& frame, const Step& step);
  void write_number(Kind kind, IntegerForm form, Value value);
  void write_object(const Placement& place, Value value);
  void write_node(const Placement& place, const Node& node);
  void write_nested(const Layout& layout, Value value);
  void write_body(const FieldMapping& mapping, const GenericType* generic, const Node& node);
  void begin_slot(const Placement& place, const Registration& actual);
  KRYOPP_INLINE PieceEncoder pieces() { return {*encoder_, chunks_}; }
  KRYOPP_INLINE void took(Piece piece) { pieces().took(piece); }
  std::optional<Identity> identity_of(const FieldMapping& mapping, const Node& node) const;
  const FieldMapping& mapping_for(const Form& form, const SerializerChoice* serializer);
  const FieldMapping& as_it_is_read(const Placement& place, const FieldMapping& own, const Node& node);
  std::uint64_t expansion() const;
  void check_expansion() const;

  const Plan& plan_;
  std::optional<Encoder<AnySettings>> encoder_;
  Stack<Frame> frames_;
  std::vector<ElementCensus> censuses_;  // Of the open collections of Kryo 5.
  std::vector<Identity> untracked_;      // With references off, the open objects that could be on a cycle.
  std::vector<OpenPage> pages_;
  std::vector<std::span<const MadeCall>> calls_;  // Those that are left, of each open `CodeNode`.
  std::map<const void*, const SerializerChoice*> given_serializers_;  // The source's, in the target's plan.
  const Plan* alike_plan_ = nullptr;
  GenericScope generics_;
  LossGuard losses_;
  BridgeWriter bridge_;
  ChunkWriter chunks_;
  Arena scratch_;
  Arena rearranged_;  // The frames' items. Those of a page go with it.
  FormStore made_forms_{plan_.recipe().limits};
  NodeMaker maker_;
  std::uint64_t record_start_ = 0;
  std::uint64_t values_written_ = 0;
  std::uint64_t nodes_written_ = 0;
  PointerMap<Form, FieldMapping> mappings_;
  // To what a step brings: a serializer, or a nested layout.
  std::map<std::pair<const Form*, const void*>, FieldMapping> step_mappings_;
  std::shared_ptr<const void> source_forms_;
};

}  // namespace kryopp::detail
