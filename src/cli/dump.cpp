#include "analysis/hex_view.hpp"
#include "cli/commands.hpp"
#include "dynamic/json_shortcut.hpp"
#include "files/file_sink.hpp"

namespace kryopp::cli {

void dump(const DumpOptions& options) {
  const InputOptions& input = options.input;
  const Setup setup = Setups(input.class_path, input.limits).source(input.setup);
  detail::FileSink output("-");
  if (options.as_hex) return write_hex_view(input.files, setup, options.limit, output);
  detail::JsonView json(output, input.limits);
  detail::JsonShortcut shortcut(json);
  detail::RecordFiles files = input.files;
  files.before_waiting = [&json] { json.flush(); };
  std::uint64_t shown = 0;
  const auto show = [&](const detail::UnitRecord& record) {
    json.write_line(record.whole, record.expansion);
    return ++shown < options.limit;
  };
  detail::for_each_record(files, setup, show, options.limit == UINT64_MAX ? &shortcut : nullptr);
  json.flush();
}

}  // namespace kryopp::cli
