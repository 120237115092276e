#pragma once

#include <cstddef>
#include <memory>

#include <kryopp/detail/arrow/abi.hpp>

#include "arrow/column.hpp"
#include "plan/plan.hpp"
#include "runtime/work_quota.hpp"

namespace kryopp::detail::arrow {

class ColumnBuilder;
struct BuildContext;

/// Turns records into the rows of Arrow's batches. It cannot go on after an error.
class BatchBuilder {
 public:
  /// The table and the plan must outlive this object, and so must the forms of the records.
  BatchBuilder(const Column& table, const Plan& plan, std::size_t batch_bytes);
  ~BatchBuilder();

  /// Throws if a value is not one that its column holds exactly.
  void append(Value record, WorkQuota& quota);
  std::size_t rows() const;
  bool is_full() const;
  /// Gives the rows so far away, and begins the next batch.
  void finish(ArrowArray& out);

 private:
  const Column& table_;
  std::unique_ptr<BuildContext> context_;
  std::unique_ptr<ColumnBuilder> rows_;
  Form lone_value_;
  bool has_lone_values_;
};

}  // namespace kryopp::detail::arrow
