#include "source/target_writer.hpp"

#include "dynamic/access.hpp"
#include "model/node.hpp"
#include "plan/plan.hpp"

namespace kryopp::detail {
namespace {

Setup never_reset(const Setup& setup) {
  Recipe recipe = Plan::of(setup).recipe();
  recipe.object_stream_reset = 0;
  return builder_of(std::move(recipe)).build();
}

}  // namespace

template <class Writer>
void TargetWriter::begin(std::optional<Writer>& writer, const Setup& setup) {
  writer_ = &writer.emplace(setup, output_);
  if (options_.on_loss) writer->allow_loss(options_.on_loss);
}

TargetWriter::TargetWriter(const Setup& target, Sink& output, const ConvertOptions& options)
    : target_(target), output_(output), options_(options) {
  if (Plan::of(target).recipe().prefers_java) begin(java_, target);
}

void TargetWriter::write(const Record& record, WorkQuota* expansion) {
  if (writer_ == nullptr) {
    const bool stays_java = options_.keeps_java && ValueAccess::origin(record);
    stays_java ? begin(java_, never_reset(target_)) : begin(kryo_, target_);
  }
  if (expansion != nullptr) WriterAccess::draw_on(*writer_, *expansion);
  if (java_) return java_->write(record);
  options_.root_class.empty() ? kryo_->write(record) : kryo_->write_object(record);
}

void TargetWriter::flush() {
  if (writer_ != nullptr) writer_->flush();
}

void TargetWriter::end_stream() {
  flush();
  if (writer_ != nullptr) writer_->clear();
}

}  // namespace kryopp::detail
