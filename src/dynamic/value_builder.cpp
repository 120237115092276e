#include "dynamic/value_builder.hpp"

#include "wire/message.hpp"

namespace kryopp::detail {

ValueBuilder::ValueBuilder(const ReadState& state, StreamClasses& java_classes)
    : string_form_(state.plan.layout(state.string_class).form),
      record_limit_(state.limits.record_bytes),
      last_serial_(take_serial_range()),
      java_classes_(java_classes),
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
  if (code_ && !code_->begin_record(*arena_)) code_.reset();
}

void ValueBuilder::begin_code(const Registration& type, const Layout& layout) {
  if (!code_) {
    code_ = std::make_unique<CodeReader>(java_classes_.plan(), java_classes_.forms());
    code_->begin_record(*arena_);
  }
  auto& node = *::new (arena_->allocate<CodeNode>(1))
                   CodeNode{{&layout.form, nullptr, ++last_serial_, 0, false, Origin::code}, {}, &layout};
  take_node(node);
  code_->begin(node, type, observer);
}

std::optional<WantedObject> ValueBuilder::run_code(Decoder<AnySettings>& decoder,
                                                   ByteReporter<ByteObserver>& report) {
  Value answer;
  if (code_->is_waiting()) {
    answer = items_.top();
    items_.pop();
  }
  CallsOnBytes source(decoder, report, bridge_, *arena_);
  const std::optional<WantedObject> wanted = code_->run(source, answer);
  check_memory(0);
  return wanted;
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
