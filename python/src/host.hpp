#pragma once

#include <nanobind/nanobind.h>

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <kryopp/error.hpp>
#include <kryopp/loss.hpp>
#include <kryopp/stream.hpp>

// What the library needs of the interpreter that it runs in: its lock, its signals, its files and its errors.
namespace kryopp::python {

namespace nb = nanobind;

/// Takes a new reference from Python's C API, or throws that call's error.
inline nb::object checked(PyObject* result) {
  if (result == nullptr) throw nb::python_error();
  return nb::steal(result);
}

inline void check(int status) {
  if (status < 0) throw nb::python_error();
}

/// A Java string, whose lone surrogates are kept.
inline nb::object java_text(std::string_view text) {
  return checked(PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "surrogatepass"));
}

/// A message or a report, which may quote any bytes.
nb::object message_text(std::string_view text);

/// Within its scope, the GIL is released as soon as the library reads input. A call that needs none keeps it,
/// since getting it back from a busy thread takes milliseconds.
class LibraryCall {
 public:
  LibraryCall();
  LibraryCall(const LibraryCall&) = delete;
  LibraryCall& operator=(const LibraryCall&) = delete;
  ~LibraryCall();

  /// That of this thread's innermost call, if there is one.
  static void release_gil();

 private:
  LibraryCall* outer_;
  std::optional<nb::gil_scoped_release> released_;
};

auto without_gil(const auto& work) {
  const LibraryCall call;
  LibraryCall::release_gil();
  return work();
}

/// For `InputFiles::before_reading`. It releases the GIL. On the thread that made it, it throws what a
/// signal's handler raises, and from then on it stops the other threads too.
std::function<void()> heed_interpreter();

/// Whether a table has been handed to Arrow's consumers.
using StreamingFlag = std::shared_ptr<std::atomic<bool>>;
/// The same as `heed_interpreter` until the flag is set. Only a message passes through Arrow's stream, so
/// from then on Ctrl-C is raised anew when the consumer returns.
std::function<void()> heed_through_arrow(StreamingFlag is_streaming);

/// Reads an iterator of `bytes`, on any thread.
std::shared_ptr<Source> source_of(nb::object chunks);

/// Issues a `kryopp.Warning`, on any thread.
void warn(const std::string& message);
void warn_of_passing_over(const Loss& loss);

/// Sets a `kryopp.Error` as Python's current exception.
void set_python_error(const Error& error);

}  // namespace kryopp::python
