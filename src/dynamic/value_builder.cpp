#include "dynamic/value_builder.hpp"

#include "wire/message.hpp"

namespace kryopp::detail {

ValueBuilder::ValueBuilder(const ReadState& state, StreamClasses& java_classes)
    : string_form_(state.plan.layout(state.string_class).form),
      record_limit_(state.limits.record_bytes),
      last_serial_(take_serial_range()),
      bridge_(java_classes) {}

void ValueBuilder::begin_record(ReadStorage& storage, std::size_t kept_objects) {
  arena_ = &storage.arena;
  passed_over_ = &storage.passed_over;
  used_before_ = arena_->used();
  is_next_numbered_ = false;
  items_.clear();
  open_.clear();
  bridge_.begin_record();
  numbered_.truncate(std::min(kept_objects, numbered_.size()));
}

void ValueBuilder::unknown_field(const Layout& layout, const FieldSequence& fields) {
  add_field(*passed_over_, Loss::Cause::unknown_field, layout.form.class_name, fields.label());
}

void ValueBuilder::initialise(const Form& form, const InitialField& field) {
  if (!field.value)
    add_field(*passed_over_, Loss::Cause::constructed_field, form.class_name, form.parts[field.part].key);
  field_of_open(field.part) = field.value.value_or(ValueAccess::unknown());
}

void ValueBuilder::fail_memory() const {
  if (memory_limit_ < record_limit_) throw Oversized();
  throw Error(ErrorKind::limit, concat("the record takes over ", memory_limit_, " bytes of memory"),
              raise_record_limit);
}

}  // namespace kryopp::detail
