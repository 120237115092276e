#pragma once

#include "doctor/line_reader.hpp"
#include "doctor/trace_parser.hpp"

namespace kryopp::detail::doctor {

/// Hands a log to the parser. Plain lines and JSON records may be mixed, as Spark 4 mixes them.
void read_log(LineReader& lines, TraceParser& parser);

}  // namespace kryopp::detail::doctor
