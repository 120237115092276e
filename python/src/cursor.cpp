#include "cursor.hpp"

#include <utility>

#include <kryopp/dynamic.hpp>

#include "dynamic/access.hpp"
#include "options.hpp"
#include "source/file_reader_access.hpp"

namespace kryopp::python {
namespace {

[[noreturn]] void fail_unusable() {
  throw nb::value_error("this pass over the records has failed, or is in use elsewhere");
}

}  // namespace

void LossWarnings::tell_of(const Record& record) {
  for (const Loss& loss : passed_over(record)) {
    if (told_.insert(loss).second) warn("passing over " + to_string(loss) + '.');
  }
}

detail::RecordSource open_inputs(detail::InputOptions options) {
  const LibraryCall call;
  LibraryCall::release_gil();
  detail::RecordSource opened = open_source(std::move(options));
  if (!opened.findings.notice.empty()) warn(opened.findings.notice);
  return opened;
}

Cursor::Cursor(nb::dict options, const nb::list& inputs) : options_(std::move(options)) {
  detail::RecordSource opened = open_inputs(input_options(options_, inputs));
  reader_ = std::make_unique<FileReader>(
      detail::FileReaderAccess::open(std::move(opened.options.files), opened.setup));
}

nb::object Cursor::next() {
  if (has_ended_) throw nb::stop_iteration();
  if (!reader_) fail_unusable();
  // `list()` runs no bytecode between the records, so Python would not look.
  check(PyErr_CheckSignals());
  std::unique_ptr<FileReader> reader = std::move(reader_);
  Origin origin{{}, reader->setup(), options_};
  has_ended_ = [&] {
    const LibraryCall call;
    return !reader->read(origin.record);
  }();
  if (has_ended_) throw nb::stop_iteration();
  origin.is_java = detail::ReaderAccess::is_java(detail::FileReaderAccess::cursor(*reader).reader.values());
  losses_.tell_of(origin.record);
  try {
    nb::object value = values_.convert(std::move(origin));
    reader_ = std::move(reader);
    return value;
  } catch (const Error& error) {
    throw reader->locate(error);
  }
}

FileReader Cursor::take_reader() {
  if (!reader_) fail_unusable();
  return std::move(*std::exchange(reader_, nullptr));
}

}  // namespace kryopp::python
