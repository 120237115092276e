#include <kryopp/arrow.hpp>

#include <cerrno>
#include <mutex>

#include "arrow/batch_builder.hpp"
#include "arrow/c_schema.hpp"
#include "arrow/exported.hpp"
#include "arrow/survey.hpp"
#include "arrow/table_input.hpp"
#include "files/record_printer.hpp"
#include "source/file_reader_access.hpp"
#include "views/loss_guard.hpp"

namespace kryopp {
namespace {

using namespace detail;
using namespace detail::arrow;

/// Calls `use` with records while it returns true. Returns false if they end first.
bool read_while(TableInput& input, const auto& use) {
  while (const SplitRecord* record = input.next()) {
    try {
      if (!use(*record)) return true;
    } catch (const Error& error) {
      throw input.locate(error);
    }
  }
  return false;
}

Column choose_columns(TableInput& input, const TableOptions& options) {
  Survey survey(Plan::of(input.setup()), input.files().root_class);
  std::uint64_t records = 0;
  std::uint64_t bytes = 0;
  const bool has_more = read_while(input, [&](const SplitRecord& record) {
    survey.observe(record.whole, *record.expansion);
    bytes += record.key_bytes + record.value_bytes;
    return ++records < options.sample_records && bytes < options.sample_bytes;
  });
  return survey.finish({options.types, options.warn, !has_more});
}

}  // namespace

struct ArrowTable::State {
  State(FileReader reader, TableOptions its_options)
      : options(std::move(its_options)),
        first_input(std::make_unique<TableInput>(std::move(reader))),
        files(first_input->files()),
        setup(first_input->setup()),
        can_be_reopened(options.renew || first_input->can_be_reopened()) {
    files.warn = nullptr;
    files.pipe = nullptr;
    options.on_loss = shared_among_threads(std::move(options.on_loss));
  }

  FileReader reopen() const {
    RecordFiles again = files;
    if (options.renew) options.renew(again);
    return FileReaderAccess::open(std::move(again), setup);
  }

  std::unique_ptr<TableInput> take_input() {
    if (const std::lock_guard lock(mutex); first_input) return std::move(first_input);
    if (can_be_reopened) return std::make_unique<TableInput>(reopen());
    throw Error(ErrorKind::io, "these records have already been read, and their input cannot be read again",
                "Keep the first table that is made of them, or save the input to a file.");
  }

  TableOptions options;
  std::mutex mutex;
  std::unique_ptr<TableInput> first_input;
  RecordFiles files;
  Setup setup;
  bool can_be_reopened;
  arrow::Column table;
};

class ArrowTable::Stream {
 public:
  explicit Stream(std::shared_ptr<State> state) : state_(std::move(state)) {
    if (state_->options.on_loss) losses_.allow(state_->options.on_loss);
  }

  static void export_to(std::unique_ptr<Stream> stream, ArrowArrayStream& out) {
    out.get_schema = [](ArrowArrayStream* from, ArrowSchema* schema) {
      return of(from).attempt([&] { export_table(of(from).state_->table, *schema); });
    };
    out.get_next = [](ArrowArrayStream* from, ArrowArray* batch) {
      return of(from).attempt([&] { of(from).next(*batch); });
    };
    out.get_last_error = [](ArrowArrayStream* from) { return of(from).message_.c_str(); };
    hand_over(std::move(stream), out);
  }

 private:
  static Stream& of(ArrowArrayStream* exported) { return *static_cast<Stream*>(exported->private_data); }

  // No exception may pass through C. A stream that has failed stays so, lest it seem to have ended.
  template <class Action>
  int attempt(const Action& action) noexcept {
    try {
      if (status_ == 0) action();
    } catch (const Error& error) {
      fail(error.kind() == ErrorKind::io ? EIO : EINVAL, error);
    } catch (const std::bad_alloc& error) {
      fail(ENOMEM, error);
    } catch (const std::exception& error) {
      fail(EIO, error);
    }
    return status_;
  }

  void fail(int status, const std::exception& error) {
    builder_.reset();
    status_ = status;
    message_ = error.what();
  }

  void next(ArrowArray& batch) {
    const TableOptions& options = state_->options;
    if (!input_) {
      input_ = state_->take_input();
      builder_.emplace(state_->table, Plan::of(state_->setup), options.batch_bytes);
    }
    has_more_ = has_more_ && read_while(*input_, [&](const SplitRecord& record) {
                  if (record.key != nullptr) losses_.report(passed_over(*record.key));
                  losses_.report(passed_over(*record.value));
                  builder_->append(record.whole, *record.expansion);
                  return builder_->rows() < options.batch_records && !builder_->is_full();
                });
    batch = {};
    if (builder_->rows() > 0) builder_->finish(batch);
  }

  std::shared_ptr<State> state_;
  std::unique_ptr<TableInput> input_;
  std::optional<BatchBuilder> builder_;
  LossGuard losses_;
  bool has_more_ = true;
  int status_ = 0;
  std::string message_;
};

ArrowTable::ArrowTable(FileReader input, TableOptions options)
    : state_(std::make_shared<State>(std::move(input), std::move(options))) {
  State& state = *state_;
  if (const ArrowSchema* schema = std::exchange(state.options.schema, nullptr)) {
    if (!state.options.types.empty())
      throw Error(ErrorKind::bad_setup, "both a schema and types are given", "Leave one of them out.");
    state.table = import_table(*schema);
  } else if (state.can_be_reopened) {
    TableInput sample(state.reopen());
    sample.silence();
    state.table = choose_columns(sample, state.options);
  } else {
    state.first_input->hold();
    state.table = choose_columns(*state.first_input, state.options);
    state.first_input->rewind();
  }
}

void ArrowTable::export_schema(ArrowSchema* out) const { export_table(state_->table, *out); }

void ArrowTable::export_stream(ArrowArrayStream* out) const {
  Stream::export_to(std::make_unique<Stream>(state_), *out);
}

std::vector<TablePart> ArrowTable::parts() const { return parts_of(state_->files); }

}  // namespace kryopp
