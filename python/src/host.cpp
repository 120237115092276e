#include "host.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <thread>
#include <utility>

namespace kryopp::python {
namespace {

thread_local LibraryCall* innermost_call = nullptr;

class SignalWatch {
 public:
  void check_now_and_then() {
    if (std::this_thread::get_id() != owner_) {
      if (is_interrupted_) throw std::runtime_error("the reading has been interrupted");
      return;
    }
    constexpr std::chrono::milliseconds interval(50);
    const auto now = std::chrono::steady_clock::now();
    if (now - last_check_ < interval) return;
    last_check_ = now;
    const nb::gil_scoped_acquire gil;
    is_interrupted_ = PyErr_CheckSignals() != 0;
    if (is_interrupted_) throw nb::python_error();
  }

 private:
  std::thread::id owner_ = std::this_thread::get_id();
  std::chrono::steady_clock::time_point last_check_ = std::chrono::steady_clock::now();
  std::atomic<bool> is_interrupted_ = false;
};

class ChunkSource final : public Source {
 public:
  explicit ChunkSource(nb::object chunks) : chunks_(std::move(chunks)) {}
  ChunkSource(const ChunkSource&) = delete;
  ChunkSource& operator=(const ChunkSource&) = delete;
  ~ChunkSource() override {
    const nb::gil_scoped_acquire gil;
    chunks_.reset();
    chunk_.reset();
  }

  std::size_t read(std::span<std::uint8_t> into) override {
    while (unread_.empty()) {
      const nb::gil_scoped_acquire gil;
      chunk_ = nb::steal(PyIter_Next(chunks_.ptr()));
      if (!chunk_.is_valid() && PyErr_Occurred() == nullptr) return 0;
      char* data = nullptr;
      Py_ssize_t size = 0;
      check(chunk_.is_valid() ? PyBytes_AsStringAndSize(chunk_.ptr(), &data, &size) : -1);
      unread_ = bytes_of({data, static_cast<std::size_t>(size)});
    }
    const std::size_t count = std::min(unread_.size(), into.size());
    std::ranges::copy(unread_.first(count), into.begin());
    unread_ = unread_.subspan(count);
    return count;
  }

 private:
  nb::object chunks_;
  nb::object chunk_;
  Bytes unread_;
};

const char* name_of(ErrorKind kind) {
  switch (kind) {
    case ErrorKind::truncated: return "truncated";
    case ErrorKind::damaged: return "damaged";
    case ErrorKind::unknown_class: return "unknown_class";
    case ErrorKind::not_registered: return "not_registered";
    case ErrorKind::unsupported: return "unsupported";
    case ErrorKind::mismatch: return "mismatch";
    case ErrorKind::cycle: return "cycle";
    case ErrorKind::overflow: return "overflow";
    case ErrorKind::limit: return "limit";
    case ErrorKind::bad_value: return "bad_value";
    case ErrorKind::bad_setup: return "bad_setup";
    case ErrorKind::io: break;
  }
  return "io";
}

nb::object text_or_none(std::string_view text) { return text.empty() ? nb::none() : message_text(text); }

nb::object number_or_none(std::optional<std::uint64_t> number) {
  return number ? nb::object(nb::int_(*number)) : nb::none();
}

}  // namespace

nb::object message_text(std::string_view text) {
  return checked(PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "backslashreplace"));
}

LibraryCall::LibraryCall() : outer_(std::exchange(innermost_call, this)) {}
LibraryCall::~LibraryCall() { innermost_call = outer_; }

void LibraryCall::release_gil() {
  if (innermost_call != nullptr && !innermost_call->released_) innermost_call->released_.emplace();
}

std::function<void()> heed_interpreter() {
  return [watch = std::make_shared<SignalWatch>()] {
    LibraryCall::release_gil();
    watch->check_now_and_then();
  };
}

std::function<void()> heed_through_arrow(StreamingFlag is_streaming) {
  return [heed = heed_interpreter(), is_streaming = std::move(is_streaming)] {
    try {
      heed();
    } catch (const nb::python_error& error) {
      const nb::gil_scoped_acquire gil;
      if (!*is_streaming || !error.matches(PyExc_KeyboardInterrupt)) throw;
      PyErr_SetInterrupt();
      throw std::runtime_error("the reading has been interrupted");
    }
  };
}

std::shared_ptr<Source> source_of(nb::object chunks) {
  if (PyIter_Check(chunks.ptr()) == 0) throw nb::type_error("expected an iterator of bytes");
  return std::make_shared<ChunkSource>(std::move(chunks));
}

void warn(const std::string& message) {
  const nb::gil_scoped_acquire gil;
  nb::module_::import_("kryopp._errors").attr("warn")(message_text(printable(message)));
}

void warn_of_passing_over(const Loss& loss) { warn("passing over " + to_string(loss) + '.'); }

void set_python_error(const Error& error) {
  const Location& where = error.where();
  const nb::object type = nb::module_::import_("kryopp._errors").attr("Error");
  const nb::object raised = type(message_text(error.what()));
  const auto set = [&raised](const char* name, const nb::object& value) { nb::setattr(raised, name, value); };
  set("kind", nb::str(name_of(error.kind())));
  set("problem", message_text(error.problem()));
  set("advice", message_text(error.advice()));
  set("file", text_or_none(where.file));
  set("record", number_or_none(where.record));
  set("offset", number_or_none(where.offset));
  set("path", text_or_none(where.path));
  set("class_name", text_or_none(where.class_name));
  PyErr_SetObject(type.ptr(), raised.ptr());
}

}  // namespace kryopp::python
