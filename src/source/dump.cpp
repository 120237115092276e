#include <kryopp/files.hpp>

#include "dynamic/json_lines.hpp"
#include "exact/exact_view.hpp"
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

std::uint64_t dump_exact(FileCursor& cursor, Sink& output, const DumpOptions& options) {
  ExactView view(cursor.setup, output);
  LossGuard losses;
  losses.allow(options.on_loss);
  const RecordFiles& files = cursor.files;
  bool may_be_wrapped = files.warn && files.redis_setup && files.framing == Framing::none && !files.is_hash;
  const auto add = [&](const Record* record, bool is_key, WorkQuota* quota) {
    if (record == nullptr) return;
    losses.report(passed_over(*record));
    view.add(*record, is_key, quota);
  };
  const auto finish = [&view] {
    view.end_scope();
    view.flush();
  };
  std::uint64_t count = 0;
  try {
    for (const SplitRecord* record = nullptr; count < options.limit && (record = cursor.next()) != nullptr;
         ++count) {
      if (cursor.reader.kind() == SplitKind::lines && std::exchange(may_be_wrapped, false)) {
        files.warn(
            "some values are compressed, are counters or have the header of an RMapCache. The JSON does not "
            "say so, "
            "and Redisson cannot read what encode makes of it in their place.");
      }
      try {
        add(record->key, true, record->expansion);
        add(record->value, false, record->expansion);
      } catch (const Error& error) {
        throw cursor.reader.locate(error);
      }
    }
  } catch (const Error&) {
    try {
      finish();
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the first failure is the one to report.
    }
    throw;
  }
  if (count == 0 && options.limit > 0) view.write_empty_stream();
  finish();
  return count;
}

}  // namespace

std::uint64_t dump(FileReader& input, Sink& output, const DumpOptions& options) {
  if (options.is_exact) return dump_exact(FileReaderAccess::cursor(input), output, options);
  const LossHandler on_loss = shared_among_threads(options.on_loss);
  const auto make_printer = [&](SplitReader& reader, Sink& sink) {
    return std::make_unique<JsonPrinter>(reader, sink, on_loss, options.limit == UINT64_MAX);
  };
  return print_records(FileReaderAccess::cursor(input), output, make_printer, options.threads, options.limit);
}

}  // namespace kryopp
