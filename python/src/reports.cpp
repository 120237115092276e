#include "reports.hpp"

#include <kryopp/reports.hpp>

#include "options.hpp"

namespace kryopp::python {
namespace {

nb::tuple tuple_of(const Report& report) {
  return nb::make_tuple(message_text(report.json), message_text(report.text), message_text(report.html));
}

}  // namespace

nb::tuple profile(const nb::dict& options, const nb::list& inputs, const nb::dict& target, bool wants_what_if,
                  bool hides_keys, std::size_t threads, const nb::bytes& add_on) {
  const SourceOptions source = source_options(options);
  const InputFiles files = input_files(options, inputs);
  const ProfileOptions choices{kryo_options(target), wants_what_if, hides_keys, threads};
  const ReportOptions report{string_of(add_on)};
  return tuple_of(without_gil([&] { return kryopp::profile(source, files, choices, report); }));
}

nb::tuple doctor(const nb::dict& options, const nb::list& inputs, const nb::bytes& add_on) {
  const SourceOptions source = source_options(options);
  const InputFiles files = input_files(options, inputs);
  const ReportOptions report{string_of(add_on)};
  return tuple_of(without_gil([&] { return diagnose(source, files, report); }));
}

}  // namespace kryopp::python
