#include "files/record_printer.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include "files/ordered_output.hpp"
#include "files/parallel_jobs.hpp"

namespace kryopp::detail {
namespace {

void give_up(RecordPrinter& printer) {
  try {
    printer.give_up();
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the first failure is the one to report.
  }
}

std::uint64_t print_all(auto& records, SplitReader& reader, RecordPrinter& printer, std::uint64_t most) {
  const std::uint64_t skimmed = reader.skimmed();
  std::uint64_t count = 0;
  if (printer.takes_pages()) reader.set_paging(Paging());
  try {
    for (const SplitRecord* record = nullptr; count < most && (record = records.next()) != nullptr; ++count) {
      try {
        printer.print(*record);
      } catch (const Error& error) {
        throw reader.locate(error);
      }
    }
  } catch (...) {
    give_up(printer);
    throw;
  }
  reader.set_paging(std::nullopt);
  return count + reader.skimmed() - skimmed;
}

struct PrintWorker {
  PrintWorker(const FileCursor& cursor, OrderedOutput& output, const PrinterMaker& make_printer)
      : reader(cursor.files, cursor.setup), writer(output), printer(make_printer(reader, writer)) {}

  void print(const SplitBatch& batch, std::size_t job, ParallelJobs& jobs) {
    writer.begin(job);
    try {
      for (const InputSplit& split : batch.splits) {
        if (!jobs.advance(job, 0)) break;
        reader.open(split);
        records += print_all(reader, reader, *printer, UINT64_MAX);
      }
      printer->flush();
    } catch (...) {
      give_up(*printer);
      reader.close();
      writer.end(true);
      throw;
    }
    reader.close();
    writer.end(false);
  }

  SplitReader reader;
  OrderedOutput::Writer writer;
  std::unique_ptr<RecordPrinter> printer;
  std::uint64_t records = 0;
};

std::uint64_t print_in_parallel(FileCursor& cursor, Sink& output, const PrinterMaker& make_printer,
                                std::size_t threads) {
  const WorkOptions options{threads, {}};
  ParallelJobs jobs({}, 0, cursor.queue.most_batches(), options);
  OrderedOutput ordered(output);
  std::deque<PrintWorker> workers;
  while (workers.size() < jobs.count()) workers.emplace_back(cursor, ordered, make_printer);
  jobs.run([&](std::size_t job) -> ParallelJobs::Job {
    std::optional<SplitBatch> batch = cursor.queue.next();
    if (!batch) return {};
    return
        [&, job, taken = std::move(*batch)](std::size_t worker) { workers[worker].print(taken, job, jobs); };
  });
  output.flush();
  std::uint64_t records = 0;
  for (const PrintWorker& worker : workers) records += worker.records;
  return records;
}

}  // namespace

std::uint64_t print_records(FileCursor& cursor, Sink& output, const PrinterMaker& make_printer,
                            std::size_t threads, std::uint64_t most_records) {
  // The writer of several pipes may not open the next before one has been read to its end.
  const bool has_pipe =
      std::ranges::any_of(cursor.queue.inputs(), [](const InputSplit& input) { return !input.stored_size; });
  if (threads > 1 && most_records == UINT64_MAX && !has_pipe && !cursor.queue.has_begun() &&
      cursor.queue.most_batches() > 1)
    return print_in_parallel(cursor, output, make_printer, threads);
  const std::shared_ptr<RecordPrinter> printer = make_printer(cursor.reader, output);
  cursor.files.before_waiting = [waiting = std::weak_ptr(printer)] {
    if (const auto still = waiting.lock()) still->flush();
  };
  const std::uint64_t count = print_all(cursor, cursor.reader, *printer, most_records);
  printer->flush();
  return count;
}

LossHandler shared_among_threads(LossHandler handler) {
  if (!handler) return {};
  struct Heard {
    std::mutex mutex;
    std::set<Loss> losses;
  };
  return [heard = std::make_shared<Heard>(), handler = std::move(handler)](const Loss& loss) {
    const std::lock_guard lock(heard->mutex);
    if (heard->losses.insert(loss).second) handler(loss);
  };
}

}  // namespace kryopp::detail
