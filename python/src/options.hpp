#pragma once

#include <string>

#include <kryopp/files.hpp>
#include <kryopp/source_options.hpp>

#include "host.hpp"

// The keywords of a call, as `_options.py` has checked and spelled them, with every text as `bytes`.
namespace kryopp::python {

KryoOptions kryo_options(const nb::dict& given);
SourceOptions source_options(const nb::dict& given);

/// `inputs` has a pair for each: its path or name, and None or an iterator of its bytes.
InputFiles input_files(const nb::dict& given, const nb::list& inputs = {});

std::string string_of(nb::handle bytes);

}  // namespace kryopp::python
