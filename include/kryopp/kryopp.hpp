#pragma once

// All of kryopp but arrow.hpp, reports.hpp, verify.hpp and worker.hpp. Typed code needs only the target
// kryopp::core; classpath() and the dynamic API need kryopp::kryopp.

#include <kryopp/arena_ptr.hpp>
#include <kryopp/array_view.hpp>
#include <kryopp/classpath.hpp>
#include <kryopp/compression.hpp>
#include <kryopp/configure.hpp>
#include <kryopp/declared_type.hpp>
#include <kryopp/describe.hpp>
#include <kryopp/detect.hpp>
#include <kryopp/dynamic.hpp>
#include <kryopp/error.hpp>
#include <kryopp/exact_json.hpp>
#include <kryopp/files.hpp>
#include <kryopp/input.hpp>
#include <kryopp/instant.hpp>
#include <kryopp/layout.hpp>
#include <kryopp/library_types.hpp>
#include <kryopp/limits.hpp>
#include <kryopp/opaque.hpp>
#include <kryopp/output.hpp>
#include <kryopp/preserved.hpp>
#include <kryopp/reader.hpp>
#include <kryopp/record_builder.hpp>
#include <kryopp/schema.hpp>
#include <kryopp/setup.hpp>
#include <kryopp/setup_file.hpp>
#include <kryopp/source_options.hpp>
#include <kryopp/spark.hpp>
#include <kryopp/stored_value.hpp>
#include <kryopp/stream.hpp>
#include <kryopp/struct_code.hpp>
#include <kryopp/tags.hpp>
#include <kryopp/times.hpp>
#include <kryopp/value.hpp>
#include <kryopp/version.hpp>
#include <kryopp/wire_format.hpp>
#include <kryopp/writer.hpp>
