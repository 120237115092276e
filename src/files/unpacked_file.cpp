#include "files/unpacked_file.hpp"

#include <zlib.h>

#include <algorithm>
#include <new>

#include "compression/framing.hpp"
#include "files/file_source.hpp"
#include "files/metered_source.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

class GzipSource final : public Source {
 public:
  explicit GzipSource(Lookahead& packed) : packed_(packed) {
    constexpr int with_gzip_header = 16;
    if (inflateInit2(&stream_, MAX_WBITS + with_gzip_header) != Z_OK) throw std::bad_alloc();
  }
  GzipSource(const GzipSource&) = delete;
  GzipSource& operator=(const GzipSource&) = delete;
  ~GzipSource() override { inflateEnd(&stream_); }

  std::size_t read(std::span<std::uint8_t> into) override {
    const auto room = static_cast<uInt>(std::min(into.size(), largest_block));
    stream_.next_out = into.data();
    stream_.avail_out = room;
    while (room > 0 && stream_.avail_out == room) {
      const Bytes stored = packed_.peek(1);
      if (stored.empty() && stream_.total_in == 0) break;
      stream_.next_in = stored.data();
      stream_.avail_in = static_cast<uInt>(stored.size());
      const int result = inflate(&stream_, Z_NO_FLUSH);
      packed_.skip(stored.size() - stream_.avail_in);
      if (result == Z_STREAM_END) {
        inflateReset(&stream_);
      } else if (result == Z_BUF_ERROR) {
        fail_to_unpack(ErrorKind::truncated, "gzip", packed_.position(), "is cut off");
      } else if (result != Z_OK) {
        fail_to_unpack(ErrorKind::damaged, "gzip", packed_.position(), "is corrupt");
      }
    }
    return room - stream_.avail_out;
  }

 private:
  Lookahead& packed_;
  z_stream stream_{};
};

class UnpackedFile final : public Source {
 public:
  UnpackedFile(const std::string& path, const InputFiles& reading)
      : name_(name_of_file(path)),
        quota_(WorkQuota::unpacking, reading.unpacked_bytes),
        before_reading_(reading.before_reading),
        file_(reading.sources.contains(path) ? reading.sources.at(path) : std::make_shared<FileSource>(path)),
        granting_(*file_, [this](std::size_t size) { quota_.grant(size); }),
        packed_(granting_) {
    if (packed_.starts_with(gzip_signature)) {
      plain_ = std::make_unique<GzipSource>(packed_);
    } else {
      plain_ = std::make_unique<DecompressingSource>(packed_);
    }
  }

  std::size_t read(std::span<std::uint8_t> into) override {
    if (before_reading_) before_reading_();
    try {
      const std::size_t size = plain_->read(into);
      quota_.spend(size);
      return size;
    } catch (const Error& error) {
      fail_in(name_, error.kind(), error.problem(), error.advice());
    }
  }

 private:
  static constexpr std::string_view gzip_signature = "\x1f\x8b\x08";

  std::string name_;
  WorkQuota quota_;
  std::function<void()> before_reading_;
  std::shared_ptr<Source> file_;
  MeteredSource granting_;
  Lookahead packed_;
  std::unique_ptr<Source> plain_;
};

}  // namespace

std::unique_ptr<Source> open_unpacked(const std::string& path, const InputFiles& reading) {
  return std::make_unique<UnpackedFile>(path, reading);
}

}  // namespace kryopp::detail
