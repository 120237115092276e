#include "cli/commands.hpp"
#include "files/file_sink.hpp"

namespace kryopp::cli {

void dump(const InputOptions& options) {
  const Setup setup = Setups(options.class_path, options.limits).source(options.setup);
  detail::FileSink output("-");
  JsonWriter json(output, options.limits);
  detail::for_each_record(options.files, setup,
                          [&json](const Record& record) { json.write(record.value()); });
  json.flush();
}

}  // namespace kryopp::cli
