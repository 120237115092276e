#pragma once

#include <optional>
#include <string>
#include <utility>

#include "dynamic/access.hpp"
#include "dynamic/value_encoder.hpp"
#include "profile/kryo_trial.hpp"
#include "profile/variants.hpp"

namespace kryopp::detail {

/// Counts bytes before and after a codec.
class CodecMeter final : public Sink {
 public:
  /// Returns where Kryo's flushes are to be noted, if they matter.
  FlushPoints* begin(Compression compression) {
    raw_ = packed_.bytes = 0;
    flushes_.reset();
    if (const std::size_t buffer_size = std::exchange(compression.flush_interval, 0))
      flushes_.emplace(buffer_size);
    if (compression != compression_) packer_.reset();
    compression_ = compression;
    if (!packer_ && compression.codec != BlockCodec::none) packer_.emplace(packed_, compression);
    return flushes_ ? &*flushes_ : nullptr;
  }

  void write(Bytes bytes) override {
    for (; flushes_ && !flushes_->points.empty(); flushes_->points.pop_front()) {
      const std::uint64_t ahead = std::max(flushes_->points.front(), raw_) - raw_;
      if (ahead > bytes.size()) break;
      pack(bytes.first(ahead));
      packer_->flush();
      bytes = bytes.subspan(ahead);
    }
    pack(bytes);
  }

  void finish() {
    if (!packer_ || raw_ == 0) return;
    packer_->flush();
    packer_->finish();
  }

  std::uint64_t raw() const { return raw_; }
  std::uint64_t stored() const { return packer_ ? packed_.bytes : raw_; }

 private:
  struct Counter final : Sink {
    void write(Bytes more) override { bytes += more.size(); }
    std::uint64_t bytes = 0;
  };

  void pack(Bytes bytes) {
    raw_ += bytes.size();
    if (packer_) packer_->write(bytes);
  }

  std::uint64_t raw_ = 0;
  std::optional<FlushPoints> flushes_;
  Counter packed_;
  Compression compression_;
  std::optional<CompressingSink> packer_;
};

/// A `ValueWriter` whose encoder can be reached.
class KryoWriter : public BasicWriter {
 public:
  KryoWriter(const Setup& setup, Sink& sink) : BasicWriter(setup, &sink), encoder(state().plan) {}

  void write(const Record& record, Slot slot) { encoder.write_record(state(), record, slot); }

  ValueEncoder encoder;
};

/// One thread's sizes under one variant. It gives up at the first record that cannot be written.
class VariantWriter {
 public:
  explicit VariantWriter(const Variant& variant) : variant_(variant) {}

  void begin(const ProfiledSplit& part, const JobSettings& source) {
    FlushPoints* flushes = meter_.begin(compression_under(variant_, source, part));
    if (variant_.is_java_for(part)) {
      if (!java_) java_.emplace(variant_.job.setup, meter_).allow_loss(fail_on_loss());
      writer_ = &*java_;
    } else {
      if (!kryo_) kryo_.emplace(variant_.job.setup, meter_).encoder.allow_loss(fail_on_loss());
      writer_ = &*kryo_;
      // Each line is a stream, whose offsets begin anew.
      kryo_->encoder.note_flushes(part.summary.kind == SplitKind::lines ? nullptr : flushes);
    }
    writer_->clear();
  }

  void write(const Record& record, WorkQuota& expansion) {
    if (!problem_.empty()) return;
    WriterAccess::draw_on(*writer_, expansion);
    try {
      if (java_ && writer_ == &*java_) return java_->write(record);
      kryo_->write(record, variant_.job.has_root_class ? Slot::sure : Slot::any);
    } catch (const Error& error) {
      problem_ = refusal_text(error);
    }
  }

  void end_stream() {
    if (problem_.empty()) writer_->flush();
    writer_->clear();
  }

  WhatIfRow finish() {
    end_stream();
    meter_.finish();
    return {{}, {}, meter_.raw(), meter_.stored(), problem_};
  }

 private:
  // Bytes that are lost are not saved.
  LossHandler fail_on_loss() {
    return [this](const Loss& loss) { problem_ = refusal_text(loss); };
  }

  const Variant& variant_;
  CodecMeter meter_;
  std::optional<JavaWriter> java_;
  std::optional<KryoWriter> kryo_;
  BasicWriter* writer_ = nullptr;
  std::string problem_;
};

}  // namespace kryopp::detail
