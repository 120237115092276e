#include "cli/commands.hpp"
#include "cli/interruption.hpp"
#include "cli/warnings.hpp"
#include "dynamic/writer_access.hpp"
#include "files/file_sink.hpp"
#include "plan/plan.hpp"
#include "wire/message.hpp"

namespace kryopp::cli {
namespace {

Setup never_reset(const Setup& setup) {
  detail::Recipe recipe = detail::Plan::of(setup).recipe();
  recipe.object_stream_reset = 0;
  return SetupBuilder(std::move(recipe)).build();
}

}  // namespace

void convert(const ConvertOptions& options) {
  const InputOptions& input = options.input;
  const Setups setups(input.class_path, input.limits);
  const Setup source = setups.source(input.setup);
  const Setup target = setups.target(input.setup, options.target);
  const bool keeps_root = options.target.root.empty() && !names_a_system(options.target);
  const std::string& root = keeps_root ? input.files.root_class : options.target.root;
  if (!options.target.root.empty() && detail::Plan::of(target).recipe().prefers_java) {
    throw Error(ErrorKind::bad_setup, "Java serialization always writes a record's class",
                "Leave --to-root out.");
  }
  warn_of_missing_classes(source, target);

  detail::FileSink output(options.output, remove_if_interrupted);
  if (output.is_terminal()) {
    throw Error(ErrorKind::bad_setup, "the output is binary, and would go to a terminal",
                "Give -o FILE, or pipe it on.");
  }
  // SPARK_HOME alone does not make a plain Java stream one of Spark's, and only the input says what it is.
  const auto is_silent = [](const SetupOptions& side) {
    return !names_a_system(side) && !changes_settings(side);
  };
  const bool may_be_plain_java = is_silent(input.setup) && is_silent(options.target);
  std::optional<JavaWriter> java;
  std::optional<ValueWriter> kryo;
  if (detail::Plan::of(target).recipe().prefers_java) java.emplace(target, output);
  const auto write = [&](const Record& record, detail::Allowance& expansion) {
    if (!java && !kryo) {
      if (may_be_plain_java && detail::ValueAccess::origin(record).has_value()) {
        java.emplace(never_reset(target), output);
      } else {
        kryo.emplace(target, output);
      }
    }
    detail::WriterAccess::draw_on(java ? static_cast<BasicWriter&>(*java) : *kryo, expansion);
    if (java) return java->write(record);
    if (root.empty()) return kryo->write(record);
    if (!keeps_root && record.value().class_name() != root) {
      throw Error(ErrorKind::mismatch, detail::concat("this record is not a ", root), "Leave --to-root out.");
    }
    kryo->write_object(record);
  };
  detail::for_each_record(input.files, source, [&](const detail::UnitRecord& record) {
    if (record.key != nullptr) write(*record.key, *record.expansion);
    write(*record.value, *record.expansion);
    return true;
  });
  if (java) java->flush();
  if (kryo) kryo->flush();
  output.commit();
}

}  // namespace kryopp::cli
