#include "cli/commands.hpp"
#include "cli/interruption.hpp"
#include "cli/warnings.hpp"
#include "files/file_sink.hpp"
#include "wire/message.hpp"

namespace kryopp::cli {

void convert(const ConvertOptions& options) {
  const InputOptions& input = options.input;
  const Setups setups(input.class_path, input.limits);
  const Setup source = setups.source(input.setup);
  const Setup target = setups.target(input.setup, options.target);
  const bool keeps_root = options.target.root.empty() && !names_a_system(options.target);
  const std::string& root = keeps_root ? input.files.root_class : options.target.root;
  warn_of_missing_classes(source, target);

  detail::FileSink output(options.output);
  if (output.is_terminal()) {
    throw Error(ErrorKind::bad_setup, "the output is binary, and would go to a terminal",
                "Give -o FILE, or pipe it on.");
  }
  remove_if_interrupted(output.temporary_path());
  ValueWriter writer(target, output);
  const auto write = [&](const Record& record) {
    if (root.empty()) return writer.write(record);
    if (!keeps_root && record.value().class_name() != root) {
      throw Error(ErrorKind::mismatch, detail::concat("this record is not a ", root), "Leave --to-root out.");
    }
    writer.write_object(record);
  };
  detail::for_each_record(input.files, source, [&](const detail::UnitRecord& record) {
    if (record.key != nullptr) write(*record.key);
    write(*record.value);
    return true;
  });
  writer.flush();
  output.commit();
}

}  // namespace kryopp::cli
