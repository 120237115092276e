#include "cli/commands.hpp"
#include "files/file_sink.hpp"

namespace kryopp::cli {

void dump(const InputOptions& options) {
  const Setup setup = Setups(options.class_path, options.limits).source(options.setup);
  detail::FileSink output("-");
  JsonWriter json(output, options.limits);
  detail::RecordFiles files = options.files;
  files.before_waiting = [&json] { json.flush(); };
  detail::for_each_record(files, setup, [&json](const Record& record) { json.write(record.value()); });
  json.flush();
}

}  // namespace kryopp::cli
