#include <kryopp/dynamic.hpp>
#include <kryopp/files.hpp>

#include "dynamic/access.hpp"
#include "files/record_printer.hpp"
#include "plan/plan.hpp"
#include "source/file_reader_access.hpp"
#include "wire/message.hpp"

namespace kryopp {
namespace {

using namespace detail;

/// Writes with Kryo or with Java serialization, which the first record may decide.
class Converter final : public RecordPrinter {
 public:
  Converter(const Setup& target, Sink& output, const ConvertOptions& options, bool checks_root)
      : target_(target), output_(output), options_(options), checks_root_(checks_root) {
    if (!Plan::of(target).recipe().prefers_java) return;
    if (checks_root) {
      throw Error(ErrorKind::bad_setup, "Java serialization always writes a record's class",
                  "Leave --to-root out.");
    }
    begin(java_, target);
  }

  void print(const SplitRecord& record) override {
    if (record.key != nullptr) write(*record.key, *record.expansion);
    write(*record.value, *record.expansion);
  }

  bool takes_pages() const override { return !java_ && !options_.keeps_java; }

  void flush() override {
    if (java_) java_->flush();
    if (kryo_) kryo_->flush();
  }

 private:
  void write(const Record& record, WorkQuota& expansion) {
    if (!java_ && !kryo_) {
      const bool is_java = ValueAccess::origin(record).has_value();
      options_.keeps_java&& is_java ? begin(java_, never_reset()) : begin(kryo_, target_);
    }
    WriterAccess::draw_on(java_ ? static_cast<BasicWriter&>(*java_) : *kryo_, expansion);
    if (java_) return java_->write(record);
    if (options_.root_class.empty()) return kryo_->write(record);
    if (checks_root_ && record.value().class_name() != options_.root_class)
      throw Error(ErrorKind::mismatch, concat("this record is not a ", options_.root_class),
                  "Leave --to-root out.");
    kryo_->write_object(record);
  }

  void begin(auto& writer, const Setup& setup) {
    writer.emplace(setup, output_);
    if (options_.on_loss) writer->allow_loss(options_.on_loss);
  }

  Setup never_reset() const {
    Recipe recipe = Plan::of(target_).recipe();
    recipe.object_stream_reset = 0;
    return builder_of(std::move(recipe)).build();
  }

  const Setup& target_;
  Sink& output_;
  const ConvertOptions& options_;
  bool checks_root_;
  std::optional<JavaWriter> java_;
  std::optional<ValueWriter> kryo_;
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
