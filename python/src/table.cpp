#include "table.hpp"

#include <atomic>
#include <stdexcept>
#include <utility>

#include <kryopp/arrow.hpp>

#include "cursor.hpp"
#include "options.hpp"
#include "source/file_reader_access.hpp"

namespace kryopp::python {
namespace {

using detail::FileReaderAccess;
using Flag = std::shared_ptr<std::atomic<bool>>;

/// The consumer moves the struct out, or else it is released with the capsule.
template <class Exported>
nb::capsule capsule_of(const char* name, const auto& fill) {
  auto exported = std::make_unique<Exported>();
  fill(exported.get());
  return nb::capsule(exported.release(), name, [](void* held) noexcept {
    const std::unique_ptr<Exported> owned(static_cast<Exported*>(held));
    if (owned->release != nullptr) owned->release(owned.get());
  });
}

// Only a message passes through Arrow's stream, so Ctrl-C is raised anew when the consumer returns.
std::function<void()> heed_through_arrow(Flag is_streaming) {
  return [heed = heed_interpreter(), is_streaming = std::move(is_streaming)] {
    try {
      heed();
    } catch (const nb::python_error& error) {
      const nb::gil_scoped_acquire gil;
      if (!*is_streaming || !error.matches(PyExc_KeyboardInterrupt)) throw;
      PyErr_SetInterrupt();
      throw std::runtime_error("the reading has been interrupted");
    }
  };
}

/// A stream may be released on any thread, and after the interpreter has ended.
std::shared_ptr<nb::object> held_without_gil(nb::object object) {
  return {new nb::object(std::move(object)), [](nb::object* held) {
            if (!nb::is_alive()) return;
            const nb::gil_scoped_acquire gil;
            delete held;
          }};
}

/// The setup is not judged again, and nothing is warned of twice.
std::function<FileReader()> reopener(const detail::FileCursor& first, nb::object open_inputs,
                                     Flag is_streaming) {
  detail::RecordFiles files = first.files;
  files.warn = nullptr;
  files.pipe = nullptr;
  files.sources.clear();
  return [files, setup = first.setup, open = held_without_gil(std::move(open_inputs)),
          is_streaming = std::move(is_streaming)] {
    detail::RecordFiles again = files;
    again.before_reading = heed_through_arrow(is_streaming);
    {
      const nb::gil_scoped_acquire gil;
      again.sources = input_options(nb::dict(), nb::cast<nb::list>((*open)())).files.sources;
    }
    return FileReaderAccess::open(std::move(again), setup);
  };
}

TableOptions table_options(std::uint64_t sample, const nb::dict& types) {
  TableOptions options;
  if (sample > 0) {
    options.sample_records = sample;
    options.sample_bytes = UINT64_MAX;
  }
  for (const auto [path, type] : types) options.types[string_of(path)] = string_of(type);
  options.warn = warn;
  options.on_loss = [](const Loss& loss) { warn("passing over " + to_string(loss) + '.'); };
  return options;
}

/// `open_inputs` is None if they can be read only once, `sample` is 0 for the usual one, and `schema` is None
/// or a capsule.
ArrowTable make_table(Cursor& cursor, const nb::object& open_inputs, std::uint64_t sample,
                      const nb::dict& types, const nb::object& schema) {
  TableOptions options = table_options(sample, types);
  if (!schema.is_none()) {
    options.schema = static_cast<const ArrowSchema*>(PyCapsule_GetPointer(schema.ptr(), "arrow_schema"));
    if (options.schema == nullptr) throw nb::python_error();
  }
  FileReader reader = cursor.take_reader();
  detail::FileCursor& first = FileReaderAccess::cursor(reader);
  const Flag is_streaming = std::make_shared<std::atomic<bool>>(false);
  first.files.before_reading = heed_through_arrow(is_streaming);
  if (!open_inputs.is_none()) options.reopen = reopener(first, open_inputs, is_streaming);
  const nb::gil_scoped_release released;
  ArrowTable table(std::move(reader), std::move(options));
  *is_streaming = true;
  return table;
}

nb::list parts_of(const ArrowTable& table) {
  nb::list parts;
  for (const TablePart& part : table.parts()) {
    nb::list paths;
    for (const std::string& path : part.paths) paths.append(nb::bytes(path.data(), path.size()));
    parts.append(nb::make_tuple(paths, part.partition ? nb::object(nb::int_(*part.partition)) : nb::none()));
  }
  return parts;
}

}  // namespace

void define_table(nb::module_& module) {
  nb::class_<ArrowTable>(module, "Table")
      .def_static("of", make_table, nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg().none())
      .def("schema",
           [](const ArrowTable& table) {
             return capsule_of<ArrowSchema>("arrow_schema",
                                            [&](ArrowSchema* out) { table.export_schema(out); });
           })
      .def("stream",
           [](const ArrowTable& table) {
             return capsule_of<ArrowArrayStream>("arrow_array_stream",
                                                 [&](ArrowArrayStream* out) { table.export_stream(out); });
           })
      .def("parts", parts_of);
}

}  // namespace kryopp::python
