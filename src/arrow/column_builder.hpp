#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <kryopp/detail/arrow/abi.hpp>
#include <kryopp/dynamic.hpp>

#include "arrow/cells.hpp"
#include "arrow/column_buffer.hpp"
#include "plan/plan.hpp"
#include "runtime/work_quota.hpp"
#include "wire/text_sink.hpp"

namespace kryopp::detail::arrow {

/// What the builders of one stream share.
struct BuildContext {
  BuildContext(const Plan& its_plan, std::size_t batch_bytes)
      : plan(its_plan), memory{batch_bytes, its_plan.recipe().limits.record_bytes} {}

  const Plan& plan;
  BatchMemory memory;
  WorkQuota* quota = nullptr;
  std::string scratch;
  TextSink json_text;
  JsonWriter json{json_text, plan.recipe().limits};
};

/// Fills one column of a batch. There is a subclass for each layout of Arrow's.
class ColumnBuilder {
 public:
  struct Place {
    const Column& column;
    const ColumnBuilder* parent;
    BuildContext& context;
  };

  explicit ColumnBuilder(const Place& place)
      : column_(place.column), context_(place.context), parent_(place.parent), validity_(context_.memory) {}
  ColumnBuilder(const ColumnBuilder&) = delete;
  ColumnBuilder& operator=(const ColumnBuilder&) = delete;
  virtual ~ColumnBuilder() = default;

  KRYOPP_INLINE void append(Value value) {
    value = without_optional(value);
    value.is_null() ? put_null() : put(value);
    ++length_;
  }
  /// Appends all of an array of primitives at once, or returns false.
  virtual bool append_all(const Node& /*array*/) { return false; }

  std::size_t length() const { return length_; }
  /// Gives the values so far away.
  void finish(ArrowArray& out);

  [[noreturn]] KRYOPP_COLD void fail_misfit(Value value) const;

 protected:
  /// Neither null nor an optional.
  virtual void put(Value value) = 0;
  /// What lies beneath a null.
  virtual void put_filler() = 0;
  /// Those after the validity bitmap.
  virtual void take_buffers(std::vector<OwnedBytes>& /*buffers*/) {}
  /// Of the element that a list is at.
  virtual std::optional<std::size_t> current_index() const { return std::nullopt; }

  void add_children();
  /// The JSON Pointer within the row of this object, if the current value lies inside it.
  std::optional<std::string> pointer_to_enclosing(const Node* node) const;
  [[noreturn]] KRYOPP_COLD void fail_misfit(std::string_view what, std::string_view fitting_type) const;

  const Column& column_;
  BuildContext& context_;
  std::vector<std::unique_ptr<ColumnBuilder>> children_;
  const Node* open_ = nullptr;  // The object whose items the children are being given.
  std::size_t length_ = 0;

 private:
  void put_null();
  void cover_with_validity(std::size_t count);
  std::string column_path() const;
  /// From the row to the current value: each a name, or an index.
  std::vector<std::string> steps(bool as_pointer) const;

  const ColumnBuilder* parent_;
  ColumnBuffer validity_;  // It reaches only as far as the last null.
  std::size_t nulls_ = 0;
};

std::unique_ptr<ColumnBuilder> make_builder(const ColumnBuilder::Place& place);

}  // namespace kryopp::detail::arrow
