#include "files/zstd_source.hpp"

#include <zstd.h>

#include <vector>

#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

class ZstdSource final : public Source {
 public:
  explicit ZstdSource(Source& packed) : packed_(packed), buffer_(ZSTD_DStreamInSize()) {
    if (!stream_) throw std::bad_alloc();
  }

  std::size_t read(std::span<std::uint8_t> into) override {
    ZSTD_outBuffer plain{into.data(), into.size(), 0};
    while (true) {
      if (pending_.pos < pending_.size || is_in_frame_) {
        const std::size_t result = ZSTD_decompressStream(stream_.get(), &plain, &pending_);
        if (ZSTD_isError(result) != 0) {
          throw Error(ErrorKind::damaged, concat("Zstandard cannot unpack it: ", ZSTD_getErrorName(result)),
                      "Copy the file again.");
        }
        is_in_frame_ = result != 0;
        if (plain.pos > 0) return plain.pos;
        if (pending_.pos < pending_.size) continue;
      }
      pending_ = {buffer_.data(), packed_.read(buffer_), 0};
      if (pending_.size > 0) continue;
      if (is_in_frame_)
        throw Error(ErrorKind::truncated, "the file ends inside a Zstandard frame", "Copy the file again.");
      return 0;
    }
  }

 private:
  Source& packed_;
  std::vector<std::uint8_t> buffer_;
  std::unique_ptr<ZSTD_DStream, decltype(&ZSTD_freeDStream)> stream_{ZSTD_createDStream(), ZSTD_freeDStream};
  ZSTD_inBuffer pending_{};
  bool is_in_frame_ = false;
};

}  // namespace

std::unique_ptr<Source> unpack_zstd(Source& packed) { return std::make_unique<ZstdSource>(packed); }

}  // namespace kryopp::detail
