#include <cereal/archives/binary.hpp>
#include <cereal/types/chrono.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/memory.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>

#include <cstring>
#include <istream>
#include <ostream>
#include <span>
#include <streambuf>

#include "checksum.hpp"
#include "codec.hpp"
#include "peer_support.hpp"

namespace bench {

// Outside the anonymous namespace, so that cereal finds it by argument-dependent lookup.
template <class Archive, HasFields Record>
void serialize(Archive& archive, Record& record) {
  std::apply(archive, fields(record));
}

namespace {

// cereal calls only sputn and sgetn. A stringstream would copy the stream on each pass.
class Sink final : public std::streambuf {
 public:
  void clear() { size_ = 0; }
  std::string_view bytes() const { return {storage_.data(), size_}; }

 private:
  std::streamsize xsputn(const char* data, std::streamsize count) override {
    const std::size_t end = size_ + static_cast<std::size_t>(count);
    if (end > storage_.size()) storage_.resize(2 * end);
    std::memcpy(storage_.data() + size_, data, end - size_);
    size_ = end;
    return count;
  }

  std::string storage_;
  std::size_t size_ = 0;
};

class Source final : public std::streambuf {
 public:
  explicit Source(std::string_view bytes) : unread_(bytes) {}

 private:
  std::streamsize xsgetn(char* data, std::streamsize count) override {
    const std::size_t copied = unread_.copy(data, static_cast<std::size_t>(count));
    unread_.remove_prefix(copied);
    return static_cast<std::streamsize>(copied);
  }

  std::string_view unread_;
};

template <class Record>
class CerealCodec final : public Codec {
 public:
  explicit CerealCodec(const std::vector<Record>& records)
      : records_(records), records_per_archive_(Acyclic<Record> ? records.size() : 1) {}

  std::string_view encode() override {
    sink_.clear();
    std::ostream stream(&sink_);
    for (std::size_t first = 0; first < records_.size(); first += records_per_archive_) {
      cereal::BinaryOutputArchive archive(stream);
      for (const Record& record : records_.subspan(first, records_per_archive_)) archive(kClassTag, record);
    }
    return sink_.bytes();
  }

  std::uint64_t decode(std::string_view bytes) override {
    Source source(bytes);
    std::istream stream(&source);
    std::uint64_t sum = 0;
    for (std::size_t first = 0; first < records_.size(); first += records_per_archive_) {
      cereal::BinaryInputArchive archive(stream);
      for (std::size_t i = 0; i < records_per_archive_; ++i) {
        std::uint8_t tag = 0;
        Record record;
        archive(tag, record);
        check_class_tag(tag);
        sum += consume(record);
      }
    }
    return sum;
  }

 private:
  std::span<const Record> records_;
  // An archive never forgets a pointer, so each graph gets its own, as Kryo resets after each record.
  std::size_t records_per_archive_;
  Sink sink_;
};

}  // namespace

std::unique_ptr<Codec> make_cereal_codec(const Workload& workload) {
  return make_codec<CerealCodec>(workload);
}

}  // namespace bench
