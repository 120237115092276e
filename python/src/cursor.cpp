#include "cursor.hpp"

#include <utility>

#include <kryopp/dynamic.hpp>

#include "options.hpp"

namespace kryopp::python {
namespace {

[[noreturn]] void fail_unusable() {
  throw nb::value_error("this pass over the records has failed, or is in use elsewhere");
}

}  // namespace

void LossWarnings::tell_of(const Record& record) {
  for (const Loss& loss : passed_over(record)) {
    if (told_.insert(loss).second) warn_of_passing_over(loss);
  }
}

Cursor::Cursor(nb::dict options, const nb::list& inputs) : options_(std::move(options)) {
  const SourceOptions source = source_options(options_);
  InputFiles files = input_files(options_, inputs);
  files.before_reading = heed_through_arrow(is_streaming);
  root_class_ = files.root_class;
  reader_ =
      std::make_unique<FileReader>(without_gil([&] { return FileReader::open(source, std::move(files)); }));
}

nb::object Cursor::next() {
  if (has_ended_) throw nb::stop_iteration();
  if (!reader_) fail_unusable();
  // `list()` runs no bytecode between the records, so Python would not look.
  check(PyErr_CheckSignals());
  std::unique_ptr<FileReader> reader = std::move(reader_);
  Record record;
  has_ended_ = [&] {
    const LibraryCall call;
    return !reader->read(record);
  }();
  if (has_ended_) throw nb::stop_iteration();
  losses_.tell_of(record);
  try {
    nb::object value =
        values_.convert({{std::move(record), reader->setup(), root_class_, {}, reader->is_java()}, options_});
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
