#include <kryopp/files.hpp>

#include "dynamic/json_lines.hpp"
#include "files/record_printer.hpp"
#include "source/file_reader_access.hpp"
#include "views/loss_guard.hpp"

namespace kryopp {
namespace {

using namespace detail;

class JsonPrinter final : public RecordPrinter {
 public:
  JsonPrinter(SplitReader& reader, Sink& output, const LossHandler& on_loss, bool takes_all)
      : lines_(reader.values(), output) {
    lines_.has_keys = [&reader] { return reader.has_keys(); };
    lines_.may_run_ahead = takes_all;
    losses_.allow(on_loss);
  }

  void print(const SplitRecord& record) override {
    if (record.key != nullptr && !record.key->value().is_null()) losses_.report(passed_over(*record.key));
    if (!record.value->value().is_null()) losses_.report(passed_over(*record.value));
    lines_.end_record(record.whole, record.value->value());
  }

  void flush() override { lines_.flush(); }

  void give_up() override {
    lines_.drop_record();
    lines_.flush();
  }

 private:
  JsonLines lines_;
  LossGuard losses_;
};

}  // namespace

std::uint64_t dump(FileReader& input, Sink& output, const DumpOptions& options) {
  const LossHandler on_loss = shared_among_threads(options.on_loss);
  const auto make_printer = [&](SplitReader& reader, Sink& sink) {
    return std::make_unique<JsonPrinter>(reader, sink, on_loss, options.limit == UINT64_MAX);
  };
  return print_records(FileReaderAccess::cursor(input), output, make_printer, options.threads, options.limit);
}

}  // namespace kryopp
