#include <kryopp/worker.hpp>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "wire/message.hpp"
#include "worker/pipe.hpp"
#include "worker/session.hpp"
#include "worker/type_survey.hpp"

namespace kryopp {
namespace {

// The add-on sets these up before the program starts, so nothing that it prints can reach them.
constexpr int from_executor = 3;
constexpr int to_executor = 4;
constexpr const char* started_by_spark = "KRYOPP_WORKER";

void prepare_pipe(int number) {
  fcntl(number, F_SETFD, FD_CLOEXEC);
#ifdef F_SETPIPE_SZ
  // A batch then crosses in one go. Where this is refused, it takes a few.
  fcntl(number, F_SETPIPE_SZ, 256 << 10);
#endif
}

// An executor that is killed cannot end its workers, and one that is busy would never notice.
void exit_with_executor() {
  std::thread([pipe = fcntl(from_executor, F_DUPFD_CLOEXEC, 0)] {
    pollfd hang_up{.fd = pipe, .events = 0, .revents = 0};
    while (poll(&hang_up, 1, -1) < 0 && errno == EINTR) {
    }
    // An idle worker returns from main meanwhile.
    std::this_thread::sleep_for(std::chrono::seconds(2));
    std::_Exit(EXIT_FAILURE);
  }).detach();
}

[[noreturn]] void fail_repeated_name(const char* kind, const std::string& name) {
  throw Error(ErrorKind::bad_setup, detail::concat("two ", kind, " are named '", name, "'"),
              "Give each its own name.");
}

}  // namespace

Worker& Worker::add(detail::worker::Operation operation) {
  if (std::ranges::count(offer_.operations, operation.name, &detail::worker::Operation::name) > 0)
    fail_repeated_name("operations", operation.name);
  // A group's first record, or its total, is kept while the others are read.
  if (operation.kind != detail::worker::OperationKind::map)
    detail::worker::refuse_views(operation.types.front(),
                                 detail::concat("the records of '", operation.name, "'"));
  offer_.operations.push_back(std::move(operation));
  return *this;
}

std::shared_ptr<const detail::worker::BroadcastSlot> Worker::add_broadcast(
    detail::worker::BroadcastSlot slot) {
  if (std::ranges::count(offer_.broadcasts, slot.name, &detail::worker::BroadcastSlot::name) > 0)
    fail_repeated_name("broadcasts", slot.name);
  detail::worker::refuse_views(slot.type, detail::concat("the broadcast '", slot.name, "'"));
  return offer_.broadcasts.emplace_back(std::make_shared<detail::worker::BroadcastSlot>(std::move(slot)));
}

int Worker::serve() {
  if (std::getenv(started_by_spark) == nullptr) {
    std::printf("This is a kryopp worker, for a Spark job to start. Its operations: %s.\n",
                detail::worker::list_operations(offer_).c_str());
    return EXIT_SUCCESS;
  }
  unsetenv(started_by_spark);
  // It goes to the executor's log, where a line is wanted at once and after a crash too.
  std::fflush(stdout);
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  prepare_pipe(from_executor);
  prepare_pipe(to_executor);
  exit_with_executor();
  detail::worker::Pipe source(from_executor, "the pipe from the executor");
  detail::worker::Pipe sink(to_executor, "the pipe to the executor");
  try {
    return detail::worker::serve_executor(offer_, source, sink) ? EXIT_SUCCESS : EXIT_FAILURE;
  } catch (const Error& error) {
    std::fprintf(stderr, "kryopp: %s\n", error.what());
    return EXIT_FAILURE;
  }
}

void detail::worker::fail_missing_broadcast(const BroadcastSlot& slot) {
  throw Error(ErrorKind::bad_setup, concat("the broadcast '", slot.name, "' has not been given"),
              "Call withBroadcast on the job's Worker, and use the value only within an operation.");
}

void detail::worker::refuse_views(const TypeOutline& type, const std::string& place) {
  TypeSurvey survey;
  survey.add(type);
  if (!survey.has_view()) return;
  throw Error(ErrorKind::bad_setup,
              concat("a std::string_view, ArrayView or ArenaPtr in ", place, " would outlast its bytes"),
              "Use a std::string, a std::vector or a std::shared_ptr there.");
}

void detail::worker::fail_changed_key() {
  throw Error(ErrorKind::bad_value, "the function of reduce_by_key returned a record with another key",
              "Keep the key of its arguments.");
}

}  // namespace kryopp
