#include <iostream>

#include <kryopp/classpath.hpp>

#include "cli/commands.hpp"
#include "cli/text_output.hpp"
#include "wire/message.hpp"

namespace kryopp::cli {

void gen(const GenCommandOptions& options) {
  detail::GenOptions choices = options.choices;
  choices.application = classpath(options.class_path);
  if (options.setup.spark) choices.system = "--spark " + *options.setup.spark;
  if (options.setup.kryo) choices.system = "--kryo " + *options.setup.kryo;
  const detail::GeneratedHeader header =
      detail::generate_header(Setups(options.class_path, {}).source(options.setup), choices);

  write_text(options.output, header.text);
  for (const std::string& warning : header.warnings)
    std::cerr << "kryopp: warning: " << detail::printable(warning) << '\n';
}

}  // namespace kryopp::cli
