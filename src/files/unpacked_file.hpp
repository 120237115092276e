#pragma once

#include <memory>
#include <string>

#include <kryopp/files.hpp>
#include <kryopp/stream.hpp>

#include "runtime/work_quota.hpp"

namespace kryopp::detail {

/// A file, or standard input for `-`, unpacked if it is under gzip or one of Spark's codecs. Its errors
/// name the file. One that is cut off, as a log that is still being written, gives all the bytes that it
/// can, and then throws `ErrorKind::truncated`. Of `reading`, only `unpacked_bytes`, `sources` and
/// `before_reading` count.
std::unique_ptr<Source> open_unpacked(const std::string& path, const InputFiles& reading = {});

}  // namespace kryopp::detail
