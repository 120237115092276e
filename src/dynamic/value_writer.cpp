#include <kryopp/dynamic.hpp>

#include "dynamic/value_encoder.hpp"

namespace kryopp {
namespace {

struct Job {
  detail::ValueEncoder* encoder;
  Value value;
  detail::Slot slot;
};

void run(detail::WriteState& state, const void* erased) {
  const Job& job = *static_cast<const Job*>(erased);
  job.encoder->write(state, job.value, job.slot);
}

void write_record(detail::WriteState& state, detail::ValueEncoder& encoder, const Record& record,
                  detail::Slot slot) {
  encoder.keep_forms_of(record);
  const Job job{&encoder, record.value(), slot};
  try {
    run(state, &job);
  } catch (...) {
    state.fail_record(run, &job, job.value.class_name());
  }
}

}  // namespace

ValueWriter::ValueWriter(const Setup& setup)
    : BasicWriter(setup, nullptr), encoder_(std::make_unique<detail::ValueEncoder>(state().plan)) {}
ValueWriter::ValueWriter(const Setup& setup, Sink& sink)
    : BasicWriter(setup, &sink), encoder_(std::make_unique<detail::ValueEncoder>(state().plan)) {}
ValueWriter::ValueWriter(ValueWriter&&) noexcept = default;
ValueWriter& ValueWriter::operator=(ValueWriter&&) noexcept = default;
ValueWriter::~ValueWriter() = default;

void ValueWriter::write(const Record& record) { write_record(state(), *encoder_, record, detail::Slot::any); }
void ValueWriter::write_object(const Record& record) {
  write_record(state(), *encoder_, record, detail::Slot::sure);
}

}  // namespace kryopp
