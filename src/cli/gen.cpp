#include <iostream>

#include <kryopp/classpath.hpp>

#include "cli/commands.hpp"
#include "cli/interruption.hpp"
#include "files/file_sink.hpp"
#include "wire/message.hpp"

namespace kryopp::cli {

void gen(const GenCommandOptions& options) {
  detail::GenOptions choices = options.choices;
  choices.application = classpath(options.class_path);
  if (options.setup.spark) choices.system = "--spark " + *options.setup.spark;
  if (options.setup.kryo) choices.system = "--kryo " + *options.setup.kryo;
  const detail::GeneratedHeader header =
      detail::generate_header(Setups(options.class_path, {}).source(options.setup), choices);

  detail::FileSink output(options.output);
  remove_if_interrupted(output.temporary_path());
  output.write({reinterpret_cast<const std::uint8_t*>(header.text.data()), header.text.size()});
  output.commit();
  for (const std::string& warning : header.warnings)
    std::cerr << "kryopp: warning: " << detail::printable(warning) << '\n';
}

}  // namespace kryopp::cli
