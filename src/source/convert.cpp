#include <kryopp/dynamic.hpp>
#include <kryopp/files.hpp>

#include "files/record_printer.hpp"
#include "plan/plan.hpp"
#include "source/file_reader_access.hpp"
#include "source/target_writer.hpp"
#include "wire/message.hpp"

namespace kryopp {
namespace {

using namespace detail;

class Converter final : public RecordPrinter {
 public:
  Converter(const Setup& target, Sink& output, const ConvertOptions& options, bool checks_root)
      : writer_(target, output, options), options_(options), checks_root_(checks_root) {
    if (checks_root && Plan::of(target).recipe().prefers_java) {
      throw Error(ErrorKind::bad_setup, "Java serialization always writes a record's class",
                  "Leave --to-root out.");
    }
  }

  void print(const SplitRecord& record) override {
    if (record.key != nullptr) write(*record.key, *record.expansion);
    write(*record.value, *record.expansion);
  }

  bool takes_pages() const override { return !writer_.may_be_java(); }
  void flush() override { writer_.flush(); }

 private:
  void write(const Record& record, WorkQuota& expansion) {
    if (checks_root_ && record.value().class_name() != options_.root_class)
      throw Error(ErrorKind::mismatch, concat("this record is not a ", options_.root_class),
                  "Leave --to-root out.");
    writer_.write(record, &expansion);
  }

  TargetWriter writer_;
  const ConvertOptions& options_;
  bool checks_root_;
};

}  // namespace

std::uint64_t convert(FileReader& input, const Setup& target, Sink& output, const ConvertOptions& options) {
  FileCursor& cursor = FileReaderAccess::cursor(input);
  const bool has_new_root = !options.root_class.empty() && options.root_class != cursor.files.root_class;
  ConvertOptions shared = options;
  shared.on_loss = shared_among_threads(options.on_loss);
  const auto make_printer = [&](SplitReader& /*reader*/, Sink& sink) {
    return std::make_unique<Converter>(target, sink, shared, has_new_root);
  };
  // Otherwise the bytes of a record depend on those before it.
  const bool has_separate_records =
      target.auto_reset() && !Plan::of(target).recipe().prefers_java && !options.keeps_java;
  return print_records(cursor, output, make_printer, has_separate_records ? options.threads : 1);
}

}  // namespace kryopp
