#include "table.hpp"

#include <utility>

#include <kryopp/arrow.hpp>

#include "cursor.hpp"
#include "options.hpp"

namespace kryopp::python {
namespace {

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

/// A stream may be released on any thread, and after the interpreter has ended.
std::shared_ptr<nb::object> held_without_gil(nb::object object) {
  return {new nb::object(std::move(object)), [](nb::object* held) {
            if (!nb::is_alive()) return;
            const nb::gil_scoped_acquire gil;
            delete held;
          }};
}

std::function<void(InputFiles&)> renewer(nb::object open_inputs, StreamingFlag is_streaming) {
  return [open = held_without_gil(std::move(open_inputs)),
          is_streaming = std::move(is_streaming)](InputFiles& files) {
    files.before_reading = heed_through_arrow(is_streaming);
    const nb::gil_scoped_acquire gil;
    files.sources = input_files(nb::dict(), nb::cast<nb::list>((*open)())).sources;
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
  options.on_loss = warn_of_passing_over;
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
  if (!open_inputs.is_none()) options.renew = renewer(open_inputs, cursor.is_streaming);
  const nb::gil_scoped_release released;
  ArrowTable table(std::move(reader), std::move(options));
  *cursor.is_streaming = true;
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
