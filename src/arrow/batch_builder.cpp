#include "arrow/batch_builder.hpp"

#include "arrow/column_builder.hpp"
#include "arrow/struct_shape.hpp"

namespace kryopp::detail::arrow {

BatchBuilder::BatchBuilder(const Column& table, const Plan& plan, std::size_t batch_bytes)
    : table_(table),
      context_(std::make_unique<BuildContext>(plan, batch_bytes)),
      rows_(make_builder({table, nullptr, *context_})),
      has_lone_values_(table.class_name == lone_value_class) {
  lone_value_.class_name = lone_value_class;
  lone_value_.parts = {{"value"}};
}

BatchBuilder::~BatchBuilder() = default;

void BatchBuilder::append(Value record, WorkQuota& quota) {
  context_->quota = &quota;
  const std::size_t before = context_->memory.taken;
  if (has_lone_values_) {
    const Node row{&lone_value_, &record, Node::no_serial, 1, false};
    rows_->append(ValueAccess::of_node(row));
  } else {
    // Only the class tells a null record from one whose fields are all null.
    if (without_optional(record).is_null() && !table_.has_class_column()) rows_->fail_misfit(Value());
    rows_->append(record);
  }
  quota.spend((context_->memory.taken - before) / 2);
}

std::size_t BatchBuilder::rows() const { return rows_->length(); }

bool BatchBuilder::is_full() const { return context_->memory.taken >= context_->memory.batch_bytes; }

void BatchBuilder::finish(ArrowArray& out) {
  context_->memory.taken = 0;
  rows_->finish(out);
  context_->memory.taken = 0;
  // A null record is a row of nulls.
  out.null_count = 0;
  out.buffers[0] = nullptr;
}

}  // namespace kryopp::detail::arrow
