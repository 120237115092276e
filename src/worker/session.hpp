#pragma once

#include <string>

#include <kryopp/stream.hpp>
#include <kryopp/worker.hpp>

namespace kryopp::detail::worker {

struct WorkerAccess {
  static const Offer& offer(const Worker& worker) { return worker.offer_; }
};

/// The worker's side of the protocol, until the executor hangs up or something fails. Returns false after
/// a failure, which the executor has then been told. Throws only if the sink does.
bool serve_executor(const Offer& offer, Source& source, Sink& sink);

/// Such as `score (map), totals (reduceByKey)`.
std::string list_operations(const Offer& offer);

}  // namespace kryopp::detail::worker
